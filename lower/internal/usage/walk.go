package usage

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A walker adds one function to the graph.
type walker struct {
	*Analysis
	*summary
	file     *parse.File
	assigned map[string]*value // the globals that it has assigned, which are often its own scratch space
	insists  bool              // the expression at hand must hold, or there is an error
}

func (a *Analysis) summarise(fn *parse.Function) *summary {
	if known, ok := a.summaries[fn]; ok {
		return known
	}
	w := &walker{Analysis: a, summary: &summary{rest: &value{}}, file: a.fileOf[fn], assigned: map[string]*value{}}
	a.summaries[fn] = w.summary
	for _, param := range fn.Params {
		v := a.local(param.Var)
		if v.name = param.Name; len(a.namesakes[v.name]) < maxFields {
			a.namesakes[v.name] = append(a.namesakes[v.name], v)
		}
		if v.isParam, w.params = true, append(w.params, v); w.file != nil {
			w.declare(v, fn, param)
		}
	}
	if w.file != nil {
		w.visit(fn.Body)
	}
	return w.summary
}

func (a *Analysis) local(v *parse.Variable) *value {
	if a.locals[v] == nil {
		a.locals[v] = &value{}
	}
	return a.locals[v]
}

func (a *Analysis) global(name string) *value {
	if a.globals[name] == nil {
		a.globals[name] = &value{}
	}
	return a.globals[name]
}

func (w *walker) name(n *parse.Name) *value {
	if n.Var != nil {
		return w.local(n.Var)
	} else if own := w.assigned[n.Name]; own != nil {
		return own
	}
	read := &value{}
	w.global(n.Name).flowsInto(read)
	return read
}

func (w *walker) bind(n *parse.Name, v *value) {
	switch {
	case n.Var == nil:
		own := &value{classes: v.classSet(), like: [2]*value{v}}
		v.flowsInto(own)
		own.storeIn(w.global(n.Name))
		w.assigned[n.Name] = own
	case n.Var.Writes == 0 && w.locals[n.Var] == nil && v != nil && !v.isLiteral:
		w.locals[n.Var] = v
	default:
		v.flowsInto(w.local(n.Var))
	}
}

func (w *walker) visit(n parse.Node) {
	switch n := n.(type) {
	case *parse.CallStmt:
		w.call(n.Call, 0)
	case parse.Expr:
		w.eval(n)
	case *parse.Local:
		for i, v := range w.list(n.Values, len(n.Names))[:len(n.Names)] {
			w.bind(n.Names[i], v)
		}
	case *parse.Assign:
		for i, v := range w.list(n.Values, len(n.Targets))[:len(n.Targets)] {
			w.assign(n.Targets[i], v)
		}
	case *parse.CompoundAssign:
		w.assign(n.Target, w.operate(n.Op, w.eval(n.Target), w.eval(n.Value)))
	case *parse.If:
		w.branch(n)
	case *parse.While:
		w.test(n.Cond)
		w.visit(n.Body)
	case *parse.Repeat:
		w.visit(n.Body)
		w.test(n.Cond)
	case *parse.NumericFor:
		w.count(n)
	case *parse.GenericFor:
		w.iterate(n)
	case *parse.Return:
		first := w.list(n.Values, 1)[0]
		w.results = max(w.results, w.countOf(n.Values))
		if w.packs = w.packs || w.rest.into != nil && w.isPacked(first); w.returned == nil {
			w.returned = first
		}
	default:
		parse.EachChild(n, w.visit)
	}
}

// list evaluates expressions, of which a call or "..." at the end makes up the number wanted.
func (w *walker) list(exprs []parse.Expr, want int) (values []*value) {
	for i, e := range exprs {
		more := max(want-i, 1)
		switch call, isCall := e.(*parse.Call); {
		case i < len(exprs)-1 || !parse.IsMultiValued(e):
			values = append(values, w.eval(e))
		case isCall:
			values = append(values, w.call(call, more)...)
		default:
			values = append(values, slices.Repeat([]*value{w.rest}, more)...)
		}
	}
	for len(values) < want {
		values = append(values, nil)
	}
	return values
}

