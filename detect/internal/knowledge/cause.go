package knowledge

import (
	"slices"
	"sync"

	"github.com/whyloop/whyloop/detect/internal/rules"
)

// An Outcome is the cause that an activity has for one reason.
type Outcome struct {
	Reason string  `json:"reason"`
	Cause  string  `json:"cause"` // by default the activity's own id
	Prior  float64 `json:"prior"` // how much less likely than the activity's first outcome
}

// An Activity is what a loop does. It has the id of its likeliest cause.
type Activity struct {
	ID       string    `json:"id"`
	Refines  string    `json:"refines"` // a more general activity that it is a case of
	Outcomes []Outcome `json:"outcomes"`
}

// A Table is all that the judge needs besides the kinds.
type Table struct {
	Activities []Activity         `json:"activities"` // in the order that settles a tie
	Caps       map[string]float64 `json:"caps"`       // the most that one family of facts adds to one score
	Rule       struct {
		Base, Condition, Share, Reason, Explains float64
	} `json:"rule"`
	Usual struct {
		General       []string
		Shown, Margin float64
		BesideCode    float64 `json:"beside-code"`
	} `json:"usual"`
	Wordings   map[string]rules.Wording `json:"wordings"` // what goes round the advice, by confidence and by place
	Thresholds struct {
		High, Proven, Support, Medium, Reason, Odds float64
		ByNames                                     float64 `json:"medium-by-names"`
		BesideCode                                  float64 `json:"medium-beside-code"`
		HighOverAll                                 float64 `json:"high-over-all"`
		OneTurn                                     float64 `json:"one-turn"`
	} `json:"thresholds"`
}

// Judging returns the table.
var Judging = sync.OnceValue(func() *Table {
	table := decode[Table]("judge.yaml")
	for _, activity := range table.Activities {
		for i, outcome := range activity.Outcomes {
			if outcome.Cause == "" {
				activity.Outcomes[i].Cause = activity.ID
			}
		}
	}
	return table
})

// A Cause holds the general advice on one cause.
type Cause struct {
	Advice
	Guess rules.Wording `json:"guess"` // a phrase that names it where it is only a possibility
	Check rules.Wording `json:"check"` // how a user can tell that it is this one
	Blame []Pointer     `json:"blame"` // frames to prefer where no fact points at any
	Obeys bool          `json:"obeys"` // a library that a rule knows only does as its data says, and is not blamed
	Fault string        `json:"fault"` // what is likelier at fault where the loop is all in a library: code, data or setup
}

var causes sync.Map

// IsCause reports whether this release knows a cause.
func IsCause(id string) bool { return slices.Contains(rules.Causes, id) }

// CauseOf takes the id of a known cause.
func CauseOf(id string) *Cause {
	cause, known := causes.Load(id)
	if !known {
		cause, _ = causes.LoadOrStore(id, decode[Cause]("causes/"+id+".yaml"))
	}
	return cause.(*Cause)
}
