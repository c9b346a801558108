package ir

import (
	"fmt"
	"math"
	"strings"
)

// Equal reports whether two expressions are spelled alike.
func Equal(a, b Expr) bool {
	switch a := a.(type) {
	case *Var:
		return a == b
	case *Select:
		other, ok := b.(*Select)
		return ok && a.Field == other.Field && a.Method == other.Method && Equal(a.X, other.X)
	}
	return Spell(a) == Spell(b)
}

// Spell returns a text that is the same for expressions which are spelled alike.
func Spell(e Expr) string {
	var s speller
	s.walker().Walk(e)
	return s.text.String()
}

// A speller writes code in prefix form. The variables and labels that it has
// been told of are numbered, so that the bodies of two functions compare equal.
type speller struct {
	text    strings.Builder
	numbers map[any]int
	class   map[*Func]int
}

func (s *speller) walker() *Walker { return &Walker{Expr: s.expr, Stmt: s.stmt, Closures: true} }

func (s *speller) write(parts ...any) { fmt.Fprintln(&s.text, parts...) }

func (s *speller) declare(vars ...*Var) {
	for _, v := range vars {
		if v != nil {
			if s.numbers != nil {
				s.numbers[v] = len(s.numbers)
			}
			fmt.Fprintf(&s.text, "%p", v.Type)
		}
		s.text.WriteByte(',')
	}
}

func (s *speller) symbol(symbol any) {
	if number, ok := s.numbers[symbol]; ok {
		s.write("local", number)
	} else {
		fmt.Fprintf(&s.text, "%p\n", symbol)
	}
}

func (s *speller) label(label *Label) {
	if _, seen := s.numbers[label]; !seen && s.numbers != nil && label != nil {
		s.numbers[label] = len(s.numbers)
	}
	s.symbol(label)
}

func (s *speller) signature(f *Func) {
	s.declare(f.Params...)
	for _, result := range f.Results {
		s.symbol(result)
	}
	s.write(f.Variadic, len(f.Body))
}

func (s *speller) expr(e Expr) {
	fmt.Fprintf(&s.text, "%T ", e)
	switch e := e.(type) {
	case *Var, *Const:
		s.symbol(e)
	case *Func:
		if class, ok := s.class[e]; ok {
			s.write(class)
		} else {
			s.symbol(e)
		}
	case *Lit:
		if f, ok := e.Value.(float64); ok {
			s.write("float", math.Float64bits(f))
		} else {
			fmt.Fprintf(&s.text, "%#v\n", e.Value)
		}
	case *Name:
		s.write(e.Package, e.Name, e.Args)
	case *Select:
		s.symbol(e.Field)
		s.write(e.Method)
	case *Index:
		s.write(e.At)
	case *Call:
		s.write(len(e.Args), e.Spread, e.Hop)
	case *Binary:
		s.write(e.Op, e.Rounded)
	case *Unary:
		s.write(e.Op)
	case *Convert:
		s.symbol(e.Type)
	case *Composite:
		s.symbol(e.Type)
		s.write(e.Fields, len(e.Values))
	case *Closure:
		s.signature(e.Func)
	}
}

func (s *speller) stmt(stmt Stmt) {
	fmt.Fprintf(&s.text, "%T ", stmt)
	switch stmt := stmt.(type) {
	case *Declare:
		s.declare(stmt.Vars...)
		s.write(len(stmt.Values))
	case *Assign:
		for _, target := range stmt.Targets {
			if v, ok := target.(*Var); ok {
				s.symbol(v)
			}
			s.write(target == nil)
		}
	case *If:
		s.write(len(stmt.Then), len(stmt.Else))
	case *For:
		s.label(stmt.Label)
		if stmt.Init != nil {
			s.stmt(stmt.Init)
		}
		if stmt.Post != nil {
			s.stmt(stmt.Post)
		}
		s.write(stmt.Cond != nil, stmt.Range != nil, len(stmt.Body))
	case *Block:
		s.write(len(stmt.Body))
	case *Return:
		s.write(len(stmt.Values))
	case *Jump:
		s.write(stmt.Word)
		s.label(stmt.Label)
	case *Target:
		s.label(stmt.Label)
	}
}

// mostRounds bounds the rounds of refinement, each of which tells apart the callers of what the last one did.
const mostRounds = 24

// mergeCopies finds the copies of a Lua function that have the same code, and
// points all but one of them at that one. It starts from classes of all the
// copies, and splits them until their members call the same classes.
func mergeCopies(funcs []*Func) {
	class, copies := map[*Func]int{}, copiesAmong(funcs)
	bySource := map[any]int{}
	for _, fn := range copies {
		if _, seen := bySource[fn.Source]; !seen {
			bySource[fn.Source] = len(bySource)
		}
		class[fn] = bySource[fn.Source]
	}
	for classes, round := len(bySource), 0; round < mostRounds; round++ {
		next, byText := map[*Func]int{}, map[string]int{}
		for _, fn := range copies {
			s := speller{numbers: map[any]int{}, class: class}
			s.write(class[fn])
			s.signature(fn)
			s.walker().Block(fn.Body)
			if _, seen := byText[s.text.String()]; !seen {
				byText[s.text.String()] = len(byText)
			}
			next[fn] = byText[s.text.String()]
		}
		if class = next; len(byText) == classes {
			chooseSurvivors(copies, class)
			return
		}
		classes = len(byText)
	}
}

func copiesAmong(funcs []*Func) (copies []*Func) {
	count := map[any]int{}
	for _, fn := range funcs {
		count[fn.Source]++
	}
	for _, fn := range funcs {
		if fn.Source != nil && count[fn.Source] > 1 {
			copies = append(copies, fn)
		}
	}
	return copies
}

func chooseSurvivors(copies []*Func, class map[*Func]int) {
	survivors := map[int]*Func{}
	for _, fn := range copies {
		if survivor := survivors[class[fn]]; survivor == nil || fn.Exported && !survivor.Exported {
			survivors[class[fn]] = fn
		}
	}
	for _, fn := range copies {
		if survivor := survivors[class[fn]]; survivor != fn && !fn.Exported {
			fn.Same = survivor
		}
	}
}
