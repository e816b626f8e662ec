package synth

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	frameCap       = 1024
	distinctFrames = 20_000
)

var (
	nouns    = strings.Fields("Depot Driver Cargo Voyage Berth Manifest Crane Pallet Customs Permit")
	verbs    = strings.Fields("plan book weigh assign release inspect")
	packages = strings.Fields("io.netty.channel org.eclipse.jetty.server org.jooq.impl net.fleet.api")
	failures = strings.Fields("java.lang.IllegalArgumentException java.sql.SQLException java.util.NoSuchElementException")
	// periods has one entry for each bug. The turns of the one at 0 differ.
	periods = []int{1, 2, 3, 6, 8, 13, 21, 55, 144, 0}
)

// A service is the code of an imagined program: the frames of its healthy stacks, and its bugs.
type service struct {
	random *rand.Rand
	frames []string
	bugs   []loop
}

type loop struct {
	frames    []string
	member    string // the method of the first frame
	irregular bool
}

func newService(seed uint64) *service {
	s := &service{random: rand.New(rand.NewPCG(seed, 0))}
	for i := range distinctFrames {
		s.frames = append(s.frames, s.newFrame(pick(s.random, packages), pick(s.random, nouns)+fmt.Sprint("Handler", i%2000)))
	}
	for i, period := range periods {
		s.bugs = append(s.bugs, s.newLoop(strings.ToLower(nouns[i]), period))
	}
	return s
}

func (s *service) newFrame(pkg, class string) string {
	return fmt.Sprintf("\tat %s.%s.%s%s(%s.java:%d)\n", pkg, class, pick(s.random, verbs), pick(s.random, nouns), class, 10+s.random.IntN(700))
}

func (s *service) newLoop(name string, period int) loop {
	l := loop{irregular: period == 0}
	if l.irregular {
		period = 5
	}
	for i := range period {
		l.frames = append(l.frames, s.newFrame("net.fleet."+name, fmt.Sprintf("%s%sStep%d", strings.ToUpper(name[:1]), name[1:], i)))
	}
	l.member, _, _ = strings.Cut(strings.TrimPrefix(l.frames[0], "\tat "), "(")
	return l
}

// looping returns frames of a loop, from some point in its turn.
func (s *service) looping(l loop, n int) []string {
	frames, start := make([]string, n), s.random.IntN(len(l.frames))
	for i := range frames {
		switch {
		case !l.irregular:
			frames[i] = l.frames[(start+i)%len(l.frames)]
		case i%2 == 0:
			frames[i] = l.frames[0]
		default:
			frames[i] = pick(s.random, l.frames[1:])
		}
	}
	return frames
}

// healthy returns between least and most frames that do not loop.
func (s *service) healthy(least, most int) []string {
	frames := make([]string, least+s.random.IntN(most-least+1))
	for i := range frames {
		frames[i] = pick(s.random, s.frames)
	}
	return frames
}

// overflow returns a trace of a bug under a random tip. One in five is the cause of another exception.
func (s *service) overflow(bug loop) string {
	tip := s.healthy(0, 10)
	trace := "java.lang.StackOverflowError: null\n" + strings.Join(slices.Concat(tip, s.looping(bug, frameCap-len(tip))), "")
	if s.random.IntN(5) > 0 {
		return trace
	}
	return "java.util.concurrent.ExecutionException: java.lang.StackOverflowError\n" + strings.Join(s.healthy(15, 35), "") + "Caused by: " + trace
}

// exception returns an ordinary trace. Some hold bounded recursion, which must not become a finding.
func (s *service) exception() string {
	frames := s.healthy(25, 80)
	if s.random.IntN(4) == 0 {
		frames = slices.Insert(frames, 2, slices.Repeat(s.healthy(1, 4), 3+s.random.IntN(20))...)
	}
	trace := pick(s.random, failures) + ": " + s.request() + "\n" + strings.Join(frames, "")
	if s.random.IntN(2) == 0 {
		trace += "Caused by: java.net.ConnectException: Connection refused\n" + strings.Join(s.healthy(8, 14), "") + "\t... 20 more\n"
	}
	return trace
}

func (s *service) request() string {
	return fmt.Sprintf("GET /v2/%s/%d answered %d after %d ms",
		strings.ToLower(pick(s.random, nouns)), s.random.IntN(1e7), 200+s.random.IntN(5), s.random.IntN(900))
}
