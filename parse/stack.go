package parse

import "github.com/whyloop/whyloop/parse/internal/trace"

// A Stack is the frames of one throwable or thread, innermost first.
type Stack struct{ inner *trace.Stack }

// A Role says how a stack belongs to its trace.
type Role int

// The roles.
const (
	Thrown     Role = iota
	Cause           // also the first stack of a paste that starts at `Caused by:`
	Suppressed      // closed or given up while its owner was thrown
	Thread          // of a dump or a debugger
	Bare            // frames with no header
)

// A Frame is one call.
type Frame struct {
	Class, Method string // the declaring class has dots, and no module, loader or generics
	File          string
	Line          int // 0 where unknown
	Native        bool
	Receiver      string // Eclipse's receiver type, where it differs from Class
	Arguments     string // as printed, where the dialect has them
	Module, Jar   string
}

// A Gap stands for frames that the input leaves out.
type Gap struct {
	At      int  // the index of the frame below it; Len at the end
	Frames  int  // 0 where unknown
	Repeats bool // its wording says that frames repeat
}

// A Span is the place of a frame's line in the raw input, with its prefix or record and its line break, real or escaped.
// Deleting [Start, End) leaves valid input without that frame. Start equals End where that cannot be done:
// for frames that a marker stands for, in UTF-16, in lines that were split over records, and in those that hold other text too.
type Span struct {
	Line       int
	Start, End int64
}

// Role says how the stack belongs to its trace.
func (s *Stack) Role() Role { return Role(s.inner.Role) }

// Type is the throwable's class, as printed. For a thread it is the throwable that it is suspended on or died of, if any.
func (s *Stack) Type() string { return s.inner.Type }

// Message is the throwable's message, which may have several lines. A printed "null" reads as none.
func (s *Stack) Message() string { return s.inner.Message }

// Len counts the frames, with `... N more` and exact repeat markers expanded.
func (s *Stack) Len() int { return s.inner.Len() }

// Shared counts the last frames that came from `... N more`.
func (s *Stack) Shared() int { return s.inner.Shared }

// ID numbers frame i without parsing it. IDs are dense from 0 within a trace.
// Equal IDs mean equal frames; frames that were printed differently may be equal too.
func (s *Stack) ID(i int) int { return s.inner.ID(i) }

// AppendKeys appends a hash of each of the first frames, at most so many and none that is shared. It parses no frame.
// Unlike IDs, keys can be compared between the traces of one process: frames that were printed alike have the same.
func (s *Stack) AppendKeys(keys []uint64, most int) []uint64 { return s.inner.AppendKeys(keys, most) }

// Frame parses frame i. Where the dialect's grammar refuses it, its class is "<unknown>" and its method is its text.
func (s *Stack) Frame(i int) Frame { return Frame(s.inner.Frame(i)) }

// Span says where frame i stands in the input.
func (s *Stack) Span(i int) Span { return Span(s.inner.Span(i)) }

// Gaps lists the marked gaps in order. The JVM's cut at 1,024 frames has no mark, and is not among them.
func (s *Stack) Gaps() []Gap {
	var gaps []Gap
	for _, gap := range s.inner.Gaps {
		gaps = append(gaps, Gap(gap))
	}
	return gaps
}
