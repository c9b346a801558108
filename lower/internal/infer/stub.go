package infer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
	"github.com/gimbal-lua/gimbal/parse"
)

// mostForms bounds the Go functions for one Lua function.
const mostForms = 6

// A form is one way to call a function.
type form struct {
	wants []*usage.Shape // for the first parameters; the others are nil
	title string
}

// formsOf lists the ways to call a function, the fullest first.
func formsOf(params []usage.Param, makes bool) []form {
	forms := []form{{}}
	for i, param := range params {
		var longer []form
		for _, f := range forms {
			if len(f.wants) < i || f.ends(params) {
				longer = append(longer, f)
				continue
			}
			for _, want := range param.Forms {
				longer = append(longer, form{wants: append(slices.Clip(f.wants), want)})
			}
		}
		forms = longer[:min(len(longer), mostForms)]
	}
	slices.SortStableFunc(forms, func(a, b form) int { return len(b.wants) - len(a.wants) })
	// A Go caller cannot leave a number out, as in round(x) beside round(x, step).
	if last := len(params) - 1; len(forms) == 1 && last >= 0 && params[last].Tested && (last == 0 || !params[last-1].Tested) {
		if kind := forms[0].wants[last].Kind; kind != usage.Bool && kind != usage.Any && kind != usage.Function {
			forms = append(forms, form{forms[0].wants[:last], "without " + params[last].Name})
		}
	}
	// A constructor that asks what it is given has a default, as in mat4.new().
	if makes && len(params) == 1 && params[0].Varied && len(forms[len(forms)-1].wants) > 0 {
		forms = append(forms, form{title: "default"})
	}
	return forms
}

// ends reports whether the last value of a form stands for the parameters after it, as the table does in new({1, 2, 3}).
func (f form) ends(params []usage.Param) bool {
	last := len(f.wants) - 1
	if last < 0 || len(params[last].Forms) == 1 || f.wants[last].Kind != usage.Table {
		return false
	}
	return !slices.ContainsFunc(params[last+1:], func(p usage.Param) bool { return !p.Optional || p.Forms[0].Kind == usage.Table })
}

// exportForms makes an export for each form of a function.
func (a *analysis) exportForms(base Export, signature usage.Signature, r request) []*Export {
	h, siblings := &a.host, new([]*Export)
	forms := formsOf(signature.Params, signature.Makes)
	for i, f := range forms {
		export := base
		export.key, export.siblings = fmt.Sprint(base.key, "/", i), siblings
		if why, isDropped := h.dropped[export.key]; isDropped {
			if i == 0 && why != "" {
				h.skipped = append(h.skipped, Skip{base.LuaName(), base.Chunk, base.Node, why})
			}
			continue
		}
		r.dynamic, r.lists = h.dynamic[export.key], map[string]*offer{}
		a.offerParams(&export, signature.Params, f, r)
		if len(*siblings) > 0 {
			if export.form = f.titleBeside(&export, (*siblings)[0]); export.form == "" {
				continue
			}
			if len(base.Path) == 0 || base.Calls || base.Path[len(base.Path)-1] == "new" {
				export.form = strings.Replace("from "+export.form, "from without", "without", 1)
				export.form = strings.Replace(export.form, "from default", "default", 1)
			}
		}
		if len(f.wants) == len(signature.Params) && a.wantsRest(signature) {
			export.rest = a.scalar(signature.Rest.Kind)
		}
		a.addStub(&export)
		*siblings = append(*siblings, &export)
	}
	return *siblings
}

// wantsRest reports whether a host has a use for a function's "...". It has none if that only goes on to a constructor or a callback.
func (a *analysis) wantsRest(s usage.Signature) bool {
	if s.Rest == nil || s.Forwards == nil || s.Rest.Kind != usage.Any || len(s.Params) == 0 {
		return s.Rest != nil
	}
	return !s.Makes && a.resolve(s.Forwards).Func != nil
}

// LuaName spells an export as a Lua programmer would.
func (e *Export) LuaName() string {
	if e.Receiver != nil {
		return e.Receiver.Name + ":" + e.Path[0]
	}
	if len(e.Path) == 0 {
		return "the module"
	}
	return strings.Join(e.Path, ".")
}

func (a *analysis) offerParams(export *Export, params []usage.Param, f form, r request) {
	if export.Receiver != nil {
		export.Params = []Param{{Name: "self", offer: a.offerShape(export.Receiver, "")}}
		if export.Node != nil && export.Colon && len(export.Node.Params) > 0 {
			export.Params[0].Name = export.Node.Params[0].Name
		}
	}
	for i, want := range f.wants {
		r.key, r.name = fmt.Sprint(export.key, "/", i), params[i].Name
		if r.isFirst = i == 0 && export.Receiver == nil && !export.Calls; len(r.name) <= 2 && export.Node != nil {
			r.name = usage.LastName(export.Node.Name) + " " + r.name
		}
		isConstructor := export.Calls || slices.Contains(export.Path, "new")
		if export.Receiver == nil && isConstructor && want.Item != nil && want.Methods == nil && !want.Fixed {
			r.own = nil // a constructor takes the plain list
		}
		r.isPart = export.Receiver == nil && isConstructor && len(params) > 1
		o := a.offerFor(want, r)
		if params[i].Name == "self" && o.shape != nil && o.shape.Kind != ObjectShape && !o.shape.produced {
			o = &offer{plain: a.oracle.Any} // an object of a class that is dynamic
		}
		param := Param{Name: params[i].Name, offer: o}
		if want.Kind == usage.Table && !want.LikeReceiver && !want.OfEngine && o.shape != nil {
			if shape, isGuess := a.bestFit(want, r); isGuess {
				param.guess = r.key + " " + shape.key
			}
		}
		export.Params = append(export.Params, param)
	}
}

