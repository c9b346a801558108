package driver

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Quote spells a string as Lua reads it, on one line.
func Quote(text string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\%03d`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + `"`
}

func floatLiteral(x float64) string {
	switch text := strconv.FormatFloat(x, 'g', -1, 64); {
	case x != x:
		return "(0/0)"
	case math.IsInf(x, 0):
		return "(" + strings.TrimPrefix(text[:1], "+") + "1/0)"
	case x == 0 && math.Signbit(x):
		return `tonumber("-0.0")` // Lua 5.1 confuses the constants 0 and -0
	case strings.ContainsAny(text, ".e"):
		return text
	default:
		return text + ".0"
	}
}

func keyLiteral(key any) string {
	if name, ok := key.(string); ok {
		return Quote(name)
	}
	return fmt.Sprint(key)
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	keywords   = strings.Fields("and break do else elseif end false for function goto if in local nil not or repeat return then true until while")
)

func isName(key any) bool {
	name, ok := key.(string)
	return ok && identifier.MatchString(name) && !slices.Contains(keywords, name)
}

// indexing returns what follows a table to select a key.
func indexing(key any) string {
	if isName(key) {
		return fmt.Sprint(".", key)
	}
	return "[" + keyLiteral(key) + "]"
}

// entry returns an item of a table constructor.
func entry(key any, value string) string {
	return strings.TrimPrefix(indexing(key), ".") + " = " + value
}

// placeOf names a part of a table in an observation. The harness spells it the same.
func placeOf(table string, key any) string {
	if name, ok := key.(string); ok {
		return table + "." + strings.Trim(Quote(name), `"`)
	}
	return fmt.Sprint(table, "[", key, "]")
}

var operators = map[string]string{
	"__add": "+", "__sub": "-", "__mul": "*", "__div": "/", "__mod": "%", "__pow": "^", "__concat": "..", "__eq": "==", "__lt": "<", "__le": "<=",
}

// itemsKey is the path of the methods that read and write the items of an object, such as a matrix.
const itemsKey = "[]"

// methodCode returns a call of a method, or a use of an operator.
func methodCode(object *variable, export Export, args []string) string {
	key := export.Path[0]
	// A copy has no identity for == to compare first.
	comparesCopies := key == "__eq" && object.shape.kind == record
	switch {
	case operators[key] != "" && len(args) == 1 && !comparesCopies:
		return object.name + " " + operators[key] + " " + args[0]
	case key == itemsKey && len(args) == 1:
		return "rawget(" + object.name + ", " + args[0] + ")"
	case key == itemsKey:
		return "setItem(" + object.name + ", " + strings.Join(args, ", ") + ")"
	case key == "__unm":
		return "-" + object.name
	case strings.HasPrefix(key, "__"):
		return callCode("getmetatable("+object.name+")", Export{Path: export.Path}, slices.Concat([]string{object.name}, args))
	}
	return callCode(object.name, export, args)
}

// callCode returns a call of the function at a path from a root.
func callCode(root string, export Export, args []string) string {
	holder, code := "", root
	for _, key := range export.Path {
		holder, code = code, code+indexing(key)
	}
	if !export.Colon || holder == "" {
		return code + "(" + strings.Join(args, ", ") + ")"
	}
	if key := export.Path[len(export.Path)-1]; isName(key) {
		return holder + ":" + key + "(" + strings.Join(args, ", ") + ")"
	}
	return code + "(" + strings.Join(slices.Concat([]string{holder}, args), ", ") + ")"
}
