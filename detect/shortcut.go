package detect

import (
	"hash/maphash"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// In a storm, nearly every trace is one known turn, over and over down to the JVM's cap.
// A shortcut recognises such a stack by that turn, without searching it.
type shortcut struct {
	seed         maphash.Seed
	fingerprints map[uint64]string // by turn
}

const (
	longestTip     = 64
	mostTurnsKnown = 4096
)

func newShortcut() *shortcut {
	return &shortcut{seed: maphash.MakeSeed(), fingerprints: make(map[uint64]string)}
}

// turnOf hashes the turn that fills an overflow, in the same way wherever the stack was cut.
func (c *shortcut) turnOf(trace *parse.Trace) (turn uint64, ok bool) {
	const fewestTurns = 4
	stacks := trace.Stacks()
	stack := stacks[len(stacks)-1]
	if stack.Len() != split.FrameCap || stack.Role() == parse.Thread || !overflowClass(stack.Type()) || len(stack.Gaps()) > 0 {
		return 0, false
	}
	period := stack.Period(longestTip, (split.FrameCap-longestTip)/fewestTurns)
	if period == 0 {
		return 0, false
	}
	for i := range period {
		frame := stack.Frame(longestTip + i)
		if strings.Contains(frame.Class, "$") && names.Proxy(frame.Class) { // its number changes from run to run, and is no part of a fingerprint
			frame.Class = strings.TrimSuffix(frame.Class, call.SimpleName(frame.Class)) + names.StableClass(frame.Class)
		}
		turn += maphash.Comparable(c.seed, [2]string{frame.Class, frame.Method})
	}
	return turn, true
}

// identify does what Detector.identify does. For a known turn, it fills in only what counting needs.
func (s *Session) identify(trace *parse.Trace) *identification {
	turn, filled := s.shortcut.turnOf(trace)
	if !filled || s.thorough || s.detector.mapping != nil {
		return s.detector.identify(trace)
	}
	if f, known := s.tally.findings[s.shortcut.fingerprints[turn]]; known {
		seen := &identification{trace: trace, origin: trace.Origin(), kind: Overflow, fingerprint: f.Fingerprint, stack: filledToTheCap}
		if seen.addsNothingTo(&f) && len(propertiesOf(trace, seen.origin)) == 0 {
			return seen
		}
	}
	seen := s.detector.identify(trace)
	loop := seen.stack.Loop
	plain := loop != nil && !loop.Irregular() && seen.stack.End == split.FrameCap && !seen.wrappers && len(seen.properties) == 0
	if plain && len(s.shortcut.fingerprints) < mostTurnsKnown {
		s.shortcut.fingerprints[turn] = seen.fingerprint
	}
	return seen
}

// filledToTheCap stands for any stack that the shortcut recognises.
var filledToTheCap = &split.Stack{Capped: true, Loop: &split.Loop{}}
