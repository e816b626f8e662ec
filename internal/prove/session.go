package prove

import (
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/whyloop/whyloop/internal/jdwp"
	"github.com/whyloop/whyloop/internal/prove/mirror"
)

const (
	glanceFrames = 256 // enough to recognise a loop that is known
	mostCaptures = 64  // whole stacks read from one JVM
	// A loop of library code may be another bug each time, so its values are read this often for each caller.
	mostLooks   = 4
	mostThreads = 512 // whose last overflow is remembered

	// Each finally block or monitor on the stack throws the error again. After so many events, most are skipped.
	stormEvents = 16
	// stormPause ends the skipping where the error was caught sooner than expected.
	stormPause = time.Second
)

// A session serves one JVM.
type session struct {
	*Watcher
	conn      *jdwp.Conn
	vm        *mirror.VM
	class     jdwp.ClassID // StackOverflowError
	request   jdwp.RequestID
	skipping  int
	captures  int
	seen      []*overflow
	byGlance  map[string]*overflow
	unwinding map[jdwp.ObjectID]*unwinding // by thread
}

// An unwinding is a thread's last overflow, on its way down the stack.
type unwinding struct {
	*overflow
	throwable jdwp.ObjectID
	top       []mirror.Frame // where it was first thrown
	depth     int
	throws    int
	stillDeep bool // its handler is near the top of the stack, and may overflow again before the loop is left
}

// watch returns when the JVM has ended, or can no longer be watched.
func watch(w *Watcher, socket net.Conn) {
	conn, err := jdwp.Open(socket)
	if err != nil {
		return // no JVM, or one that has ended
	}
	s := &session{Watcher: w, conn: conn, vm: mirror.New(conn), byGlance: map[string]*overflow{}, unwinding: map[jdwp.ObjectID]*unwinding{}}
	if err := s.begin(); err != nil {
		w.trouble(fmt.Sprintf("--prove could not watch a JVM, which ran as usual: %v", err))
		return
	}
	w.locked(func() { w.jvms++ })
	for s.next() == nil {
	}
}

func (s *session) begin() error {
	classes, err := s.conn.Classes("Ljava/lang/StackOverflowError;")
	if err != nil {
		return err
	}
	if len(classes) == 0 {
		return errors.New("it has not loaded StackOverflowError")
	}
	s.class = classes[0]
	if s.request, err = s.conn.RequestThrows(s.class, 0); err != nil {
		return err
	}
	return s.conn.Resume()
}

// next handles one throw.
func (s *session) next() error {
	var deadline time.Time
	if s.skipping > 0 {
		deadline = time.Now().Add(stormPause)
	}
	throw, err := s.conn.NextThrow(deadline)
	if errors.Is(err, jdwp.ErrQuiet) {
		return s.skip(0)
	} else if err != nil {
		return err
	}
	skip := 0
	if depth, err := s.conn.Depth(throw.Thread); err == nil {
		skip = s.follow(throw, depth)
	}
	if err := s.skip(skip); err != nil {
		return err
	}
	return s.conn.ResumeThread(throw.Thread)
}

// skip replaces the request where needed. The new one comes first, so that no other thread's overflow falls in between.
func (s *session) skip(throws int) error {
	if throws == 0 && s.skipping == 0 {
		return nil
	}
	request, err := s.conn.RequestThrows(s.class, throws)
	if err != nil {
		return err
	}
	spent := s.request
	s.request, s.skipping = request, throws
	return s.conn.Cancel(spent)
}

