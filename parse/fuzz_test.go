package parse

import "testing"

// FuzzParse checks that any bytes, in any dialect and container, give a sound tree.
func FuzzParse(f *testing.F) {
	for i, c := range acceptance {
		f.Add([]byte(c.code), uint8(i))
	}
	f.Add([]byte("local x: {a: typeof(y)}? = `a{if b then c else d}` x += 1"), uint8(Luau))
	f.Add([]byte("local a, b in t?.x local s = {.a} x = `h`"), uint8(Cfx))
	f.Add([]byte("pico-8 cartridge\n__lua__\nif (a) ?b else return\n__gfx__\n"), uint8(Pico8))
	f.Add([]byte("function f(...) return arg end"), uint8(Lua51))
	f.Add([]byte(controllerXML), uint8(128+Lua53))
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		path := "fuzz.lua"
		if choice >= 128 {
			path = "fuzz.xml"
		}
		source, err := NewSource(path, data)
		if err != nil {
			return
		}
		scripts, _ := source.Scripts()
		for _, script := range scripts {
			checkTree(t, Parse(script, Dialect(int(choice%128)%len(dialectNames))))
		}
	})
}

func checkTree(t *testing.T, file *File) {
	whole := Span{0, len(file.Code)}
	checkSpan := func(what any, span Span) {
		if span.Start > span.End || !whole.Contains(span) || file.SourceOffset(span.End) > len(file.Source.Text) {
			t.Fatalf("%T has the span %v in %d bytes", what, span, whole.End)
		}
	}
	seen := make([]bool, file.NodeCount)
	Walk(file.Main, func(n Node) bool {
		if checkSpan(n, n.Span()); seen[n.ID()] {
			t.Fatalf("%T is in the tree twice, or shares its ID", n)
		}
		seen[n.ID()] = true
		return true
	})
	for _, err := range file.Errors {
		checkSpan(err, err.Span)
		file.Position(err.Span.Start)
	}
	for _, comment := range file.Comments {
		checkSpan(comment, comment.Span)
	}
}
