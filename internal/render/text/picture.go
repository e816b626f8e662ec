package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// How many frames each part of the picture shows before it folds the others.
const (
	loopBudget   = 8
	leadInBudget = 4
	stackBudget  = 4
	mostCallees  = 3
)

// picture draws the stack in the order of a trace: tip, loop, lead-in. It reports whether it marked the blamed frame.
func (p *printer) picture(f *detect.Finding) (blameDrawn bool) {
	if f.Stack == nil {
		return stallShows(f)
	}
	tip, loop, leadIn := stepRows(f.Stack.Tip), p.loopRows(f.Loop), stepRows(f.Stack.LeadIn)
	blameDrawn = markBlame(f, loop, leadIn, tip)
	markChain(f.Chain, loop, leadIn)
	if f.Loop == nil {
		if len(tip) == 0 {
			return blameDrawn
		}
		p.caption("stack", words.Count(f.Stack.Depth, "frame")+", with no loop in sight")
		p.rows(p.fold(tip, stackBudget, noRing), noRing)
	} else {
		p.tip(f, tip)
		p.caption("loop", loopCaption(f))
		p.rows(p.fold(loop, loopBudget, ring), ring)
	}
	if len(leadIn) > 0 {
		p.caption("entered through", "")
		p.rows(p.fold(leadIn, leadInBudget, noRing), noRing)
	}
	p.line()
	return blameDrawn
}

func stallShows(f *detect.Finding) bool {
	return f.Stall != nil && len(f.Blame) > 0 && slices.ContainsFunc(f.Stall.Threads, func(t detect.Thread) bool {
		return t.Frame != nil && sameCall(t.Frame, &f.Blame[0].Frame)
	})
}

// caption names a part of the picture.
func (p *printer) caption(name, text string) {
	if text != "" {
		name += ":"
	}
	for i, line := range p.wrap(name+" "+text, len(indent)) {
		if rest, found := strings.CutPrefix(line, name); found && i == 0 {
			p.line(indent, p.strong(name), p.plain(rest))
		} else {
			p.line(indent, p.plain(line))
		}
	}
}

// tip takes one line, as it is usually innocent. Only its remarkable frames are drawn.
func (p *printer) tip(f *detect.Finding, rows []row) {
	top := slices.IndexFunc(rows, func(r row) bool { return r.frame != nil })
	if top < 0 || !p.Full && !slices.ContainsFunc(rows, func(r row) bool { return r.remarkable() || !inLoop(f.Loop, r.frame) }) {
		return
	}
	ending := "the thread is now in"
	if f.Kind == detect.Overflow {
		ending = "the stack happened to run out in"
	}
	p.caption("tip", fmt.Sprintf("%s; %s %s", words.Count(f.Stack.TipDepth, "frame"), ending, words.Method(rows[top].frame)))
	if !p.Full {
		rows = slices.DeleteFunc(rows, func(r row) bool { return !r.remarkable() })
	}
	p.rows(p.fold(rows, leadInBudget, noRing), noRing)
}

// inLoop tells a tip that is only the loop's last, unfinished turn.
func inLoop(loop *detect.Loop, frame *detect.Frame) bool {
	return frame == nil || slices.Contains(loop.Members, frame.Class+"."+frame.Method)
}

func loopCaption(f *detect.Finding) string {
	loop, stack := f.Loop, f.Stack
	if loop.Period == nil {
		return fmt.Sprintf("%s in varying order, filling %s", words.Count(len(loop.Frames), "method"), share(stack))
	}
	frames := words.Count(*loop.Period, "frame")
	switch {
	case loop.Weak:
		return frames + ", inferred from about one turn and not seen to repeat"
	case stack.Elided:
		return fmt.Sprintf("%s, shown %s; the input skips the rest", frames, words.Times(loop.Turns))
	case stack.Capped && loop.Turns < 2:
		return fmt.Sprintf("%s, 1 turn and part of another before the JVM cut the trace at %s", frames, words.FrameCap)
	case stack.Capped:
		return fmt.Sprintf("%s, %s until the JVM cut the trace at %s", frames, turns(loop), words.FrameCap)
	}
	return fmt.Sprintf("%s, %s, filling %s", frames, turns(loop), share(stack))
}

