// Package values works out, from the values on a paused stack, why its loop does not stop.
//
// A column is one parameter of one of the loop's methods, turn by turn. The loop's bytecode says which columns
// an exit depends on, and which fields lead to the next call. docs/prove.md gives the rules.
package values

import (
	"slices"
	"strings"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/prove/mirror"
)

// A Loop is the repeating part of a paused stack.
type Loop struct {
	Stack          *mirror.Stack
	Heap           *mirror.Heap
	Frames, LeadIn []mirror.Frame // innermost first
	Turns          int            // in Frames
	Missing        int            // frames of the loop that were not read
	Libraries      []string       // the classes of the loop that are not the application's
	WalkTime       time.Duration  // how long a chain may be followed
}

// A Result is what the values show. Only its Proof quotes them.
type Result struct {
	Proof *detect.Proof
	Facts []detect.Fact
}

// The kinds of fact. detect/internal/knowledge/values.yaml says what each means.
const (
	factCycle         = "values-cycle"
	factSelfDelegate  = "values-self-delegate"
	factDelegateRing  = "values-delegate-ring"
	factRepeats       = "values-repeat"
	factTypeCycle     = "values-type-cycle"
	factHeapRing      = "values-heap-ring"
	factCallbacks     = "values-callbacks"
	factCollaborators = "values-collaborators"
	factChain         = "values-chain"
	factWrappers      = "values-wrappers"
	factLongChain     = "values-long-chain"
	factLongWrappers  = "values-long-wrappers"
	factProgress      = "values-progress"
	factPassedExit    = "values-passed-exit"
	factNoExit        = "values-no-exit"
	factSame          = "values-same"
	factStuck         = "values-stuck"
	factConstruction  = "values-construction"
)

// An examination is the work on one Loop.
type examination struct {
	Loop
	code    *code
	columns []*column // those of parameters
	moving  []*column // those that change, and the parts of new objects that do
	state   state
	tables  []table
	periods []int // found so far
	reads   int   // what reading frames has cost
}

// Examine reads only. Where the values show nothing, the Result is empty.
func Examine(loop Loop) Result {
	e := &examination{Loop: loop}
	e.code = readCode(loop.Frames, e.owns)
	e.columns = e.pickColumns()
	e.code.reflective = e.code.reflective || e.libraryWalks()
	e.state, e.tables = e.readState()
	e.findTrends()
	// Each of these says nothing unless those before it have nothing to say.
	for _, explain := range []func() *Result{e.chain, e.counterToExit, e.movingState, e.repetition, e.endlessCounter, e.noRepeat, e.standstill} {
		if result := explain(); result != nil {
			return *result
		}
	}
	return e.undecided()
}

// libraryWalks reports whether a loop with none of the application's code goes through the application's objects,
// as a serializer does. It may then read any of their fields.
func (e *examination) libraryWalks() bool {
	return len(e.code.ownSites()) == 0 && slices.ContainsFunc(e.columns, func(c *column) bool {
		return e.interest(c) == 0 && (!jdk(c.method.Class.Name) || !c.at(0).equal(c.at(1)))
	})
}

// jdk reports whether a class is the platform's.
func jdk(class string) bool {
	return slices.ContainsFunc([]string{"java.", "javax.", "jdk.", "sun.", "com.sun."}, func(p string) bool { return strings.HasPrefix(class, p) })
}

// owns reports whether a class is the application's: neither the platform's, nor from the maker of a library in the loop.
func (e *examination) owns(class *mirror.Class) bool {
	maker := func(name string) string {
		parts := strings.SplitN(name, ".", 3)
		return strings.Join(parts[:min(2, len(parts))], ".")
	}
	if class == nil || class.IsArray() || class.IsLambda() || jdk(class.Name) || slices.Contains(e.Libraries, class.Name) {
		return false
	}
	inLoop := slices.ContainsFunc(e.Frames[:min(len(e.Frames), siteWindow)], func(f mirror.Frame) bool { return f.Method.Class == class })
	sameMaker := func(library string) bool {
		return !strings.Contains(library, "$$") && maker(library) == maker(class.Name)
	}
	return inLoop || !slices.ContainsFunc(e.Libraries, sameMaker)
}

// observed makes a Result that proves nothing. A fact's names must hold no value of the program's.
func observed(kind, text string, fields []*mirror.Field, names map[string]string) *Result {
	result := &Result{Proof: &detect.Proof{Text: text, Fields: []string{}}}
	var short []string
	for _, f := range fields {
		if name := f.Class.Name + "." + f.Name; !slices.Contains(result.Proof.Fields, name) {
			result.Proof.Fields, short = append(result.Proof.Fields, name), append(short, f.String())
		}
	}
	if names == nil {
		names = map[string]string{}
	}
	if len(short) > 0 {
		names["field"], names["fields"] = short[len(short)-1], listed(short)
	}
	if kind != "" {
		result.Facts = []detect.Fact{{Kind: kind, Basis: detect.FromValues, Values: names}}
	}
	return result
}

func (r *Result) proved() *Result {
	r.Proof.Proved = true
	return r
}

// in names the method that the facts are about.
func (r *Result) in(m *mirror.Method) *Result {
	for i := range r.Facts {
		r.Facts[i].Frames = []string{m.String()}
	}
	return r
}
