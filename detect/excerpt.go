package detect

import (
	"cmp"
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/observe"
	"github.com/whyloop/whyloop/detect/internal/split"
)

// excerptFrames bounds how much of a tip or a lead-in is parsed.
const excerptFrames = 400

// excerpt gathers what causes are judged by.
func (d *Detector) excerpt(s *identification) *call.Excerpt {
	stack := s.stack
	excerpt := &call.Excerpt{
		Tip:      d.calls(stack, max(0, stack.Start-excerptFrames), stack.Start),
		LeadIn:   d.calls(stack, stack.End, min(stack.Len(), stack.End+excerptFrames)),
		Messages: s.messages(),
		Suspects: s.properties,

		Overflowed: s.kind == Overflow,
		SecondHand: s.secondHand,
		Whole:      stack.Rooted && !stack.Elided && !s.secondHand,
	}
	if unwinding, logged := s.trace.Unwinding(); logged {
		excerpt.Partial = unwinding.Compiled
	}
	if loop := stack.Loop; loop != nil {
		excerpt.Irregular, excerpt.Branches, excerpt.Turns = loop.Irregular(), loop.Branches(), loop.Turns
		for _, c := range loop.Turn {
			excerpt.Loop = append(excerpt.Loop, d.owned(c))
		}
		if !loop.Irregular() && !loop.Weak && stack.End == stack.Len() {
			excerpt.Loop = canonicalRotation(excerpt.Loop)
		}
	}
	return excerpt
}

// messages returns "Class: message" for each throwable of a trace, and then the log's own message.
func (s *identification) messages() (messages []string) {
	const mostMessages, longestMessage = 16, 4096
	stacks := s.trace.Stacks()
	for _, thrown := range stacks[max(0, len(stacks)-mostMessages):] {
		if message := thrown.Message(); thrown.Type() != "" {
			messages = append(messages, thrown.Type()+": "+message[:min(len(message), longestMessage)])
		}
	}
	if message := s.origin.Message; message != "" {
		messages = append(messages, message[:min(len(message), longestMessage)])
	}
	return messages
}

func (d *Detector) calls(stack *split.Stack, from, to int) []call.Call {
	calls := make([]call.Call, 0, to-from)
	for i := from; i < to; i++ {
		if i > from && stack.ID(i) == stack.ID(i-1) {
			calls = append(calls, calls[len(calls)-1])
		} else {
			calls = append(calls, d.owned(stack.Call(i)))
		}
	}
	return calls
}

// canonicalRotation makes a turn read the same wherever the stack was cut. It starts, if it can,
// with a frame of the application that occurs once and calls out into other code.
func canonicalRotation(turn []call.Call) []call.Call {
	occurrences := make(map[call.Call]int)
	for _, c := range turn {
		occurrences[c]++
	}
	standing := func(i int) (score int) {
		c, callee := turn[i], turn[(i+len(turn)-1)%len(turn)]
		for weight, applies := range []bool{c.Owner > callee.Owner, occurrences[c] == 1, c.Owner > call.Platform, c.Owner == call.App, !names.Generated(c), c.Owner == call.Platform && buildsThrowable(c) && observe.Remark(c, callee) != ""} {
			if applies {
				score += 1 << weight
			}
		}
		return score
	}
	first, best := 0, -1
	for i, c := range turn {
		if score := standing(i); score > best || score == best && cmp.Or(cmp.Compare(c.Short(), turn[first].Short()), c.Line-turn[first].Line) < 0 {
			first, best = i, score
		}
	}
	return slices.Concat(turn[first:], turn[:first])
}

// underConstruction returns the throwables whose constructors are on a stack, outermost first.
func underConstruction(stack *split.Stack, tip []call.Call) []string {
	var chain []string
	add := func(from, to int) {
		for i := to - 1; i >= from; i-- {
			c := stack.Call(i)
			if !buildsThrowable(c) {
				continue
			}
			// Only the first of a run of super constructors names the class. At the cut, the first may be missing.
			begins := i+1 == stack.Len() && !stack.Capped && stack.End < stack.Len()
			if i+1 < stack.Len() {
				caller := stack.Call(i + 1)
				begins = !buildsThrowable(caller) || caller.Simple() == "Throwable" && c.Simple() != "Throwable"
			}
			if c.Receiver != "" {
				chain = unique(chain, []string{c.Receiver})
			} else if begins {
				chain = unique(chain, []string{c.Class})
			}
		}
	}
	edge := excerptFrames
	if stack.Loop != nil {
		edge += len(stack.Loop.Turn)
	}
	add(max(stack.Start, stack.End-edge), min(stack.Len(), stack.End+excerptFrames))
	add(stack.Start-len(tip)+observe.Aftermath(tip), stack.Start)
	return chain
}

func buildsThrowable(c call.Call) bool {
	return c.Method == "<init>" && names.Throwable(c.Simple())
}