// follow counts a new overflow or notes where a known one is headed, and says how many throws to skip.
func (s *session) follow(throw jdwp.Throw, depth int) (skip int) {
	u := s.unwinding[throw.Thread]
	if u == nil || u.throwable != throw.Throwable {
		if u = s.newError(throw, depth); u == nil {
			return 0
		}
	}
	u.throws += 1 + s.skipping
	u.caught, u.stillDeep = nil, false
	if throw.Handler != (jdwp.Location{}) {
		handler := mirror.Frame{Method: s.vm.Method(throw.Handler), PC: throw.Handler.PC}
		u.caught = new(frameOf(handler))
		u.stillDeep = len(u.top) < u.depth && hasCall(u.top, handler.Method)
	}
	if u.throws < stormEvents || depth >= u.depth {
		return 0
	}
	// Half of the throws that are left at this rate, so that the last ones, which tell where it is caught, are all seen.
	if skip = (depth - u.leadIn) * u.throws / (u.depth - depth) / 2; skip < stormEvents {
		return 0
	}
	return skip
}

func hasCall(frames []mirror.Frame, m *mirror.Method) bool {
	return slices.ContainsFunc(frames, func(f mirror.Frame) bool { return f.Method == m })
}

// newError counts an overflow, unless it is only the handler of the thread's last one that has run out of stack too.
func (s *session) newError(throw jdwp.Throw, depth int) *unwinding {
	top, err := s.vm.Top(throw.Thread, depth, glanceFrames)
	if err != nil || len(top) == 0 {
		return nil
	}
	u := s.unwinding[throw.Thread]
	if u == nil || !u.stillDeep || !hasCall(u.top, top[len(top)-1].Method) {
		o := s.recognise(throw.Thread, depth, top)
		if o == nil {
			return nil
		}
		o.count++
		u = &unwinding{overflow: o, depth: depth}
	}
	if len(s.unwinding) >= mostThreads {
		clear(s.unwinding)
	}
	u.throwable, u.top, s.unwinding[throw.Thread] = throw.Throwable, top, u
	return u
}

// recognise returns the overflow that a thread stands in, and examines it if it is new.
func (s *session) recognise(thread jdwp.ObjectID, depth int, top []mirror.Frame) *overflow {
	glance := glanceAt(top)
	known := s.byGlance[glance]
	if known != nil && known.ownLoop() || s.captures >= mostCaptures {
		return known
	}
	s.captures++
	c, err := s.capture(thread, depth)
	if err != nil {
		return nil
	}
	o := s.examine(c)
	s.byGlance[glance] = o
	return o
}

// glanceAt names a loop by the methods that recur at the top of its stack.
func glanceAt(top []mirror.Frame) string {
	calls := map[*mirror.Method]int{}
	var names []string
	for _, f := range top[len(top)/4:] {
		if calls[f.Method]++; calls[f.Method] == 2 || len(top) < glanceFrames {
			names = append(names, f.Method.String())
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// examine reads the values of a capture, unless its bug is known well enough.
func (s *session) examine(c *capture) *overflow {
	o := c.overflow()
	same := slices.DeleteFunc(slices.Clone(s.seen), func(other *overflow) bool { return !other.sameBug(&o.finding) })
	if len(same) > 0 && (o.ownLoop() || same[0].looks >= mostLooks) {
		return same[0]
	}
	if result := c.examine(s.vm.Heap(), s.WalkTime); s.conn.Err() == nil {
		o.Result = result // what a failing connection showed is not to be trusted
	}
	if len(same) > 0 {
		same[0].looks++
	}
	if at := slices.IndexFunc(same, func(other *overflow) bool { return slices.Equal(other.fields(), o.fields()) }); at >= 0 {
		return same[at]
	}
	s.seen = append(s.seen, o)
	s.keep(o)
	return o
}

func (s *session) keep(o *overflow) {
	directory, entries, _ := s.conn.ClassPath() // without it, there is only less evidence
	s.locked(func() {
		if len(s.overflows) >= mostOverflows {
			return
		}
		s.overflows = append(s.overflows, o)
		for _, entry := range entries[:min(len(entries), mostOverflows)] {
			if !filepath.IsAbs(entry) {
				entry = filepath.Join(directory, entry)
			}
			if !slices.Contains(s.classPaths, entry) {
				s.classPaths = append(s.classPaths, entry)
			}
		}
	})
}
