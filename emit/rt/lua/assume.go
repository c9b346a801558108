package lua

import "github.com/gimbal-lua/gimbal/emit/rt/core"

// AssumeUnset raises an error if the host has set a global that was taken for nil
// when the script's classes were made, which was when it was compiled.
func (l *State) AssumeUnset(names ...string) {
	for _, name := range names {
		if !l.Globals().Table().Field(name).IsNil() {
			core.Raise("", "the script was compiled for a host that does not set the global '"+name+"'; generate it with --dynamic")
		}
	}
}
