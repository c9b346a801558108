package analyze

import (
	"iter"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// A Mention is a set of ways in which code uses a word.
type Mention uint8

// The ways. A string may name anything, as in t[key] or _G[name].
const (
	KeySet     Mention = 1 << iota // in an assignment, a constructor or a ---@field
	KeyRead                        // as a field or a method
	GlobalRead                     // as a global
	InString                       // as a whole string, or in text that does not parse
	Repeated                       // in one of those ways more than once
)

// Has reports whether m holds any of some ways.
func (m Mention) Has(ways Mention) bool { return m&ways != 0 }

// A vocabulary is built only when some name is under suspicion.
type vocabulary map[string]Mention

func (v vocabulary) add(word string, way Mention) {
	earlier := v[word]
	if earlier&way != 0 {
		way |= Repeated
	}
	if earlier|way != earlier {
		v[word] = earlier | way
	}
}

func (u *unit) findVocabulary() vocabulary {
	const longestWord = 64
	v := make(vocabulary, u.file.GlobalCount+len(u.fields)/4)
	reads := make([]uint8, u.file.GlobalCount+1) // of each global; a third tells nothing new
	var visit func(parse.Node)
	visitKey := func(key parse.Expr, way Mention) {
		if name, ok := key.(*parse.String); ok {
			v.add(name.Value, way)
		} else if key != nil {
			visit(key)
		}
	}
	visit = func(n parse.Node) {
		switch n := n.(type) {
		case *parse.Name:
			if n.Var == nil && (n.Global == 0 || reads[n.Global] < 2) {
				reads[n.Global]++
				v.add(n.Name, GlobalRead)
			}
		case *parse.Number:
		case *parse.String:
			if len(n.Value) <= longestWord {
				v.add(n.Value, InString)
			}
		case *parse.Index:
			visit(n.Object)
			visitKey(n.Key, KeyRead)
		case *parse.Call:
			if visit(n.Callee); n.Method != nil {
				v.add(n.Method.Value, KeyRead)
			}
			for _, arg := range n.Args {
				visit(arg)
			}
		case *parse.Table:
			for _, field := range n.Fields {
				visitKey(field.Key, KeySet)
				visit(field.Value)
			}
		case *parse.Assign:
			for _, target := range n.Targets {
				if index, ok := target.(*parse.Index); ok {
					visit(index.Object)
					visitKey(index.Key, KeySet)
				}
			}
			for _, value := range n.Values {
				visit(value)
			}
		default:
			parse.EachChild(n, visit)
		}
	}
	visit(u.file.Main)
	for _, comment := range u.file.Comments {
		if declared, ok := strings.CutPrefix(comment.Text, "-@field"); ok {
			for word := range words(declared) {
				v.add(word, KeySet)
			}
		}
	}
	for word := range u.damage.words {
		v.add(word, InString)
	}
	return v
}

// words yields the names in some text.
func words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool {
		return r != '_' && (r|('a'-'A') < 'a' || r|('a'-'A') > 'z') && (r < '0' || r > '9')
	})
}

// Mentions says how a file of the program uses a word.
func (p *Program) Mentions(file *parse.File, word string) Mention {
	return p.member(file).vocabulary()[word]
}

// Words yields those that a file of the program uses in any of some ways.
func (p *Program) Words(file *parse.File, ways Mention) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word, mention := range p.members[file].vocabulary() {
			if mention.Has(ways) && !yield(word) {
				return
			}
		}
	}
}

// MentionedAnywhere reports whether the program, or a file that may run with it, uses a word in any of some ways.
func (p *Program) MentionedAnywhere(word string, ways Mention) bool {
	for _, file := range p.Files {
		if p.Mentions(file, word).Has(ways) {
			return true
		}
	}
	// A controller's neighbours are other programs.
	return p.project != nil && !p.IsController() && p.project.vocabulary()[word].Has(ways)
}

func (l *linkage) vocabulary() vocabulary {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.words == nil {
		l.words = vocabulary{}
		for path, outline := range l.outlines {
			if !outline.readable {
				continue
			}
			if u, _, err := l.workspace.entryUnit(Entry{Path: path}); err == nil {
				for word, mention := range u.vocabulary() {
					l.words.add(word, mention)
				}
			}
		}
	}
	return l.words
}

func (l *linkage) forgetVocabulary() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.words = nil
}
