package detect

import "time"

// A Kind says what sort of problem a Finding is. Later releases may add kinds.
type Kind string

// The kinds, in the order in which a Report lists them.
const (
	Overflow     Kind = "overflow"      // the input says that the stack overflowed
	Runaway      Kind = "runaway"       // no error yet, but a thread is deep in a loop
	Recursion    Kind = "recursion"     // repetition that the input cannot prove a bug
	Deadlock     Kind = "deadlock"      // threads wait for each other
	AgentThreads Kind = "agent-threads" // threads still run a detached agent's code
)

// A Confidence says how far the input supports a Cause.
type Confidence string

// The levels of confidence.
const (
	High   Confidence = "high"
	Medium Confidence = "medium"
	Low    Confidence = "low"
)

// A Finding is one distinct problem, with the number of traces that showed it.
// Its lists are never nil, and list frames innermost first, as Java prints them.
type Finding struct {
	Kind        Kind     `json:"kind"`
	Fingerprint string   `json:"fingerprint"`
	Count       int      `json:"count"`
	Cause       *Cause   `json:"cause"`             // nil for Deadlock and AgentThreads
	Blame       []Blame  `json:"blame"`             // the frames to open first, ranked
	Suspects    []string `json:"suspects"`          // classes and properties to look at, such as "Comment.post"
	Loop        *Loop    `json:"loop"`              // nil where none is seen
	Chain       []string `json:"chain"`             // throwables under construction, outermost first
	Stack       *Stack   `json:"stack"`             // nil for Deadlock and AgentThreads
	Stall       *Stall   `json:"stall"`             // set for Deadlock and AgentThreads
	Fields      []Field  `json:"fields"`            // declarations that close the cycle, where sources were given
	Notes       []string `json:"notes"`             // what the input hides, and how to see it
	Facts       []Fact   `json:"facts,omitempty"`   // what the verdict rests on
	Proof       *Proof   `json:"proof"`             // nil unless a live JVM was asked
	Tests       []string `json:"tests"`             // the failing tests, where the input names them; each counts once
	Caught      *Frame   `json:"caught"`            // the frame that caught the overflow, where that was seen
	Unwound     *Unwound `json:"unwound,omitempty"` // set where the JVM's exception log showed it
	Sites       []Site   `json:"sites"`             // where a loop of library code was entered, the most frequent first
	Unsited     *Finding `json:"unsited,omitempty"` // the traces that show no site, where others do
	Status      string   `json:"status,omitempty"`  // set by the server: open, muted or resolved
	Seen        Seen     `json:"seen"`
	Example     Example  `json:"example"`

	BrokenClasses []BrokenClass `json:"broken_classes,omitempty"`
	Libraries     []Library     `json:"libraries,omitempty"` // where class files were read
}

// Summary says in one sentence what is wrong, whatever the kind.
func (f *Finding) Summary() string {
	switch {
	case f.Cause != nil:
		return f.Cause.Summary
	case f.Stall != nil:
		return f.Stall.Summary
	}
	return string(f.Kind)
}

// Fix says what to change, whatever the kind.
func (f *Finding) Fix() string {
	switch {
	case f.Cause != nil:
		return f.Cause.Fix
	case f.Stall != nil:
		return f.Stall.Fix
	}
	return ""
}

// A Cause says why a stack loops.
type Cause struct {
	ID          string       `json:"id"`
	Rule        string       `json:"rule"` // the piece of knowledge that decided it
	Confidence  Confidence   `json:"confidence"`
	Reason      Reason       `json:"reason,omitempty"` // empty in a report of the first release, as is Basis
	Basis       []Basis      `json:"basis,omitempty"`
	Summary     string       `json:"summary"`  // a clause without a full stop, fit for a headline
	Why         string       `json:"why"`      // the inferred mechanism
	Evidence    []string     `json:"evidence"` // facts of this input
	Fix         string       `json:"fix"`
	Alternative *Alternative `json:"alternative"` // nil unless the frames fit a second cause
}

// An Alternative is a cause that the frames cannot rule out.
type Alternative struct {
	ID    string `json:"id"`
	Check string `json:"check"` // the quickest way to tell the two apart
}

