package detect

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/detect/internal/observe"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// A novelty tells whether a further trace of a known bug may hold new facts. In a storm nearly none does,
// and observing each would cost more than reading it.
type novelty struct {
	detector *Detector
	seed     maphash.Seed
	phrases  func() []string
	bugs     map[string]observed
}

// observed is what has been seen of one bug.
type observed struct {
	traces         int
	messages, tips []uint64 // hashes
}

// mostCompared counts traces of one bug. A storm's first are a fair sample of its tips.
const mostCompared = 64

func newNovelty(d *Detector) *novelty {
	return &novelty{
		detector: d, seed: maphash.MakeSeed(), bugs: make(map[string]observed),
		phrases: sync.OnceValue(func() []string { return observe.Phrases(d.catalogue) }),
	}
}

// compare reports whether a trace's messages or its tip differ from those observed, and remembers them if keep is set.
func (n *novelty) compare(seen *identification, keep bool) (newMessages, newTip bool) {
	bug := seen.fingerprint + seen.site.ID
	known := n.bugs[bug]
	if known.traces >= mostCompared {
		return false, false
	}
	stacks := seen.trace.Stacks()
	messages, tip := n.hashMessages(seen), n.hashTip(stacks[len(stacks)-1])
	newMessages, newTip = !slices.Contains(known.messages, messages), !slices.Contains(known.tips, tip)
	if keep {
		n.bugs[bug] = observed{known.traces + 1, append(known.messages, messages), append(known.tips, tip)}
	}
	return newMessages, newTip
}

// hashMessages hashes which of the phrases that give facts are in a trace's messages.
func (n *novelty) hashMessages(seen *identification) uint64 {
	var h maphash.Hash
	h.SetSeed(n.seed)
	text := strings.Join(seen.messages(), "\n")
	for _, phrase := range n.phrases() {
		if strings.Contains(text, phrase) {
			h.WriteString(phrase)
		}
	}
	return h.Sum64()
}

// hashTip takes the frames above the first that recurs for the tip. Of those it hashes the ones that could
// give a fact, whether there are others, and how far from its call the loop's own method was.
func (n *novelty) hashTip(stack *parse.Stack) uint64 {
	var h maphash.Hash
	h.SetSeed(n.seed)
	const mostFrames = 64
	var ids [mostFrames]int
	tip := 0
	for i := range min(stack.Len(), mostFrames) {
		ids[i] = stack.ID(i)
		if first := slices.Index(ids[:i], ids[i]); first >= 0 {
			tip = first
			break
		}
	}
	var loop parse.Frame
	if tip > 0 {
		loop = stack.Frame(tip)
	}
	works := false
	for i := max(0, tip-observe.MostCalled); i < tip; i++ {
		switch frame := stack.Frame(i); {
		case frame.Method == loop.Method && frame.Class == loop.Class:
			maphash.WriteComparable(&h, min(max(loop.Line-frame.Line, frame.Line-loop.Line), observe.LongBody))
		case observe.Telling(n.detector.owned(split.CallOf(frame))):
			h.WriteString(frame.Method)
		default:
			works = true
		}
	}
	maphash.WriteComparable(&h, works)
	return h.Sum64()
}
