package fold

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

// mostRemembered bounds the bugs, and the contexts, that are remembered. Those past it are shown every time.
const mostRemembered = 10_000

// A history remembers what the output has shown, since only that may be left out.
type history struct {
	seed     maphash.Seed
	times    map[bug]int
	contexts map[uint64]bool
}

type bug struct{ fingerprint, site string }

func newHistory() *history {
	return &history{seed: maphash.MakeSeed(), times: map[bug]int{}, contexts: map[uint64]bool{}}
}

// add returns how often the bug has now passed, and whether it has before with the same throwables, messages and callers.
func (h *history) add(o detect.Occurrence) (times int, shownBefore bool) {
	key := bug{o.Fingerprint, o.Site}
	times = h.times[key] + 1
	if times > 1 || len(h.times) < mostRemembered {
		h.times[key] = times
	}
	context := h.contextOf(o)
	shownBefore = times > 1 && h.contexts[context]
	if len(h.contexts) < mostRemembered {
		h.contexts[context] = true
	}
	return times, shownBefore
}

// contextOf hashes all of a trace that is not chance, as the tip and the depth of a loop are.
func (h *history) contextOf(o detect.Occurrence) uint64 {
	var hash maphash.Hash
	hash.SetSeed(h.seed)
	maphash.WriteComparable(&hash, o.Fingerprint)
	for _, stack := range o.Trace.Stacks() {
		maphash.WriteComparable(&hash, [2]string{stack.Type(), withoutChainEnd(stack.Message())})
		for i := belowLoop(stack); i < stack.Len(); i++ {
			frame := stack.Frame(i)
			maphash.WriteComparable(&hash, [2]string{frame.Class, frame.Method})
			maphash.WriteComparable(&hash, frame.Line)
		}
	}
	return hash.Sum64()
}

// withoutChainEnd cuts a reference chain short: its start names the object, and its length is chance.
func withoutChainEnd(message string) string {
	const kept = 512
	if at := strings.Index(message, chainIntro); at >= 0 && len(message) > at+kept {
		return message[:at+kept]
	}
	return message
}

// belowLoop returns the index after the last of a stack's commonest frames, or 0 where most frames are no repeats.
func belowLoop(stack *parse.Stack) int {
	var counts []int // by ID
	distinct := 0
	for i := range stack.Len() {
		id := stack.ID(i)
		if id >= len(counts) {
			counts = append(counts, make([]int, id+1-len(counts))...)
		}
		if counts[id] == 0 {
			distinct++
		}
		counts[id]++
	}
	if 2*distinct >= stack.Len() {
		return 0
	}
	common := max(slices.Max(counts)/4, 2)
	end := stack.Len()
	for counts[stack.ID(end-1)] < common {
		end--
	}
	return end
}