// A Frame is one call on a stack.
type Frame struct {
	Class  string  `json:"class"` // the declaring class as the input spells it, without module or loader
	Method string  `json:"method"`
	File   *string `json:"file"`
	Line   *int    `json:"line"`
	Native bool    `json:"native"`
	Jar    string  `json:"jar,omitempty"`    // where the logger prints it
	App    bool    `json:"app,omitempty"`    // application code, not a library or the JDK
	Note   string  `json:"note,omitempty"`   // what is remarkable about this call
	Source *Source `json:"source,omitempty"` // set where sources were given
}

// A Source is a line of the user's code.
type Source struct {
	Path  string `json:"path"`
	Line  int    `json:"line"`
	Text  string `json:"text"`
	Stale bool   `json:"stale,omitempty"` // the file does not match the trace
}

// A Field is a declaration that links one class of a cycle to the next.
type Field struct {
	Class  string `json:"class"`
	Name   string `json:"name"`
	Source Source `json:"source"`
}

// A Blame is a frame to open, with the reason.
type Blame struct {
	Frame
	Why string `json:"why"`
}

// A Loop is the part of a stack that repeats.
type Loop struct {
	Members []string `json:"members"` // each Class.method of the loop, once
	Period  *int     `json:"period"`  // frames in a turn; nil where the turns differ
	Turns   int      `json:"turns"`   // whole turns printed; a lower bound where the stack is cut
	Weak    bool     `json:"weak"`    // inferred from about one turn, not seen to repeat
	Frames  []Frame  `json:"frames"`  // one turn; where the turns differ, one frame for each member
	Calls   []Call   `json:"calls"`   // the call graph, where the turns differ
}

// A Call is an edge of a Loop's call graph. Caller and Callee index Loop.Frames.
type Call struct {
	Caller int `json:"caller"`
	Callee int `json:"callee"`
	Count  int `json:"count"`
}

// A Stack is what surrounds the loop. With no loop, every frame is in the tip.
// Tip and LeadIn keep a bounded number of steps; the depths count all frames.
type Stack struct {
	Depth       int    `json:"depth"`
	TipDepth    int    `json:"tip_depth"`
	LoopDepth   int    `json:"loop_depth"`
	LeadInDepth int    `json:"lead_in_depth"`
	Capped      bool   `json:"capped"` // the JVM's frame cap cut the outermost frames
	Elided      bool   `json:"elided"` // the paste or the logger skips frames
	Tip         []Step `json:"tip"`
	LeadIn      []Step `json:"lead_in"`
}

// A Step is a frame of the tip or the lead-in, or a gap.
type Step struct {
	Frame   *Frame `json:"frame"`             // nil for a gap
	Times   int    `json:"times,omitempty"`   // set where the frame occurs several times in a row
	Skipped int    `json:"skipped,omitempty"` // the frames in a gap, where known
}

// A Stall describes threads that will not end by themselves.
type Stall struct {
	Summary    string     `json:"summary"`
	Confidence Confidence `json:"confidence"`
	Fix        string     `json:"fix"`
	Threads    []Thread   `json:"threads"`
}

// A Thread is one member of a Stall.
type Thread struct {
	Name  string `json:"name"`
	Doing string `json:"doing"` // such as "waits for the monitor of Account, which transfer-2 holds"
	Frame *Frame `json:"frame"` // where it stands; nil where no frame matters
}

// Seen says when and where a Finding occurred. Its lists are sorted and keep their first names only.
type Seen struct {
	First    *time.Time `json:"first"` // nil where the log has no times; in year 0 where it has no years
	Last     *time.Time `json:"last"`
	Threads  []string   `json:"threads"`
	Sources  []string   `json:"sources"` // pods, containers or hosts
	Services []string   `json:"services"`
	Inputs   []string   `json:"inputs"`
	Repeats  int        `json:"repeats"` // traces that only continued a burst from one thread

	ByService []ServiceCount `json:"by_service,omitempty"` // sorted by name
	Clock     string         `json:"clock,omitempty"`      // set by the server: "utc", or "received" where Last is only the time of arrival
}

// An Example is the first occurrence of a Finding. It alone holds messages from the log.
type Example struct {
	Input   string `json:"input"`
	Line    int    `json:"line"`
	Thread  string `json:"thread"`
	Error   string `json:"error"`   // the throwable's class
	Message string `json:"message"` // the log message, or else the throwable's
}
