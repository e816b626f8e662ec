package carrier

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

// structureOf returns the object if it is a throwable, or its member that lists throwables or threads, or nothing.
func structureOf(object value) value {
	for member := range object.children() {
		if member.kind() != '[' {
			continue
		}
		switch first := member.first(); string(member.key()) {
		case "extendedStackTrace", "stepArray", "frames", "stackTrace":
			if object.get("name", "className", "exceptionType").exists() && first.kind() != '"' || isLambdaError(object, member) || first.get("methodName", "method", "function").exists() {
				return object
			}
		case "values":
			if first.get("stacktrace", "mechanism").exists() || first.get("type").exists() && string(object.key()) == "exception" {
				return member
			}
		case "threadContainers", "threads":
			if first.get("stackTrace", "stack", "threads").exists() {
				return member
			}
		}
	}
	return value{}
}

// isLambdaError reports whether an object names its throwable, and lists nothing but frames without their `at`.
func isLambdaError(object, lines value) bool {
	_, named := dialect.ParseName(object.get("errorType").raw())
	for line := range lines.children() {
		name, _, isCall := bytes.Cut(line.raw(), []byte("("))
		if !named || !isCall || text.Has(name, ' ') || text.Contains(line.raw(), `\n`) {
			return false
		}
	}
	return lines.first().exists()
}

func (w *walk) readStructure(v value, s *scope) {
	switch {
	case v.kind() == '{':
		w.readThrowable(v, s, 0, dialect.NoCaption)
	case string(v.key()) == "values":
		w.readSentry(v, s)
	default:
		w.u.give(token.Token{Kind: token.Title})
		w.readThreads(v, s)
	}
}

func reversed(list value) []value {
	items := slices.Collect(list.children())
	slices.Reverse(items)
	return items
}

// give passes on a token that stands for v.
func (w *walk) give(v value, s *scope, t token.Token) {
	t.Span, t.Record = w.from.Span.Blurred(), s.record()
	t.Span.Line += int(v.node().line)
	w.u.give(t)
}

func (w *walk) readHeader(v value, s *scope, depth int, h dialect.Header) {
	if len(h.Type) == 0 && len(h.Message) == 0 && h.Caption == dialect.NoCaption {
		return
	}
	if string(h.Message) == "null" {
		h.Message = nil
	}
	const tab = 8
	w.give(v, s, token.Token{Kind: token.Throwable, Value: h, Count: int32(tab * depth)})
}

func (w *walk) readFrame(v value, s *scope) {
	if v.kind() == '"' {
		frame := w.u.unescape(v.raw())
		w.give(v, s, token.Token{Kind: token.Frame, Text: frame, Match: dialect.Match{Dialect: dialect.Printed, End: len(frame)}})
		return
	}
	line := v.get("lineNumber", "line", "lineno", "lineNo").raw()
	f := dialect.Frame{
		Class:  cmp.Or(string(v.get("className", "class", "declaringClass", "module").plain()), dialect.UnknownClass),
		Method: string(v.get("methodName", "method", "function").plain()),
		Native: string(line) == "-2" || string(v.get("nativeMethod", "native").raw()) == "true",
	}
	if !f.Native {
		f.Line, _ = text.Number(line)
		f.SetFile(string(v.get("fileName", "file", "filename").plain()))
	}
	f.SetJar(string(v.get("location").plain()))
	w.give(v, s, token.Token{Kind: token.Frame, Value: f})
}

// readThrowable reads the objects of Log4j2, Logback, JBoss, Jackson and AWS Lambda.
func (w *walk) readThrowable(v value, s *scope, depth int, caption dialect.Caption) {
	var message []byte
	for ; v.kind() == '{'; v, caption = v.get("cause", "causedBy"), dialect.CausedBy {
		if wrapped := v.get("exception"); wrapped.kind() == '{' {
			v = wrapped
		}
		name := v.get("name", "className", "exceptionType", "errorType", "type").plain()
		if len(name) == 0 && caption == dialect.NoCaption {
			name = s.said[meansType]
		} else if len(name) == 0 { // Jackson writes no class, but a wrapper's message is often its cause's toString
			quoted, _ := dialect.FindHeader(message)
			name = quoted.Type
		}
		message = v.get("message", "detailMessage", "errorMessage").plain()
		w.readHeader(v, s, depth, dialect.Header{Caption: caption, Type: name, Message: message})
		for frame := range v.get("extendedStackTrace", "stepArray", "frames", "stackTrace").children() {
			w.readFrame(frame, s)
		}
		if common, _ := text.Number(v.get("commonElementCount", "commonFramesCount").raw()); common > 0 {
			w.give(v, s, token.Token{Kind: token.Marker, Value: dialect.Marker{Kind: dialect.Shared, Frames: common}})
		}
		for suppressed := range v.get("suppressed").children() {
			w.readThrowable(suppressed, s, depth+1, dialect.Suppressed)
		}
	}
}