func turns(loop *detect.Loop) string { return words.Count(loop.Turns, "turn") }

func share(stack *detect.Stack) string {
	if stack.LoopDepth >= stack.Depth {
		return "all " + words.Count(stack.Depth, "frame") + " shown"
	}
	return words.Number(stack.LoopDepth) + " of " + words.Count(stack.Depth, "frame")
}

func stepRows(steps []detect.Step) []row {
	rows := make([]row, len(steps))
	for i, step := range steps {
		rows[i] = row{frame: step.Frame, count: max(step.Times, 1)}
		switch {
		case step.Frame == nil:
			rows[i].count = step.Skipped
		case step.Times > 1:
			rows[i].detail = words.Times(step.Times) + " in a row"
		}
	}
	return rows
}

func (p *printer) loopRows(loop *detect.Loop) []row {
	if loop == nil {
		return nil
	}
	calls := map[int][]detect.Call{}
	for _, call := range loop.Calls {
		calls[call.Caller] = append(calls[call.Caller], call)
	}
	rows := make([]row, len(loop.Frames))
	for i := range loop.Frames {
		rows[i] = row{frame: &loop.Frames[i], count: 1, detail: p.callees(loop, calls[i])}
	}
	return rows
}

// callees writes one method's edges of the call graph, the busiest first.
func (p *printer) callees(loop *detect.Loop, calls []detect.Call) string {
	slices.SortStableFunc(calls, func(a, b detect.Call) int { return cmp.Compare(b.Count, a.Count) })
	var edges []string
	for _, call := range calls {
		if call.Callee >= 0 && call.Callee < len(loop.Frames) {
			name := calleeName(&loop.Frames[call.Caller], &loop.Frames[call.Callee])
			edges = append(edges, fmt.Sprintf("%s %s%s", name, words.Number(call.Count), p.glyph.times))
		}
	}
	switch {
	case len(edges) == 0:
		return ""
	case p.Full:
		return "calls " + words.List(edges, len(edges))
	}
	return "calls " + words.List(edges, mostCallees)
}

func calleeName(caller, callee *detect.Frame) string {
	switch {
	case caller == callee:
		return "itself"
	case caller.Class == callee.Class:
		return callee.Method
	}
	return words.Method(callee)
}

// markBlame points at the first row that shows the best blame. The runners-up are only kept from being folded.
func markBlame(f *detect.Finding, parts ...[]row) (marked bool) {
	for rank := range f.Blame {
		r := findRow(&f.Blame[rank].Frame, parts)
		if r == nil {
			continue
		}
		r.suspect = true
		if rank == 0 {
			marked, r.blame, r.why = true, blameText(f), f.Blame[0].Why
		}
	}
	return marked
}

func blameText(f *detect.Finding) string {
	if words.Confidence(f) == detect.Low {
		return "look here"
	}
	return "fix here"
}

// markChain keeps the constructors of the chain's throwables from being folded.
func markChain(chain []string, parts ...[]row) {
	for _, rows := range parts {
		for i, r := range rows {
			if r.frame != nil && slices.ContainsFunc(chain, func(class string) bool { return builds(r.frame, class) }) {
				rows[i].suspect = true
			}
		}
	}
}

func builds(frame *detect.Frame, class string) bool {
	return frame.Method == "<init>" && words.SimpleName(frame.Class) == words.SimpleName(class)
}

func findRow(frame *detect.Frame, parts [][]row) *row {
	for _, rows := range parts {
		for i := range rows {
			if rows[i].frame != nil && sameCall(rows[i].frame, frame) {
				return &rows[i]
			}
		}
	}
	return nil
}

func sameCall(a, b *detect.Frame) bool {
	sameLine := a.Line == b.Line || a.Line != nil && b.Line != nil && *a.Line == *b.Line
	return sameLine && a.Class == b.Class && a.Method == b.Method
}
