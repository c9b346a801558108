package profile

import (
	"maps"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// Rate says how often the host calls a callback.
type Rate string

// The rates of a callback.
const (
	Variable Rate = "variable" // once a frame, however long that takes
	Fixed    Rate = "fixed"    // a fixed number of times per second of game time
	OnEvent  Rate = "event"
)

// A Callback is a function of the script's that the host calls.
type Callback struct {
	Name string // as users know it: "lovr.update", "on_step", "Think"
	Rate Rate
	*Signature
}

// A Binding is a place where a script hands the host a callback.
type Binding struct {
	*Callback
	// Func is what is handed over: a *parse.Function, or an expression that may name one.
	Func parse.Expr
}

// Callback returns the callback that a script defines by assigning to a dotted path, or nil.
func (p *Profile) Callback(dotted string) *Callback { return p.findCallback(dotted, "") }

// Callbacks lists the places to which a script may assign a callback: "love.update", or "*.on_step" in any table.
func (p *Profile) Callbacks() []string {
	isRegistered := func(place string) bool { return strings.HasSuffix(place, ")") }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.callbacks)), isRegistered)
}

// HasRate reports whether the host calls some callback at that rate.
func (p *Profile) HasRate(rate Rate) bool { return p.rates[rate] }

// AppendBindings adds to a list the callbacks that one node assigns, puts in a table or registers.
func (p *Profile) AppendBindings(found []Binding, n parse.Node) []Binding {
	if len(p.callbacks) == 0 {
		return found
	}
	bind := func(callback *Callback, value parse.Expr) {
		if callback != nil && mayBeFunction(value) {
			found = append(found, Binding{callback, value})
		}
	}
	switch n := n.(type) {
	case *parse.Assign:
		for i, target := range n.Targets[:min(len(n.Targets), len(n.Values))] {
			if mayBeFunction(n.Values[i]) {
				bind(p.assignedCallback(target), n.Values[i])
			}
		}
	case *parse.Table:
		for _, field := range n.Fields {
			if key, ok := field.Key.(*parse.String); ok && mayBeFunction(field.Value) && p.callbackNames[key.Value] {
				bind(p.callbacks["*."+key.Value], field.Value)
			}
		}
	case *parse.Call:
		if callback := p.registeredCallback(n); callback != nil {
			bind(callback, handlerArgument(n))
		}
	}
	return found
}

func (p *Profile) assignedCallback(target parse.Expr) *Callback {
	if name, ok := target.(*parse.Name); ok && name.Var != nil || !p.callbackNames[lastName(target)] {
		return nil
	}
	return p.findCallback(pathOf(target), "")
}

func (p *Profile) registeredCallback(call *parse.Call) *Callback {
	var path string
	switch {
	case len(call.Args) == 0:
		return nil
	case call.Method != nil && p.callbackNames[call.Method.Value]:
		path = pathOf(call.Callee) + "." + call.Method.Value
	case call.Method == nil && p.callbackNames[lastName(call.Callee)]:
		path = pathOf(call.Callee)
	default:
		return nil
	}
	if event, ok := call.Args[0].(*parse.String); ok {
		if callback := p.findCallback(path, "("+event.Value+")"); callback != nil {
			return callback
		}
	}
	return p.findCallback(path, "()")
}

// findCallback tries the whole path, and then each tail of it after a "*".
func (p *Profile) findCallback(path, event string) *Callback {
	if callback := p.callbacks[path+event]; callback != nil {
		return callback
	}
	for more := true; more; {
		if _, path, more = strings.Cut(path, "."); more {
			if callback := p.callbacks["*."+path+event]; callback != nil {
				return callback
			}
		}
	}
	return nil
}

// handlerArgument picks the function among a registering call's arguments: a literal, or else the last.
func handlerArgument(call *parse.Call) parse.Expr {
	for _, arg := range call.Args {
		if _, ok := arg.(*parse.Function); ok {
			return arg
		}
	}
	return call.Args[len(call.Args)-1]
}

func mayBeFunction(e parse.Expr) bool {
	switch e.(type) {
	case *parse.Function, *parse.Name, *parse.Index:
		return true
	}
	return false
}

func lastName(e parse.Expr) string {
	switch e := e.(type) {
	case *parse.Name:
		return e.Name
	case *parse.Index:
		name, _ := e.FieldName()
		return name
	}
	return ""
}

// pathOf spells e as a dotted path, with "?" for a start that is not a name.
func pathOf(e parse.Expr) string {
	if dotted := parse.DottedName(e); dotted != "" {
		return dotted
	}
	return "?." + lastName(e)
}
