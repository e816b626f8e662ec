package detect

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/observe"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// A novelty tells whether a further trace of a known bug may hold new facts. In a storm nearly none does,
// and observing each would cost more than reading it.
type novelty struct {
	detector *Detector
	seed     maphash.Seed
	seen     map[string]map[uint64]bool // by bug: the outlines of the traces that were observed
	telling  map[[2]string]bool         // by class and method
}

const (
	mostOutlines = 32 // for each bug
	mostTelling  = 4096
)

func newNovelty(d *Detector) *novelty {
	return &novelty{detector: d, seed: maphash.MakeSeed(), seen: make(map[string]map[uint64]bool), telling: make(map[[2]string]bool)}
}

// isNew reports whether a trace differs from those observed, and remembers it if keep is set.
func (n *novelty) isNew(bug string, trace *parse.Trace, keep bool) bool {
	known := n.seen[bug]
	if len(known) >= mostOutlines {
		return false
	}
	outline := n.outline(trace)
	if known[outline] {
		return false
	}
	if keep && known == nil {
		n.seen[bug] = map[uint64]bool{outline: true}
	} else if keep {
		known[outline] = true
	}
	return true
}

// outline hashes what differs between the traces of a bug and gives facts: the tip and the messages, without their numbers.
func (n *novelty) outline(trace *parse.Trace) uint64 {
	const mostText = 512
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
	n.outlineTip(&h, stacks[len(stacks)-1])
	return h.Sum64()
}

// outlineTip takes the frames above the first that recurs for the tip. Of those it hashes the ones that could
// give a fact, whether there are others, and the line that the loop's own method was at.
func (n *novelty) outlineTip(h *maphash.Hash, stack *parse.Stack) {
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
	works := false
	for i := range tip {
		frame, loop := stack.Frame(i), stack.Frame(tip)
		switch {
		case frame.Method == loop.Method && frame.Class == loop.Class:
			maphash.WriteComparable(h, frame.Line)
		case n.tells(frame):
			h.WriteString(frame.Method)
		default:
			works = true
		}
	}
	maphash.WriteComparable(h, [2]bool{works, stack.Len() == split.FrameCap})
}

func (n *novelty) tells(frame parse.Frame) bool {
	key := [2]string{frame.Class, frame.Method}
	tells, known := n.telling[key]
	if !known {
		if len(n.telling) >= mostTelling {
			clear(n.telling)
		}
		tells = observe.Telling(n.detector.owned(split.CallOf(frame)))
		n.telling[key] = tells
	}
	return tells
}
