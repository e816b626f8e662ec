package detect

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/names"
)

// Unwound splits the count of a finding that the JVM's exception log or its debugger showed. They have every overflow,
// also those that were printed, so the finding's Count is the larger of the two numbers.
type Unwound struct {
	Logged   int  `json:"logged"`         // overflows in the exception log
	Printed  int  `json:"printed"`        // traces from anywhere else
	Compiled bool `json:"compiled"`       // the log may lack inlined methods of the loop
	Live     bool `json:"live,omitempty"` // a debugger read the whole stack
}

const (
	unwoundNote  = "This is from the JVM's exception log, which has no line numbers, not every turn, and nothing below the catch block."
	compiledNote = "That log leaves out some methods of compiled code, so the loop may have more than these. " +
		"To see all: `whyloop run --prove -- COMMAND`"
)

// occurrence returns what one trace adds to the count of its finding.
func (s *identification) occurrence() occurrences {
	if unwinding, ok := s.trace.Unwinding(); ok {
		return occurrences{count: 1, unwound: &Unwound{Logged: 1, Compiled: unwinding.Compiled || s.stack.Loop == nil}}
	}
	return occurrences{count: 1, tests: testsOf(s.origin)}
}

// addUnwound counts an overflow of the exception log. A bare header beside it, as a catch block logs, is its echo.
func (s *Session) addUnwound(seen *identification) {
	s.add(s.detector.diagnose(seen)) // that log tells of each overflow once, so none is a burst's repeat
	s.welcome(neighbour{fingerprint: seen.fingerprint, place: placeOf(seen.origin)})
}

// addUnwinding completes a new finding whose trace is from the exception log.
func (d *Detector) addUnwinding(f *Finding, s *identification) {
	unwinding, ok := s.trace.Unwinding()
	if !ok {
		return
	}
	f.Notes = append(f.Notes, unwoundNote)
	if unwinding.Caught {
		f.Caught = new(frameOf(d.owned(s.stack.Call(s.stack.Len() - 1))))
	}
	if f.Unwound.Compiled {
		f.Notes = append(f.Notes, compiledNote)
	}
}

// onlyUnwound reports whether nothing but the exception log showed f.
func (f *Finding) onlyUnwound() bool {
	return f.Unwound != nil && f.Unwound.Printed == 0 && !f.Unwound.Live
}

// sameSite reports whether two bugs of one fingerprint are one. The exception log gives no lines,
// so its site is that of any printed trace from the same method.
func (f *Finding) sameSite(other *Finding) bool {
	if f.SiteID() == other.SiteID() {
		return true
	}
	if !f.onlyUnwound() && !other.onlyUnwound() || len(f.Sites) == 0 || len(other.Sites) == 0 {
		return false
	}
	a, b := f.Sites[0].Frame, other.Sites[0].Frame
	return a.Class == b.Class && a.Method == b.Method
}

// withoutPartialLoops adds an overflow of which the exception log showed a part to the finding that shows the whole.
// The findings must be sorted.
func withoutPartialLoops(findings []Finding) []Finding {
	for i := len(findings) - 1; i >= 0; i-- {
		part := findings[i]
		if !part.onlyUnwound() || !part.oneBug() || part.Proof != nil || part.Loop.hasLines() {
			continue
		}
		at := slices.IndexFunc(findings, func(whole Finding) bool { return whole.Fingerprint != part.Fingerprint && whole.includes(&part) })
		if at >= 0 {
			whole := &findings[at]
			part.Unwound = &Unwound{Logged: part.Unwound.Logged, Compiled: whole.Unwound == nil || whole.Unwound.Compiled}
			bugs := whole.Bugs()
			site := bugs[max(0, slices.IndexFunc(bugs, func(bug Finding) bool { return bug.sameSite(&part) }))].SiteID()
			*whole = whole.counting(site, func(f *Finding) {
				f.addCounts(&part)
				f.Kind = Overflow // a thread dump may have shown the whole loop, on its way there
				f.Seen = f.Seen.and(part.Seen)
			})
			findings = slices.Delete(findings, i, i+1)
		}
	}
	return findings
}

func (l *Loop) hasLines() bool {
	return l != nil && slices.ContainsFunc(l.Frames, func(frame Frame) bool { return frame.Line != nil })
}

// withoutBareHeaders leaves out an error that was printed without frames, where the exception log of the same
// source has overflows to spare. The two are often in different files, so they are no neighbours.
func withoutBareHeaders(findings []Finding) []Finding {
	var logged []Finding
	for i := range findings {
		if findings[i].Unwound != nil {
			logged = append(logged, findings[i])
		}
	}
	return slices.DeleteFunc(findings, func(bare Finding) bool {
		return bare.Stack != nil && bare.Stack.Depth == 0 && bare.Unwound == nil && len(bare.Tests)+len(bare.Suspects) == 0 &&
			slices.ContainsFunc(logged, func(f Finding) bool {
				return f.Unwound.Logged-f.Unwound.Printed >= bare.Count &&
					slices.Equal(f.Seen.Sources, bare.Seen.Sources) && slices.Equal(f.Seen.Services, bare.Seen.Services)
			})
	})
}

// includes reports whether part could be f's loop without its inlined methods. JDK 8 may show only where it was caught.
func (f *Finding) includes(part *Finding) bool {
	if f.Kind != Overflow && f.Kind != Runaway || f.Loop == nil {
		return false
	}
	if len(f.Sites) > 0 && len(part.Sites) > 0 && !slices.ContainsFunc(f.Bugs(), func(bug Finding) bool { return bug.sameSite(part) }) {
		return false
	}
	if part.Loop == nil {
		catches := func(frame *Frame) bool {
			return frame != nil && frame.Class == part.Caught.Class && frame.Method == part.Caught.Method && !names.JDK(frame.Class)
		}
		return part.Caught != nil && (catches(f.Caught) || f.Stack != nil &&
			slices.ContainsFunc(f.Stack.LeadIn, func(step Step) bool { return catches(step.Frame) }))
	}
	// Equal loops differ in their fingerprints where a message names Jackson's properties, which the log leaves out.
	if !part.Unwound.Compiled && len(part.Loop.Members) < len(f.Loop.Members) {
		return false
	}
	return !slices.ContainsFunc(part.Loop.Members, func(member string) bool {
		start, method, cut := strings.Cut(member, "…") // JDK 8 shortens long names
		same := func(other string) bool {
			return other == member || cut && strings.HasPrefix(other, start) && strings.HasSuffix(other, method)
		}
		return !slices.ContainsFunc(f.Loop.Members, same) && !strings.Contains(member, ".reflect.")
	})
}
