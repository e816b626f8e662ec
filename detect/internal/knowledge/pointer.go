package knowledge

import (
	"slices"
	"strings"
)

// A Pointer picks frames to blame. A selector alone picks those of the loop, and after "nearest" one outside it.
type Pointer struct {
	frames Selector
	place  string
}

const (
	callerOf  = "caller of "
	calleeOf  = "callee of "
	nearest   = "nearest "
	commonest = "commonest "
)

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Pointer) UnmarshalText(text []byte) error {
	written := string(text)
	for _, place := range []string{callerOf, calleeOf, nearest, commonest} {
		if rest, ok := strings.CutPrefix(written, place); ok {
			p.place, written = place, rest
		}
	}
	return p.frames.UnmarshalText([]byte(written))
}

// Pick returns the frames that the pointers give for a turn and its lead-in, those of the first pointer first.
func Pick(pointers []Pointer, turn, leadIn []*Frame) []*Frame {
	var picked []*Frame
	for _, p := range pointers {
		switch p.place {
		case callerOf:
			picked = append(picked, Rank(neighbours(turn, p.frames, 1), turn)...)
		case calleeOf:
			picked = append(picked, Rank(neighbours(turn, p.frames, -1), turn)...)
		case commonest:
			picked = append(picked, Rank(mostCalled(Where(Main(turn), p.frames.Matches)), turn)...)
		case nearest:
			found := Where(leadIn, p.frames.Matches)
			picked = append(picked, found[:min(1, len(found))]...)
		default:
			picked = append(picked, Rank(Where(turn, p.frames.Matches), turn)...)
		}
	}
	return Methods(Where(picked, (*Frame).Own))
}

// neighbours returns, for each run of matching frames, the nearest frame that calls it (step 1) or that it calls (-1).
// It passes over libraries where the application has a frame to offer.
func neighbours(turn []*Frame, of Selector, step int) []*Frame {
	bystander := Role("bystander")
	wanted := func(f *Frame) bool { return f.App() && !of.Matches(f) && !bystander.Matches(f) }
	if !slices.ContainsFunc(turn, wanted) {
		wanted = func(f *Frame) bool { return f.Own() && !bystander.Matches(f) }
	}
	var found []*Frame
	n, pending := len(turn), false
	for i := range 2 * n { // twice round, for a run may end the turn
		switch f := turn[((i*step)%n+n)%n]; {
		case of.Matches(f):
			pending = true
		case pending && wanted(f):
			found, pending = append(found, f), false
		}
	}
	return found
}

// mostCalled returns the frames of the methods that are called more often than the others. Every way round passes
// through those, so a check for depth or for what has been visited belongs there.
func mostCalled(frames []*Frame) []*Frame {
	calls, most := make(map[string]int), 0
	for _, f := range frames {
		calls[f.Name()] += max(1, f.Calls)
		most = max(most, calls[f.Name()])
	}
	return Where(frames, func(f *Frame) bool { return most > 1 && calls[f.Name()] == most })
}
