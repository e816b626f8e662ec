// Package dump reasons about the threads of one thread dump together.
package dump

import (
	"maps"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// A Stall is a group of threads that will not end by themselves.
type Stall struct {
	Key     []string // what makes it the same problem in another dump
	Summary string
	Fix     string
	Proven  bool
	Members []Member
	Origin  parse.Origin
}

// A Member is one thread of a Stall.
type Member struct {
	Name, Doing string
	At          call.Call // zero where no frame matters
	Took        call.Call // where it took the monitor that the others wait for, if the dump says
}

// A Dump keeps what matters of each thread.
type Dump struct {
	Number  int
	agents  []string
	waiters []waiter
	byName  map[string]int // the last waiter of each name
	threads []thread       // every thread, where agents are sought
}

const (
	mostThreads = 50_000
	mostFrames  = 512 // of a thread, searched for initialisers
)

// New starts a dump. Agents are the package prefixes whose threads are sought.
func New(number int, agents []string) *Dump {
	return &Dump{Number: number, agents: agents, byName: make(map[string]int)}
}

// Clone returns a dump that can be added to without changing d.
func (d *Dump) Clone() *Dump {
	return &Dump{d.Number, d.agents, slices.Clone(d.waiters), maps.Clone(d.byName), slices.Clone(d.threads)}
}

// A waiter is a thread that may be part of a deadlock.
type waiter struct {
	origin       parse.Origin
	at           call.Call
	wants        parse.Lock
	waiting      bool // for wants
	holds        []heldLock
	initialising []string // classes, innermost first
	stuckOnClass bool     // it waits for a class to be initialised, and the dump may not say which
	joins        bool     // it waits, with no time limit, for another thread's work
}

// A heldLock is an object that a thread has locked.
type heldLock struct {
	object string
	took   call.Call // zero where the dump does not say
}

// took returns the call that locked an object.
func (w *waiter) took(object string) call.Call {
	for _, lock := range slices.Backward(w.holds) { // a lock that is entered again is listed again
		if lock.object == object {
			return lock.took
		}
	}
	return call.Call{}
}

// Add takes one thread. Frames are its stack's, perhaps retraced.
func (d *Dump) Add(origin parse.Origin, info parse.ThreadInfo, frames split.Frames) {
	origin.Message = ""
	if frames.Len() == 0 {
		d.addLockOwner(origin, info)
		return
	}
	if len(d.agents) > 0 && len(d.threads) < mostThreads {
		d.threads = append(d.threads, newThread(origin, frames, d.agents))
	}
	w := waiter{origin: origin}
	w.wants, w.waiting = wanted(info.Locks)
	// Before JDK 17 the only sign is a thread that is runnable and waiting at once.
	w.stuckOnClass = w.waiting && w.wants.Action == parse.AwaitsClass ||
		info.State == "RUNNABLE" && strings.Contains(info.Status, "Object.wait") && !strings.HasPrefix(frames.Frame(0).Method, "wait")
	if !w.waiting && !w.stuckOnClass && info.State != "WAITING" || len(d.waiters) >= mostThreads {
		return
	}
	w.readFrames(frames, info.State == "WAITING")
	if w.waiting || w.stuckOnClass || w.joins && len(w.initialising) > 0 {
		w.holds = held(info.Locks, frames)
		d.byName[origin.Thread] = len(d.waiters)
		d.waiters = append(d.waiters, w)
	}
}

// addLockOwner takes the JVM's own word on who holds the lock that a thread waits for.
func (d *Dump) addLockOwner(origin parse.Origin, info parse.ThreadInfo) {
	lock, ok := wanted(info.Locks)
	if !ok || lock.Owner == "" {
		return
	}
	if at, known := d.byName[origin.Thread]; known {
		if !d.waiters[at].waiting {
			d.waiters[at].wants, d.waiters[at].waiting = lock, true
		}
		d.waiters[at].wants.Owner = lock.Owner
	} else if len(d.waiters) < mostThreads {
		d.byName[origin.Thread] = len(d.waiters)
		d.waiters = append(d.waiters, waiter{origin: origin, wants: lock, waiting: true})
	}
}

func (w *waiter) readFrames(frames split.Frames, untimed bool) {
	const joiners names.Set = "Thread.join FutureTask.get CompletableFuture.get CompletableFuture.join " +
		"ForkJoinTask.invoke ForkJoinTask.join ForkJoinTask.get CountDownLatch.await"
	for i := range min(frames.Len(), mostFrames) {
		c := split.CallOf(frames.Frame(i))
		if c.Method == "<clinit>" {
			w.initialising = append(w.initialising, c.Class)
		}
		if w.at.Class == "" && !names.JDK(c.Class) && !names.Hidden(c) {
			w.at = c
		}
		w.joins = w.joins || untimed && w.at.Class == "" && joiners.Has(c.Short())
	}
}

// wanted returns the lock that keeps a thread from running, unless nobody can own it.
func wanted(locks []parse.Lock) (parse.Lock, bool) {
	for _, lock := range locks {
		ownable := lock.Action == parse.Parks && (lock.Owner != "" || !strings.Contains(lock.Class, "Condition"))
		ownedSynchronizer := lock.Action == parse.Waits && lock.Owner != "" && strings.Contains(lock.Class, "Sync")
		if ownable || ownedSynchronizer || lock.Action == parse.Enters || lock.Action == parse.AwaitsClass {
			return lock, true
		}
	}
	return parse.Lock{}, false
}

// held leaves out a monitor that the thread gave up in Object.wait, though the dump still lists it.
func held(locks []parse.Lock, frames split.Frames) []heldLock {
	givenUp := make(map[string]bool)
	for _, lock := range locks {
		if lock.Action == parse.Waits || lock.Action == parse.Enters {
			givenUp[lock.Object] = true
		}
	}
	var holds []heldLock
	for _, lock := range locks {
		if lock.Action != parse.Holds || lock.Object == "" || givenUp[lock.Object] {
			continue
		}
		h := heldLock{object: lock.Object}
		if lock.Frame >= 0 && lock.Frame < frames.Len() {
			h.took = split.CallOf(frames.Frame(lock.Frame))
		}
		holds = append(holds, h)
	}
	return holds
}
