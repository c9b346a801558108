package image

import (
	"errors"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Program is what [Take] runs.
type Program struct {
	Dialect parse.Dialect
	Prelude []File
	Entry   File
	// Name is what the entry gets as "...". If it is empty, that is not known yet.
	Name string
	// IsClosed is set if there is no host, so that a module which is missing now stays so.
	IsClosed bool
	// Find returns the module of a name, or false.
	Find func(name string) (File, bool)
	// Supplied reports whether the host may define a global, or a module, of some name.
	Supplied func(name string) bool
	// Trusted reports whether a file may take a global that it only tests for unset.
	Trusted func(file *parse.File) bool
}

// mostSteps bounds the calls and the rounds of loops. Defining a library takes few; what takes more is the program's work.
const mostSteps = 200_000

var errOutside = errors.New("the program reaches outside itself")

// Take returns the image after the longest run of statements that allows one, or nil.
func Take(p Program) *Image {
	stmts := p.Entry.Main.Body.Stmts
	if slices.ContainsFunc(stmts, func(s parse.Stmt) bool { _, isLabel := s.(*parse.Label); return isLabel }) {
		return nil
	}
	limit := len(stmts)
	r := start(p)
	if ran := r.run(stmts); ran < limit {
		limit, r = ran, nil
	}
	// A state that cannot be recorded is looked for by bisection.
	var best *Image
	for least, next := 1, limit; least <= limit; next = (least + limit + 1) / 2 {
		if r == nil {
			r = start(p)
			r.run(stmts[:next])
		}
		if image := r.record(); image != nil {
			best, least = image, next+1
		} else {
			limit = next - 1
		}
		r = nil
	}
	return best
}

// A runner is one run of a program.
type runner struct {
	Program
	*interp.Machine
	image        *Image
	standard     map[identity]string
	libraries    map[string]map[string]rt.Value // as they were at the start; "" has the globals
	constructors map[*rt.Table]site
	modules      map[*parse.File]rt.Value
	loading      map[*parse.File]bool
	result       *rt.Value
	failed       bool
}

type site struct {
	file *parse.File
	node *parse.Table
}

func start(p Program) *runner {
	r := &runner{
		Program: p, Machine: interp.New(p.Dialect), image: &Image{Ran: map[parse.Stmt]bool{}}, standard: map[identity]string{},
		libraries: map[string]map[string]rt.Value{}, constructors: map[*rt.Table]site{},
		modules: map[*parse.File]rt.Value{}, loading: map[*parse.File]bool{},
	}
	r.Constructed = func(file *parse.File, node *parse.Table, table rt.Value) {
		r.constructors[table.Table()] = site{file, node}
	}
	r.Unbound = r.unbound
	r.enclose()
	r.Host().SetBudget(mostSteps)
	for _, file := range p.Prelude {
		_, err := r.Call(r.Chunk(file.File, file.Name))
		r.failed = r.failed || err != nil
	}
	r.Chunk(p.Entry.File, p.Entry.Name)
	return r
}

// run returns how many of the statements it got past.
func (r *runner) run(stmts []parse.Stmt) int {
	for i, s := range stmts {
		if last, ok := s.(*parse.Return); ok && len(r.image.Ran) == i && r.finish(last) {
			break
		} else if r.failed || !r.canRun(s) && !r.canWait(s) {
			return i
		} else if r.canWait(s) {
			continue
		}
		if _, err := r.Call(r.Statements(r.Entry.File, stmts[i:i+1]), rt.String(r.Name)); err != nil {
			return i
		}
		r.image.Ran[s] = true
	}
	return len(stmts)
}

// finish runs a module's last statement if that does some of the work, as return {a = require(name)} does.
func (r *runner) finish(s *parse.Return) bool {
	if r.Name == "" || r.failed || !within(s, isCall) {
		return false
	}
	results, err := r.Call(r.Statements(r.Entry.File, []parse.Stmt{s}), rt.String(r.Name))
	if err != nil || len(results) != 1 {
		return false
	}
	r.result, r.image.Ran[s] = &results[0], true
	return true
}

func (r *runner) canRun(s parse.Stmt) bool {
	return !within(s, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Return:
			return true
		case *parse.Vararg:
			return r.Name == ""
		case *parse.Name:
			return n.Var != nil && n.Var.Close || n.Name == "_ENV"
		}
		return false
	})
}

// canWait reports whether a statement only takes something from outside into new
// locals, as local n = tonumber(arg[1]) does. It is left to run after those that follow it.
func (r *runner) canWait(s parse.Stmt) bool {
	local, isLocal := s.(*parse.Local)
	if !isLocal {
		return false
	}
	isOutside := false
	for _, value := range local.Values {
		if within(value, func(n parse.Node) bool {
			switch n := n.(type) {
			case *parse.Vararg:
				isOutside = isOutside || r.Name == ""
			case *parse.Name:
				isOutside = isOutside || n.Name == "arg" || n.Name == "os" && n != value
				return n.Var != nil || !slices.Contains([]string{"arg", "os", "tonumber", "math", "select"}, n.Name)
			case *parse.Function:
				return true
			}
			return false
		}) {
			return false
		}
	}
	return isOutside && within(s, func(n parse.Node) bool { return isCall(n) || parse.DottedName(asExpr(n)) == "arg" || isVararg(n) })
}

func isCall(n parse.Node) bool   { _, ok := n.(*parse.Call); return ok }
func isVararg(n parse.Node) bool { _, ok := n.(*parse.Vararg); return ok }