// titleBeside names a form after the first parameter in which it differs from the fullest. It is empty if there is none.
func (f form) titleBeside(export, fullest *Export) string {
	if f.title != "" {
		return f.title
	}
	for i, param := range export.Params {
		if i >= len(fullest.Params) || param.offer.title() != fullest.Params[i].offer.title() {
			return param.offer.title()
		}
	}
	return ""
}

func (o *offer) title() string {
	switch {
	case o.shape != nil && o.shape.Kind == ListShape:
		return "list"
	case o.shape != nil && o.shape.Kind == ObjectShape:
		return o.shape.Name
	case o.shape != nil:
		return "table"
	case o.fn != nil:
		return "func"
	case o.plain.Is(Number):
		return "scalar"
	case o.plain.Boxed():
		return "value"
	}
	return o.plain.TypeName()
}

// addStub gives an export its stub, and calls that.
func (a *analysis) addStub(export *Export) {
	var names []string
	for i := range export.Params {
		names = append(names, fmt.Sprint("p", i))
	}
	args := slices.Clone(names)
	callee := "holder"
	if export.Receiver != nil {
		names[0], callee, args = "self", "self", args[1:]
	}
	if export.code != "" && len(names) > 1 {
		names[1] = "other"
	}
	if export.HasHolder {
		names = append([]string{"holder"}, names...)
	}
	if !export.rest.Never() {
		names, args = append(names, "..."), append(args, "...")
	}
	code := export.code
	if code == "" {
		code = "return " + export.callee(callee) + "(" + strings.Join(args, ", ") + ")"
	}
	fn := a.newStub(names, code)
	export.Stub, export.Instance = fn.Node, a.newInstance(fn, len(fn.Node.Params), fn.Node.IsVararg)
	export.Instance.Export = export
	a.host.calls = append(a.host.calls, export)
	a.callExport(export)
}

// callee spells the function, starting from a variable.
func (e *Export) callee(spelled string) string {
	for i, key := range e.Path {
		switch {
		case i == 0 && e.Global:
			spelled = key
		case i == len(e.Path)-1 && e.Colon && isName(key):
			spelled += ":" + key
		default:
			spelled += "[" + quoted(key) + "]"
		}
	}
	return spelled
}

func isName(key string) bool {
	file := parse.Parse(parse.NewScript("", "local "+key), parse.Lua54)
	return len(file.Errors) == 0 && len(file.Variables) == 1 && file.Variables[0].Name == key
}

// quoted spells text as a string literal of any dialect.
func quoted(text string) string {
	spelled := `"`
	for _, b := range []byte(text) {
		spelled += `\` + strconv.Itoa(1000 + int(b))[1:]
	}
	return spelled + `"`
}

// newStub returns a function that belongs to no file.
func (a *analysis) newStub(params []string, body string) *Function {
	code := "return function(" + strings.Join(params, ", ") + ") " + body + " end"
	chunk := &Chunk{File: parse.Parse(parse.NewScript("", code), parse.Lua54)}
	(&surveyor{survey: a.survey, chunk: chunk, isStub: true}).visit(chunk.File.Main)
	a.steps += stepsPerNode * chunk.File.NodeCount * stubWeight
	return a.newFunction(chunk, chunk.File.Functions[1], nil, true)
}

// stubWeight allows for the copies of the script's functions that a stub asks for.
const stubWeight = 20

// exportClosure lets the host call the function that another returns.
func (a *analysis) exportClosure(export *Export, result int, closures Type) {
	if call := export.Closures[result]; call != nil {
		call.holder = Join(call.holder, closures.Without(Nil))
		return
	}
	node, signature := a.signatureOf(closures.Functions()[0], Type{}, 0, false)
	for i := range signature.Params {
		signature.Params[i].Forms, signature.Params[i].Tested = signature.Params[i].Forms[:1], false
	}
	base := Export{Node: node, HasHolder: true, holder: closures.Without(Nil), key: fmt.Sprint(export.key, "()", result), depth: export.depth + 1}
	if calls := a.exportForms(base, signature, request{}); len(calls) > 0 {
		put(&export.Closures, result, calls[0])
	} else {
		a.escape(closures)
	}
}

// OpenResults returns the type of any result of an export that gives a varying number of them. It is empty for a closure.
func (e *Export) OpenResults() Type {
	if e.depth > 0 {
		return Type{}
	}
	return e.Instance.Results.all()
}
