package row

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// Synchronizer is the Frame of a lock that no frame holds.
const Synchronizer = -1

var lockPhrases = []struct {
	words  string
	action trace.LockAction
}{
	{"locked ", trace.Holds}, {"owns: ", trace.Holds}, {"(entered lock: ", trace.Holds},
	{"waiting to lock ", trace.Enters}, {"waiting to re-lock in wait() ", trace.Enters}, {"blocked on ", trace.Enters}, {"Blocked on: ", trace.Enters},
	{"waiting for lock inflation of ", trace.Enters},
	{"parking to wait for ", trace.Parks}, {"Parked on: ", trace.Parks},
	{"waiting on the Class initialization monitor for ", trace.AwaitsClass},
	{"waiting on ", trace.Waits}, {"Waiting on: ", trace.Waits}, {"sleeping on ", trace.Waits}, {"waiting for: ", trace.Waits},
}

// ParseLock reads a row about a lock. It reports true with an empty Object for the rows that name none.
// Frame is 0, or Synchronizer.
func ParseLock(body []byte) (trace.Lock, bool) {
	body = text.Trim(body)
	body = text.TrimLeft(body[volatileEnd(body, 0, true):])
	dashed := text.HasPrefix(body, "- ")
	if !dashed && !text.HasAnyPrefix(body, "owns: ", "waiting for: ", "(entered lock: ", "Blocked on: ", "Parked on: ", "Waiting on: ") {
		return trace.Lock{}, text.HasAnyPrefix(body, "Locked ownable synchronizers", "Number of locked synchronizers")
	}
	s := string(bytes.TrimLeft(body, "- "))
	var lock trace.Lock
	for _, phrase := range lockPhrases {
		if rest, found := strings.CutPrefix(s, phrase.words); found {
			lock.Action = phrase.action
			describe(&lock, strings.TrimSpace(rest))
			return lock, true
		}
	}
	if s = strings.TrimPrefix(s, "Locked "); strings.HasPrefix(s, "<") || strings.Contains(s, "@") && !strings.Contains(s, " ") {
		lock.Frame = Synchronizer
		describe(&lock, s)
		return lock, true
	}
	return lock, hasAnyPrefix(s, "None", "eliminated ", "lock is eliminated")
}

// describe reads the object in `<0x1> (a X)`, `<X@1>`, `X@1` or `X  (id=1)`, and its owner.
func describe(lock *trace.Lock, s string) {
	if lock.Action == trace.AwaitsClass {
		lock.Object, lock.Class = s, s
		return
	}
	if _, owner, found := strings.Cut(s, `wned by`); found {
		if first, last := strings.IndexByte(owner, '"'), strings.LastIndexByte(owner, '"'); first < last {
			lock.Owner = owner[first+1 : last]
		}
	}
	word, _, _ := strings.Cut(s, " ")
	word = strings.Trim(word, "<>,")
	switch at := strings.LastIndexByte(word, '@'); {
	case strings.Contains(s, "(id="):
		class, _, _ := strings.Cut(s, "(id=")
		lock.Object, lock.Class = between(s, "(id=", ")"), strings.TrimSpace(class)
	case at > 0:
		lock.Object, lock.Class = word[at+1:], strings.ReplaceAll(word[:at], "/", ".")
	case strings.HasPrefix(s, "<"+word+">"):
		lock.Object, lock.Class = word, between(s, "(a ", ")")
	}
}

// ParseOwner reads the row in which Eclipse or IntelliJ names the thread that holds an awaited monitor.
func ParseOwner(body []byte) (owner string, ok bool) {
	body = text.Trim(body)
	if rest, found := bytes.CutPrefix(body, []byte("owned by: ")); found {
		thread, ok := parseEclipse(string(rest))
		return thread.Name, ok
	}
	if text.HasPrefix(body, "waiting for ") && text.Contains(body, " to release lock on ") {
		return debuggerThread(between(string(body), "waiting for ", " to release lock on "), "").Name, true
	}
	return "", false
}

// ParseReleased reads the lock in IntelliJ's `waiting for worker@812 to release lock on <0x32c> (a X)`.
func ParseReleased(body []byte) (trace.Lock, bool) {
	_, object, found := bytes.Cut(body, []byte(" to release lock on "))
	lock := trace.Lock{Action: trace.Enters}
	describe(&lock, string(text.Trim(object)))
	return lock, found
}

// ParseDeadlocked reads the row of the JVM's deadlock section that says what a thread waits for, and returns its prefix too.
func ParseDeadlocked(line []byte) (lock trace.Lock, prefix string, ok bool) {
	if !text.HasSuffix(line, "),") {
		return lock, "", false
	}
	s := string(line)
	if before, rest, found := strings.Cut(s, "waiting for ownable synchronizer "); found {
		return trace.Lock{Action: trace.Parks, Object: between(rest, "", ","), Class: between(rest, "(a ", ")")}, before, true
	}
	before, rest, found := strings.Cut(strings.Replace(s, "lock Monitor@", "lock monitor ", 1), "waiting to lock monitor ")
	object := strings.TrimLeft(between(rest, "bject", ","), " @")
	return trace.Lock{Action: trace.Enters, Object: object, Class: between(rest, ", a ", ")")}, before, found && object != ""
}

// ParseHolder reads the `which is held by "w-2"` that follows it.
func ParseHolder(line []byte) (string, bool) {
	_, name, found := bytes.Cut(text.TrimRight(line), []byte(`which is held by "`))
	return strings.TrimSuffix(string(name), `"`), found
}
