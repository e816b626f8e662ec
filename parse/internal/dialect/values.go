package dialect

import (
	"strings"
	"time"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// A Frame is one call, in the terms that all dialects share.
type Frame struct {
	Class, Method, File string
	Line                int
	Native              bool
	Receiver            string
	Arguments           string
	Module, Jar         string
}

// SetFile takes a file's name, or the words that tools print where there is none.
func (f *Frame) SetFile(file string) {
	switch strings.ToLower(file) {
	case "native method":
		f.Native = true
	case "<unknown>", "bytecode pc":
		f.Line = 0
	case "unknown source", "unknown", "null", "unavailable", "...", "…":
	default:
		f.File = file
	}
}

// SetJar takes what a logger says of a frame's jar.
func (f *Frame) SetJar(jar string) {
	if end := strings.IndexAny(jar, "%!"); end >= 0 {
		jar = jar[:end]
	}
	if jar != "na" && jar != "?" {
		f.Jar = jar
	}
}

// IsBottom reports whether a thread's stack usually ends with this frame.
func (f *Frame) IsBottom() bool {
	return f.Method == "main" || f.Method == "run" && (strings.HasSuffix(f.Class, "Thread") || strings.HasSuffix(f.Class, "Worker"))
}

// MayBeBottom spares IsBottom the parsing of most frames.
func MayBeBottom(frame []byte) bool {
	return text.Contains(frame, "main") || text.Contains(frame, "Thread") || text.Contains(frame, "Worker")
}

// A Thread is the header of a thread in a dump or a debugger.
type Thread struct {
	Name      string
	Info      ThreadInfo
	Throwable string // that it is suspended on
	Doubtful  bool   // only a name, which may be any quoted text
	Listed    bool   // in the deadlock section, which lists threads again
	Mounted   bool   // a virtual thread, printed below its carrier
	Alone     bool   // not part of a dump
}

// ThreadInfo is what a dump says about a thread.
type ThreadInfo struct {
	ID, State, Status     string
	Virtual, HidesVirtual bool
	Locks                 []Lock
	CPU                   time.Duration
}

// A Detail is a line below a thread's header that is no frame. One that is zero says nothing of use.
type Detail struct {
	State        string
	Lock         Lock   // its Object is empty where the line names none
	MayEnter     bool   // the lock is waited on or entered, and only the top frame tells which
	Owner        string // of the lock that was named last
	HidesVirtual bool
	Restarts     bool // the frames that follow replace those above
}

// A LockAction is what a thread does with a lock.
type LockAction int

// The actions, in the order of their public twins.
const (
	Holds LockAction = iota
	Enters
	Parks
	Waits
	AwaitsClass
)

// A Lock is one lock of a thread.
type Lock struct {
	Action               LockAction
	Object, Class, Owner string
	Frame                int
}

// Synchronizer is the Frame of a lock that no frame holds.
const Synchronizer = -1
