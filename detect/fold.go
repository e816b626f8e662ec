package detect

import (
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
func Folds(stack *parse.Stack) []Fold {
	const worthFolding = 8
	whole := split.Of(stack, stack.Len())
	var folds []Fold
	end := 0
	add := func(f Fold) {
		if f.To-f.From >= worthFolding && f.From-f.Period >= end {
			folds, end = append(folds, f), f.To
		}
	}
	irregular, hasIrregular := irregularFold(whole)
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

// irregularFold keeps as few frames of a loop whose turns differ as give the same fingerprint.
func irregularFold(whole *split.Stack) (Fold, bool) {
	if whole.Loop == nil || !whole.Loop.Irregular() || whole.Elided {
		return Fold{}, false
	}
	want := fingerprint.Loop(whole.Loop.Core(), nil)
	for kept := 32; whole.Start+kept < whole.End; kept += kept / 2 {
		frames := split.Without(whole.Frames, whole.Start+kept, whole.End)
		if read := split.Of(frames, frames.Len()); read.Loop != nil && read.Loop.Irregular() && fingerprint.Loop(read.Loop.Core(), nil) == want {
			return Fold{From: whole.Start + kept, To: whole.End}, true
		}
	}
	return Fold{}, false
}
