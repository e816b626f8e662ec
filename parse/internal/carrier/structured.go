package carrier

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// Traces that come as JSON objects are printed here as a JVM would have printed them,
// so that one grammar reads every frame.

// readStructured reports whether the object is a throwable or holds threads, and prints it if so.
func (w *walk) readStructured(object value, s *scope) bool {
	for member := range object.children() {
		if member.kind() != '[' {
			continue
		}
		switch first := member.first(); string(member.key()) {
		case "extendedStackTrace", "stepArray", "frames", "stackTrace":
			if object.get("name", "className", "exceptionType").exists() && first.kind() != '"' || isFrame(first) {
				w.part(s)
				w.printThrowable(object, s, "", "")
				return true
			}
		case "values":
			if first.get("stacktrace", "mechanism").exists() || first.get("type").exists() && string(object.key()) == "exception" {
				w.part(s)
				w.printSentry(member, s)
				return true
			}
		case "threadContainers":
			w.u.sink.Title()
			for container := range member.children() {
				w.printThreads(container.get("threads"), s)
			}
			return true
		case "threads":
			if first.get("stackTrace", "stack").exists() {
				w.u.sink.Title()
				w.printThreads(member, s)
				return true
			}
		}
	}
	return false
}

func isFrame(v value) bool { return v.get("methodName", "method", "function").exists() }

// print passes on rows that stand for v.
func (w *walk) print(v value, s *scope, format string, arguments ...any) {
	r := Row{Text: fmt.Appendf(nil, format, arguments...), Span: w.row.Span.Blurred(), Record: &s.Record}
	r.Span.Line = w.lineOf(v)
	for line := range bytes.SplitSeq(r.Text, []byte("\n")) {
		r.Text = line
		w.u.sink.Row(&r)
	}
}

func (w *walk) printHeader(v value, s *scope, lead string, name, message []byte) {
	if len(name) == 0 && len(message) == 0 {
		return
	}
	if len(name) == 0 {
		name = []byte("java.lang.Throwable")
	}
	w.print(v, s, "%s%s: %s", lead, name, message)
}

func (w *walk) printFrame(frame value, s *scope, indent string, class value) {
	location := frame.get("fileName", "file", "filename").plain()
	line := frame.get("lineNumber", "line", "lineno", "lineNo").raw()
	if len(location) == 0 {
		location = []byte("Unknown Source")
	}
	if string(line) == "-2" || string(frame.get("nativeMethod", "native").raw()) == "true" {
		location = []byte("Native Method")
	} else if isNumber(line) {
		location = fmt.Appendf(nil, "%s:%s", location, line)
	}
	jar := ""
	if name := frame.get("location").plain(); len(name) > 0 {
		jar = fmt.Sprintf(" ~[%s:]", name)
	}
	w.print(frame, s, "%s\tat %s.%s(%s)%s", indent, class.plain(), frame.get("methodName", "method", "function").plain(), location, jar)
}

func classOf(frame value) value { return frame.get("className", "class", "declaringClass") }

// printThrowable prints the objects of Log4j2, Logback, JBoss and Jackson.
func (w *walk) printThrowable(v value, s *scope, indent, caption string) {
	for ; v.kind() == '{'; v, caption = v.get("cause", "causedBy"), "Caused by: " {
		if wrapped := v.get("exception"); wrapped.kind() == '{' {
			v = wrapped
		}
		name := v.get("name", "className", "exceptionType", "type").plain()
		if len(name) == 0 && caption == "" {
			name = s.Type
		}
		w.printHeader(v, s, indent+caption, name, v.get("message", "detailMessage").plain())
		for frame := range v.get("extendedStackTrace", "stepArray", "frames", "stackTrace").children() {
			w.printFrame(frame, s, indent, classOf(frame))
		}
		if common, _ := text.Number(v.get("commonElementCount", "commonFramesCount").raw()); common > 0 {
			w.print(v, s, "%s\t... %d more", indent, common)
		}
		for suppressed := range v.get("suppressed").children() {
			w.printThrowable(suppressed, s, indent+"\t", "Suppressed: ")
		}
	}
}

