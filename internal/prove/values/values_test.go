package values

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFindPeriodReadsFewValues(t *testing.T) {
	for period := 2; period <= 1500; period++ {
		read := map[int]bool{}
		same := func(a, b int) bool {
			read[a], read[b] = true, true
			return a%period == b%period
		}
		assert.Equal(t, period, findPeriod(same, 10_000, func(int) bool { return true }))
		assert.LessOrEqual(t, len(read), 120)
	}
}

func TestFindPeriodIsNotFooled(t *testing.T) {
	tests := map[string]func(call int) int{
		"no value twice":             func(call int) int { return call },
		"five calls for each object": func(call int) int { return call / 5 },
		"to and fro near the top":    func(call int) int { return max(call%2, call-40) },
	}
	for name, valueAt := range tests {
		same := func(a, b int) bool { return valueAt(a) == valueAt(b) }
		assert.Zero(t, findPeriod(same, 10_000, func(int) bool { return true }), name)
	}
}

func TestOutlook(t *testing.T) {
	tests := []struct {
		name        string
		left, right line
		relation    relation
		want        outlook
	}{
		{"counts down to it", line{10, -2}, line{}, equal, reached},
		{"will step over it", line{9, -2}, line{}, equal, missed},
		{"has stepped over it", line{-9, -2}, line{}, equal, passed},
		{"cannot step over a bound", line{9, -2}, line{}, notGreater, reached},
		{"moves away from a bound", line{9, 1}, line{}, notGreater, never},
		{"both sides close in", line{0, 1}, line{100, -1}, notLess, reached},
		{"both sides keep their distance", line{0, 1}, line{100, 1}, notLess, never},
		{"a bound that no stack reaches", line{0, 1}, line{now: 1 << 40}, greater, never},
		{"a test that holds already", line{5, 1}, line{}, greater, unclear},
	}
	for _, test := range tests {
		got, _ := exit{left: test.left, right: test.right, relation: test.relation, resolved: true}.outlook()
		assert.Equal(t, test.want, got, test.name)
	}
}

func TestQuoteKeepsSecrets(t *testing.T) {
	assert.Equal(t, `"db://primary"`, quote("url", "db://primary"))
	assert.Equal(t, `"AKIA0123..."`, quote("id", "AKIA0123456789ABCDEF"))
	assert.Equal(t, `"a\n\x1b"`, quote("text", "a\n\x1b"))
	assert.Equal(t, "(hidden)", quote("newPassword", "hunter2"))
	assert.Equal(t, "(hidden)", quote("argument 1", "Bearer abc"))
	assert.Equal(t, "(hidden)", quote("url", "db://ann:pw@h"))
}
