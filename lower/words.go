package lower

import (
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// This file lowers the libraries bit and bit32 to operations on uint32.

var (
	wordOperators = map[string]string{"band": "&", "bor": "|", "bxor": "^"}
	wordShifts    = map[string]string{
		"lshift": "WordLeft", "rshift": "WordRight", "arshift": "WordRightSigned",
		"rol": "RotateLeft", "ror": "RotateRight", "lrotate": "RotateLeft", "rrotate": "RotateRight",
	}
)

// wordIntrinsic lowers a call of bit or bit32 on numbers.
func (b *builder) wordIntrinsic(in invocation) ([]value, bool) {
	_, name, _ := strings.Cut(in.Builtin.Name, ".")
	args := in.args.fixed
	var combine func(words []ir.Expr) ir.Expr
	switch {
	case wordOperators[name] != "" && len(args) > 0:
		combine = func(words []ir.Expr) ir.Expr {
			for _, next := range words[1:] {
				words[0] = infix(words[0], wordOperators[name], next)
			}
			return words[0]
		}
	case wordShifts[name] != "" && len(args) == 2 && b.shiftsAsWord(args[1].t):
		combine = func(words []ir.Expr) ir.Expr { return rtCall(wordShifts[name], words...) }
	case name == "bnot" && len(args) == 1:
		combine = func(words []ir.Expr) ir.Expr { return &ir.Unary{Op: "^", X: words[0]} }
	case name == "bswap" && len(args) == 1:
		combine = func(words []ir.Expr) ir.Expr { return rtCall("SwapBytes", words[0]) }
	case name == "tobit" && len(args) == 1:
		combine = func(words []ir.Expr) ir.Expr { return words[0] }
	}
	if combine == nil || !b.areNumbers(in, 0) {
		return nil, false
	}
	word := combine(b.words(in))
	switch {
	case b.Dialect == core.LuaJIT:
		return []value{b.of(infer.Float, rtCall("Signed", word))}, true
	case b.Dialect.HasIntegers():
		return []value{b.of(infer.Int, &ir.Convert{Type: ir.Int64, X: word})}, true
	}
	return []value{b.of(infer.Float, &ir.Convert{Type: ir.Float64, X: word})}, true
}

// shiftsAsWord reports whether only the low five bits of a distance count, which in bit32 is so only if it has no others.
func (b *builder) shiftsAsWord(distance infer.Type) bool {
	n, isWhole := distance.Whole()
	return b.Dialect == core.LuaJIT || isWhole && 0 <= n && n < 32
}

func (b *builder) words(in invocation) (words []ir.Expr) {
	if b.Dialect == core.LuaJIT || b.Dialect == core.Lua52 {
		for _, arg := range b.require(in.args.fixed, len(in.args.fixed), b.trying(in)) {
			words = append(words, floatWord(arg.x))
		}
		return words
	}
	for _, arg := range b.wholeArguments(in, 0) {
		words = append(words, rtCall("LowWord", arg.x))
	}
	return words
}

// floatWord converts a float to a word, and spares the result of another operation its trip through a float.
func floatWord(x ir.Expr) ir.Expr {
	if call, ok := x.(*ir.Call); ok {
		if name, ok := call.Fun.(*ir.Name); ok && name.Name == "Signed" {
			return call.Args[0]
		}
	}
	return rtCall("Word", x)
}
