package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/suggest"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

// luaFlags are the flags of every command that reads Lua. Each is empty unless
// given, which leaves it to gimbal.toml or to detection.
type luaFlags struct {
	profile string
	dialect string
	paths   []string // for the commands that have --path
}

func (f *luaFlags) addTo(cmd *cobra.Command) {
	// Not a choice, as a gimbal.toml may add profiles.
	names := profile.Builtin().Names()
	cmd.Flags().StringVar(&f.profile, "profile", "", "the `name` of the engine, if not to be detected: "+suggest.List(names))
	completeFlag(cmd, "profile", names)
	choiceFlag(cmd, &f.dialect, "dialect", "the dialect, if not the profile's", parse.DialectNames()...)
}

// settings returns what the flags say.
func (f *luaFlags) settings() analyze.Settings {
	settings := analyze.Settings{Profile: f.profile}
	settings.Dialect, _ = parse.DialectNamed(f.dialect) // none given is AnyLua
	for _, path := range f.paths {
		if absolute, err := filepath.Abs(path); err == nil {
			settings.Paths = append(settings.Paths, absolute)
		}
	}
	return settings
}

// linter returns a linter with the defaults of "gimbal lint". Its Workspace and
// Configs follow the flags and each file's gimbal.toml. args are the user's paths.
func (f *luaFlags) linter(args ...string) *lint.Linter {
	var folders []string
	for _, path := range args {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			folders = append(folders, path)
		}
	}
	configs := &config.Resolver{Flags: f.settings()}
	return &lint.Linter{Workspace: configs.Workspace(folders...), Configs: configs, Rules: rules.All(), Level: rules.Warning}
}
