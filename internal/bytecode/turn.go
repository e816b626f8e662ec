package bytecode

import (
	"slices"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
)

// Bounds on the frames of a turn that is followed, and on those that it is followed from.
const (
	maxPeriod = 400
	maxStarts = 8
	maxLength = 8000 // instructions of a frame's method, as finding its guards takes quadratic time
)

// A site is a frame of the turn, with its code if that could be read.
type site struct {
	frame   detect.Frame
	code    *flow.Graph  // nil for the JDK, and for a class that is absent or does not match
	calls   []*flow.Node // the instructions that can lead to the next frame
	guards  []flow.Guard
	inlined bool // the trace leaves it out
}

func (s *site) name() string { return short(s.frame.Class, s.frame.Method) }

func (s *site) line() int {
	if s.frame.Line == nil {
		return 0
	}
	return *s.frame.Line
}

func (s *site) isRead() bool { return len(s.calls) > 0 }

// isWritten reports whether the frame has code of its own that was read.
func (s *site) isWritten() bool { return s.isRead() && !onlyForwards(s.code.Method) }

// A turn is one pass through the loop, in the order of the calls.
type turn struct {
	*program
	sites   []*site
	regular bool    // every turn was seen to take these very lines
	passes  []*pass // the turn as it looks from several of its frames
}

// turnOf lists one turn in the order of the calls. Where the turns differ, it is the cycle of the commonest calls.
func turnOf(loop *detect.Loop) []detect.Frame {
	if loop.Period != nil {
		frames := slices.Clone(loop.Frames)
		slices.Reverse(frames)
		return frames
	}
	if len(loop.Calls) == 0 {
		return nil
	}
	var frames []detect.Frame
	position := map[int]int{}
	for at := loop.Calls[0].Caller; ; {
		if start, seen := position[at]; seen {
			return frames[start:]
		}
		next := slices.IndexFunc(loop.Calls, func(c detect.Call) bool { return c.Caller == at })
		if next < 0 {
			return nil
		}
		position[at], frames = len(frames), append(frames, loop.Frames[at])
		at = loop.Calls[next].Callee
	}
}

func newTurn(p *program, loop *detect.Loop, frames []detect.Frame) *turn {
	t := &turn{program: p, regular: loop.Period != nil && !loop.Weak}
	if len(frames) > maxPeriod {
		return t
	}
	for i, frame := range frames {
		t.add(frame, frames[(i+1)%len(frames)], loop.Period != nil)
	}
	for i, s := range t.sites {
		if next := t.sites[(i+1)%len(t.sites)]; next.code != nil {
			s.calls = narrowed(s.calls, func(n *flow.Node) bool { return n.Member.Descriptor == next.code.Method.Descriptor })
		}
		for _, n := range s.calls[:min(len(s.calls), mostListed)] {
			s.guards = append(s.guards, s.code.Guards(n)...)
		}
	}
	for i, s := range t.sites {
		if s.isWritten() && !isLambda(s.frame.Method) && len(t.passes) < maxStarts {
			t.passes = append(t.passes, t.follow(i))
		}
	}
	return t
}

// add finds a frame's method and its calls. Where the turns differ, the frame's line is only one of several.
func (t *turn) add(frame, callee detect.Frame, exactLine bool) {
	s := &site{frame: frame}
	t.sites = append(t.sites, s)
	class, ok := t.chosen[frame.Class]
	if !ok {
		return
	}
	methods := methodsOf(class.Class, frame)
	var fitting []*flow.Graph
	for _, m := range methods {
		if g := t.graph(m); g != nil && len(g.Nodes) <= maxLength && len(s.callsIn(g, callee, exactLine)) > 0 {
			fitting = append(fitting, g)
		}
	}
	if frame.Class == callee.Class && frame.Method == callee.Method && len(methods) > 1 {
		// Overloads without lines look alike. The one that loops names itself.
		fitting = narrowed(fitting, func(g *flow.Graph) bool { return len(callsOf(g, g.Method.Member)) > 0 })
	}
	fitting = narrowed(fitting, func(g *flow.Graph) bool { return !onlyForwards(g.Method) })
	switch {
	case len(fitting) == 2 && frame == callee && frame.Line == nil && callEachOther(fitting[0], fitting[1]):
		s.code, s.calls = fitting[0], callsOf(fitting[0], fitting[1].Method.Member)
		t.sites = append(t.sites, &site{frame: frame, code: fitting[1], calls: callsOf(fitting[1], fitting[0].Method.Member)})
	case len(fitting) == 1:
		s.code, s.calls = fitting[0], s.callsIn(fitting[0], callee, exactLine)
	case len(fitting) == 0 && len(methods) == 1 && frame.Line == nil && t.graph(methods[0]) != nil:
		t.addInlined(s, t.graph(methods[0]), callee)
	}
}

func callsOf(g *flow.Graph, method classfile.Member) []*flow.Node {
	return where(g.Nodes, func(n *flow.Node) bool { return n.Kind == flow.Call && n.Member == method })
}

func callEachOther(a, b *flow.Graph) bool {
	return len(callsOf(a, b.Method.Member)) > 0 && len(callsOf(b, a.Method.Member)) > 0
}

func (s *site) callsIn(g *flow.Graph, callee detect.Frame, exactLine bool) []*flow.Node {
	calls := callsTo(g, s.frame.Line, callee)
	if !exactLine && !slices.ContainsFunc(calls, naming(callee)) {
		return callsTo(g, nil, callee)
	}
	return calls
}

func (t *turn) addInlined(s *site, g *flow.Graph, callee detect.Frame) {
	m := t.inlinedCaller(t.chosen[s.frame.Class], g, callee)
	if m == nil {
		return
	}
	hidden := &site{frame: detect.Frame{Class: m.Class, Method: m.Name}, code: t.graph(m), inlined: true}
	s.code, s.calls, hidden.calls = g, callsTo(g, nil, hidden.frame), callsTo(hidden.code, nil, callee)
	t.sites = append(t.sites, hidden)
}

// written returns the frames with code of their own, or only their lambdas where there is no other.
func (t *turn) written() []*site {
	return narrowed(where(t.sites, (*site).isWritten), func(s *site) bool { return !isLambda(s.frame.Method) })
}

// facts tries the findings that settle a loop before those that only describe it.
func (t *turn) facts() []detect.Fact {
	if len(t.passes) == 0 {
		return nil
	}
	facts := slices.Concat(t.inlinedFrames(), t.occasion())
	for _, settles := range []func() []detect.Fact{t.lazyValue, t.wrongTarget, t.endless} {
		if settled := settles(); len(settled) > 0 {
			return append(facts, settled...)
		}
	}
	return slices.Concat(facts, t.progress(), t.inheritedCallback(), t.tailCall())
}

func (t *turn) inlinedFrames() []detect.Fact {
	i := slices.IndexFunc(t.sites, func(s *site) bool { return s.inlined })
	if i < 0 {
		return nil
	}
	return []detect.Fact{fact("inlined", t.sites[i-1:i], "frame", t.sites[i-1].name(), "hidden", t.sites[i].name())}
}
