package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/scope"
	"github.com/gimbal-lua/gimbal/analyze/spelling"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file finds what an undefined name was meant to be.

// A suggestion is what was probably meant.
type suggestion struct {
	message string // continues "x is not defined"
	help    string
	notes   []Note
	// isTelling says that it is evidence of a mistake even where the host may have any globals.
	isTelling bool
	// isFarLocal says that it is a local of another function.
	isFarLocal bool
}

func didYouMean(name string) string { return fmt.Sprintf("; did you mean `%s`?", name) }

// unseenLocal finds the nearest local with a global's name, which is out of scope at its use.
func unseenLocal(program *analyze.Program, file *parse.File, use *parse.Name, listed bool) suggestion {
	var nearest *parse.Variable
	distance := func(v *parse.Variable) int {
		return max(v.Decl.Span().Start-use.Span().Start, use.Span().Start-v.Decl.Span().Start)
	}
	for _, variable := range file.Variables {
		if variable.Name != use.Name {
			continue
		}
		if variable.Init != nil && analyze.Holds(variable.Init, use) {
			return suggestion{} // "local unpack = unpack" shows that the global is meant
		}
		if nearest == nil || distance(variable) < distance(nearest) {
			nearest = variable
		}
	}
	if nearest == nil {
		return suggestion{}
	}
	isLater := scope.Extent(program, file, nearest).Span().Contains(use.Span())
	// Hosts have libraries with the names that people give to locals, such as player and file.
	isTelling := listed || use.Name[0] >= 'a' && (isLater || !isUsedAsLibrary(program, file, use))
	found := suggestion{isTelling: isTelling, isFarLocal: !nearest.Owner.Span().Contains(use.Span())}
	if isLater {
		found.message, found.help = " yet", "move its declaration above this use"
		found.notes = []Note{note(file, nearest.Decl, "this local is seen only by the code below it")}
	} else if isTelling {
		found.message, found.notes = " here", []Note{note(file, nearest.Decl, "this local of that name is not in scope there")}
	}
	return found
}

func meantName(program *analyze.Program, file *parse.File, use *parse.Name, listed bool) suggestion {
	word := use.Name
	if helper := helperCalled(program, file, use); helper.message != "" {
		return helper
	}
	if program.Profile.Lookup("math."+word) != nil && (listed || program.UseOf(file, use) == analyze.Called) && program.Dialect != parse.Pico8 {
		return suggestion{message: didYouMean("math." + word)}
	}
	own := slices.AppendSeq(slices.Collect(program.GlobalNames()), scope.Visible(program, file, use))
	// Hosts often have a Player where the script has a player.
	if typo := spelling.Typo(word, slices.Values(own)); typo != "" && (listed || word[0] == typo[0] && word[0] >= 'a') {
		return suggestion{message: didYouMean(typo), isTelling: !isStandardName(word) && !isCopiedTo(program, file, use, typo) && !givesItsOwnDefault(program, file, use)}
	}
	if !listed {
		return suggestion{}
	}
	if near := spelling.Slip(word, slices.Values(append(own, program.Profile.Globals.Keys()...))); near != "" {
		return suggestion{message: didYouMean(near)}
	}
	return suggestion{}
}

// givesItsOwnDefault recognises "local settings = settings or {}".
func givesItsOwnDefault(program *analyze.Program, file *parse.File, use *parse.Name) bool {
	choice, ok := program.Parent(file, use).(*parse.Binary)
	if !ok || choice.Op != parse.Or {
		return false
	}
	local, ok := program.Parent(file, choice).(*parse.Local)
	return ok && local.Names[0].Name == use.Name
}

// isCopiedTo recognises "mySql = mysql", which keeps a host's global under a name in the script's own style.
func isCopiedTo(program *analyze.Program, file *parse.File, use *parse.Name, target string) bool {
	assign, ok := program.Parent(file, use).(*parse.Assign)
	return ok && parse.DottedName(assign.Targets[0]) == target && spelling.DiffersInStyle(use.Name, target)
}

// isStandardName reports whether any version of Lua has a global, which portable code tests for.
func isStandardName(name string) bool {
	anyLua, err := profile.Builtin().Load("lua", parse.AnyLua)
	return err == nil && anyLua.Globals.Field(name) != nil
}

// helperCalled finds a helper that does what a called name says, such as crs for cross.
func helperCalled(program *analyze.Program, file *parse.File, use *parse.Name) suggestion {
	kind, known := helperKindsByWord[strings.ToLower(use.Name)]
	if !known || program.UseOf(file, use) != analyze.Called {
		return suggestion{}
	}
	for _, helper := range probe.Of(program).All() {
		if name := helper.Func.Name; helper.Meaning.Is(kind) && name != "" {
			return suggestion{message: didYouMean(name), notes: []Note{note(helper.File, helper.Func, "%s computes a %s", name, kind)}}
		}
	}
	return suggestion{}
}

var helperKindsByWord = map[string]probe.Kind{
	"cross": probe.Cross, "dot": probe.Dot, "clamp": probe.Clamp, "lerp": probe.Lerp, "sign": probe.Sign, "sgn": probe.Sign,
	"wrap": probe.Wrap, "length": probe.Length, "len": probe.Length, "mag": probe.Length, "magnitude": probe.Length,
	"distance": probe.Distance, "dist": probe.Distance, "normalize": probe.Normalize, "normalise": probe.Normalize,
	"atan2": probe.Atan2, "approach": probe.Approach,
}
