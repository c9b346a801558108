package lua

import "github.com/gimbal-lua/gimbal/emit/rt/core"

// Follow reads a global, and then a field of each value in turn, as love.graphics.push does.
func (l *State) Follow(at core.Site, path ...string) Value {
	v := l.Globals()
	for i, name := range path {
		if t := v.Table(); t != nil && t.Metatable() == nil {
			v = t.Field(name)
			continue
		}
		holder := at
		if i == 1 {
			holder += core.Site("|global '" + path[0] + "'")
		} else if i > 1 {
			holder += core.Site("|field '" + path[i-1] + "'")
		}
		v = l.Index(v, String(name), holder)
	}
	return v
}
