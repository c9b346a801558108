package cli

import "github.com/spf13/cobra"

// luaFlags are the flags of every command that reads Lua. Both are empty
// unless given, which means detect.
type luaFlags struct {
	profile string
	dialect string
}

func (f *luaFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.profile, "profile", "", "the engine that the Lua is for (default: detected)")
	choiceFlag(cmd, &f.dialect, "dialect", "the Lua dialect (default: the profile's)",
		"5.1", "5.2", "5.3", "5.4", "luajit", "luau", "glua", "cfx", "pico8")
}
