package golden

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/golden/internal/batch"
	"github.com/gimbal-lua/gimbal/parse"
)

func TestExpectedGo(t *testing.T) {
	gimbal := buildGimbal(t)
	for script, host := range map[string]struct{ profile, dialect string }{
		"navigation/navigation.lua": {"lua", "5.3"},
		"tracker/tracker.lua":       {"lua", "5.4"},
		"labels/labels.lua":         {"lua", "5.4"},
		"springs/springs.luau":      {"lua", "luau"},
		"sounder/sounder.lua":       {"stormworks", "5.3"},
	} {
		path := filepath.Join("internal", "expected", script)
		checkLowering(t, path, host.profile, host.dialect)
		args := []string{"gen", "--profile", host.profile, "--dialect", host.dialect, "--runtime", "github.com/gimbal-lua/gimbal/emit/rt", "-o", filepath.Dir(path), path}
		if !*update {
			args = append(args, "--check")
		}
		if log, err := exec.Command(gimbal, args...).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s\nRun \"go test ./golden -run ExpectedGo -update\", and review the change.", script, err, log)
		}
	}
}

func checkLowering(t *testing.T, path, profile, dialectName string) {
	dialect, err := parse.DialectNamed(dialectName)
	if err != nil {
		t.Fatal(err)
	}
	program, err := batch.Script{Path: path, Profile: profile, Dialect: dialect}.Load()
	if err == nil {
		err = batch.CheckLowering(program, emit.Options{})
	}
	if err != nil {
		t.Errorf("%s: %v", path, err)
	}
}
