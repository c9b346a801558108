package rules

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A knownCall is a call of one of the script's functions, or of one that the profile describes.
type knownCall struct {
	file *parse.File
	*parse.Call
	callee analyze.Ref
	args   []parse.Expr // the receiver of a method first
	// open says that the last argument may give any number of values.
	open bool
}

// knownCalls lists those in the files that are at home in the program.
func knownCalls(p *pass) []knownCall {
	if p.calls != nil {
		return p.calls
	}
	count := 0
	for _, file := range p.homeFiles {
		count += len(p.program.Calls(file))
	}
	p.calls = make([]knownCall, 0, count)
	facts := kinds.Of(p.program)
	for _, file := range p.homeFiles {
		for _, node := range p.program.Calls(file) {
			callee := facts.Callee(file, node)
			if callee.Function() == nil && (callee.Decl == nil || callee.Decl.Func == nil || callee.Decl.Unconfirmed) {
				continue
			}
			call := knownCall{file: file, Call: node, callee: callee, args: node.Args}
			if node.Method != nil {
				call.args = append([]parse.Expr{node.Callee}, node.Args...)
			}
			call.open = len(node.Args) > 0 && facts.MayGiveSeveral(file, node.Args[len(node.Args)-1])
			p.calls = append(p.calls, call)
		}
	}
	return p.calls
}

func (c knownCall) name() string {
	if c.Method != nil {
		return c.Method.Value
	}
	return excerpt(c.file, c.Callee)
}

// misusesColon is true of math:floor(x), which passes the library itself as the first argument.
func (c knownCall) misusesColon() bool {
	if c.Method == nil || c.callee.Decl == nil || !c.callee.Decl.Func.Exact() {
		return false
	}
	signatures := c.callee.Decl.Func.Signatures
	takesArguments := func(s *profile.Signature) bool { return len(s.Params) > 0 }
	return parse.DottedName(c.Callee)+"."+c.Method.Value == c.callee.Path && isGlobalRoot(c.Callee) &&
		slices.ContainsFunc(signatures, takesArguments) && !slices.ContainsFunc(signatures, (*profile.Signature).IsMethod)
}

// rootName returns the a of a.b[c].d, or nil.
func rootName(e parse.Expr) *parse.Name {
	for index, ok := e.(*parse.Index); ok; index, ok = e.(*parse.Index) {
		e = index.Object
	}
	name, _ := e.(*parse.Name)
	return name
}

func isGlobalRoot(e parse.Expr) bool {
	root := rootName(e)
	return root != nil && root.Var == nil
}
