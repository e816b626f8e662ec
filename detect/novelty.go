package detect

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// A novelty tells whether a further trace of a known bug may hold new facts. In a storm nearly none does,
// and observing each would cost more than reading it.
type novelty struct {
	seed maphash.Seed
	seen map[string]map[uint64]bool // by fingerprint: the outlines of the traces that were observed
}

const mostOutlines = 32 // for each bug

func newNovelty() *novelty {
	return &novelty{seed: maphash.MakeSeed(), seen: make(map[string]map[uint64]bool)}
}

// isNew reports whether a trace differs from those observed, and remembers it if keep is set.
func (n *novelty) isNew(fingerprint string, trace *parse.Trace, keep bool) bool {
	known := n.seen[fingerprint]
	if len(known) >= mostOutlines {
		return false
	}
	outline := n.outline(trace)
	if known[outline] {
		return false
	}
	if keep && known == nil {
		n.seen[fingerprint] = map[uint64]bool{outline: true}
	} else if keep {
		known[outline] = true
	}
	return true
}

// outline hashes what facts are drawn from: the frames down to the first that recurs, whether the cap cut it,
// and the messages without their numbers.
func (n *novelty) outline(trace *parse.Trace) uint64 {
	const mostFrames, mostText = 64, 512
	var h maphash.Hash
	h.SetSeed(n.seed)
	text := func(message string) {
		for word := range strings.FieldsSeq(message[:min(len(message), mostText)]) {
			if !strings.ContainsAny(word, "0123456789") {
				h.WriteString(word)
			}
		}
	}
	text(trace.Origin().Message)
	stacks := trace.Stacks()
	for _, stack := range stacks {
		h.WriteString(stack.Type())
		text(stack.Message())
	}
	innermost := stacks[len(stacks)-1]
	var ids [mostFrames]int
	for i := range min(innermost.Len(), mostFrames) {
		ids[i] = innermost.ID(i)
		if slices.Contains(ids[:i], ids[i]) {
			break
		}
		frame := innermost.Frame(i)
		h.WriteString(frame.Method)
		maphash.WriteComparable(&h, frame.Line)
	}
	maphash.WriteComparable(&h, innermost.Len() == split.FrameCap)
	return h.Sum64()
}
