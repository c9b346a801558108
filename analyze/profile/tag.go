package profile

import (
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// A tag is a comment of the form ---@name text.
type tag struct {
	name, text string
	span       parse.Span
}

// cutTag splits what follows a comment's "--".
func cutTag(comment string) (name, text string, ok bool) {
	rest, ok := strings.CutPrefix(comment, "-")
	if !ok {
		return "", "", false
	}
	if rest, ok = strings.CutPrefix(strings.TrimLeft(rest, " \t"), "@"); !ok {
		return "", "", false
	}
	end := nameEnd(rest, 0)
	return rest[:end], strings.TrimSpace(rest[end:]), end > 0
}

func tagsOf(comments []parse.Comment) []tag {
	var tags []tag
	for _, comment := range comments {
		text := comment.Text
		if comment.Long && strings.HasPrefix(text, "@") { // --[[@type degrees]]
			text = "-" + text
		}
		if name, text, ok := cutTag(text); ok {
			tags = append(tags, tag{name, text, comment.Span})
		}
	}
	return tags
}

// paramTag reads what follows ---@param.
func (r *reader) paramTag() *Value {
	name := "..."
	if !r.accept(name) {
		name = r.name()
	}
	optional := r.accept("?")
	v := r.value()
	v.Name, v.Optional = name, optional || v.Optional
	r.readProse(v)
	return v
}

// listTag reads what follows ---@return or ---@type.
func (r *reader) listTag() []*Value {
	list := r.values()
	if len(list) == 1 {
		r.readProse(list[0])
	}
	return list
}

// fieldTag reads what follows ---@field, up to the description.
func (r *reader) fieldTag() *Value {
	for _, visibility := range []string{"public ", "protected ", "private "} {
		r.accept(visibility)
	}
	keys, optional := r.keys()
	v := r.value()
	v.Name, v.Keys, v.Optional = keys[0], keys, optional || v.Optional
	return v
}

// classTag reads the start of what follows ---@class.
func (r *reader) classTag() (name, parent string) {
	_ = r.accept("(exact)") || r.accept("(partial)")
	name = r.name()
	if r.accept(":") {
		parent = r.name()
	}
	return name, parent
}

// inherit sets c's parent, unless that would make c its own ancestor.
func (c *Class) inherit(parent *Class) bool {
	const deepest = 100
	depth := 0
	for ancestor := parent; ancestor != nil; ancestor = ancestor.Parent {
		if depth++; ancestor == c || depth > deepest {
			return false
		}
	}
	c.Parent = parent
	return true
}
