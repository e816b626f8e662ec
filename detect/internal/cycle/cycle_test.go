package cycle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// stackOf reads a letter as a frame, and "." as a gap. Digits are common frames.
func stackOf(text string, capped bool) Stack {
	s := Stack{Common: make([]bool, 128), Capped: capped}
	for _, letter := range text {
		if letter == '.' {
			s.Gaps = append(s.Gaps, len(s.IDs))
			continue
		}
		s.IDs, s.Common[letter] = append(s.IDs, letter), '0' <= letter && letter <= '9'
	}
	return s
}

func TestFind(t *testing.T) {
	times := func(n int, turn string) string { return strings.Repeat(turn, n) }
	for name, c := range map[string]struct {
		stack              string
		capped             bool
		start, end, period int
	}{
		"a self-call":                   {"xyz" + times(50, "a"), true, 3, 53, 1},
		"a turn and a little":           {"xabcdeab", false, 1, 8, 5},
		"a tip that shares a frame":     {"axy" + times(20, "abc") + "m", false, 3, 63, 3},
		"the outer loop of two":         {times(10, times(30, "a")+"bc"), true, 0, 320, 32},
		"an outer loop seen only twice": {times(20, "a") + "bc" + times(590, "a") + "bc" + times(400, "a"), true, 0, 1014, 592},
		"every frame twice in a turn":   {times(20, "aabb"), true, 0, 80, 4},
		"the one that reaches the cut":  {times(900, "f") + times(20, "ab"), true, 900, 940, 2},
		"the topmost large one":         {times(500, "a") + times(500, "fg") + "m", false, 0, 500, 1},
		"not a small one on top":        {times(20, "t") + times(500, "ab") + "m", false, 20, 1020, 2},
		"two that share a common frame": {times(400, "f1") + "x" + times(30, "a1b"), true, 801, 891, 3},
		"a period that changes midway":  {times(100, "abc") + times(150, "abde"), true, 300, 900, 4},
		"the one above an elision":      {"xaaa." + times(12, "fgh") + "m", false, 1, 4, 1},
		"on both sides of an elision":   {"xababa.ababm", false, 1, 10, 2},
		"a lost line":                   {times(10, "abc") + "ac" + times(10, "abc"), false, 0, 62, 3},
		"turns that differ":             {"xabacababacacabacabababacab", true, 1, 27, 0},
	} {
		t.Run(name, func(t *testing.T) {
			loop, ok := Find(stackOf(c.stack, c.capped))
			require.True(t, ok)
			assert.Equal(t, []int{c.start, c.end, c.period}, []int{loop.Start, loop.End, loop.Period})
		})
	}
}

func TestNothingRecurs(t *testing.T) {
	for _, stack := range []string{"", "a", "abcdef", "ab.cd"} {
		_, ok := Find(stackOf(stack, false))
		assert.False(t, ok, stack)
	}
}

func TestAnotherThreadsFramesAreStrays(t *testing.T) {
	turns := strings.Repeat("ab", 30)
	loop, ok := Find(stackOf(turns+"xy"+turns+"axy"+"b"+turns+"yx"+turns, false))
	require.True(t, ok)
	assert.Equal(t, 2, loop.Period)
	assert.Equal(t, 6, loop.Foreign)
}

func TestRunsAreExact(t *testing.T) {
	s := stackOf(strings.Repeat("w", 40)+"xa"+strings.Repeat("abc", 30)+"m", false)
	var found [][3]int
	for _, run := range Runs(s) {
		found = append(found, [3]int{run.Start, run.End, run.Period})
	}
	assert.Equal(t, [][3]int{{0, 40, 1}, {42, 132, 3}}, found)
}

func TestAPlantedLoopIsFoundAgain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const distinct = 1000
	frames := func(n, from, to int) []int32 {
		ids := make([]int32, n)
		for i := range ids {
			ids[i] = int32(from + random.IntN(to-from))
		}
		return ids
	}
	for round := range 500 {
		// Frames may recur within a turn, and the tip and the lead-in borrow from it.
		turn := append(frames(random.IntN([]int{3, 20, 300}[round%3]), 1, 400), 0)
		body := slices.Repeat(turn, 3+1000/len(turn))[random.IntN(len(turn)):]
		tip, leadIn := append(frames(random.IntN(40), 300, 700), 998), append([]int32{999}, frames(random.IntN(60), 300, 998)...)
		s := Stack{IDs: slices.Concat(tip, body, leadIn), Common: make([]bool, distinct)}
		end := len(tip) + len(body)
		if s.Capped = round%2 == 0; s.Capped {
			s.IDs = s.IDs[:end]
		}
		loop, ok := Find(s)
		require.True(t, ok)
		require.Equal(t, []int{len(tip), end, len(turn)}, []int{loop.Start, loop.End, loop.Period}, "round %d", round)
	}
}

func BenchmarkFind(b *testing.B) {
	shapes := map[string]func(i int, random *rand.Rand) int32{
		"periodic":        func(i int, _ *rand.Rand) int32 { return int32(i % 14) },
		"irregular":       func(_ int, random *rand.Rand) int32 { return random.Int32N(6) },
		"almost-periodic": func(i int, random *rand.Rand) int32 { return int32(i%7) + 7*int32(random.IntN(1000)/999) },
		"distinct":        func(i int, _ *rand.Rand) int32 { return int32(i) },
		"many-regions":    func(i int, _ *rand.Rand) int32 { return int32(i / 3) },
	}
	for name, frame := range shapes {
		for _, n := range []int{100_000, 1_000_000} {
			s := Stack{IDs: make([]int32, n), Common: make([]bool, n)}
			random := rand.New(rand.NewPCG(1, 2))
			for i := range s.IDs {
				s.IDs[i] = frame(i, random)
			}
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					Find(s)
				}
			})
		}
	}
}
