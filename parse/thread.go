package parse

import "time"

// ThreadInfo is what a dump says about a thread, besides its name and frames.
type ThreadInfo struct {
	ID           string
	State        string // RUNNABLE, BLOCKED, WAITING and so on
	Status       string // the header's own words, such as "in Object.wait()"
	Virtual      bool
	HidesVirtual bool // it carries a virtual thread whose frames are not printed
	Locks        []Lock
	CPU          time.Duration // used so far; 0 where the dump does not say
}

// A LockAction is what a thread does with a lock.
type LockAction int

// The actions.
const (
	Holds       LockAction = iota
	Enters                 // blocked on a monitor
	Parks                  // on a synchronizer
	Waits                  // in Object.wait
	AwaitsClass            // until another thread has initialised Class
)

// A Lock is one lock line of a thread.
type Lock struct {
	Action LockAction
	Object string // an address or ID, which is the same for one object throughout a dump
	Class  string
	Owner  string // the name of the thread that holds it, where printed
	Frame  int    // the frame that it follows; -1 for an ownable synchronizer
}

// Thread is zero unless the stack's role is Thread.
func (s *Stack) Thread() ThreadInfo {
	t := &s.inner.Thread
	info := ThreadInfo{ID: t.ID, State: t.State, Status: t.Status, Virtual: t.Virtual, HidesVirtual: t.HidesVirtual, CPU: t.CPU}
	for _, l := range t.Locks {
		info.Locks = append(info.Locks, Lock{LockAction(l.Action), l.Object, l.Class, l.Owner, l.Frame})
	}
	return info
}
