package analyze

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// IsStormworks reports whether the program is for a Stormworks microcontroller, or for a profile built on that.
func (p *Program) IsStormworks() bool { return p.Profile.Includes(stormworksProfile) }

// IsController reports whether the program is a whole Stormworks script that
// the game runs. Libraries, build scripts and tests beside it are not.
func (p *Program) IsController() bool { return bool(Memo(p, findController)) }

type isController bool

func findController(p *Program) isController {
	if !p.IsStormworks() || p.Entry.Element != nil {
		return p.Entry.Element != nil
	}
	if len(p.GlobalWrites("onTick"))+len(p.GlobalWrites("onDraw")) == 0 {
		return false
	}
	return isController(!standsInForGame(p))
}

// standsInForGame recognises a test or a simulator: it supplies the API, calls
// the callbacks, or loads other scripts from disk.
func standsInForGame(p *Program) bool {
	for _, library := range []string{"input", "output", "screen", "property"} {
		if slices.ContainsFunc(p.GlobalWrites(library), isTableWrite) {
			return true
		}
	}
	return slices.ContainsFunc(p.Calls(p.Entry), func(call *parse.Call) bool {
		name := parse.DottedName(call.Callee)
		return name == "dofile" || name == "loadfile" || name == "onTick" && p.FunctionAround(p.Entry, call) == p.Entry.Main
	})
}

func isTableWrite(write Write) bool {
	value, _ := withoutOwnDefault(write)
	_, isTable := value.(*parse.Table)
	return isTable
}

// IsHostGuessed reports whether nothing tells where the program runs, so that
// its host may have any globals.
func (p *Program) IsHostGuessed() bool {
	return p.Profile.Name == plainProfile && p.Settings.Profile == ""
}

// HostMayDefine reports whether a global may have a value that the program's
// own assignments do not give it.
func (p *Program) HostMayDefine(name string) bool {
	declared := p.Profile.Globals.Field(name)
	return declared != nil && !declared.Unavailable || slices.Contains(p.Settings.Globals, name) ||
		p.HasOpenGlobals() || p.IsGarbled(name) || !p.IsController() && p.DefinedElsewhere(name)
}
