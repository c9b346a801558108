package lsp

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/rules"
)

var benchScript = flag.String("script", "", "the absolute path of the script that BenchmarkEdit edits")

// BenchmarkEdit times an edit's way to its findings, beside two other checks of
// the same script: from nothing, as "gimbal lint FILE" does, and with the rest
// of its project already read. A new global makes the server link the project again.
func BenchmarkEdit(b *testing.B) {
	if *benchScript == "" {
		b.Skip("name a script with -script")
	}
	text, err := os.ReadFile(*benchScript)
	if err != nil {
		b.Fatal(err)
	}
	for kind, edited := range map[string]string{"local": "local _ = %d %s", "new-global": "added%d = 1 %s"} {
		b.Run(kind, func(b *testing.B) {
			c := start(b, nil)
			c.dir = filepath.Dir(*benchScript)
			name := filepath.Base(*benchScript)
			c.open(name, string(text))
			warm := newLinter()
			lintOnce(b, warm)
			var edits, coldLints, warmLints time.Duration
			for b.Loop() {
				edits += timed(func() { c.edit(name, object{"text": fmt.Sprintf(edited, c.version, text)}) })
				coldLints += timed(func() { lintOnce(b, newLinter()) })
				warm.Workspace.SetText(*benchScript, text)
				warmLints += timed(func() { lintOnce(b, warm) })
			}
			b.ReportMetric(float64(edits)/float64(b.N), "ns/op")
			b.ReportMetric(float64(edits)/float64(coldLints), "x-cold-lint")
			b.ReportMetric(float64(edits)/float64(warmLints), "x-warm-lint")
		})
	}
}

func newLinter() *lint.Linter {
	configs := &config.Resolver{}
	return &lint.Linter{Workspace: configs.Workspace(), Configs: configs, Rules: rules.All(), Level: rules.Hint}
}

func lintOnce(b *testing.B, linter *lint.Linter) {
	if _, err := linter.File(*benchScript); err != nil {
		b.Fatal(err)
	}
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}
