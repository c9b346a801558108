package lint

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/files"
	"github.com/gimbal-lua/gimbal/rules"
)

const missingComma = "x, y = math.cos(1) math.sin(1)\n"

func writeScripts(t *testing.T, names ...string) (list []files.File) {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		list = append(list, files.File{Path: filepath.Join(dir, name)})
		if err := os.WriteFile(filepath.Join(dir, name), []byte(missingComma), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return list
}

func TestFaultInOneFileSparesTheOthers(t *testing.T) {
	list := writeScripts(t, "a.lua", "fault.lua", "z.lua")
	workspace := analyze.NewWorkspace(analyze.Options{Settings: func(path string) (analyze.Settings, error) {
		if filepath.Base(path) == "fault.lua" {
			panic("out of cheese")
		}
		return analyze.Settings{}, nil
	}})
	linter := Linter{Workspace: workspace, Configs: &config.Resolver{}, Rules: rules.All(), Level: rules.Warning}
	result, err := linter.Run(list)
	if err != nil {
		t.Fatal(err)
	}
	if result.Files != 2 || len(result.Findings) != 2 {
		t.Errorf("%d findings in %d files, want 2 in 2", len(result.Findings), result.Files)
	}
	if len(result.Skipped) != 1 || result.Skipped[0].File != list[1].Path || !strings.Contains(result.Skipped[0].Reason, "gimbal's fault: out of cheese") {
		t.Errorf("skipped %v", result.Skipped)
	}
}

func TestSaveKeepsALaterEdit(t *testing.T) {
	list, configs := writeScripts(t, "a.lua"), &config.Resolver{}
	linter := Linter{Workspace: configs.Workspace(), Configs: configs, Rules: rules.All(), Level: rules.Warning}
	findings, _ := linter.File(list[0].Path)
	change := linter.fixFile(findings)
	const edited = "print('edited')\n"
	if err := os.WriteFile(list[0].Path, []byte(edited), 0o644); err != nil || change.Fixes != 1 {
		t.Fatal(change.Fixes, err)
	}
	if err := change.Save(); err == nil || !strings.Contains(err.Error(), "changed since it was read") {
		t.Errorf("Save gives %v", err)
	}
	if now, _ := os.ReadFile(list[0].Path); string(now) != edited {
		t.Errorf("the file holds %q", now)
	}
}
