package parse

// mostLocals is how many locals Lua lets one function have in scope.
const mostLocals = 200

// scopes tracks the functions, blocks and locals that are open.
type scopes struct {
	function *functionScope
	block    *blockScope
	active   []*binding
	words    map[string]*word
	envs     int // how many active locals are named _ENV
	globals  int // how many active bindings declare globals
	// discarding is positive within code that is left out of the tree.
	discarding int

	wordSlab slab[word]
	// Those that have been closed, for reuse.
	spareBindings []*binding
	spareBlocks   []*blockScope
}

// A word is what a name means at this point.
type word struct {
	bound  *binding
	global int32 // its [Name.Global], once it is used as one
}

func (s *scopes) word(name string) *word {
	w := s.words[name]
	if w == nil {
		w = s.wordSlab.new(word{})
		s.words[name] = w
	}
	return w
}

// visible returns the innermost binding of a name, or nil.
func (s *scopes) visible(name string) *binding {
	if w := s.words[name]; w != nil {
		return w.bound
	}
	return nil
}

func (s *scopes) addBinding(variable *Variable, isGlobal bool) {
	w, bound := s.word(variable.Name), reuse(&s.spareBindings)
	*bound = binding{word: w, variable: variable, shadowed: w.bound, isGlobal: isGlobal}
	s.active, w.bound = append(s.active, bound), bound
}

type binding struct {
	word     *word
	variable *Variable
	shadowed *binding
	isGlobal bool
	// lastCapturer is the number of the latest function to use it as an upvalue.
	// An open function has it among its upvalues unless its own number is higher.
	lastCapturer int
}

type functionScope struct {
	*Function
	outer      *functionScope
	outerBlock *blockScope
	number     int
	firstLocal int
	hidden     int // the locals in which open for loops keep their state
	loops      int
	usesVararg bool
	varargs    *Variable // the table of Lua 5.5's "...name"
	start      int       // an offset on its first line
}

type blockScope struct {
	outer      *blockScope // nil at the top of a function
	firstLocal int
	labels     map[string]*labelSite
	gotos      []gotoSite
}

func (p *parser) openFunction(function *Function) {
	if p.function != nil {
		function.Parent = p.function.Function
	}
	p.file.Functions = append(p.file.Functions, function)
	p.function = &functionScope{
		Function: function, outer: p.function, outerBlock: p.block,
		number: len(p.file.Functions), firstLocal: len(p.active), start: p.previous.start,
	}
	p.block = nil
	p.openBlock()
}

func (p *parser) closeFunction() {
	p.closeBlock()
	p.block, p.function = p.function.outerBlock, p.function.outer
}

func (p *parser) openBlock() {
	block := reuse(&p.spareBlocks)
	*block = blockScope{outer: p.block, firstLocal: len(p.active)}
	p.block = block
}

func (p *parser) closeBlock() {
	p.resolveGotos()
	for len(p.active) > p.block.firstLocal {
		last := p.active[len(p.active)-1]
		p.active, last.word.bound = p.active[:len(p.active)-1], last.shadowed
		p.spareBindings = append(p.spareBindings, last)
		if last.isGlobal {
			p.globals--
			p.function.hidden++
		} else if last.variable.Name == "_ENV" {
			p.envs--
		}
	}
	p.block, p.spareBlocks = p.block.outer, append(p.spareBlocks, p.block)
}

// newVariable makes the variable that name declares. It is not in scope until activated.
func (p *parser) newVariable(name *Name, statement Stmt) *Variable {
	name.Var = p.locals.new(Variable{
		Name: name.Name, Decl: name, Owner: p.function.Function, Statement: statement, Index: len(p.file.Variables),
	})
	p.file.Variables = append(p.file.Variables, name.Var)
	return name.Var
}

func (p *parser) activate(names ...*Name) {
	for _, name := range names {
		p.addBinding(name.Var, false)
		if name.Name == "_ENV" {
			p.envs++
		}
		if len(p.active)-p.function.firstLocal+p.function.hidden > mostLocals {
			p.rejectExcess(p.function, "local variables", mostLocals)
			p.reportOnce(name.Span(), "a function can have at most %d locals in scope", mostLocals)
		}
	}
}

// reportOnce reports a limit that all the code after it would break again.
func (p *parser) reportOnce(span Span, format string, limit int) {
	if len(p.file.Errors) == 0 {
		p.report(span, format, limit)
	}
}

// bind resolves a name that is being read.
func (p *parser) bind(name *Name) {
	w := p.word(name.Name)
	if name.Var = p.use(w.bound, name.Span()); name.Var != nil {
		return
	}
	p.checkDeclared(name)
	p.addGlobal(name, w)
}

func (p *parser) numberGlobal(name *Name, w *word) {
	if w.global == 0 {
		p.file.GlobalCount++
		w.global = int32(p.file.GlobalCount)
	}
	name.Global = w.global
}

func (p *parser) addGlobal(name *Name, w *word) {
	p.numberGlobal(name, w)
	p.file.Globals = append(p.file.Globals, name)
	if p.envs > 0 && p.env {
		name.Env = p.use(p.visible("_ENV"), name.Span())
	}
}

// use counts a read of the local that is bound, if one is, and returns it.
func (p *parser) use(bound *binding, use Span) *Variable {
	if bound == nil || bound.isGlobal {
		return nil
	}
	variable := bound.variable
	if p.discarding > 0 {
		variable.InType = true
		return variable
	}
	variable.Reads++
	if variable.Owner == p.function.Function {
		return variable
	}
	for scope := p.function; scope.Function != variable.Owner && scope.number > bound.lastCapturer; scope = scope.outer {
		if scope.Upvalues = append(scope.Upvalues, variable); len(scope.Upvalues) > p.mostUpvalues {
			p.rejectExcess(scope, "upvalues", p.mostUpvalues)
			p.reportOnce(use, "a function can use at most %d locals of the functions around it", p.mostUpvalues)
		}
	}
	variable.Captured, bound.lastCapturer = true, max(bound.lastCapturer, p.function.number)
	return variable
}

// markAssigned checks a target, which was bound as if it were read.
func (p *parser) markAssigned(target Expr, alsoRead bool) Expr {
	switch target := target.(type) {
	case *Index:
	case *Name:
		variable := target.Var
		if variable == nil && p.globals > 0 {
			variable = p.globalDeclaration(target.Name)
		}
		if variable != nil && p.discarding == 0 {
			variable.Writes++
			if !alsoRead {
				variable.Reads--
			}
			if variable.Const {
				p.reject("attempt to assign to const variable '" + target.Name + "'")
				p.report(target.Span(), "%s is a constant, so it cannot be assigned", target.Name)
			}
		}
	default:
		p.rejectNear("syntax error")
		p.fail(target.Span(), "only a variable or a field can be assigned")
		return nil
	}
	return target
}
