package parse

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/gopher-lua/ast"
	gopher "github.com/yuin/gopher-lua/parse"
)

// A writer makes random Lua 5.1, as tokens.
type writer struct {
	*rand.Rand
	tokens []string
}

var productions = map[string][]string{
	"BLOCK": {"", "STAT", "STAT BLOCK", "STAT ; BLOCK", "STAT return EXPS"},
	"STAT": {
		"VAR = EXPS", "VAR , VAR = EXPS", "NAME ARGS", "local NAME", "local NAME , NAME = EXPS", "do BLOCK end",
		"while EXP do BLOCK end", "while EXP do break end", "repeat BLOCK until EXP", "if EXP then BLOCK end",
		"if EXP then BLOCK elseif EXP then BLOCK else BLOCK end", "for NAME = EXP , EXP do BLOCK end",
		"for NAME , NAME in EXPS do BLOCK end", "function NAME . NAME : NAME BODY", "local function NAME BODY",
	},
	"BODY":   {"( ) BLOCK end", "( NAME , ... ) return ... end"},
	"VAR":    {"NAME", "VAR . NAME", "VAR [ EXP ]", "NAME ARGS . NAME"},
	"ARGS":   {"( )", "( EXPS )", "'s'", "{ }", ": NAME ( EXP )"},
	"EXPS":   {"EXP", "EXP , EXPS"},
	"EXP":    {"VAR", "1.5", "nil", "'s'", "EXP BINOP EXP", "EXP BINOP EXP", "UNOP EXP", "( EXP )", "NAME ARGS", "function BODY", "{ FIELDS }"},
	"FIELDS": {"", "EXP", "NAME = EXP , FIELDS", "[ EXP ] = EXP ; FIELDS"},
	"MATHS":  {"NAME", "MATHS BINOP MATHS", "MATHS BINOP MATHS", "UNOP MATHS"},
	"BINOP":  strings.Fields("+ - * / % ^ .. < <= > >= == ~= and or"),
	"UNOP":   {"-", "not", "#"},
	"NAME":   {"a", "b", "c"},
}

func (w *writer) expand(symbol string, depth int) {
	choices := productions[symbol]
	if choices == nil {
		w.tokens = append(w.tokens, symbol)
		return
	}
	choice := choices[0] // the shortest, to end the recursion
	if depth > 0 || symbol == "BINOP" || symbol == "NAME" {
		choice = choices[w.IntN(len(choices))]
	}
	for part := range strings.FieldsSeq(choice) {
		w.expand(part, depth-1)
	}
}

// damage drops, repeats or swaps a token.
func (w *writer) damage() {
	i, j := w.IntN(len(w.tokens)), w.IntN(len(w.tokens))
	switch w.IntN(3) {
	case 0:
		w.tokens[i] = ""
	case 1:
		w.tokens[i] += " " + w.tokens[j]
	default:
		w.tokens[i], w.tokens[j] = w.tokens[j], w.tokens[i]
	}
}

var doubledSeparator = regexp.MustCompile(`[,;] [,;]`)

// isPastGopherParser names the faults that gopher-lua finds after parsing, or never.
func isPastGopherParser(code string, err Error) bool {
	code = strings.Join(strings.Fields(code), " ")
	return strings.Contains(err.Message, "outside any loop") || strings.Contains(err.Message, "... can be used") ||
		strings.Contains(err.Message, `a statement, but found ";"`) || doubledSeparator.MatchString(code)
}

func TestAcceptsWhatGopherLuaDoes(t *testing.T) {
	random, agreed := rand.New(rand.NewPCG(5, 1)), map[bool]int{}
	for round := range 4000 {
		w := writer{Rand: random}
		if w.expand("STAT", 6); round%2 == 1 {
			w.damage()
		}
		code := strings.Join(w.tokens, " ")
		_, err := gopher.Parse(strings.NewReader(code), "test.lua")
		errors := parseCode(Lua51, code).Errors
		if accepted := len(errors) == 0; accepted == (err == nil) {
			agreed[accepted]++
		} else if accepted || round%2 == 0 || !isPastGopherParser(code, errors[0]) {
			t.Errorf("%s\nours: %v\ngopher-lua: %v", code, errors, err)
		}
	}
	if agreed[true] < 2000 || agreed[false] < 1000 {
		t.Errorf("too few scripts were compared: %v", agreed)
	}
}

func gopherBracketed(e ast.Expr) string {
	binary := func(left ast.Expr, op string, right ast.Expr) string {
		return fmt.Sprintf("(%s %s %s)", gopherBracketed(left), op, gopherBracketed(right))
	}
	switch e := e.(type) {
	case *ast.ArithmeticOpExpr:
		return binary(e.Lhs, e.Operator, e.Rhs)
	case *ast.RelationalOpExpr:
		return binary(e.Lhs, e.Operator, e.Rhs)
	case *ast.LogicalOpExpr:
		return binary(e.Lhs, e.Operator, e.Rhs)
	case *ast.StringConcatOpExpr:
		return binary(e.Lhs, "..", e.Rhs)
	case *ast.UnaryMinusOpExpr:
		return "(- " + gopherBracketed(e.Expr) + ")"
	case *ast.UnaryNotOpExpr:
		return "(not " + gopherBracketed(e.Expr) + ")"
	case *ast.UnaryLenOpExpr:
		return "(# " + gopherBracketed(e.Expr) + ")"
	}
	return e.(*ast.IdentExpr).Value
}

func TestGroupsAsGopherLuaDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 2))
	for range 2000 {
		w := writer{Rand: random}
		w.expand("MATHS", 4)
		code := strings.Join(w.tokens, " ")
		chunk, err := gopher.Parse(strings.NewReader("return "+code), "test.lua")
		if err != nil {
			t.Fatal(err)
		}
		if got, want := bracketed(returned(t, Lua51, code)), gopherBracketed(chunk[0].(*ast.ReturnStmt).Exprs[0]); got != want {
			t.Errorf("%s groups as %s, and in gopher-lua as %s", code, got, want)
		}
	}
}

// TestAcceptanceIsTheInterpreters checks the table of accepted code against the real compilers.
func TestAcceptanceIsTheInterpreters(t *testing.T) {
	var script strings.Builder
	for _, c := range acceptance {
		fmt.Fprintf(&script, "print((loadstring or load)([==[%s]==]) ~= nil)\n", c.code)
	}
	for name := range strings.FieldsSeq(standard) {
		t.Run(name, func(t *testing.T) {
			path, err := exec.LookPath("lua" + strings.TrimPrefix(name, "lua"))
			if err != nil {
				t.Skip(err)
			}
			command := exec.Command(path, "-")
			command.Stdin = strings.NewReader(script.String())
			output, err := command.Output()
			verdicts := strings.Fields(string(output))
			if err != nil || len(verdicts) != len(acceptance) {
				t.Fatalf("%v: %s", err, output)
			}
			for i, c := range acceptance {
				if (verdicts[i] == "true") != strings.Contains(c.accepted, name) {
					t.Errorf("%.60q: accepted is %s", c.code, verdicts[i])
				}
			}
		})
	}
}
