package dialect

import (
	"cmp"
	"strings"
	"time"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// jstack is the threads of jstack, Thread.print, Thread.dump_to_file, ThreadInfo and Android. Their frames are Printed.
var jstack = &Dialect{
	threads: []form[Thread]{
		formOf[quotedThread](startsWith(`"`)),
		formOf[numberedThread](func(line []byte) bool { return text.HasPrefix(line, "#") && text.Contains(line, ` "`) }),
		formOf[mountedThread](startsWith("Mounted virtual")),
	},
	details: []form[Detail]{
		formOf[stateLine](startsWith("java.lang.Thread.State: ")),
		means(Detail{HidesVirtual: true}, startsWith("Carrying virtual thread #")),
		formOf[lockLine](startsWith("- ")),
		passedOver(startsWith("Locked ownable synchronizers", "Number of locked synchronizers", "| group=", "native: #")),
	},
}

// quotedThread matches `"w-1" #14 daemon prio=5 tid=0x7f10 nid=105 waiting on condition [0x7f20]`,
// `"w-1" Id=14 BLOCKED on shop.Order@1b6d owned by "w-2"` and `"w-1":`. Quotes inside a name are not escaped.
type quotedThread struct {
	Name       string      `parser:"Quote @(~Quote | Quote (?= Quote | Text | ' ' | ':' | ',') (?= (~Quote)* Quote))* Quote"`
	Listed     bool        `parser:"@(':' EOF)?"`
	Attributes []attribute `parser:"@@*"`
}

type attribute struct {
	Setting string  `parser:"  @(' prio=' | ' os_prio=' | ' group=' | ' (TID:' | ' daemon') Text?"`
	ID      string  `parser:"| (' #' | ' Id=' | ' id=' | ' tid=' | ' - Thread t@' | ' J9VMThread:') @Text"`
	CPU     string  `parser:"| ' cpu=' @Text"`
	Virtual bool    `parser:"| @(' virtual' | ' J9VMContinuation:')"`
	Native  *native `parser:"| ' nid=' @@"`
	Awaited *object `parser:"| ' on ' @@"`
	Word    string  `parser:"| @(' state:' Text | Text | Mark | Quote)"`
}

type native struct {
	ID     string `parser:"@Text"`
	Status string `parser:"@(~' [')*"`
}

func (q quotedThread) value() (Thread, bool) {
	t := Thread{Name: q.Name, Listed: q.Listed}
	known := q.Listed
	for _, a := range q.Attributes {
		switch {
		case a.Native != nil && a.Native.ID == "NA":
			return debuggerThread(q.Name, strings.TrimSpace(a.Native.Status)), true
		case a.CPU != "":
			t.Info.CPU, _ = time.ParseDuration(strings.Replace(a.CPU, ",", ".", 1))
		case a.Native != nil:
			t.Info.Status = strings.TrimSpace(a.Native.Status)
		case a.Awaited != nil && a.Awaited.Hash != "":
			t.Info.Locks = append(t.Info.Locks, a.Awaited.awaited(t.Info.State))
		}
		t.Info.ID, t.Info.State = cmp.Or(t.Info.ID, a.ID), cmp.Or(StateOf(a.Word), t.Info.State)
		t.Info.Virtual = t.Info.Virtual || a.Virtual
		known = known || a.Setting != "" || a.CPU != "" || a.Virtual
	}
	t.Doubtful = !known && t.Info.ID == "" && t.Info.State == ""
	return t, !t.Doubtful || len(q.Attributes) == 0
}

// StateOf maps the words of HotSpot, ART and OpenJ9 to those of Thread.State.
func StateOf(word string) string {
	switch word {
	case "RUNNABLE", "BLOCKED", "WAITING", "TIMED_WAITING", "NEW", "TERMINATED":
		return word
	case "Runnable", "Native", "Suspended", " state:R":
		return "RUNNABLE"
	case "Blocked", "MONITOR", " state:B":
		return "BLOCKED"
	case "Waiting", "WAIT", " state:CW", " state:P":
		return "WAITING"
	case "TimedWaiting", "Sleeping", "TIMED_WAIT":
		return "TIMED_WAITING"
	}
	return ""
}

// numberedThread matches `#25 "w-1" virtual BLOCKED 2025-03-01T10:00:00Z`.
type numberedThread struct {
	ID     string       `parser:"'#' @Text ' '"`
	Thread quotedThread `parser:"@@"`
}

func (n numberedThread) value() (Thread, bool) {
	t, _ := n.Thread.value()
	t.Info.ID, t.Doubtful = n.ID, false
	return t, text.IsNumber([]byte(n.ID))
}

type mountedThread struct {
	ID string `parser:"'Mounted virtual thread #' @Text"`
}

func (m mountedThread) value() (Thread, bool) {
	return Thread{Name: "virtual thread #" + m.ID, Mounted: true, Info: ThreadInfo{ID: m.ID, State: "RUNNABLE", Virtual: true}}, true
}

// stateLine matches `java.lang.Thread.State: BLOCKED (on object monitor)`.
type stateLine struct {
	State string `parser:"'java.lang.Thread.State: ' @Text (' ' | '(')?"`
}

func (s stateLine) value() (Detail, bool) { return Detail{State: s.State}, true }

// lockLine matches `- waiting to lock <0x01> (a shop.Order)`. With no verb, it is an ownable synchronizer.
type lockLine struct {
	Class  string `parser:"'-' ' '+ ( 'waiting on the Class initialization monitor for ' @(Text | Mark)+"`
	Holds  bool   `parser:"| @'locked '"`
	Enters bool   `parser:"| @('waiting to lock ' | 'waiting to re-lock in wait() ' | 'blocked on ' | 'waiting for lock inflation of ')"`
	Parks  bool   `parser:"| @'parking to wait for '"`
	Waits  bool   `parser:"| @('waiting on ' | 'sleeping on ')"`
	None   bool   `parser:"| @('None' EOF | 'eliminated ' | 'lock is eliminated') | 'Locked ' )? ' '*"`
	Object object `parser:"@@?"`
}

func (l lockLine) value() (Detail, bool) {
	lock := l.Object.lock(Holds)
	switch {
	case l.Class != "":
		lock = Lock{Action: AwaitsClass, Object: l.Class, Class: l.Class}
	case l.Enters:
		lock.Action = Enters
	case l.Parks:
		lock.Action = Parks
	case l.Waits:
		lock.Action = Waits
	case l.None:
		lock = Lock{}
	case !l.Holds:
		lock.Frame = Synchronizer
		return Detail{Lock: lock}, lock.Object != "" && (l.Object.Bracketed || l.Object.Remark == "")
	}
	return Detail{Lock: lock}, true
}

// object matches `<0x01> (a shop.Order)`, `<shop.Order@1b6d>` or `shop.Order@1b6d`, and its owner.
type object struct {
	Bracketed bool   `parser:"@'<'?"`
	Name      string `parser:"@Text"`
	Hash      string `parser:"('@' @Text)?"`
	Closed    bool   `parser:"@'>'?"`
	Class     string `parser:"(' (a ' @(~')')* ')')?"`
	Remark    string `parser:"@(' ' | ',' | ~(' owned by ' | ' Owned by: '))*"`
	Owner     string `parser:"(Mark Quote @(~Quote | Quote (?= (~Quote)* Quote))*)? (Text | Mark | Quote)*"`
}

func (o object) lock(action LockAction) Lock {
	lock := Lock{Action: action, Owner: o.Owner}
	if o.Hash != "" {
		lock.Object, lock.Class = o.Hash, dotted(o.Name)
	} else if o.Bracketed && o.Closed {
		lock.Object, lock.Class = o.Name, o.Class
	}
	return lock
}

// awaited is the lock in a ThreadInfo's header, which does not say how it is awaited.
func (o object) awaited(state string) Lock {
	switch {
	case state == "BLOCKED":
		return o.lock(Enters)
	case strings.HasPrefix(o.Name, "java.util.concurrent.") || o.Owner != "":
		return o.lock(Parks)
	}
	return o.lock(Waits)
}

// deadlockLine matches the lines of the JVM's own deadlock section, after any prefix.
type deadlockLine struct {
	Prefix       string `parser:"@(~('waiting for ownable synchronizer ' | 'waiting to lock ' | 'which is held by '))*"`
	Synchronizer string `parser:"( 'waiting for ownable synchronizer ' @Text ', (a '"`
	Monitor      string `parser:"| 'waiting to lock ' Text (' (object ' | ' (Object@') @Text ', a '"`
	Holder       string `parser:"| 'which is held by ' Quote @(~Quote | Quote (?! EOF))* Quote )"`
	Class        string `parser:"(@Text '),')? EOF"`
}

// A Deadlocked is half of an entry in the deadlock section: a lock, or on the next line its Owner.
type Deadlocked struct {
	Lock
	Prefix string
}

func (d deadlockLine) value() (Deadlocked, bool) {
	lock := Lock{Action: Enters, Object: cmp.Or(d.Synchronizer, d.Monitor), Class: d.Class, Owner: d.Holder}
	if d.Synchronizer != "" {
		lock.Action = Parks
	}
	return Deadlocked{lock, d.Prefix}, true
}

var deadlockGrammar = []form[Deadlocked]{formOf[deadlockLine](func(line []byte) bool {
	return text.HasSuffix(line, "),") && text.Contains(line, "waiting ") || text.HasSuffix(line, `"`) && text.Contains(line, "held by ")
})}

// ParseDeadlocked reads a line of the deadlock section.
func ParseDeadlocked(line []byte) (Deadlocked, bool) {
	return parseFirst(deadlockGrammar, text.TrimRight(line))
}

// IsDumpTitle reports whether a line opens a thread dump.
func IsDumpTitle(line []byte) bool {
	return text.HasSuffix(line, "):") && (text.Contains(line, "Full thread dump") || text.HasPrefix(line, "DALVIK THREADS")) ||
		text.HasPrefix(line, "Deadlock Detection:")
}

// RunsLong reports whether a line is of a kind that stands in any number between a thread's header and its frames.
func RunsLong(body []byte) bool {
	body = text.TrimLeft(body)
	return text.HasAnyPrefix(body, "| group=", "native: #", "owns: ", "waited by: ", "blocks ") || isNativeFrame(body)
}

// IsStateLine reports whether a line gives a thread's state.
func IsStateLine(body []byte) bool {
	return text.HasPrefix(withoutQuoting(body), "java.lang.Thread.State: ")
}