func (w *walker) assign(target parse.Expr, v *value) {
	if name, ok := target.(*parse.Name); ok {
		w.bind(name, v)
		return
	}
	if index, ok := target.(*parse.Index); ok {
		name, _ := index.FieldName()
		w.put(w.index(w.eval(index.Object), index), name, v)
	}
}

// put stores a value in a field that has a name, or else in an item.
func (w *walker) put(place *value, name string, v *value) {
	v.flowsInto(place)
	place.use(v.is() & (asNumber | asString))
	if v != nil && v.uses&counted != 0 {
		place.use(counted)
	}
	if name != "" {
		v.storeIn(w.field(name))
	}
}

func (w *walker) branch(n *parse.If) {
	for _, clause := range n.Clauses {
		w.insists = len(n.Clauses) == 1 && n.Else == nil && raises(clause.Body)
		w.test(clause.Cond)
		w.insists = false
		w.visit(clause.Body)
	}
	if n.Else != nil {
		w.visit(n.Else)
	}
}

func raises(body *parse.Block) bool {
	return slices.ContainsFunc(body.Stmts, func(s parse.Stmt) bool {
		call, ok := s.(*parse.CallStmt)
		return ok && parse.DottedName(call.Call.Callee) == "error"
	})
}

// test evaluates a condition.
func (w *walker) test(e parse.Expr) {
	switch e := parse.Unparen(e).(type) {
	case *parse.Binary:
		if e.Op == parse.And || e.Op == parse.Or {
			w.test(e.Left)
			w.test(e.Right)
			return
		}
	case *parse.Unary:
		if e.Op == parse.Not {
			w.test(e.Operand)
			return
		}
	}
	w.eval(e).use(tested)
}

func (w *walker) count(n *parse.NumericFor) {
	first, last, step := w.eval(n.First), w.eval(n.Last), w.eval(n.Step)
	counter := w.local(n.Name.Var)
	counter.use(asNumber)
	for _, bound := range []*value{first, last, step} {
		bound.use(asNumber)
	}
	if first.is() == asNumber && n.Step == nil {
		last.use(asInteger)
	}
	for _, part := range []*value{first, step} {
		if part != nil && !part.isLiteral {
			part.whole = append(part.whole, counter)
		}
	}
	if limit, ok := n.Last.(*parse.Number); ok && limit.Float < maxValues {
		counter.length = int(limit.Float)
	}
	w.visit(n.Body)
}

func (w *walker) iterate(n *parse.GenericFor) {
	call, isCall := n.Values[0].(*parse.Call)
	if !isCall || call.Method != nil || len(call.Args) != 1 {
		w.list(n.Values, 1)
		w.visit(n.Body)
		return
	}
	var item *value
	switch w.Resolve(call).Builtin {
	case "ipairs":
		list := w.eval(call.Args[0])
		if item = list.element(asSequence | measured); list != nil {
			w.local(n.Names[0].Var).use(asNumber)
		}
	case "pairs":
		// With no use for the keys, it may as well be a list.
		how := keyed
		if n.Names[0].Var.Reads == 0 {
			how = asSequence | measured
		}
		item = w.eval(call.Args[0]).element(how)
	default:
		w.eval(call)
	}
	if len(n.Names) > 1 {
		w.bind(n.Names[1], item)
	}
	w.visit(n.Body)
}

