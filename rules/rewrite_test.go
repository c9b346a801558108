package rules

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// roundsPerCase is how many seeded mixtures of rewrites each case gets.
const roundsPerCase = 4

// TestRewritingLosesNoFinding rewrites each case in ways that keep its meaning. Every warning must
// stay on its line, less those that rest on a name, and a line that had no finding must get no warning.
func TestRewritingLosesNoFinding(t *testing.T) {
	eachConventionCase(t, func(t *testing.T, c lintedCase, file *parse.File) {
		name := fnv.New64()
		name.Write([]byte(t.Name()))
		for round := range roundsPerCase {
			r := &rewriter{random: rand.New(rand.NewPCG(name.Sum64(), uint64(round))), file: file}
			r.rewrite()
			after := conventionFindings(lintTexts(t, c.rule, r.texts()))
			lost, gained := r.compare(conventionFindings(c), after)
			for _, f := range lost {
				t.Errorf("%v: line %d lost %s\n%s", r.applied, lineOf(f), f.Message, r.line(lineOf(f)))
			}
			for _, f := range gained {
				t.Errorf("%v: line %d gained %s\n%s", r.applied, r.firstLine(f), f.Message, r.line(r.firstLine(f)))
			}
		}
	})
}

func TestProvenFixesCureTheFinding(t *testing.T) {
	eachConventionCase(t, func(t *testing.T, c lintedCase, _ *parse.File) {
		for _, f := range slices.DeleteFunc(conventionFindings(c), func(f Finding) bool { return !f.IsProven }) {
			after := lintTexts(t, c.rule, map[string]string{"main.lua": applyFix(f)})
			count := func(all []Finding) int {
				return len(slices.DeleteFunc(slices.Clone(all), func(g Finding) bool { return g.Rule != f.Rule || g.Severity == Hint }))
			}
			if count(after.findings) >= count(c.findings) {
				t.Errorf("line %d: the finding outlives its fix: %s", lineOf(f), describe(f))
			}
		}
	})
}

func (r *rewriter) compare(before, after []Finding) (lost, gained []Finding) {
	for _, f := range before {
		stays := slices.ContainsFunc(after, func(g Finding) bool {
			return g.Rule.Group == f.Rule.Group && g.Severity > Hint && (r.firstLine(g) == lineOf(f) || r.hasInlined)
		})
		if !stays && f.Severity > Hint && !(r.changesNames && restsOnName(f)) {
			lost = append(lost, f)
		}
	}
	for _, g := range after {
		isOld := slices.ContainsFunc(before, func(f Finding) bool { return lineOf(f) == r.firstLine(g) })
		// A name may be all that says that a camera is a rear view, and a general helper may test what one caller never gives.
		if !isOld && g.Severity > Hint && !slices.Contains(r.applied, "renamed") && !r.hasInlined {
			gained = append(gained, g)
		}
	}
	return lost, gained
}

var evidenceFromName = regexp.MustCompile(`\bname[ds]?\b|starts from the \w+ axis|goes to [xyz] `)

// restsOnName goes by what a finding says of itself.
func restsOnName(f Finding) bool { return evidenceFromName.MatchString(describe(f)) }

func isConventionRule(rule *Rule) bool {
	return rule != nil && slices.Contains([]string{groupUnits, groupWrapping, groupTrigonometry, groupOrientation, groupTime}, rule.Group)
}

func conventionPaths(t *testing.T) []string {
	return slices.DeleteFunc(casePaths(t), func(path string) bool {
		return !isConventionRule(Named(filepath.Base(filepath.Dir(path)))) || filepath.Ext(path) != ".lua"
	})
}

// programIn reads a case as its comments say.
func programIn(t *testing.T, path string) *analyze.Program {
	code, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	settings := map[string]string{}
	for _, match := range settingComment.FindAllStringSubmatch(string(code), -1) {
		settings[match[1]] = match[2]
	}
	dialect, _ := parse.DialectNamed(settings["dialect"])
	program, err := analyze.FromCode(settings["profile"], dialect, string(code))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// eachConventionCase runs test on each case of a convention rule that is one Lua file.
func eachConventionCase(t *testing.T, test func(*testing.T, lintedCase, *parse.File)) {
	for _, path := range conventionPaths(t) {
		rule := filepath.Base(filepath.Dir(path))
		t.Run(rule+"/"+filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			if file := programIn(t, path).Entry; len(file.Errors) == 0 {
				test(t, lintCase(t, path, rule), file)
			}
		})
	}
}

func conventionFindings(c lintedCase) []Finding {
	return slices.DeleteFunc(slices.Clone(c.findings), func(f Finding) bool { return !isConventionRule(f.Rule) })
}

func lineOf(f Finding) int { return f.File.Position(f.Span.Start).Line }

