package experiment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// A maths library builds its classes as it loads: it sets metatables late, keeps scratch vectors,
// and asks whether it has the FFI. No reading of the text follows all that, so this file runs it.

const (
	// mostLoadedBytes bounds the code that is loaded for one program. Files past it give nil.
	mostLoadedBytes = 400 << 10
	// mostLoadedTables bounds the search for classes among the tables that loading makes.
	mostLoadedTables = 1000
)

// loading is the state of a lab that has run the top level of some files.
type loading struct {
	results map[*parse.File]rt.Value
	bytes   int
	tables  []*rt.Table
	isBusy  bool
}

// Loaded returns a lab in which a file and what it requires have been loaded, statement by
// statement. One that needs the host is passed over. State keeps its first value here,
// so it suits a library's formulas, and not a function of a program's settings.
func Loaded(program *analyze.Program, file *parse.File) *Lab {
	type loadedLab struct{ *Lab }
	l := analyze.Memo(program, func(*analyze.Program) loadedLab {
		l := newLab(program)
		l.loading = &loading{results: map[*parse.File]rt.Value{}}
		l.machine.Host().SetGlobal("_G", l.machine.State().Globals())
		l.machine.Constructed = func(_ *parse.File, _ *parse.Table, table rt.Value) {
			if l.loading.isBusy && len(l.loading.tables) < mostLoadedTables {
				l.loading.tables = append(l.loading.tables, table.Table())
			}
		}
		return loadedLab{l}
	}).Lab
	l.loading.isBusy = true
	l.loadFile(file)
	l.loading.isBusy = false
	return l
}

func (l *Lab) loadFile(file *parse.File) {
	if _, started := l.loading.results[file]; started || l.loading.bytes+len(file.Code) > mostLoadedBytes {
		return
	}
	l.loading.results[file], l.loading.bytes = rt.Value{}, l.loading.bytes+len(file.Code)
	for _, require := range l.program.Requires {
		if require.From == file && require.File != nil && require.Call != nil && !require.Protected {
			l.loadFile(require.File)
			l.machine.Supply(require.Call, func() (rt.Value, bool) { return l.loading.results[require.File], true })
		}
	}
	l.prepare(file.Main)
	for i, stmt := range file.Main.Body.Stmts {
		results, err := l.Call(l.machine.Statements(file, file.Main.Body.Stmts[i:i+1]))
		if local, ok := stmt.(*parse.Local); ok && err != nil {
			for _, name := range local.Names {
				l.machine.SetLocal(name.Var, rt.Value{})
			}
		} else if len(results) > 0 {
			l.loading.results[file] = results[0]
		}
	}
}

// loadedClass returns the first metatable that loading made for which a member is wanted, or nil.
func (l *Lab) loadedClass(isWanted func(key, member rt.Value) bool) *rt.Table {
	has := func(t *rt.Table) bool {
		for key, member := range t.All() {
			if isWanted(key, member) {
				return true
			}
		}
		return false
	}
	i := slices.IndexFunc(l.loading.tables, func(meta *rt.Table) bool {
		methods := meta.Field("__index")
		return !methods.IsNil() && (has(meta) || methods.Table() != nil && has(methods.Table()))
	})
	if i < 0 {
		return nil
	}
	return l.loading.tables[i]
}

// VectorClass returns the metatable of the first vector of three components that loading made,
// such as a constant axis, or else that of a class with a cross product, or else the engine's. It may be nil.
func (l *Lab) VectorClass() *rt.Table {
	for _, t := range l.loading.tables {
		if t.Metatable() != nil && t.Field("z").IsNumber() && t.Field("w").IsNil() {
			return t.Metatable()
		}
	}
	return cmp.Or(l.loadedClass(func(key, _ rt.Value) bool { return strings.EqualFold(key.String(), "cross") }), l.engineVectors())
}
