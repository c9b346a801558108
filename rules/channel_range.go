package rules

import (
	"fmt"
	"math"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:        "channel-range",
		Group:       groupStormworks,
		Severities:  []Severity{Error},
		Summary:     "A composite channel outside 1 to 32",
		Explanation: "A composite signal has 32 numbers and 32 booleans, counted from 1. Any other channel is not wired to anything.",
		Quiet:       "It judges constant channels, and those that follow from a `for` loop with constant bounds and no condition.",
		Profile:     "stormworks",
		Bad:         "function onTick()\n  for i = 0, 7 do\n    output.setNumber(i, input.getNumber(i * 4 + 1))\n  end\nend\n",
		Good:        "function onTick()\n  for i = 0, 7 do\n    output.setNumber(i + 1, input.getNumber(i * 4 + 1))\n  end\nend\n",
		check:       checkChannelRanges,
	})
}

func checkChannelRanges(p *pass) {
	if !p.program.IsStormworks() {
		return
	}
	reportedLoops := map[*parse.NumericFor]bool{}
	for _, file := range p.files {
		for _, call := range p.program.Calls(file) {
			path := p.program.Callee(file, call).Path
			if len(call.Args) == 0 || !strings.HasPrefix(path, "input.get") && !strings.HasPrefix(path, "output.set") {
				continue
			}
			if channel, known := p.program.Constant(file, call.Args[0]); known && !isChannel(channel) {
				reportChannel(p, at(file, call.Args[0]), channel)
			} else if loop := loopAlwaysReaching(p.program, file, call); !known && loop != nil && !reportedLoops[loop] {
				reportedLoops[loop] = checkLoopChannels(p, file, loop, call.Args[0])
			}
		}
	}
}

// checkLoopChannels reports whether it found a round that leaves the range.
func checkLoopChannels(p *pass, file *parse.File, loop *parse.NumericFor, arg parse.Expr) bool {
	for _, round := range firstAndLastRounds(p.program, file, loop) {
		if channel, known := p.program.ConstantWhere(file, arg, loop.Name.Var, round); known && !isChannel(channel) {
			reportChannel(p, at(file, arg), channel, note(file, loop.Name, "the loop has a round with %s = %g", loop.Name.Name, round))
			return true
		}
	}
	return false
}

func reportChannel(p *pass, place Place, channel float64, notes ...Note) {
	message := fmt.Sprintf("there is no channel %g: channels go from 1 to %d", channel, profile.Channels)
	p.report(Finding{Place: place, Severity: Error, Message: message, Notes: notes})
}

func isChannel(number float64) bool { return 1 <= number && number < profile.Channels+1 }

// loopAlwaysReaching returns the for loop that evaluates an expression on every round, or nil.
func loopAlwaysReaching(program *analyze.Program, file *parse.File, inner parse.Node) *parse.NumericFor {
	const farthest = 16
	for range farthest {
		switch outer := program.Parent(file, inner).(type) {
		case *parse.Block:
			loop, ok := program.Parent(file, outer).(*parse.NumericFor)
			if !ok || loop.Name.Var.Writes > 0 || order.MayLeave(loop) {
				return nil
			}
			return loop
		case *parse.Binary:
			if outer.Right == inner && (outer.Op == parse.And || outer.Op == parse.Or) {
				return nil
			}
		case *parse.If:
			if outer.Clauses[0].Cond != inner {
				return nil
			}
		}
		inner = program.Parent(file, inner)
	}
	return nil
}

func firstAndLastRounds(program *analyze.Program, file *parse.File, loop *parse.NumericFor) []float64 {
	first, hasFirst := program.Constant(file, loop.First)
	last, hasLast := program.Constant(file, loop.Last)
	step, hasStep := program.Constant(file, loop.Step)
	if loop.Step == nil {
		step, hasStep = 1, true
	}
	steps := math.Floor((last - first) / step)
	if !hasFirst || !hasLast || !hasStep || !(steps >= 0) || math.IsInf(steps, 0) {
		return nil
	}
	return []float64{first, first + steps*step}
}
