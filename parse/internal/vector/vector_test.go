package vector

import (
	"bytes"
	"math/rand/v2"
	"slices"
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

func TestLinesAreIndexedWithWhatTheyHold(t *testing.T) {
	pairs := Pairs{NewClasses("E", "\n", ")"), NewClasses("rx", "\t", "\n")}
	r, indexed := rand.New(rand.NewPCG(2, 2)), 0
	for i := range 5000 {
		b := slices.Concat([]byte("\n"), randomText(r, "EEE\t)"), bytes.Repeat([]byte("\n"), i%150), randomText(r, "E\n"))
		start := 1
		lines, paired := pairs.AppendLines(nil, b, start)
		for _, line := range lines {
			require.True(t, paired || !line.Marked)
			end := start + bytes.IndexByte(b[start:], '\n') + 1
			require.Equal(t, Line{End: int32(end), Marked: pairs.In(b[start-1 : end])}, line, "%q", b)
			start, indexed = end, indexed+1
		}
	}
	require.Equal(t, available, indexed > 0)
}

func TestEveryPairOfBytesIsJudgedAsByTheTables(t *testing.T) {
	pairs := Pairs{NewClasses(Range(0x80, 0xff), "E", Range(0, 9)), NewClasses("(", Range(0xc0, 0xcf), "rxR")}
	b := append(bytes.Repeat([]byte("\nabcd"), 1<<16), bytes.Repeat([]byte("\n"), 2*group)...)
	for i := range 1 << 16 {
		b[5*i+2], b[5*i+3] = byte(i>>8), byte(i)
	}
	for start := 1; available && start < 5<<16; {
		lines, _ := pairs.AppendLines(nil, b, start)
		require.NotEmpty(t, lines)
		for _, line := range lines {
			require.Equal(t, pairs.In(b[start-1:line.End]), line.Marked, start)
			start = int(line.End)
		}
	}
}

func TestEqualChunksEndAtTheFirstDifference(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 5000 {
		b := randomText(r, "()")
		a := slices.Clone(b[:r.IntN(len(b)+1)])
		equal := r.IntN(len(a) + 1)
		if equal < len(a) {
			a[equal] ^= 1 << r.IntN(8)
		}
		require.Equal(t, equal/64*64, EqualChunks(a, b))
	}
}

func TestATemplateLooksNoFurtherThanTheLine(t *testing.T) {
	data := bytes.Repeat([]byte("a"), 600)
	for length := range templateBytes {
		template := Template{Classes: new([256]byte)}
		template.Value[length] = 1
		for _, size := range []int{0, length / 2, length, length + 1, 300} {
			for _, line := range [][]byte{data[:size], data[:size:size]} {
				count, _ := template.Common(line)
				require.Equal(t, min(size, length), count)
			}
		}
	}
}

func TestATemplateSortsItsLinesFromThoseOfOthers(t *testing.T) {
	const prefix = "[pod/shop-7d9f8b6c5d-x7k2p/app] 10:00:00 \t"
	template := Template{Classes: &[256]byte{'q': 1}, Others: [256]byte{20: 1, 33: 1}, Length: len(prefix), Ends: [4][4]byte{3: {'q', ':', '1', ')'}}}
	copy(template.Mask[:], bytes.Repeat([]byte{0xff}, len(prefix)))
	copy(template.Value[:], prefix+"\x01")
	r := rand.New(rand.NewPCG(4, 4))
	for range 2000 {
		data := []byte("head\n")[r.IntN(5):]
		index := []Line{{End: int32(len(data))}}
		var wantMaybe, wantOwn uint64
		for i := range r.IntN(MostSorted + 1) {
			line := []byte(prefix + "at x.A.a(A.java:1)\n")
			changed, ends := []int{20, 33, 20, 33, 7, 50}[r.IntN(6)], r.IntN(9) == 0
			if line[changed] = 'q'; ends {
				line[len(line)-len("q:1)\n")] = 'q'
			}
			data = append(data, line...)
			index = append(index, Line{End: int32(len(data))})
			if ends || template.Others[changed] == 0 {
				wantMaybe |= 1 << i
			}
			if changed >= len(prefix) {
				wantOwn |= 1 << i
			}
		}
		maybe, own := template.Sort(append(data, make([]byte, r.IntN(2)*templateBytes)...), index)
		require.Equal(t, []uint64{wantMaybe, wantOwn}, []uint64{maybe, own})
	}
}

func TestCallsEndAtTheFirstOtherLine(t *testing.T) {
	const line = "\tat shop.Order.total(Order.java:77)\n"
	form, calls := NewForm("\tat ", "\n"), make([]Call, 8)
	count := form.Calls(slices.Concat([]byte(line+line+"\tat shop.Order.run(Native Method)\n"), bytes.Repeat([]byte(line), 20)), calls)
	if available {
		require.Equal(t, []Call{{int32(len(line)), calls[0].Hash}, calls[0]}, calls[:count])
	} else {
		require.Zero(t, count)
	}
}
