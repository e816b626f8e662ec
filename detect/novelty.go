package detect

import (
	"hash/maphash"
	"math/bits"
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
	phrases  func() []string // that give facts
	numbered func() []string // those with a digit
	bugs     map[string]observed
	keys     []uint64
}

// observed is what has been seen of one bug.
type observed struct{ messages, tips forms }

// forms holds hashes of one part of a bug's traces: as it was printed, and of that in it which could give a fact.
type forms struct{ printed, telling []uint64 }

// mostForms bounds the ways of printing a part that are compared. Where a storm has more, the first are a fair sample.
const mostForms = 64

// add reports whether a part tells anything new. Only one that was printed in a new way is asked.
func (f *forms) add(printed uint64, hashTelling func() uint64) (isNew bool) {
	if slices.Contains(f.printed, printed) {
		return false
	}
	telling := hashTelling()
	isNew = !slices.Contains(f.telling, telling)
	f.printed, f.telling = append(f.printed, printed), append(f.telling, telling)
	return isNew
}

func newNovelty(d *Detector) *novelty {
	phrases := sync.OnceValue(func() []string { return observe.Phrases(d.catalogue) })
	numbered := sync.OnceValue(func() []string {
		return slices.DeleteFunc(slices.Clone(phrases()), func(phrase string) bool { return withoutDigits(phrase) == phrase })
	})
	return &novelty{detector: d, seed: maphash.MakeSeed(), bugs: make(map[string]observed), phrases: phrases, numbered: numbered}
}

// compare reports whether a trace's messages or its tip differ from those observed, and remembers them if keep is set.
func (n *novelty) compare(seen *identification, keep bool) (newMessages, newTip bool) {
	bug := seen.fingerprint + seen.site.ID
	known := n.bugs[bug]
	if len(known.messages.printed) < mostForms {
		text := strings.Join(seen.messages(), "\n")
		printed := maphash.String(n.seed, withoutDigits(text)) ^ n.hashPhrases(text, n.numbered())
		newMessages = known.messages.add(printed, func() uint64 { return n.hashPhrases(text, n.phrases()) })
	}
	if len(known.tips.printed) < mostForms {
		stacks := seen.trace.Stacks()
		stack := stacks[len(stacks)-1]
		tip := tipLength(stack)
		newTip = known.tips.add(n.hashKeys(stack, tip), func() uint64 { return n.hashTip(stack, tip) })
	}
	if keep {
		n.bugs[bug] = known
	}
	return newMessages, newTip
}

// withoutDigits makes one message of those that differ in a time, a count or an id.
func withoutDigits(text string) string {
	return string(slices.DeleteFunc([]byte(text), func(c byte) bool { return '0' <= c && c <= '9' }))
}

// tipLength takes the frames above the first that recurs for the tip.
func tipLength(stack *parse.Stack) int {
	const mostFrames = 64
	var ids [mostFrames]int
	for i := range min(stack.Len(), mostFrames) {
		ids[i] = stack.ID(i)
		if first := slices.Index(ids[:i], ids[i]); first >= 0 {
			return first
		}
	}
	return 0
}

// hashKeys hashes the frames that hashTip looks at, without parsing them.
func (n *novelty) hashKeys(stack *parse.Stack, tip int) (hash uint64) {
	if tip == 0 {
		return 0
	}
	n.keys = stack.AppendKeys(n.keys[:0], tip+1)
	for _, key := range n.keys[max(0, len(n.keys)-observe.MostCalled-1):] {
		hash = bits.RotateLeft64(hash, 1) ^ key
	}
	return hash
}

// hashPhrases hashes which of some phrases are in a trace's messages.
func (n *novelty) hashPhrases(text string, phrases []string) uint64 {
	var h maphash.Hash
	h.SetSeed(n.seed)
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			h.WriteString(phrase)
		}
	}
	return h.Sum64()
}

// hashTip hashes the frames of a tip that could give a fact,
// whether there are others, and how far from its call the loop's own method was.
func (n *novelty) hashTip(stack *parse.Stack, tip int) uint64 {
	var h maphash.Hash
	h.SetSeed(n.seed)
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