// printSentry turns an event round twice: it has the root cause first, and the outermost frame first.
func (w *walk) printSentry(values value, s *scope) {
	for i, v := range reversed(values) {
		indent, caption := "", "Caused by: "
		if i == 0 {
			caption = ""
		} else if string(v.get("mechanism").get("type").raw()) == "suppressed" {
			indent, caption = "\t", "Suppressed: "
		}
		name := v.get("type").plain()
		if module := v.get("module").plain(); len(module) > 0 && len(name) > 0 {
			name = fmt.Appendf(nil, "%s.%s", module, name)
		}
		w.printHeader(v, s, indent+caption, name, v.get("value").plain())
		frames := reversed(v.get("stacktrace").get("frames"))
		for _, frame := range frames {
			w.printFrame(frame, s, indent, frame.get("module"))
		}
		const sentryCap = 100
		if len(frames) == sentryCap {
			w.print(v, s, "\t...")
		}
	}
}

func reversed(list value) []value {
	items := slices.Collect(list.children())
	slices.Reverse(items)
	return items
}

// printThreads prints the threads of Thread.dump_to_file and of Spring Boot's actuator.
func (w *walk) printThreads(threads value, s *scope) {
	for thread := range threads.children() {
		w.part(s)
		state, kind := thread.get("threadState", "state").raw(), ""
		if string(thread.get("virtual").raw()) == "true" {
			kind = " virtual"
		}
		w.print(thread, s, `"%s" Id=%s%s %s`, thread.get("threadName", "name").plain(), thread.get("threadId", "tid").raw(), kind, state)
		held, depth := heldMonitors(thread), 0
		for frame := range thread.get("stackTrace", "stack").children() {
			if frame.kind() == '"' {
				w.print(frame, s, "\tat %s", frame.plain())
			} else {
				w.printFrame(frame, s, "", classOf(frame))
			}
			if depth == 0 {
				w.printAwaited(thread, s, string(state), frame)
			}
			for _, monitor := range held[depth] {
				w.print(frame, s, "\t- locked <%s>", monitor)
			}
			depth++
		}
		for lock := range thread.get("lockedSynchronizers").children() {
			w.print(lock, s, "\t- <%s>", lockName(lock))
		}
	}
}

func (w *walk) printAwaited(thread value, s *scope, state string, top value) {
	phrase, lock := "waiting on", thread.get("lockName", "blockedOn", "waitingOn").plain()
	if parked := thread.get("parkBlocker").get("object").plain(); len(parked) > 0 {
		phrase, lock = "parking to wait for", parked
	} else if state == "BLOCKED" {
		phrase = "waiting to lock"
	} else if string(top.get("methodName").raw()) == "park" {
		phrase = "parking to wait for"
	}
	if owner := thread.get("lockOwnerName").plain(); len(owner) > 0 {
		w.print(top, s, "\t- %s <%s> owned by \"%s\"", phrase, lock, owner)
	} else if len(lock) > 0 {
		w.print(top, s, "\t- %s <%s>", phrase, lock)
	}
}

// heldMonitors lists a thread's monitors by the depth of the frame that took them.
func heldMonitors(thread value) map[int][]string {
	held := map[int][]string{}
	for monitor := range thread.get("lockedMonitors", "monitorsOwned").children() {
		depth, _ := text.Number(monitor.get("lockedStackDepth", "depth").raw())
		if monitor.get("identityHashCode").exists() {
			held[depth] = append(held[depth], lockName(monitor))
		}
		for lock := range monitor.get("locks").children() {
			held[depth] = append(held[depth], string(lock.plain()))
		}
	}
	return held
}

func lockName(lock value) string {
	hash, _ := strconv.ParseInt(string(lock.get("identityHashCode").raw()), 10, 64)
	return fmt.Sprintf("%s@%x", lock.get("className").plain(), uint32(hash))
}
