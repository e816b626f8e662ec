package vector

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func randomText(r *rand.Rand, rare string) []byte {
	b := make([]byte, r.IntN(600))
	for i := range b {
		switch b[i] = byte('a' + r.IntN(26)); r.IntN(60) {
		case 0, 1:
			b[i] = '\n'
		case 2:
			b[i] = rare[r.IntN(len(rare))]
		}
	}
	return b
}

func TestClassesAreFoundAnywhere(t *testing.T) {
	classes, r := NewClasses("{", "#&", Range(0x80, 0xff)), rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		b := randomText(r, "{#&\x80\xff[%")
		b = b[:r.IntN(len(b)/3+1)]
		var want byte
		for _, c := range b {
			want |= map[byte]byte{'{': 1, '#': 2, '&': 2, 0x80: 4, 0xff: 4}[c]
		}
		require.Equal(t, want, classes.In(b), "%q", b)
	}
}

func TestSkipLinesNeverPassesAPair(t *testing.T) {
	pairs := Pairs{NewClasses("E", "\n", ")"), NewClasses("rx", "\t", "\n")}
	r, skipped := rand.New(rand.NewPCG(2, 2)), 0
	for range 5000 {
		b := append(append([]byte("\n"), randomText(r, "EEE\t)")...), '\n')
		start, lines, found := pairs.SkipLines(b)
		require.Equal(t, byte('\n'), b[start-1])
		require.Equal(t, bytes.Count(b[1:start], []byte("\n")), lines)
		require.False(t, pairs.In(b[:start]), "%q", b)
		if found {
			require.True(t, pairs.In(b[start-1:start+bytes.IndexByte(b[start:], '\n')+1]), "%q", b)
		}
		skipped += lines
	}
	require.Equal(t, available, skipped > 0)
}

func TestIndexEitherFindsTheFirst(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 5000 {
		b := randomText(r, "()[]")
		require.Equal(t, bytes.IndexAny(b, ")["), IndexEither(b, ')', '['), "%q", b)
	}
}