// eval notes the uses within e, and returns its value.
func (w *walker) eval(e parse.Expr) *value {
	switch e := e.(type) {
	case *parse.Number:
		if e.Float != float64(int64(e.Float)) {
			return literal(asNumber | asFloat)
		}
		return literal(asNumber)
	case *parse.String:
		return literal(asString)
	case *parse.Bool:
		return literal(asBool)
	case *parse.Nil:
		return literal(optional)
	case *parse.Vararg:
		return w.rest
	case *parse.Name:
		return w.name(e)
	case *parse.Paren:
		return w.eval(e.Inner)
	case *parse.Index:
		if object := w.instance(w.declaration(e)); object != nil {
			return object
		}
		return w.index(w.eval(e.Object), e)
	case *parse.Call:
		return w.call(e, 1)[0]
	case *parse.Unary:
		return w.unary(e)
	case *parse.Binary:
		return w.binary(e)
	case *parse.IfExpr:
		w.test(e.Cond)
		return either(w.eval(e.Then), w.eval(e.Else))
	case *parse.Table:
		return w.table(e)
	case *parse.Interpolation:
		for _, part := range e.Values {
			w.eval(part).use(joined)
		}
		return literal(asString)
	case *parse.Function:
		return literal(called)
	}
	return nil
}

func (w *walker) table(e *parse.Table) *value {
	table := &value{isNew: true}
	for _, field := range e.Fields {
		switch key, isName := field.Key.(*parse.String); {
		case isName:
			w.put(w.part(table, key.Value), key.Value, w.eval(field.Value))
		case field.Key != nil:
			w.eval(field.Key)
			w.eval(field.Value)
		default:
			// Those who use the list, wherever it goes, say what its items are.
			w.eval(field.Value).flowsInto(w.itemsOf(table))
		}
	}
	return table
}

// itemsOf returns the items of a new list.
func (w *walker) itemsOf(list *value) *value {
	item := list.element(asSequence)
	item.owner = list
	return item
}

func (w *walker) part(table *value, name string) *value {
	part, isNew := table.field(name)
	if isNew {
		all := w.field(name)
		all.into = append(all.into, part)
	}
	return part
}

func (w *walker) index(table *value, e *parse.Index) *value {
	if name, ok := e.FieldName(); ok {
		return w.part(table, name)
	}
	key := w.eval(e.Key)
	if table == nil || table.isLiteral || key == nil {
		return nil
	}
	if constant, ok := e.Key.(*parse.Number); ok && constant.Float >= 1 && constant.Float < maxValues {
		table.length = max(table.length, int(constant.Float))
		return table.element(asSequence)
	}
	// A bare key is a position if the same table is used as a list.
	table.indexed, table.length = true, max(table.length, key.length)
	if key.uses&(asNumber|computed|counted) != 0 {
		key.use(asInteger)
		return table.element(asSequence)
	}
	key.keyOf = append(key.keyOf, table)
	return table.element(keyed)
}

func (w *walker) unary(e *parse.Unary) *value {
	if e.Op == parse.Not {
		w.test(e.Operand)
		return literal(asBool)
	}
	operand := w.eval(e.Operand)
	if e.Op == parse.Len {
		operand.use(measured)
		return &value{uses: asNumber | counted}
	}
	if operand.is() != 0 {
		return operand
	}
	result := w.operate(e.Op, operand, literal(0))
	result.classes, result.like = operand.classSet(), [2]*value{operand}
	return result
}

func either(a, b *value) *value {
	result := &value{}
	a.meets(b)
	a.flowsInto(result)
	b.flowsInto(result)
	return result
}

func (w *walker) binary(e *parse.Binary) *value {
	switch choice, isBinary := e.Left.(*parse.Binary); {
	case e.Op == parse.Or && isBinary && choice.Op == parse.And:
		w.test(choice.Left)
		return either(w.eval(choice.Right), w.eval(e.Right))
	case e.Op == parse.Or:
		left := w.eval(e.Left)
		left.use(optional)
		return either(left, w.eval(e.Right))
	case e.Op == parse.And:
		w.test(e.Left)
		return w.eval(e.Right)
	case e.Op == parse.Equal || e.Op == parse.NotEqual:
		if w.checks(e.Left, e.Right) || w.checks(e.Right, e.Left) {
			return literal(asBool)
		}
	}
	left, right := w.eval(e.Left), w.eval(e.Right)
	result := w.operate(e.Op, left, right)
	if e.Op == parse.Mul && (isMultiplier(e.Left) || isMultiplier(e.Right)) {
		result.overflows = true
	}
	w.engineOperator(e, left, right, result)
	return result
}

