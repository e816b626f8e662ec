package row

import (
	"bytes"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A Thread is the first row of a thread in a dump or a debugger.
type Thread struct {
	Name      string
	Info      trace.ThreadInfo
	Throwable string // that it is suspended on
	Weak      bool   // only a name, which may be any quoted text
	Listed    bool   // a row of the deadlock section, which lists threads again
	Mounted   bool   // a virtual thread, printed below its carrier
	Alone     bool   // not part of a dump
}

// ParseThread reads the header of a thread, in any tool's form.
func ParseThread(body []byte) (Thread, bool) {
	body = body[text.Skip(body, 0, isQuoting):]
	body = body[:text.SkipBack(body, len(body), isQuoting)]
	body = text.TrimLeft(bytes.TrimPrefix(body, []byte("3XMTHREADINFO ")))
	switch {
	case len(body) < 3 || len(body) > 4096:
		return Thread{}, false
	case body[0] == '"':
		return parseQuoted(string(body))
	case body[0] == '#':
		return parseNumbered(string(body))
	case text.HasPrefix(body, "Mounted virtual thread #"):
		id := string(body[len("Mounted virtual thread #"):])
		return Thread{Name: "virtual thread #" + id, Mounted: true, Info: trace.ThreadInfo{ID: id, State: "RUNNABLE", Virtual: true}}, true
	case text.HasPrefix(body, "Thread ") && text.Contains(body, ": (state = "), text.HasPrefix(body, "----------------- "):
		_, rest, _ := strings.Cut(string(body), " ")
		id, _, _ := strings.Cut(rest, " ")
		id = strings.TrimSuffix(id, ":")
		return Thread{Name: "Thread " + id, Info: trace.ThreadInfo{ID: id}}, id != "" && text.IsDigit(id[0])
	case text.HasSuffix(body, "'") && text.Contains(body, ", status: '"):
		name, rest, _ := strings.Cut(string(body), ", prio=")
		return debuggerThread(name, between(rest, "status: '", "'")), true
	case text.HasAnySuffix(body, ")", "）"):
		return parseEclipse(string(body))
	case text.Contains(body, "Exception occurred: "):
		s := string(body)
		return Thread{Name: between(s, `"thread=`, `", `), Throwable: between(s, "occurred: ", " "), Alone: true}, true
	}
	return Thread{}, false
}

func isQuoting(c byte) bool { return text.IsSpace(c) || c == '>' || c == '`' }

func between(s, open, shut string) string {
	_, rest, _ := strings.Cut(s, open)
	inside, _, _ := strings.Cut(rest, shut)
	return inside
}

// nameEnds are what may follow a thread's name. Quotes inside a name are not escaped.
var nameEnds = []string{`" #`, `" daemon `, `" prio=`, `" os_prio=`, `" Id=`, `" id=`, `" tid=`, `" - Thread t@`, `" J9VMThread`, `" (TID:`, `" virtual`, `" cpu=`, `" group=`}

func parseQuoted(s string) (Thread, bool) {
	end := len(s)
	for _, mark := range nameEnds {
		if i := strings.Index(s[1:], mark); i >= 0 {
			end = min(end, 1+i)
		}
	}
	if end == len(s) {
		last := 1 + strings.LastIndexByte(s[1:], '"')
		if last == 0 {
			return Thread{}, false
		}
		t := Thread{Name: s[1:last], Weak: true, Listed: s[last+1:] == ":"}
		t.Weak = !t.Listed && !t.parseAttributes(s[last+1:])
		return t, !t.Weak || last == len(s)-1
	}
	t := Thread{Name: s[1:end]}
	rest := s[end+1:]
	if strings.Contains(rest, " nid=NA") {
		return debuggerThread(t.Name, strings.TrimSpace(between(rest, " nid=NA", "\n"))), true
	}
	t.parseAttributes(rest)
	return t, true
}

// debuggerThread removes the ID that IntelliJ appends to a name.
func debuggerThread(name, status string) Thread {
	t := Thread{Name: name, Info: trace.ThreadInfo{Status: status}}
	if at := strings.LastIndexByte(name, '@'); at >= 0 {
		t.Name, t.Info.ID = name[:at], name[at+1:]
	}
	return t
}

// stateOf maps the words of HotSpot, ART and OpenJ9 to those of Thread.State.
func stateOf(word string) string {
	switch word {
	case "RUNNABLE", "BLOCKED", "WAITING", "TIMED_WAITING", "NEW", "TERMINATED":
		return word
	case "Runnable", "Native", "Suspended", "state:R":
		return "RUNNABLE"
	case "Blocked", "MONITOR", "state:B":
		return "BLOCKED"
	case "Waiting", "WAIT", "state:CW", "state:P":
		return "WAITING"
	case "TimedWaiting", "Sleeping", "TIMED_WAIT":
		return "TIMED_WAITING"
	}
	return ""
}

// parseAttributes reads what follows the name, and reports whether it held a state.
func (t *Thread) parseAttributes(rest string) bool {
	rest, monitor, _ := strings.Cut(rest, " on ")
	var status []string
	for field := range strings.FieldsSeq(rest) {
		field = strings.TrimSuffix(field, ",")
		switch state := stateOf(field); {
		case state != "":
			t.Info.State = state
		case field == "virtual":
			t.Info.Virtual = true
		case hasAnyPrefix(field, "#", "Id=", "id=", "tid=", "t@", "J9VMThread:"):
			if t.Info.ID == "" {
				t.Info.ID = field[strings.IndexAny(field, "#=@:")+1:]
			}
		case strings.HasPrefix(field, "nid="):
			status = []string{}
		case status != nil && !strings.HasPrefix(field, "["):
			status = append(status, field)
		}
	}
	if t.Info.Status = strings.Join(status, " "); status != nil && monitor != "" {
		words, _, _ := strings.Cut(monitor, " [")
		t.Info.Status += " on " + strings.TrimSpace(words)
	} else if strings.Contains(monitor, "@") {
		t.Info.Locks = append(t.Info.Locks, awaitedLock(t.Info.State, monitor))
	}
	return t.Info.State != ""
}

// awaitedLock reads ThreadInfo's `com.shop.Order@1b6d owned by "w-2" Id=15`.
func awaitedLock(state, monitor string) trace.Lock {
	lock := trace.Lock{Action: trace.Waits}
	if state == "BLOCKED" {
		lock.Action = trace.Enters
	} else if strings.HasPrefix(monitor, "java.util.concurrent.") || strings.Contains(monitor, " owned by ") {
		lock.Action = trace.Parks
	}
	describe(&lock, monitor)
	return lock
}

// parseNumbered reads Thread.dump_to_file's `#25 "w-1" virtual BLOCKED 2025-03-01T10:00:00Z`.
func parseNumbered(s string) (Thread, bool) {
	id, rest, found := strings.Cut(s[1:], ` "`)
	last := strings.LastIndexByte(rest, '"')
	if !found || last < 0 || id == "" || strings.Trim(id, "0123456789") != "" {
		return Thread{}, false
	}
	t := Thread{Name: rest[:last], Info: trace.ThreadInfo{ID: id}}
	t.parseAttributes(rest[last+1:])
	return t, true
}

// parseEclipse reads `Daemon Thread [main] (Suspended (exception StackOverflowError))`, in any language.
func parseEclipse(s string) (Thread, bool) {
	kind, rest, found := strings.Cut(s, "[")
	end := max(strings.LastIndex(rest, "] ("), strings.LastIndex(rest, "]（"), strings.LastIndex(rest, "] （"))
	kinds := []string{"Thread", "スレッド", "线程", "執行緒", "스레드", "Hebra", "Hilo", "exécution", "Поток", "Encadeamento", "Wątek"}
	if !found || end < 0 || strings.Contains(kind, "by:") || !slices.ContainsFunc(kinds, func(k string) bool { return strings.HasSuffix(strings.TrimSpace(kind), k) }) {
		return Thread{}, false
	}
	t := Thread{Name: rest[:end], Info: trace.ThreadInfo{Virtual: strings.Contains(kind, "Virtual")}}
	state := strings.TrimLeft(rest[end+1:], " (（")
	words := strings.FieldsFunc(state, func(r rune) bool { return strings.ContainsRune(" ()（）", r) })
	if len(words) > 0 {
		t.Info.Status = words[0]
	}
	// A breakpoint's row names a class too, but after "in" or with a line.
	if english := between(state, "exception ", ")"); english != "" {
		t.Throwable = english
	} else if i := slices.IndexFunc(words, isThrowableName); i >= 0 && !slices.Contains(words, "in") && !strings.ContainsAny(state, "0123456789") {
		t.Throwable = words[i]
	}
	return t, true
}

func isThrowableName(word string) bool {
	return len(word) > len("Exception") && (strings.HasSuffix(word, "Error") || strings.HasSuffix(word, "Exception"))
}

// ParseState reads `java.lang.Thread.State: BLOCKED (on object monitor)`.
func ParseState(body []byte) (string, bool) {
	rest, found := bytes.CutPrefix(body[text.Skip(body, 0, isQuoting):], []byte("java.lang.Thread.State: "))
	return string(rest[:text.Skip(rest, 0, text.IsName)]), found
}

// IsThreadDetail reports whether a row is of the kind that stands, in any number, between a thread's header and its frames.
func IsThreadDetail(body []byte) bool {
	body = text.TrimLeft(body)
	if len(body) == 0 {
		return false
	}
	switch body[0] {
	case '|', 'n', 'o', 'w', 'b':
		return text.HasAnyPrefix(body, "| group=", "native: #", "owns: ", "waited by: ", "blocks ")
	case '0':
		return text.HasPrefix(body, "0x") && text.Has(text.Head(body, 20), '\t') // a native frame of jstack -m
	}
	return false
}

// IsDumpTitle reports whether a row opens a thread dump.
func IsDumpTitle(row []byte) bool {
	return text.HasSuffix(row, "):") && (text.Contains(row, "Full thread dump") || text.HasPrefix(row, "DALVIK THREADS")) ||
		text.HasPrefix(row, "Deadlock Detection:")
}
