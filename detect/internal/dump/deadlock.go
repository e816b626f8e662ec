package dump

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/parse"
)

const nobody = -1

// Deadlocks returns each cycle of threads that wait for each other.
func (d *Dump) Deadlocks() []Stall {
	next := d.waitsFor()
	var stalls []Stall
	inCycle := make([]bool, len(next))
	visited := make([]int, len(next)) // 1 + the walk that got here first
	for start := range next {
		at := start
		for at != nobody && visited[at] == 0 {
			visited[at], at = start+1, next[at]
		}
		if at == nobody || visited[at] != start+1 {
			continue
		}
		var cycle []waiter
		for ; !inCycle[at]; at = next[at] {
			cycle, inCycle[at] = append(cycle, d.waiters[at]), true
		}
		stalls = append(stalls, provenDeadlock(cycle))
	}
	if len(stalls) == 0 {
		stalls = d.initialisationDeadlock()
	}
	return stalls
}

// waitsFor returns, for each waiter, the waiter that holds what it wants.
func (d *Dump) waitsFor() []int {
	holders, initialisers := make(map[string]int), make(map[string]int)
	for i, w := range d.waiters {
		for _, lock := range w.holds {
			holders[lock.object] = i
		}
		for _, class := range w.initialising {
			initialisers[class] = i
		}
	}
	next := make([]int, len(d.waiters))
	for i, w := range d.waiters {
		holder, known := holders[w.wants.Object]
		if w.wants.Action == parse.AwaitsClass {
			holder, known = initialisers[w.wants.Class]
		} else if !known && w.wants.Owner != "" {
			holder, known = d.byName[w.wants.Owner]
		}
		next[i] = nobody
		if w.waiting && known && holder != i {
			next[i] = holder
		}
	}
	return next
}

func provenDeadlock(cycle []waiter) Stall {
	stall := Stall{Proven: true, Origin: cycle[0].origin}
	var places []string
	onClass := false
	for i, w := range cycle {
		holder := cycle[(i+1)%len(cycle)].origin.Thread
		doing := fmt.Sprintf("waits for %s, which %q holds", lockName(w.wants), holder)
		if w.wants.Action == parse.AwaitsClass {
			onClass, doing = true, fmt.Sprintf("waits for %s, which %q is initialising", call.SimpleName(w.wants.Class), holder)
		}
		stall.add(w, doing)
		if took := w.took(cycle[(i+len(cycle)-1)%len(cycle)].wants.Object); !names.JDK(took.Class) {
			stall.Members[i].Took = took
		}
		if w.at.Class != "" && !slices.Contains(places, w.at.Short()) {
			places = append(places, w.at.Short())
		}
	}
	slices.Sort(places)
	where := cmp.Or(strings.Join(places[:min(len(places), 3)], " and "), "these threads")
	if onClass {
		stall.Summary = fmt.Sprintf("%d threads wait for each other while classes are initialised, in %s", len(cycle), where)
		stall.Fix = initialiserFix(cycle)
		return stall
	}
	stall.Summary = fmt.Sprintf("%d threads each hold a lock that the next one needs, in %s", len(cycle), where)
	stall.Fix = fmt.Sprintf("Take the locks in one fixed order (by id, say) on every path to %s, "+
		"or release the first before asking for the second.", where)
	return stall
}

func lockName(lock parse.Lock) string {
	class := call.SimpleName(lock.Class)
	switch {
	case class == "":
		return "a lock"
	case lock.Action == parse.Enters:
		return "the monitor of " + names.Article(class)
	}
	return names.Article(names.Outer(class))
}

// initialisationDeadlock infers what the dump does not spell out: initialisers that are stuck on
// unnamed classes, or one that waits for a thread which needs its class.
func (d *Dump) initialisationDeadlock() []Stall {
	var stuck, unnamed, joining []waiter
	for _, w := range d.waiters {
		switch {
		case w.stuckOnClass:
			stuck = append(stuck, w)
			if !w.waiting && len(w.initialising) > 0 {
				unnamed = append(unnamed, w)
			}
		case w.joins && len(w.initialising) > 0:
			joining = append(joining, w)
		}
	}
	var stall Stall
	if len(unnamed) >= 2 {
		for _, w := range unnamed {
			stall.add(w, fmt.Sprintf("is initialising %s, and waits for a class that the dump does not name", call.SimpleName(w.initialising[0])))
		}
		stall.Origin, stall.Fix = unnamed[0].origin, initialiserFix(unnamed)
		stall.Summary = fmt.Sprintf("%d threads seem to wait for each other while initialising %s", len(unnamed), initialised(unnamed))
		return []Stall{stall}
	}
	for _, owner := range joining {
		helper := slices.IndexFunc(stuck, func(w waiter) bool { return !w.waiting || slices.Contains(owner.initialising, w.wants.Class) })
		if helper < 0 {
			continue
		}
		class := call.SimpleName(owner.initialising[0])
		stall.add(owner, fmt.Sprintf("is initialising %s, and waits for another thread's work", class))
		blocked := stuck[helper]
		stall.Members = append(stall.Members, Member{Name: blocked.origin.Thread, Doing: "waits for a class to be initialised", At: blocked.at})
		stall.Origin = owner.origin
		stall.Summary = fmt.Sprintf("the static initialiser of %s seems to wait for a thread that needs %[1]s", class)
		stall.Fix = fmt.Sprintf("Do not wait for other threads in the static initialiser of %s: a lambda there belongs to the class, "+
			"so a parallel stream or a task cannot run it until the initialiser ends.", class)
		return []Stall{stall}
	}
	return nil
}

func (s *Stall) add(w waiter, doing string) {
	s.Members = append(s.Members, Member{Name: w.origin.Thread, Doing: doing, At: w.at})
	s.Key = append(s.Key, names.StableClass(w.at.Class)+"."+names.StableMethod(w.at.Method))
}

func initialised(waiters []waiter) string {
	var classes []string
	for _, w := range waiters {
		if len(w.initialising) > 0 {
			classes = append(classes, call.SimpleName(w.initialising[0]))
		}
	}
	slices.Sort(classes)
	return strings.Join(classes[:min(len(classes), 3)], " and ")
}

func initialiserFix(waiters []waiter) string {
	return fmt.Sprintf("Keep the static initialisers of %s from needing each other or a lock (move what they share to a holder class), "+
		"or initialise them on one thread before the others start.", initialised(waiters))
}
