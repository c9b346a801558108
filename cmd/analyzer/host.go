package analyzer

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/files"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/parse"
)

const (
	gopherLua = "github.com/yuin/gopher-lua"
	onState   = "(*" + gopherLua + ".LState)."
)

// gopherLuaNames are the globals, and the field of os, that gopher-lua adds to Lua 5.1.
var gopherLuaNames = []string{"channel", "module", "newproxy", "_GOPHER_LUA_VERSION", "_printregs", "setenv"}

// A host is what a package does with gopher-lua.
type host struct {
	chunks []ast.Expr      // the code that it runs
	names  map[string]bool // the globals and fields that it or its scripts define
	// A package that makes no state, or defines names that are not constant,
	// may run its scripts with any globals.
	usesLua, makesState, hidesNames bool
}

func readHost(pass *analysis.Pass) host {
	h := host{names: map[string]bool{}}
	for _, name := range gopherLuaNames {
		h.names[name] = true
	}
	for _, file := range pass.Files {
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok {
				h.readCall(pass, call)
			}
		}
	}
	return h
}

func (h *host) readCall(pass *analysis.Pass, call *ast.CallExpr) {
	name := calleeName(pass.TypesInfo, call)
	switch name {
	case gopherLua + ".NewState":
		h.usesLua, h.makesState = true, true
	case onState + "DoFile", onState + "LoadFile":
		h.usesLua = true
	case onState + "DoString", onState + "LoadString", onState + "Load", gopherLua + "/parse.Parse":
		h.usesLua, h.chunks = true, append(h.chunks, call.Args[0])
	case onState + "SetGlobal", onState + "Register", onState + "RegisterModule":
		h.define(pass.TypesInfo, call.Args[0])
	case onState + "SetField":
		h.define(pass.TypesInfo, call.Args[min(1, len(call.Args)-1)])
	default:
		// Another package that is handed the state may add to it.
		if callee, ok := typeutil.Callee(pass.TypesInfo, call).(*types.Func); ok && callee.Pkg() != nil && callee.Pkg() != pass.Pkg && callee.Pkg().Path() != gopherLua {
			h.hidesNames = h.hidesNames || slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
				return types.TypeString(pass.TypesInfo.TypeOf(arg), nil) == "*"+gopherLua+".LState"
			})
		}
	}
}

func calleeName(info *types.Info, call *ast.CallExpr) string {
	if callee := typeutil.StaticCallee(info, call); callee != nil {
		return callee.FullName()
	}
	return ""
}

func (h *host) define(info *types.Info, name ast.Expr) {
	h.usesLua = true
	if value := info.Types[name].Value; value != nil && value.Kind() == constant.String {
		h.names[constant.StringVal(value)] = true
	} else {
		h.hidesNames = true
	}
}

// addScripts notes the globals that the package's scripts assign, as they may all run in one state.
func (h *host) addScripts(workspace *analyze.Workspace, list []files.File, literals []*literal) {
	if !h.usesLua {
		return
	}
	var scripts []*parse.Script
	for _, l := range literals {
		scripts = append(scripts, l.script)
	}
	for _, file := range list {
		if source, err := workspace.Source(file.Path); err == nil && parse.IsLuaPath(file.Path) {
			scripts = append(scripts, &parse.Script{Source: source, Code: source.Text})
		}
	}
	for _, script := range scripts {
		if program, err := analyze.FromScript(script, analyze.Settings{Profile: "lua"}); err == nil {
			for _, use := range program.Entry.Globals {
				h.names[use.Name] = h.names[use.Name] || len(program.GlobalWrites(use.Name)) > 0
			}
		}
	}
}

// mayDefine reports whether f is about a name that the host may well supply.
func (h *host) mayDefine(f *lint.Finding) bool {
	name := f.Excerpt.Code[strings.LastIndexAny(f.Excerpt.Code, ".:")+1:]
	switch f.Rule.Name {
	case "undefined-name":
		return h.usesLua && (h.names[name] || h.hidesNames || !h.makesState)
	case "unknown-field":
		return h.usesLua && h.names[name]
	}
	return false
}
