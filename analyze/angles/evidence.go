package angles

import (
	"math/bits"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/wiring"
	"github.com/gimbal-lua/gimbal/parse"
)

// Grounds is the set of the kinds of evidence behind a belief. Compared as
// numbers, one kind outranks all the lighter ones together.
type Grounds uint8

const (
	byHunch       Grounds = 1 << iota // an unchecked fact, or one that came through an unknown factor; it never adds up
	byName                            // yaw, compass
	byWording                         // a name or a text that spells the unit out
	bySize                            // 90 looks like degrees
	byUse                             // it goes where only a direction makes sense
	byHabit                           // the script treats its like in that way
	byArithmetic                      // a conversion, a wrap, a multiple of π
	byDeclaration                     // the language, the engine, a wire or an annotation
)

// A Site is an expression in one calling context.
type Site struct {
	Frame *flow.Frame
	Node  parse.Node
}

// File returns the file that holds the site.
func (s Site) File() *parse.File { return s.Frame.File }

// SiteOf returns where v is computed.
func SiteOf(v *flow.Value) Site { return Site{v.Frame, v.Node} }

func siteOfCall(call *flow.Call) Site { return Site{call.Frame, call.Node} }

// Evidence is a reason to believe something about a value. It is shared, and never changed. Nil is none.
type Evidence struct {
	Site
	// Says completes a sentence about the site's code, like "gives radians".
	Says string
	// Outside, if set, is evidence that lies outside the code, such as a wire.
	Outside *Remark
	// Also is further evidence that agrees, where this alone would not be firm.
	Also *Evidence

	grounds Grounds
	value   *flow.Value // what it was first about
}

// A Remark is a sentence about a place that is no expression.
type Remark struct {
	File *parse.File
	Span parse.Span
	Text string
}

func evidence(grounds Grounds, v *flow.Value, says string) *Evidence {
	return &Evidence{Site: SiteOf(v), Says: says, grounds: grounds, value: v}
}

func (e *Evidence) weight() Grounds {
	if e == nil {
		return 0
	}
	return e.grounds
}

// IsFirm reports whether the evidence can carry a warning.
func (e *Evidence) IsFirm() bool {
	return e.weight() >= byArithmetic || bits.OnesCount8(uint8(e.weight()&^byHunch)) > 1
}

func (e *Evidence) isWeak() bool     { return e != nil && !e.IsFirm() }
func (e *Evidence) isProven() bool   { return e.weight() >= byArithmetic }
func (e *Evidence) isDeclared() bool { return e.weight() >= byDeclaration }

// plus adds evidence for the same belief.
func (e *Evidence) plus(other *Evidence) *Evidence {
	if other.weight() > e.weight() {
		e, other = other, e
	}
	if e.IsFirm() || other.weight()&^(e.weight()|byHunch) == 0 {
		return e
	}
	sum := e.on(e.grounds | other.grounds)
	sum.Also = other
	return sum
}

// on returns the same sentence on other grounds.
func (e *Evidence) on(grounds Grounds) *Evidence {
	if e == nil || e.grounds == grounds {
		return e
	}
	changed := *e
	changed.grounds = grounds
	return &changed
}

// atMost returns e, on grounds no weightier than limit.
func (e *Evidence) atMost(limit Grounds) *Evidence { return e.on(min(e.weight(), limit)) }

func (e *Evidence) at(site Site) *Evidence {
	moved := *e
	moved.Site = site
	return &moved
}

// declared returns what the engine, a wire or an annotation says about v, or nil.
func (a *Analysis) declared(v *flow.Value) *profile.Facts {
	if channel := a.channelOf(v); channel != nil {
		return &channel.Facts
	}
	if v.Decl == nil {
		return nil
	}
	return &v.Decl.Facts
}

func (a *Analysis) channelOf(v *flow.Value) *wiring.Channel {
	if !a.isChannel(v) || len(v.Args) == 0 {
		return nil
	}
	if n, ok := v.Args[0].Const(); ok {
		return a.channels.Input(int(n))
	}
	return nil
}

func (a *Analysis) declaration(v *flow.Value, facts *profile.Facts, says string) *Evidence {
	e := evidence(byDeclaration, v, says)
	if facts.Unconfirmed {
		e.grounds = byHunch
	}
	if channel := a.channelOf(v); channel != nil {
		e.Outside = remarkOn(channel, v)
	}
	return e
}

func remarkOn(channel *wiring.Channel, call *flow.Value) *Remark {
	if channel.File != nil {
		return &Remark{channel.File, channel.Span, channel.Note}
	}
	return &Remark{call.File(), call.Node.Span(), channel.Note}
}
