package detect

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// In a storm, nearly every trace is one known loop, over and over down to the JVM's cap.
// knownTurns recognises such a stack by the keys of its frames, without searching it.
type knownTurns struct {
	seed         maphash.Seed
	fingerprints map[uint64]string // by the hash of a turn
	names        map[uint64]uint64 // the hash of a frame's name, by its key
	keys         []uint64
}

const (
	longestTip     = 64
	mostTurnsKnown = 4096
	mostNamesKnown = 16384
)

func newKnownTurns() *knownTurns {
	return &knownTurns{seed: maphash.MakeSeed(), fingerprints: make(map[uint64]string), names: make(map[uint64]uint64)}
}

// A turn is the frames that fill an overflow below its tip.
type turn struct {
	stack  *parse.Stack
	hash   uint64 // the same wherever the stack was cut; 0 where it is not filled by one loop
	period int    // 0 where the turns differ
}

func (k *knownTurns) turnOf(trace *parse.Trace) turn {
	const fewestTurns = 4
	stacks := trace.Stacks()
	t := turn{stack: stacks[len(stacks)-1]}
	if s := t.stack; s.Len() != split.FrameCap || s.Shared() > 0 || s.Role() == parse.Thread || !overflowClass(s.Type()) || len(s.Gaps()) > 0 {
		return t
	}
	k.keys = t.stack.AppendKeys(k.keys[:0], split.FrameCap)
	body := k.keys[longestTip:]
	for period := 1; period <= len(body)/fewestTurns; period++ {
		if body[period] == body[0] && equalKeys(body[period:], body[:len(body)-period]) {
			for _, key := range body[:period] {
				t.hash += key
			}
			t.period = period
			return t
		}
	}
	t.hash = hashMixed(k.keys[:longestTip], body)
	return t
}

// hashMixed hashes the distinct keys below the tip if each keeps coming up, as in the walk of a tree, and no other
// stands among them in the tip. Then they are all of one loop, and none is so rare that a fingerprint would leave it out.
func hashMixed(tip, body []uint64) (hash uint64) {
	const window = 40 // a fingerprint leaves out what is 50 times rarer than the commonest
	var slots [512]struct {
		key  uint64
		last int // past the start of the latest window that had it
	}
	members := 0
	for _, key := range body[:window] {
		if slot := &slots[key%uint64(len(slots))]; slot.key == 0 {
			slot.key, hash, members = key, hash-key, members+1
		}
	}
	isMember := func(key uint64) bool { return slots[key%uint64(len(slots))].key == key }
	for at := 0; at < len(body); at += window {
		met := 0
		for _, key := range body[at:min(at+window, len(body))] {
			if !isMember(key) {
				return 0
			}
			if slot := &slots[key%uint64(len(slots))]; slot.last <= at {
				slot.last, met = at+1, met+1
			}
		}
		if met < members {
			return 0
		}
	}
	for i := 1; i < len(tip); i++ {
		if isMember(tip[i-1]) && !isMember(tip[i]) {
			return 0
		}
	}
	return hash
}

// hashNames hashes a turn without what changes from one run of a program to the next: its lines, and the numbers of proxies.
func (k *knownTurns) hashNames(t turn) (hash uint64) {
	if len(k.names) > mostNamesKnown {
		clear(k.names)
	}
	for i := longestTip; i < longestTip+t.period; i++ {
		name, known := k.names[k.keys[i]]
		if !known {
			name = k.hashName(t.stack.Frame(i))
			k.names[k.keys[i]] = name
		}
		hash += name
	}
	return hash
}

func (k *knownTurns) hashName(frame parse.Frame) uint64 {
	if strings.Contains(frame.Class, "$") && names.Proxy(frame.Class) {
		frame.Class = strings.TrimSuffix(frame.Class, call.SimpleName(frame.Class)) + names.StableClass(frame.Class)
	}
	return maphash.Comparable(k.seed, [2]string{frame.Class, frame.Method})
}

// fingerprintOf returns "" for a turn that is not known.
func (k *knownTurns) fingerprintOf(t turn) string {
	fingerprint, known := k.fingerprints[t.hash]
	if !known {
		fingerprint = k.fingerprints[k.hashNames(t)]
		k.learn(t.hash, fingerprint)
	}
	return fingerprint
}

func (k *knownTurns) learn(hash uint64, fingerprint string) {
	if hash != 0 && fingerprint != "" && len(k.fingerprints) < mostTurnsKnown {
		k.fingerprints[hash] = fingerprint
	}
}

// equalKeys compares arrays, which the compiler does many keys at a time.
func equalKeys(a, b []uint64) bool {
	const step = 64
	for ; len(a) >= step; a, b = a[step:], b[step:] {
		if *(*[step]uint64)(a) != *(*[step]uint64)(b) {
			return false
		}
	}
	return slices.Equal(a, b)
}

// identify does what Detector.identify does. For a known turn, it fills in only what counting needs.
func (s *Session) identify(trace *parse.Trace) *identification {
	t := s.turns.turnOf(trace)
	if t.hash == 0 || s.thorough || s.detector.mapping != nil {
		return s.detector.identify(trace)
	}
	if f, known := s.tally.findings[s.turns.fingerprintOf(t)]; known {
		seen := &identification{trace: trace, origin: trace.Origin(), kind: Overflow, fingerprint: f.Fingerprint, stack: filledToTheCap}
		if seen.addsNothingTo(&f) && len(propertiesOf(trace, seen.origin)) == 0 {
			return seen
		}
	}
	seen := s.detector.identify(trace)
	loop := seen.stack.Loop
	if loop != nil && loop.Irregular() == (t.period == 0) && seen.stack.End == split.FrameCap && !seen.wrappers && len(seen.properties) == 0 {
		s.turns.learn(t.hash, seen.fingerprint)
		s.turns.learn(s.turns.hashNames(t), seen.fingerprint)
	}
	return seen
}

// filledToTheCap stands for any stack of a known turn.
var filledToTheCap = &split.Stack{Capped: true, Loop: &split.Loop{}}
