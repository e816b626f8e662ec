package observe

import (
	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/knowledge"
)

// Telling reports whether a call in a tip could give a fact. Any other only shows that a turn does some work.
func Telling(c call.Call) bool {
	f := knowledge.NewFrame(c)
	for _, kind := range knowledge.Kinds("frames") {
		if kind.Tip.Matches(f) {
			return true
		}
	}
	return false
}
