package detect

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/fingerprint"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// A Fold is a run of frames, [From, To), that can be left out of a stack without changing its diagnosis.
type Fold struct {
	From, To int
	Period   int // they repeat this many frames above From; 0 where they are calls seen above, in varying order
}

// Folds returns the folds of a stack, topmost first.
//
// Deprecated: Where the turns differ, these folds keep the fingerprint but may change the blame. Use Detector.Folds.
func Folds(stack *parse.Stack) []Fold {
	return foldsOf(stack, func(split.Frames) bool { return true })
}

// Folds returns the folds of one of an occurrence's stacks, topmost first.
func (d *Detector) Folds(o Occurrence, stack *parse.Stack) []Fold {
	var whole *Finding
	return foldsOf(stack, func(folded split.Frames) bool {
		if o.Kind == "" {
			return true
		}
		if whole == nil {
			whole = d.diagnoseWith(o, stack)
		}
		return sameVerdict(whole, d.diagnoseWith(o, folded))
	})
}

// diagnoseWith diagnoses an occurrence as if these were its frames.
func (d *Detector) diagnoseWith(o Occurrence, frames split.Frames) *Finding {
	seen := *o.seen
	seen.stack = d.split(frames)
	return new(d.diagnose(&seen))
}

func sameVerdict(a, b *Finding) bool {
	first := func(f *Finding) []Blame { return f.Blame[:min(len(f.Blame), 1)] }
	return a.Cause.ID == b.Cause.ID && a.Cause.Confidence == b.Cause.Confidence &&
		slices.EqualFunc(first(a), first(b), func(a, b Blame) bool { return a.String() == b.String() })
}

// foldsOf asks acceptable about each way to shorten a loop whose turns differ. Exact runs read back in full, and need no check.
func foldsOf(stack *parse.Stack, acceptable func(folded split.Frames) bool) []Fold {
	const worthFolding = 8
	whole := split.Of(stack, stack.Len())
	var folds []Fold
	end := 0
	add := func(f Fold) {
		if f.To-f.From >= worthFolding && f.From-f.Period >= end {
			folds, end = append(folds, f), f.To
		}
	}
	irregular, hasIrregular := irregularFold(whole, acceptable)
	for _, run := range split.Runs(stack) {
		if hasIrregular && run.End > whole.Start {
			break
		}
		add(Fold{run.Start + run.Period, run.End, run.Period})
	}
	if hasIrregular {
		add(irregular)
	}
	return folds
}

// irregularFold keeps as few frames of a loop whose turns differ as give the same fingerprint and are acceptable.
func irregularFold(whole *split.Stack, acceptable func(split.Frames) bool) (Fold, bool) {
	if whole.Loop == nil || !whole.Loop.Irregular() || whole.Elided {
		return Fold{}, false
	}
	want := fingerprint.Loop(whole.Loop.Core(), nil)
	for kept := 32; whole.Start+kept < whole.End; kept += kept / 4 {
		frames := split.Without(whole.Frames, whole.Start+kept, whole.End)
		loop := split.Of(frames, frames.Len()).Loop
		if loop != nil && loop.Irregular() && fingerprint.Loop(loop.Core(), nil) == want && acceptable(frames) {
			return Fold{From: whole.Start + kept, To: whole.End}, true
		}
	}
	return Fold{}, false
}