// readSentry turns an event round twice: it has the root cause first, and the outermost frame first.
func (w *walk) readSentry(values value, s *scope) {
	for i, v := range reversed(values) {
		depth, h := 0, dialect.Header{Caption: dialect.CausedBy, Type: v.get("type").plain(), Message: v.get("value").plain()}
		if i == 0 {
			h.Caption = dialect.NoCaption
		} else if string(v.get("mechanism").get("type").raw()) == "suppressed" {
			depth, h.Caption = 1, dialect.Suppressed
		}
		if module := v.get("module").plain(); len(module) > 0 && len(h.Type) > 0 {
			h.Type = slices.Concat(module, []byte("."), h.Type)
		}
		w.readHeader(v, s, depth, h)
		frames := reversed(v.get("stacktrace").get("frames"))
		for _, frame := range frames {
			w.readFrame(frame, s)
		}
		const sentryCap = 100
		if len(frames) == sentryCap {
			w.give(v, s, token.Token{Kind: token.Marker, Value: dialect.Marker{}})
		}
	}
}

// readThreads reads the threads of Thread.dump_to_file and of Spring Boot's actuator.
func (w *walk) readThreads(threads value, s *scope) {
	for thread := range threads.children() {
		w.readThreads(thread.get("threads"), s) // where it is a container
		frames := thread.get("stackTrace", "stack")
		if !frames.first().exists() {
			continue
		}
		info := dialect.ThreadInfo{
			ID:      string(thread.get("threadId", "tid").raw()),
			State:   dialect.StateOf(string(thread.get("threadState", "state").raw())),
			Virtual: string(thread.get("virtual").raw()) == "true",
		}
		info.Locks = locksOf(thread, info.State, frames.first())
		w.give(thread, s, token.Token{Kind: token.Thread, Value: dialect.Thread{Name: string(thread.get("threadName", "name").plain()), Info: info}})
		for frame := range frames.children() {
			w.readFrame(frame, s)
		}
	}
}

func locksOf(thread value, state string, top value) (locks []dialect.Lock) {
	awaited := lockNamed(thread.get("parkBlocker").get("object"), dialect.Parks, 0)
	if awaited.Object == "" {
		awaited = lockNamed(thread.get("lockName", "blockedOn", "waitingOn"), dialect.Waits, 0)
		if state == "BLOCKED" {
			awaited.Action = dialect.Enters
		} else if string(top.get("methodName").raw()) == "park" {
			awaited.Action = dialect.Parks
		}
	}
	awaited.Owner = string(thread.get("lockOwnerName").plain())
	locks = append(locks, awaited)
	for monitor := range thread.get("lockedMonitors", "monitorsOwned").children() {
		depth, _ := text.Number(monitor.get("lockedStackDepth", "depth").raw())
		locks = append(locks, lockNamed(monitor, dialect.Holds, depth))
		for lock := range monitor.get("locks").children() {
			locks = append(locks, lockNamed(lock, dialect.Holds, depth))
		}
	}
	for lock := range thread.get("lockedSynchronizers").children() {
		locks = append(locks, lockNamed(lock, dialect.Holds, dialect.Synchronizer))
	}
	return slices.DeleteFunc(locks, func(lock dialect.Lock) bool { return lock.Object == "" })
}

// lockNamed reads `shop.Order@1b6d`, or an object with the class and the hash.
func lockNamed(v value, action dialect.LockAction, frame int) dialect.Lock {
	lock := dialect.Lock{Action: action, Frame: frame}
	lock.Class, lock.Object, _ = strings.Cut(string(v.plain()), "@")
	if hash, err := strconv.ParseInt(string(v.get("identityHashCode").raw()), 10, 64); err == nil {
		lock.Class, lock.Object = string(v.get("className").plain()), strconv.FormatUint(uint64(uint32(hash)), 16)
	}
	return lock
}
