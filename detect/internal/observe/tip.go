package observe

import (
	"slices"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/rules"
)

// tipShapes are the shapes that are read from the tip of a loop.
var tipShapes = []string{"no-work", "short-body", "long-body", "small"}

var tipKinds = sync.OnceValue(func() []*knowledge.Kind {
	return slices.DeleteFunc(slices.Clone(knowledge.Kinds("frames")), func(kind *knowledge.Kind) bool {
		return kind.Tip == nil && !slices.ContainsFunc(kind.Shape, func(shape string) bool {
			return slices.Contains(tipShapes, strings.TrimPrefix(shape, "!"))
		})
	})
})

// TipFacts returns those of Facts that depend on the tip, which is all that differs between most traces of a bug.
func TipFacts(excerpt *call.Excerpt, library func(class string) rules.Library) []knowledge.Fact {
	return newTrace(excerpt, library).facts(tipKinds())
}

// Telling reports whether a call in a tip could give a fact. Any other only shows that a turn does some work.
func Telling(c call.Call) bool {
	f := knowledge.NewFrame(c)
	return slices.ContainsFunc(tipKinds(), func(kind *knowledge.Kind) bool { return kind.Tip.Matches(f) })
}

// Aftermath returns how many frames at the top of a tip only wrap the overflow in another throwable. They say nothing of the loop.
func Aftermath(tip []call.Call) int {
	wraps := knowledge.Role("wraps-overflow")
	for i, c := range slices.Backward(tip) {
		if wraps.Matches(&knowledge.Frame{Call: c}) {
			return i + 1
		}
	}
	return 0
}
