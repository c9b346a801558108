package orient

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// This file tells vectors and quaternions from other values, and finds their components.

// ClassOf returns the engine's class of v, if it is one of its maths, with the value that shows it.
func ClassOf(v *flow.Value) (*profile.Class, *flow.Value) {
	if v.Op != flow.Select && len(v.Held) == 0 {
		return mathsClass(v), v
	}
	if class, from := agreed(v, mathsClass); class != nil || len(v.Held) > 0 && len(query.Sources(v)) > 1 {
		return class, from
	}
	return mathsClass(v), v
}

// MayBePose reports whether v only seems a vector because one was added to something unknown, which may be a CFrame.
func MayBePose(v *flow.Value) bool {
	return query.Carries(v, func(sum *flow.Value) bool {
		isSum := sum.Op == flow.Add || sum.Op == flow.Sub
		return isSum && sum.Args[0].Class() == nil && mathsClass(sum.Args[1]) != nil
	})
}

func mathsClass(v *flow.Value) *profile.Class {
	// The table that holds a class's functions has that class too, but is no instance.
	if class := v.Class(); class != nil && class.Kind != "" && v.Op != flow.Global {
		return class
	}
	return nil
}

// kindOf says what v is, by its class or by its shape. It is empty for a number, and if unknown.
func (f *Facts) kindOf(v *flow.Value) profile.Kind { return f.kindWithin(v, deepestKind) }

func (f *Facts) kindWithin(v *flow.Value, depth int) profile.Kind {
	if v.IsConst() || depth == 0 {
		return ""
	}
	if class := mathsClass(v); class != nil {
		return class.Kind
	}
	kind, known := f.kinds[v]
	if !known {
		kind = f.inferKind(v, depth-1)
		f.kinds[v] = kind
	}
	return kind
}

func (f *Facts) inferKind(v *flow.Value, depth int) profile.Kind {
	switch {
	case v.Op == flow.Table && components(v, 4) != nil:
		return profile.Quaternion
	case v.Op == flow.Table && components(v, 3) != nil:
		return profile.Vector
	case v.Op == flow.Table || v.Op >= flow.Less:
		return ""
	case v.Op.IsArithmetic():
		left, right := f.kindWithin(v.Args[0], depth), f.kindWithin(v.Args[len(v.Args)-1], depth)
		if left == "" || right == profile.Vector {
			return right
		}
		return left
	case v.Op == flow.Select || len(v.Held) > 0:
		if kind, _ := agreed(v, func(source *flow.Value) profile.Kind { return f.kindWithin(source, depth) }); kind != "" {
			return kind
		}
	}
	switch {
	case slices.ContainsFunc(v.Uses[:min(len(v.Uses), mostAncestors)], func(use *flow.Value) bool { return isW(use) && use.Args[0] == v }) && !readsField(v, "h"):
		return profile.Quaternion
	case readsField(v, "x") && readsField(v, "z"):
		return profile.Vector
	}
	return ""
}

func readsField(v *flow.Value, key string) bool {
	return slices.ContainsFunc(v.Uses[:min(len(v.Uses), mostAncestors)], func(use *flow.Value) bool {
		return use.Op == flow.Field && use.Args[0] == v && strings.EqualFold(use.Name, key)
	})
}

var componentKeys = [...][4]string{{"x", "y", "z", "w"}, {"X", "Y", "Z", "W"}, {"1", "2", "3", "4"}}

func mayBeNumber(v *flow.Value) bool {
	return v.Op != flow.Table && v.Op != flow.String && v.Op != flow.Function && v.Op != flow.Bool && v.Class() == nil
}

// componentIndex returns which of x, y, z and w a key is, or -1.
func componentIndex(key string) int {
	if len(key) != 1 {
		return -1
	}
	return strings.IndexByte("xyzw", key[0]|0x20)
}

// components returns the first count of a table's x, y, z and w, or its items if it has that many.
func components(table *flow.Value, count int) []*flow.Value {
	for _, keys := range componentKeys {
		if table.Field(keys[count-1]) == nil || keys[0] == "1" && len(table.Entries()) > count {
			continue
		}
		var parts [4]*flow.Value
		for i := range count {
			parts[i] = table.Field(keys[i])
		}
		if !slices.ContainsFunc(parts[:count], func(part *flow.Value) bool { return part == nil || !mayBeNumber(part) }) {
			return slices.Clone(parts[:count])
		}
	}
	return nil
}
