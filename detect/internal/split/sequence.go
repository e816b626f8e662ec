package split

import (
	"slices"
	"strings"
	"unicode"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/cycle"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/parse"
)

// A sequence is a stack as integers, without the frames that come and go.
type sequence struct {
	cycle.Stack
	origin []int32     // for each of IDs, its index among the frames
	calls  []call.Call // by id; zero for a frame that was not parsed
}

type identity struct {
	class, method, arguments string
	line                     int
}

// An identify function says which frames count as the same, and which do not count.
type identify func(parse.Frame) (identity, bool)

func byCallSite(f parse.Frame) (identity, bool) {
	id, _ := withHidden(f)
	return id, !names.Hidden(CallOf(f))
}

// withHidden is for a paste so short that a hidden frame is the only one to recur.
func withHidden(f parse.Frame) (identity, bool) {
	id := identity{class: f.Class, method: f.Method, line: f.Line}
	if f.Line == 0 {
		id.arguments = f.Arguments
	}
	return id, true
}

// byStableName sees through classes that are generated anew for every turn.
func byStableName(f parse.Frame) (identity, bool) {
	c := CallOf(f)
	return identity{class: c.Package() + "." + names.StableClass(f.Class), method: f.Method, line: f.Line}, !names.Hidden(c)
}

const (
	shortStack   = 256  // up to here, every frame is parsed
	singleBudget = 4096 // frames that occur once and are parsed all the same
	unseen       = 0
	dropped      = -1
)

// sequenceOf numbers the frames. Parsing is the costly step, so in a long stack
// the frames above the first recurring one get a number without it.
func sequenceOf(frames Frames, same identify) *sequence {
	raw, counts := tally(frames)
	firstParsed := 0
	for i, id := range raw {
		if counts[id] > 1 {
			firstParsed = i
			break
		}
	}
	if len(raw) <= shortStack {
		firstParsed = 0
	}

	expected := min(len(counts), shortStack)
	s := &sequence{origin: make([]int32, len(raw)), calls: make([]call.Call, 0, len(counts))}
	s.Common = make([]bool, 0, expected)
	known := make(map[identity]int32, expected)
	kept := 0                              // the new ids overwrite the parser's, and never overtake them
	assigned := make([]int32, len(counts)) // by raw id: 1 + the id, unseen or dropped
	budget := singleBudget
	for i, id := range raw {
		if assigned[id] == unseen {
			s.IDs = raw[:kept]
			if counts[id] == 1 && (i < firstParsed || budget == 0) {
				assigned[id] = 1 + s.add(call.Call{})
			} else {
				assigned[id] = s.number(frames.Frame(i), same, known, i == len(raw)-1)
				if counts[id] == 1 {
					budget--
				}
			}
		}
		if assigned[id] != dropped {
			raw[kept], s.origin[kept] = assigned[id]-1, int32(i)
			kept++
		}
	}
	s.IDs, s.origin = raw[:kept], s.origin[:kept]
	return s
}

// tally returns the parser's id of each frame, and how often each id occurs.
func tally(frames Frames) (ids, counts []int32) {
	ids, counts = make([]int32, frames.Len()), make([]int32, 0, 32)
	parsed, direct := frames.(*parse.Stack) // lets the call be inlined
	for i := range ids {
		var id int
		if direct {
			id = parsed.ID(i)
		} else {
			id = frames.ID(i)
		}
		for id >= len(counts) {
			counts = append(counts, 0)
		}
		ids[i] = int32(id)
		counts[id]++
	}
	return ids, counts
}

// number returns 1 + the id of a frame, or dropped.
func (s *sequence) number(f parse.Frame, same identify, known map[identity]int32, last bool) int32 {
	c := CallOf(f)
	key, counts := same(f)
	if c.Class == "" && c.File == "" || !counts {
		return dropped
	}
	id, ok := known[key]
	if !ok && last && c.Line == 0 {
		id, ok = s.uncut(c) // a paste may end in the middle of a frame
	}
	if !ok {
		id = s.add(c)
		known[key] = id
	}
	return 1 + id
}

func (s *sequence) add(c call.Call) int32 {
	s.calls = append(s.calls, c)
	s.Common = append(s.Common, c.Class != "" && names.JDK(c.Class))
	return int32(len(s.calls) - 1)
}

// uncut returns a frame whose name begins with what is left of c's: one that made the same call as c does,
// or else the nearest that has the line that c has lost.
func (s *sequence) uncut(c call.Call) (id int32, ok bool) {
	for i, other := range slices.Backward(s.IDs) {
		name := s.calls[other].Name()
		if name != c.Name() && (c.File != "" || !strings.HasPrefix(name, c.Name())) {
			continue
		}
		if i > 0 && s.IDs[i-1] == s.IDs[len(s.IDs)-1] {
			return other, true
		}
		rest := name[len(c.Name()):]
		mayBeWhole := rest != "" && !unicode.IsLower(rune(rest[0])) // as run is, beside runStep
		if !ok && !c.Native && !mayBeWhole && s.calls[other].Line > 0 {
			id, ok = other, true
		}
	}
	return id, ok
}

func (s *sequence) at(i int) call.Call { return s.calls[s.IDs[i]] }

// below returns the part of the sequence from a position on.
func (s *sequence) below(from int) *sequence {
	part := *s
	part.IDs, part.origin, part.Gaps = s.IDs[from:], s.origin[from:], nil
	for _, gap := range s.Gaps {
		if gap > from {
			part.Gaps = append(part.Gaps, gap-from)
		}
	}
	return &part
}

// indexOf returns the first position in the sequence at or below a frame index.
func (s *sequence) indexOf(frame int) int {
	index, _ := slices.BinarySearch(s.origin, int32(frame))
	return index
}
