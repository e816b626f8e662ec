package outline

import (
	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// A Place is one kind of name under which a finding was seen.
type Place struct {
	Label string
	Names []string
}

// Places lists where f was seen, without its services, and what its example says already.
func Places(f *detect.Finding) []Place {
	var places []Place
	add := func(label string, names []string, known int) {
		if len(names) > known {
			places = append(places, Place{label, names})
		}
	}
	add("Failing tests", f.Tests, 0)
	if f.Caught != nil {
		add("Caught at", []string{f.Caught.String()}, 0)
	}
	add("Sources", f.Seen.Sources, 0)
	add("Threads", f.Seen.Threads, 1)
	add("Inputs", f.Seen.Inputs, 1)
	return places
}

// Extent says how long a loop is and how often the input shows it.
func Extent(loop *detect.Loop) string {
	switch {
	case loop.Period == nil:
		return words.Count(len(loop.Frames), "method") + ", in turns that differ"
	case loop.Weak || loop.Turns == 0:
		return words.Count(*loop.Period, "frame") + " a turn, inferred and not seen to repeat"
	}
	return words.Count(*loop.Period, "frame") + " a turn, shown " + words.Times(loop.Turns)
}
