package usage

import (
	"regexp"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

var stringMethods = []string{"byte", "find", "format", "gmatch", "gsub", "len", "lower", "match", "rep", "reverse", "sub", "upper"}

const (
	asWhole = asNumber | asInteger
	asList  = asSequence | measured
)

// signatures gives the uses of a library function's arguments, by its name or
// its library's. The last use goes for any further arguments too.
var signatures = map[string][]uses{
	"math":   {asNumber | asFloat},
	"bit":    {asWhole},
	"bit32":  {asWhole},
	"input":  {asNumber},
	"screen": {asNumber},
	"map":    {asNumber},
	"string": {asString, asWhole},

	"math.floor": {asNumber | asFloat | rounded}, "math.ceil": {asNumber | asFloat | rounded}, "math.modf": {asNumber | asFloat | rounded},
	"math.min": {asNumber}, "math.max": {asNumber}, "math.abs": {asNumber}, "math.fmod": {asNumber},
	"math.random": {asWhole}, "math.randomseed": {asWhole}, "math.type": {varied}, "math.tointeger": {varied},
	"string.char": {asWhole}, "string.format": {asString, 0}, "string.rep": {asString, asWhole, asString},
	"string.find": {asString, asString, asWhole, tested}, "string.match": {asString, asString, asWhole},
	"string.gmatch": {asString}, "string.gsub": {asString, asString, varied, asWhole},
	"string.pack": {asString, 0}, "string.unpack": {asString, asString, asWhole},
	"table.insert": {asList, 0}, "table.remove": {asList, asWhole},
	"table.sort": {asList, 0}, "table.concat": {asList, asString, asWhole},
	"table.unpack": {asList, asWhole}, "unpack": {asList, asWhole},
	"type": {0}, "tonumber": {0}, "tostring": {0}, "assert": {0}, "error": {0}, "print": {0}, "select": {0}, "getmetatable": {0},
	"setmetatable": {adopted, asMetatable}, "rawget": {0}, "rawset": {0}, "rawequal": {0}, "next": {keyed, 0},
	"load": {asString, 0}, "loadstring": {asString},
	"output.setNumber": {asNumber}, "output.setBool": {asNumber, tested}, "property": {asString},
	"screen.drawText":    {asNumber, asNumber, 0},
	"screen.drawTextBox": {asNumber, asNumber, asNumber, asNumber, 0, asNumber},
}

// useBuiltin notes what a function of the library or the host does with its arguments, and returns its result.
func (w *walker) useBuiltin(e *parse.Call, name string, args []*value) *value {
	signature, ok := signatures[name]
	library, _, dotted := strings.Cut(name, ".")
	if !ok && dotted {
		signature, ok = signatures[library]
	}
	if !ok {
		return w.useHost(e, args)
	}
	for i, arg := range args {
		arg.use(signature[min(i, len(signature)-1)])
	}
	if len(args) == 0 {
		return nil
	}
	switch last := args[len(args)-1]; name {
	case "table.remove", "unpack", "table.unpack":
		return args[0].element(asSequence)
	case "table.insert":
		if last.flowsInto(args[0].element(asSequence)); len(args) == 3 {
			args[1].use(asWhole)
		}
	case "table.concat":
		args[0].element(asSequence).use(joined)
	case "table.sort":
		useOrder(args)
	case "string.format":
		useFormat(e, args[1:])
	case "setmetatable":
		w.makes = true
		return args[0]
	case "select":
		if args[0].is() != asString {
			return last
		}
	case "tonumber":
		args[0].use(converted)
		return &value{uses: asNumber}
	case "math.min", "math.max", "math.abs":
		result := &value{uses: asNumber}
		for _, arg := range args {
			result.compute(parse.Add, arg, literal(asNumber))
		}
		return result
	}
	return map[string]*value{"math": {uses: asNumber}, "string": {}}[library]
}

func useOrder(args []*value) {
	if len(args) == 1 {
		args[0].element(asSequence).use(ordered)
	} else if less := args[1]; less != nil && !less.isLiteral {
		less.call(2, []*value{{uses: tested}})
	}
}

var directive = regexp.MustCompile(`%[-+ #0-9.]*(.)`)

func useFormat(e *parse.Call, args []*value) {
	source := e.Callee
	if e.Method == nil {
		source = e.Args[0]
	}
	format, ok := parse.Unparen(source).(*parse.String)
	if !ok {
		return
	}
	for _, match := range directive.FindAllStringSubmatch(strings.ReplaceAll(format.Value, "%%", ""), len(args)) {
		switch {
		case strings.Contains("dixXoc", match[1]):
			args[0].use(asWhole)
		case strings.Contains("eEfFgGaA", match[1]):
			args[0].use(asNumber | asFloat)
		default:
			args[0].use(joined)
		}
		args = args[1:]
	}
}

// useHost gives the arguments of an engine's function the plain types that its profile declares.
func (w *walker) useHost(e *parse.Call, args []*value) *value {
	decl := w.declaration(e.Callee)
	if e.Method != nil || decl == nil || decl.Func == nil {
		for _, arg := range args {
			arg.use(unknown)
		}
		return nil
	}
	return w.passDeclared(decl.Func.Signatures, args, false)
}
