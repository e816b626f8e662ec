package outline

import (
	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/prose"
)

// ChainLabel heads the throwables of a finding's chain.
func ChainLabel(f *detect.Finding) string {
	if len(f.Chain) == 1 {
		return "Exception being built"
	}
	return "Exceptions, each thrown while building the one before"
}

var reasons = map[detect.Reason]string{
	detect.ReasonCyclic:  "A cycle in the data, types or wiring: no stack is large enough.",
	detect.ReasonDeep:    "Depth: the recursion is finite, but deeper than the stack.",
	detect.ReasonCode:    "The code: it loops whatever the data.",
	detect.ReasonUnknown: "Not settled between a cycle, great depth and a fault in the code.",
}

var bases = map[detect.Basis]string{
	detect.FromFrames:   "the frames",
	detect.FromMessages: "the log's messages",
	detect.FromSource:   "the source",
	detect.FromClasses:  "the class files",
	detect.FromValues:   "the values in the live JVM",
}

// Reason says why the loop does not stop, and what the verdict rests on. It is "" where the report does not say.
func Reason(f *detect.Finding) string {
	if f.Cause == nil || f.Loop == nil || reasons[f.Cause.Reason] == "" {
		return ""
	}
	var known []string
	for _, basis := range f.Cause.Basis {
		if name := bases[basis]; name != "" {
			known = append(known, name)
		}
	}
	if len(known) == 0 {
		return reasons[f.Cause.Reason]
	}
	return reasons[f.Cause.Reason] + " Judged from " + prose.List(known, "and", len(known)) + "."
}
