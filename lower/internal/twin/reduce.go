package twin

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// These bound the work on a function; the formulas in the table need far less.
const (
	mostNodes   = 300
	longestTerm = 1000
)

// A reducer turns a function into the text of one term.
type reducer struct {
	arithmetic
	known func(parse.Expr) Known
	// leaves holds each parameter and field that is read. A use that the result does
	// not need could still raise an error, so the leaves are part of the formula.
	leaves map[string]bool
	nodes  int
	failed bool
}

// A scope gives the value of each of the function's own variables.
type scope map[*parse.Variable]term

func reduce(fn *parse.Function, numbers arithmetic, known func(parse.Expr) Known) (formula string, ok bool) {
	if fn.IsVararg {
		return "", false
	}
	r := reducer{arithmetic: numbers, known: known, leaves: map[string]bool{}}
	variables := scope{}
	for i, param := range fn.Params {
		variables[param.Var] = term{kind: parameter, text: fmt.Sprint("p", i)}
	}
	result := r.statements(fn.Body.Stmts, variables)
	return fmt.Sprint(len(fn.Params), slices.Sorted(maps.Keys(r.leaves)), result), !r.failed
}

func (r *reducer) fail() term {
	r.failed = true
	return term{}
}

// visit counts a node, and reports whether to go on.
func (r *reducer) visit() bool {
	r.nodes++
	r.failed = r.failed || r.nodes > mostNodes
	return !r.failed
}

// statements returns the results of running the statements, which must end in a return.
func (r *reducer) statements(list []parse.Stmt, variables scope) string {
	for i, statement := range list {
		if !r.visit() {
			break
		}
		switch s := statement.(type) {
		case *parse.Local:
			r.declare(s, variables)
		case *parse.Assign:
			r.assign(s, variables)
		case *parse.If:
			return r.branches(s.Clauses, s.Else, list[i+1:], variables)
		case *parse.Return:
			return r.results(s.Values, variables)
		default:
			r.fail()
		}
	}
	return r.fail().text
}

func (r *reducer) declare(s *parse.Local, variables scope) {
	if len(s.Names) != len(s.Values) {
		r.fail()
		return
	}
	for i, name := range s.Names {
		r.failed = r.failed || name.Var.Close
		variables[name.Var] = r.expression(s.Values[i], variables)
	}
}

func (r *reducer) assign(s *parse.Assign, variables scope) {
	name, isName := s.Targets[0].(*parse.Name)
	if !isName || len(s.Targets) != 1 || len(s.Values) != 1 || variables[name.Var].kind == unknown {
		r.fail()
		return
	}
	variables[name.Var] = r.expression(s.Values[0], variables)
}

// branches follows each way through an if statement on into the statements after it.
func (r *reducer) branches(clauses []parse.Clause, otherwise *parse.Block, after []parse.Stmt, variables scope) string {
	if len(clauses) == 0 {
		if otherwise != nil {
			after = slices.Concat(otherwise.Stmts, after)
		}
		return r.statements(after, variables)
	}
	test := r.condition(clauses[0].Cond, variables)
	if r.failed || len(after) > mostNodes {
		return r.fail().text
	}
	then := r.statements(slices.Concat(clauses[0].Body.Stmts, after), maps.Clone(variables))
	return choice(test, then, r.branches(clauses[1:], otherwise, after, variables))
}

func choice(test, then, otherwise string) string { return apply("if", test, then, otherwise) }

func apply(operator string, operands ...string) string {
	return operator + "(" + strings.Join(operands, ",") + ")"
}

func (r *reducer) results(values []parse.Expr, variables scope) string {
	var texts []string
	for _, value := range values {
		if table, ok := value.(*parse.Table); ok {
			texts = append(texts, r.record(table, variables))
		} else {
			texts = append(texts, r.exactly(r.expression(value, variables)))
		}
	}
	return strings.Join(texts, ";")
}

// record spells a table with named fields. Their order is kept, since pairs shows it.
func (r *reducer) record(table *parse.Table, variables scope) string {
	var fields []string
	for _, field := range table.Fields {
		key, ok := field.Key.(*parse.String)
		if !ok || r.failed {
			return r.fail().text
		}
		fields = append(fields, fmt.Sprintf("%q=%s", key.Value, r.exactly(r.expression(field.Value, variables))))
	}
	return apply("table", fields...)
}
