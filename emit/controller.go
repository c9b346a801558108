package emit

import (
	"math"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/lower"
	"github.com/gimbal-lua/gimbal/parse"
)

// IsController reports whether a package for a Stormworks script has the type Controller.
func (p *Package) IsController() bool {
	return slices.ContainsFunc(p.Exports, func(e Export) bool { return e.LuaName == "onTick" || e.LuaName == "onDraw" })
}

// controller declares the type through which a host runs a Stormworks script.
func (p *printer) controller(program *analyze.Program) {
	onTick, onDraw := p.callback("onTick"), p.callback("onDraw")
	if !program.Profile.Includes("stormworks") || onTick == nil && onDraw == nil {
		return
	}
	p.file.Line().Comment("A Controller runs the script as the Lua block of a Stormworks microcontroller.")
	p.file.Type().Id("Controller").Struct(p.rt("Controller"), jen.Id("Script").Op("*").Id("Script"))
	p.controllerConstructor(SavedProperties(program))

	receiver := func() *jen.Statement { return p.file.Func().Params(jen.Id("c").Op("*").Id("Controller")) }
	p.file.Line().Comment("Tick runs onTick once: it reads Input and writes Output.")
	receiver().Id("Tick").Params().Error().Block(
		jen.Return(jen.Id("c").Dot("Ticking").Call(jen.Func().Params().Error().Block(p.callbackBody(onTick)...))))
	p.file.Line().Comment("Draw runs onDraw once, on a screen.")
	receiver().Id("Draw").Params(jen.Id("screen").Add(p.rt("Screen"))).Error().Block(
		jen.Return(jen.Id("c").Dot("Drawing").Call(jen.Id("screen"), jen.Func().Params().Error().Block(p.callbackBody(onDraw)...))))
}

func (p *printer) controllerConstructor(saved rt.Properties) {
	fields := jen.Dict{}
	addProperties(fields, "Numbers", "float32", saved.Numbers, func(x float32) jen.Code {
		return jen.Id(strconv.FormatFloat(float64(x), 'g', -1, 32))
	})
	addProperties(fields, "Bools", "bool", saved.Bools, func(on bool) jen.Code { return jen.Lit(on) })
	addProperties(fields, "Texts", "string", saved.Texts, func(text string) jen.Code { return jen.Lit(text) })

	properties := jen.Id("properties")
	p.file.Line().Comment("NewController makes a controller and runs its main chunk.")
	if len(fields) > 0 {
		p.file.Comment("A property that is left out has the value that was saved with the script.")
		properties = properties.Dot("Or").Call(p.rt("Properties").Values(fields))
	}
	p.file.Func().Id("NewController").
		Params(jen.Id("properties").Add(p.rt("Properties")), jen.Id("options").Op("...").Add(p.rt("Option"))).
		Params(jen.Id("c").Op("*").Id("Controller"), jen.Err().Error()).Block(
		jen.Id("c").Op("=").New(jen.Id("Controller")),
		jen.Id("c").Dot("Properties").Op("=").Add(properties),
		jen.If(jen.List(jen.Id("c").Dot("Script"), jen.Err()).Op("=").Id("NewScript").
			Call(jen.Id("c").Dot("Options").Call(jen.Id("options").Op("...")).Op("...")), jen.Err().Op("!=").Nil()).
			Block(jen.Return(jen.Nil(), jen.Err())),
		jen.Return(jen.Id("c"), jen.Nil()),
	)
}

func addProperties[T any](fields jen.Dict, field, goType string, values map[string]T, literal func(T) jen.Code) {
	if len(values) == 0 {
		return
	}
	entries := jen.Dict{}
	for label, value := range values {
		entries[jen.Lit(label)] = literal(value)
	}
	fields[jen.Id(field)] = jen.Map(jen.String()).Id(goType).Values(entries)
}

func (p *printer) callback(name string) *lower.Export {
	if i := slices.IndexFunc(p.Exports, func(e lower.Export) bool { return e.Name == name }); i >= 0 {
		return &p.Exports[i]
	}
	return nil
}

// callbackBody calls an export as the game does, with no arguments, and returns only its error.
func (p *printer) callbackBody(export *lower.Export) []jen.Code {
	if export == nil {
		return []jen.Code{jen.Return(jen.Nil())}
	}
	fn := export.Func
	var zeros []jen.Code
	for i, param := range fn.Params {
		if !fn.Variadic || i < len(fn.Params)-1 {
			zeros = append(zeros, jen.Op("*").New(p.typeOf(param.Type)))
		}
	}
	call := jen.Id(p.names.of[fn]).Call(zeros...)
	if fn.IsMethod() {
		call = jen.Id("c").Dot("Script").Op(".").Add(call)
	}
	switch {
	case !export.Fails:
		return []jen.Code{call, jen.Return(jen.Nil())}
	case len(fn.Results) == 1:
		return []jen.Code{jen.Return(call)}
	}
	ignored := slices.Repeat([]jen.Code{jen.Id("_")}, len(fn.Results)-1)
	return []jen.Code{jen.List(append(ignored, jen.Err())...).Op(":=").Add(call), jen.Return(jen.Err())}
}

// The types of the property components in a controller's XML.
const (
	sliderProperty   = "19"
	dropdownProperty = "20"
	toggleProperty   = "33"
	numberProperty   = "34"
	textProperty     = "58"
)

// SavedProperties returns the properties of the controller whose XML holds the program's script.
func SavedProperties(program *analyze.Program) rt.Properties {
	saved := rt.Properties{Numbers: map[string]float32{}, Bools: map[string]bool{}, Texts: map[string]string{}}
	block := program.Entry.Element
	if block == nil {
		return saved
	}
	for component := range block.Parent.Parent.All("c") {
		switch object := component.Child("object"); component.Attr("type") {
		case numberProperty:
			saved.Numbers[object.Attr("n")] = savedNumber(object)
		case sliderProperty:
			saved.Numbers[object.Attr("name")] = savedNumber(object)
		case dropdownProperty:
			chosen, _ := strconv.Atoi(object.Attr("i"))
			if items := slices.Collect(object.Child("items").All("i")); chosen >= 0 && chosen < len(items) {
				saved.Numbers[object.Attr("name")] = savedNumber(items[chosen])
			}
		case toggleProperty:
			saved.Bools[object.Attr("n")] = object.Attr("v") == "true"
		case textProperty:
			saved.Texts[object.Attr("n")] = object.Attr("v")
		}
	}
	return saved
}

// savedNumber reads an element's value. The game leaves out one that is 0.
func savedNumber(e *parse.Element) float32 {
	number, err := strconv.ParseFloat(e.Child("v").Attr("value"), 32)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0
	}
	return float32(number)
}