func lintTexts(t *testing.T, rule string, texts map[string]string) lintedCase {
	folder := t.TempDir()
	for name, text := range texts {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return lintCase(t, folder, rule)
}

// A rewriter changes a script step by step. Only its comments add lines.
type rewriter struct {
	random  *rand.Rand
	file    *parse.File
	library string
	applied []string
	// changesNames says that a variable was renamed, or that a value reaches its name by way of another.
	changesNames bool
	hasInlined   bool // so a finding may have moved to a call
	fresh        int
	lineWas      []int // for each line, which it was at first; nil if that is itself
}

func (r *rewriter) rewrite() {
	ofValues := []struct {
		name string
		text func(name, value, spare string) string
	}{
		{"extra variables", func(name, value, spare string) string {
			return fmt.Sprintf("local %s = %s local %s = %[1]s", spare, value, name)
		}},
		{"kept between ticks", func(name, value, spare string) string {
			return fmt.Sprintf("%s = %s local %s = %[1]s", strings.ToUpper(spare), value, name)
		}},
		{"table filled later", func(name, value, spare string) string {
			return fmt.Sprintf("local %s = {} %[1]s.item = %s local %s = %[1]s.item", spare, value, name)
		}},
		{"branch added", func(name, value, spare string) string {
			return fmt.Sprintf("local %s = %s local %s = 0 if SomeFlag then %[3]s = 1 %[1]s = %[1]s end", name, value, spare)
		}},
	}
	sometimes := func(name string, step func()) {
		if r.random.IntN(3) == 0 {
			r.applied = append(r.applied, name)
			step()
		}
	}
	sometimes("helpers inlined", r.inlineHelpers)
	for _, way := range ofValues {
		sometimes(way.name, func() { r.reroute(way.text) })
	}
	sometimes("renamed", r.rename)
	if r.random.IntN(2) == 0 {
		sometimes("helpers moved", r.moveHelpers)
	} else {
		sometimes("comments", r.addComments)
	}
}

func (r *rewriter) apply(edits []Edit) {
	code := applyFix(Finding{Place: Place{File: r.file}, Fix: &Fix{Edits: edits}})
	r.file = parse.Parse(parse.NewScript("main.lua", code), r.file.Dialect)
}

func (r *rewriter) texts() map[string]string {
	if r.library == "" {
		return map[string]string{"main.lua": r.file.Code}
	}
	return map[string]string{"main.lua": r.file.Code, "helpers.lua": r.library}
}

func (r *rewriter) firstLine(f Finding) int {
	if r.lineWas == nil {
		return lineOf(f)
	}
	return r.lineWas[lineOf(f)-1]
}

func (r *rewriter) line(first int) string {
	if r.lineWas != nil {
		first = slices.Index(r.lineWas, first) + 1
	}
	return strings.Split(r.file.Code, "\n")[first-1]
}

// reroute sends the values of half the locals through something else on their way.
func (r *rewriter) reroute(text func(name, value, spare string) string) {
	var edits []Edit
	parse.Walk(r.file.Main, func(n parse.Node) bool {
		s, ok := n.(*parse.Local)
		if !ok || len(s.Names) != 1 || len(s.Values) != 1 {
			return true
		}
		_, isFunction := s.Values[0].(*parse.Function)
		code := r.file.Text(s)
		if !isFunction && s.Names[0].Var.Reads > 0 && !strings.Contains(code, "\n") && !r.isAnnotated(s) && r.random.IntN(2) == 0 {
			r.fresh++
			edits = append(edits, Edit{s.Span(), text(s.Names[0].Name, r.file.Text(s.Values[0]), fmt.Sprintf("spare%d", r.fresh))})
			r.changesNames = true
		}
		return isFunction
	})
	r.apply(edits)
}

func (r *rewriter) isAnnotated(s parse.Stmt) bool {
	after, _ := r.file.CommentAfter(s)
	return slices.ContainsFunc(append(r.file.CommentsAbove(s), after), func(c parse.Comment) bool { return strings.Contains(c.Text, "@") })
}

// inlineHelpers writes out the calls of each local function that is one line of formula, where the arguments are plain.
func (r *rewriter) inlineHelpers() {
	helpers := map[*parse.Variable]*parse.Function{}
	var edits []Edit
	parse.Walk(r.file.Main, func(n parse.Node) bool {
		if s, ok := n.(*parse.LocalFunction); ok && formulaOf(s.Func) != nil && len(s.Func.Upvalues) == 0 && !r.isAnnotated(s) {
			helpers[s.Name.Var] = s.Func
		}
		call, ok := n.(*parse.Call)
		if !ok {
			return true
		}
		callee, _ := call.Callee.(*parse.Name)
		if callee == nil || helpers[callee.Var] == nil || len(call.Args) != len(helpers[callee.Var].Params) ||
			slices.ContainsFunc(call.Args, func(arg parse.Expr) bool { return parse.DottedName(arg) == "" }) {
			return true
		}
		if text := r.substitute(helpers[callee.Var], call.Args); !strings.Contains(text+r.file.Text(call), "\n") {
			edits, r.changesNames, r.hasInlined = append(edits, Edit{call.Span(), "(" + text + ")"}), true, true
		}
		return false
	})
	r.apply(edits)
}

// formulaOf returns the arithmetic that is all of a function, or nil.
func formulaOf(function *parse.Function) *parse.Binary {
	if len(function.Body.Stmts) != 1 {
		return nil
	}
	if only, ok := function.Body.Stmts[0].(*parse.Return); ok && len(only.Values) == 1 {
		formula, _ := only.Values[0].(*parse.Binary)
		return formula
	}
	return nil
}

func (r *rewriter) substitute(helper *parse.Function, args []parse.Expr) string {
	formula := formulaOf(helper)
	text, done := "", formula.Span().Start
	parse.Walk(formula, func(n parse.Node) bool {
		if name, ok := n.(*parse.Name); ok && name.Var != nil && slices.Contains(helper.Params, name.Var.Decl) {
			text += r.file.Code[done:name.Span().Start] + r.file.Text(args[slices.Index(helper.Params, name.Var.Decl)])
			done = name.Span().End
		}
		return true
	})
	return text + r.file.Code[done:formula.Span().End]
}

// These names are read without a finding's saying so: nothing else tells a camera from a model, one axis from another, or dt from a gain.
var tellingName = regexp.MustCompile(`(?i)cam|forward|fwd|ahead|nose|body|yaw|pitch|roll|sin|cos|east|north|[xyz]$|^dt$|^delta|^dtime$|^self$`)

// rename gives every local, parameter and local function a name that says nothing.
func (r *rewriter) rename() {
	if strings.Contains(r.file.Code, "---@param") {
		return
	}
	var edits []Edit
	parse.Walk(r.file.Main, func(n parse.Node) bool {
		if name, ok := n.(*parse.Name); ok && name.Var != nil && !tellingName.MatchString(name.Name) {
			edits = append(edits, Edit{name.Span(), fmt.Sprintf("n%d_", name.Var.Index)})
		}
		return true
	})
	r.changesNames = true
	r.apply(edits)
}

// addComments puts lines of comment before half the statements that start a line.
func (r *rewriter) addComments() {
	const comment, lines = "-- one\n-- two\n-- three\n\n", 4
	var edits []Edit
	before := map[int]bool{}
	parse.Walk(r.file.Main, func(n parse.Node) bool {
		if s, ok := n.(parse.Stmt); ok && len(r.file.CommentsAbove(s)) == 0 && r.random.IntN(2) == 0 {
			head := r.file.Code[:s.Span().Start]
			if strings.TrimSpace(head[strings.LastIndex(head, "\n")+1:]) == "" {
				edits, before[r.file.Line(s)] = append(edits, Edit{parse.Span{Start: len(head), End: len(head)}, comment}), true
			}
		}
		return true
	})
	for line := 1; line <= strings.Count(r.file.Code, "\n")+1; line++ {
		if before[line] {
			r.lineWas = append(r.lineWas, make([]int, lines)...)
		}
		r.lineWas = append(r.lineWas, line)
	}
	r.apply(edits)
}

func (r *rewriter) moveHelpers() {
	if main, library := withHelpersMoved(r.file); library != "" {
		r.library = library
		r.apply([]Edit{{parse.Span{End: len(r.file.Code)}, main}})
	}
}

// withHelpersMoved puts the top-level local functions that stand alone into a
// required file, as globals. Every line keeps its number, in one file or the other.
func withHelpersMoved(file *parse.File) (main, library string) {
	blank := func(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }
	loader := "require('helpers')"
	switch match := settingComment.FindStringSubmatch(file.Code); {
	case match == nil:
	case match[2] == "roblox" || match[2] == "pico8":
		return "", ""
	case match[2] == "nanos":
		loader = "Package.Require('helpers.lua')"
	}
	var moved []*parse.Variable
	done := 0
	for _, stmt := range file.Main.Body.Stmts {
		helper, ok := stmt.(*parse.LocalFunction)
		if !ok || slices.ContainsFunc(helper.Func.Upvalues, func(v *parse.Variable) bool { return !slices.Contains(moved, v) }) {
			continue
		}
		start := stmt.Span().Start
		if comments := file.CommentsAbove(stmt); len(comments) > 0 && strings.HasPrefix(comments[0].Text, "-@") {
			start = comments[0].Span.Start
		}
		before, text := file.Code[done:start], file.Code[start:stmt.Span().End]
		main += before + loader + blank(text)
		library += blank(before) + strings.Replace(text, "local function", "function", 1)
		moved, done = append(moved, helper.Name.Var), stmt.Span().End
	}
	return main + file.Code[done:], library
}