// isMultiplier reports whether e is a constant so large that its products are exact only as integers.
func isMultiplier(e parse.Expr) bool {
	if name, ok := e.(*parse.Name); ok && name.Var != nil && name.Var.Writes == 0 {
		e = name.Var.Init
	}
	n, ok := e.(*parse.Number)
	return ok && n.Float == float64(int64(n.Float)) && n.Float > 1<<12
}

// checks handles type(x) == "number", and reports whether the operands are like that.
func (w *walker) checks(subject, kind parse.Expr) bool {
	if name, ok := subject.(*parse.Name); ok && name.Var != nil && name.Var.Writes == 0 {
		subject = name.Var.Init
	}
	call, ok := subject.(*parse.Call)
	if !ok || len(call.Args) != 1 || w.Resolve(call).Builtin != "type" && w.Resolve(call).Builtin != "typeof" {
		return false
	}
	v := w.eval(call.Args[0])
	if name, isText := kind.(*parse.String); isText {
		v.check(name.Value, w.insists)
	} else if expected := w.eval(kind); v != nil && w.insists {
		v.checkedAs = expected
	}
	return true
}

func (v *value) check(typeName string, insists bool) {
	v.use(varied | map[string]uses{"number": checkedNumber, "string": checkedString, "nil": tested}[typeName])
	if insists {
		v.use(map[string]uses{"number": asNumber, "string": asString, "boolean": asBool, "function": called}[typeName])
	}
}

func (w *walker) operate(op parse.Op, left, right *value) *value {
	result := &value{}
	switch {
	case op == parse.Equal || op == parse.NotEqual:
		left.meets(right)
		if (left.is()|right.is())&optional != 0 {
			left.use(tested | optional)
			right.use(tested | optional)
		}
		return literal(asBool)
	case op.IsComparison():
		left.meets(right)
		left.use(ordered)
		right.use(ordered)
		return literal(asBool)
	case op == parse.Concat:
		left.use(joined)
		right.use(joined)
		return literal(asString)
	case op.IsBitwise():
		left.use(asNumber | asInteger)
		right.use(asNumber | asInteger)
		result.use(asNumber)
	default:
		result.use(counted)
		result.compute(op, left, right)
		result.compute(op, right, left)
		result.relate(op, left, right)
	}
	return result
}

// compute notes what an arithmetic operator, of which v is the result, shows of one operand.
func (v *value) compute(op parse.Op, operand, other *value) {
	if operand == nil || operand.isLiteral {
		return
	}
	operand.use(computed | other.is()&asFloat)
	if op != parse.Mul && op != parse.Div && other.is()&asNumber != 0 {
		operand.use(asNumber)
	}
	if op == parse.Div || op == parse.Pow || other == nil || !other.isLiteral {
		operand.use(mixed)
	}
	if op != parse.Div && op != parse.Pow && op != parse.FloorDiv && other.is()&asFloat == 0 {
		operand.whole = append(operand.whole, v)
	}
	// As in a generator of random numbers: (seed * 1103515245 + 12345) % 2147483648.
	if v.overflows = v.overflows || operand.overflows; operand.overflows && op == parse.Mod {
		operand.use(asInteger)
	}
}

// relate notes which operands have the class of v, their result, if they are objects.
func (v *value) relate(op parse.Op, left, right *value) {
	link := func(operand *value, k kin) {
		if operand != nil && !operand.isLiteral {
			operand.alike, v.alike = append(operand.alike, kin{v, k.unless, k.only}), append(v.alike, kin{operand, k.unless, k.only})
		}
	}
	switch {
	case op == parse.Add || op == parse.Sub || op == parse.Mul && left.is() != 0:
		link(left, kin{})
		link(right, kin{})
	case op == parse.Mul:
		link(left, kin{unless: right})
		link(right, kin{only: right})
	default:
		link(left, kin{})
	}
}
