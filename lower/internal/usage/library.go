package usage

import "strings"

var stringMethods = []string{"byte", "find", "format", "gmatch", "gsub", "lower", "match", "rep", "reverse", "sub", "upper"}

// signatures gives the uses of a library function's arguments, by its name or
// its library's. The last use goes for any further arguments too.
var signatures = map[string][]uses{
	"math":   {asNumber},
	"bit":    {asNumber},
	"bit32":  {asNumber},
	"input":  {asNumber},
	"screen": {asNumber},
	"map":    {asNumber},
	"string": {asString, asNumber},

	"math.type": {varied}, "math.tointeger": {varied},
	"string.char": {asNumber}, "string.format": {asString, 0}, "string.rep": {asString, asNumber, asString},
	"string.find": {asString, asString, asNumber, tested}, "string.match": {asString, asString, asNumber},
	"string.gmatch": {asString}, "string.gsub": {asString, asString, varied, asNumber},
	"string.pack": {asString, 0}, "string.unpack": {asString, asString, asNumber},
	"table.insert": {asSequence | changed, changed}, "table.remove": {asSequence | changed, asNumber},
	"table.sort": {asSequence | changed, varied}, "table.concat": {asSequence, asString, asNumber},
	"table.unpack": {asSequence, asNumber}, "unpack": {asSequence, asNumber},
	"type": {varied}, "tonumber": {varied}, "assert": {tested, escaped},
	"output.setNumber": {asNumber}, "output.setBool": {asNumber, tested}, "property": {asString},
	"screen.drawText":    {asNumber, asNumber, 0},
	"screen.drawTextBox": {asNumber, asNumber, asNumber, asNumber, 0, asNumber},
}

// useBuiltin notes what a library function does with its arguments, and returns its result.
func useBuiltin(name string, args []*value) *value {
	signature, ok := signatures[name]
	if library, _, dotted := strings.Cut(name, "."); !ok && dotted {
		signature, ok = signatures[library]
	}
	if !ok {
		signature = []uses{escaped}
	}
	for i, arg := range args {
		arg.use(signature[min(i, len(signature)-1)])
	}
	if name == "table.remove" && len(args) > 0 {
		return args[0].element(asSequence)
	}
	return nil
}