func asExpr(n parse.Node) parse.Expr { e, _ := n.(parse.Expr); return e }

// within reports whether a node of root passes a test, not counting the insides of functions.
func within(root parse.Node, test func(parse.Node) bool) (found bool) {
	parse.Walk(root, func(n parse.Node) bool {
		_, isFunction := n.(*parse.Function)
		found = found || test(n)
		return !found && !isFunction
	})
	return found
}

// unbound is asked for a global that is nil, and for a local whose statement waits.
func (r *runner) unbound(file *parse.File, name *parse.Name) rt.Value {
	switch {
	case name.Var != nil || name.Name == "arg" || slices.Contains(hidden, name.Name):
		r.Stop(errOutside)
	case !r.Supplied(name.Name) || slices.Contains(r.image.Unset, name.Name):
	case r.Trusted(file):
		r.image.Unset = append(r.image.Unset, name.Name)
	default:
		r.Stop(errOutside)
	}
	return rt.Nil
}

// hidden are the globals through which a script could see what the image does not hold.
var hidden = []string{"_G", "package"}

// isPure reports whether a function of the standard library depends on its arguments alone, and changes only those.
func isPure(name string) bool {
	library, _, _ := strings.Cut(name, ".")
	return !strings.HasPrefix(name, "math.random") && name != "string.dump" && name != "table.freeze" && slices.Contains([]string{
		"math", "string", "table", "utf8", "bit", "bit32", "assert", "error", "getmetatable", "setmetatable", "ipairs", "pairs", "next",
		"pcall", "xpcall", "rawequal", "rawget", "rawlen", "rawset", "select", "tonumber", "tostring", "type", "typeof", "unpack",
	}, library) || name == "jit.status"
}

// enclose replaces each function that reaches outside by one that ends the run, and notes the names of all.
func (r *runner) enclose() {
	globals := r.State().Globals().Table()
	require := globals.Field("require")
	for _, name := range hidden {
		globals.SetField(name, rt.Nil)
	}
	own := map[string]rt.Value{
		"require": rt.Func(func(args []rt.Value) ([]rt.Value, error) { return r.require(require, args) }),
		"load":    rt.Func(r.load), "loadstring": rt.Func(r.load),
	}
	if r.Dialect == parse.Lua51 {
		delete(own, "load")
	}
	var visit func(table *rt.Table, library string)
	visit = func(table *rt.Table, library string) {
		r.libraries[library] = fieldsOf(table)
		for _, key := range sortedKeys(r.libraries[library]) {
			name, v := strings.TrimPrefix(library+"."+key, "."), table.Field(key)
			if replacement, isOwn := own[name]; isOwn {
				v = replacement
			} else if v.IsFunction() && !isPure(name) {
				v = rt.Func(func([]rt.Value) ([]rt.Value, error) { r.Stop(errOutside); return nil, nil })
			}
			table.SetField(key, v)
			if r.libraries[library][key] = v; !isScalar(v) && r.standard[identify(v)] == "" {
				if r.standard[identify(v)] = name; v.IsTable() && library == "" {
					visit(v.Table(), name)
				}
			}
		}
	}
	visit(globals, "")
}

func (r *runner) require(missing rt.Value, args []rt.Value) ([]rt.Value, error) {
	name := ""
	if len(args) > 0 {
		name, _ = args[0].Text()
	}
	file, isFound := r.Find(name)
	switch {
	case r.libraries[name] != nil && name != "":
		return []rt.Value{r.libraries[""][name]}, nil
	case !isFound && (r.IsClosed || name == "ffi" || name == "jit" || name == "bit"):
		// A host may yet supply any other.
		return r.Call(missing, args...)
	case !isFound || r.loading[file.File] || file.File == r.Entry.File:
		r.Stop(errOutside)
	}
	if value, isLoaded := r.modules[file.File]; isLoaded {
		return []rt.Value{value}, nil
	}
	r.loading[file.File] = true
	given := []rt.Value{rt.String(name), rt.String(file.Name)}
	if r.Dialect == parse.Lua51 || r.Dialect == parse.LuaJIT || r.Dialect == parse.Luau {
		given = given[:1]
	}
	results, err := r.Call(r.Chunk(file.File, file.Name), given...)
	if delete(r.loading, file.File); err != nil {
		r.Stop(errOutside)
	}
	if r.modules[file.File] = rt.True; len(results) > 0 && !results[0].IsNil() {
		r.modules[file.File] = results[0]
	}
	return []rt.Value{r.modules[file.File]}, nil
}

func (r *runner) load(args []rt.Value) ([]rt.Value, error) {
	if len(args) != 1 || !args[0].IsString() {
		r.Stop(errOutside)
	}
	text := args[0].AsString()
	file := File{parse.Parse(parse.NewScript("string", text), r.Dialect), ChunkName(text)}
	if failure := interp.SyntaxError(file.File, file.Name); failure != "" {
		return []rt.Value{rt.Nil, rt.String(failure)}, nil
	}
	r.image.Texts = append(r.image.Texts, file)
	return []rt.Value{r.Chunk(file.File, file.Name)}, nil
}

// ChunkName shortens the name that load is given, or else the text, as Lua does for its messages.
func ChunkName(name string) string {
	const longest = 45
	if strings.HasPrefix(name, "=") || strings.HasPrefix(name, "@") {
		return name[1:]
	}
	if line, _, cut := strings.Cut(name, "\n"); cut || len(name) >= longest {
		name = line[:min(len(line), longest)] + "..."
	}
	return `[string "` + name + `"]`
}
