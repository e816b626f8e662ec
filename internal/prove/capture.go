package prove

import (
	"errors"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/jdwp"
	"github.com/whyloop/whyloop/internal/prove/mirror"
	"github.com/whyloop/whyloop/internal/prove/values"
	"github.com/whyloop/whyloop/parse"
)

// inputName stands where a finding from a log has its file.
const inputName = "the JVM"

// A capture is a paused stack with the diagnosis of its frames.
type capture struct {
	stack      *mirror.Stack
	finding    detect.Finding
	start, end int // of the loop, in the stack's frames
	missing    int // frames of the loop that were not read
}

func (s *session) capture(thread jdwp.ObjectID, depth int) (*capture, error) {
	stack, err := s.vm.Stack(thread, depth)
	if err != nil {
		return nil, err
	}
	name, _ := s.conn.ThreadName(thread)
	printed, places := asPrinted(stack)
	findings := s.Detector.Diagnose(parse.NewTrace(parse.Origin{Input: inputName, Thread: name}, printed))
	if len(findings) == 0 {
		return nil, errors.New("no overflow")
	}
	c := &capture{stack: stack, finding: findings[0]}
	if parts := c.finding.Stack; c.finding.Loop != nil && parts.Depth == len(printed.Frames) { // --mapping may add inlined frames
		c.start, c.end = places[parts.TipDepth], places[parts.TipDepth+parts.LoopDepth]
	}
	if c.start < stack.GapAt && stack.GapAt <= c.end {
		c.missing = stack.Missing
	}
	return c, nil
}

// asPrinted returns the frames that a trace would show, and the place of each in the stack, followed by the stack's end.
func asPrinted(stack *mirror.Stack) (printed parse.StackData, places []int) {
	type place struct {
		method *mirror.Method
		pc     int64
	}
	printed = parse.StackData{Role: parse.Thrown, Type: "java.lang.StackOverflowError"}
	known := map[place]parse.Frame{}
	for i, f := range stack.Frames {
		if i == stack.GapAt && stack.Missing > 0 {
			printed.Gaps = []parse.Gap{{At: len(printed.Frames), Frames: stack.Missing, Repeats: true}}
		}
		if f.Method.Class.IsHidden() {
			continue
		}
		frame, ok := known[place{f.Method, f.PC}]
		if !ok {
			class := f.Method.Class
			frame = parse.Frame{Class: class.Name, Method: f.Method.Name, File: class.File(), Line: f.Method.Line(f.PC), Native: f.PC < 0}
			known[place{f.Method, f.PC}] = frame
		}
		printed.Frames, places = append(printed.Frames, frame), append(places, i)
	}
	return printed, append(places, len(stack.Frames))
}

func frameOf(f mirror.Frame) detect.Frame {
	frame := detect.Frame{Class: f.Method.Class.Name, Method: f.Method.Name}
	if file := f.Method.Class.File(); file != "" {
		frame.File = &file
	}
	if line := f.Method.Line(f.PC); line > 0 {
		frame.Line = &line
	}
	return frame
}

func (c *capture) overflow() *overflow {
	return &overflow{finding: c.finding, leadIn: len(c.stack.Frames) - c.end, looks: 1}
}

func (c *capture) examine(heap *mirror.Heap, walkTime time.Duration) values.Result {
	if c.start == c.end {
		return values.Result{}
	}
	loop := values.Loop{
		Stack: c.stack, Heap: heap, Frames: c.stack.Frames[c.start:c.end], LeadIn: c.stack.Frames[c.end:],
		Turns: c.finding.Loop.Turns, Missing: c.missing, WalkTime: walkTime,
	}
	for _, f := range c.finding.Loop.Frames {
		if !f.App {
			loop.Libraries = append(loop.Libraries, f.Class)
		}
	}
	return values.Examine(loop)
}
