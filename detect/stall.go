package detect

import (
	"fmt"
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/dump"
	"github.com/whyloop/whyloop/detect/internal/fingerprint"
)

// stallFinding makes a finding of threads that will not end by themselves.
func (d *Detector) stallFinding(kind Kind, stall dump.Stall) Finding {
	const mostThreads, mostBlamed = 200, 3
	f := newFinding(kind, fingerprint.Of(string(kind), stall.Key), stall.Origin)
	f.Stall = &Stall{Summary: stall.Summary, Confidence: High, Fix: stall.Fix, Threads: []Thread{}}
	if !stall.Proven {
		f.Stall.Confidence = Medium
		f.Notes = append(f.Notes, "The dump does not say who waits for whom. If a second dump shows the same stacks, it is a deadlock.")
	}
	if len(stall.Members) > mostThreads {
		f.Notes = append(f.Notes, fmt.Sprintf("Only the first %d of %d threads are listed.", mostThreads, len(stall.Members)))
	}
	blame := func(c call.Call, why string) {
		frame := frameOf(d.owned(c))
		known := slices.ContainsFunc(f.Blame, func(b Blame) bool { return b.String() == frame.String() })
		if c.Class != "" && len(f.Blame) < mostBlamed && !known {
			f.Blame = append(f.Blame, Blame{frame, why})
		}
	}
	for _, member := range stall.Members[:min(len(stall.Members), mostThreads)] {
		thread := Thread{Name: member.Name, Doing: member.Doing}
		if member.At.Class != "" {
			thread.Frame = new(frameOf(d.owned(member.At)))
		}
		blame(member.Took, "took the first lock, and keeps it while the thread waits")
		blame(member.At, "is where a thread stands")
		f.Stall.Threads = append(f.Stall.Threads, thread)
		f.Seen.Threads = withName(f.Seen.Threads, member.Name)
	}
	return f
}
