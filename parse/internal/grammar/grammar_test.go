package grammar

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
)

type position struct {
	File string `parser:"@(Name ('.' Name)+) ' ' 'line' ' '"`
	Line string `parser:"@Number"`
}

func TestFindSaysWhereEachLineOfAShapeMatches(t *testing.T) {
	var g Grammar[position]
	for line, want := range map[string]position{
		"see a.b line 7, then":             {"a.b", "7"},
		"under Order.java line 1204, next": {"Order.java", "1204"},
		"see line.liner line 7, then":      {"line.liner", "7"}, // a keyword, and a name that starts with one
	} {
		tree, start, end := g.Find([]byte(line))
		assert.Equal(t, want, tree)
		assert.Equal(t, want.File+" line "+want.Line, line[start:end])
		_, ok := g.Parse([]byte(line))
		assert.False(t, ok, "it does not start the line")
	}
	_, _, end := g.Find([]byte("see a.b line seven"))
	assert.Zero(t, end)
}

func TestTheCacheStaysBounded(t *testing.T) {
	c := Cache[int]{Limit: 1 << 20}
	for i := range 1000 {
		assert.Equal(t, i, c.Get(bytes.Repeat([]byte("a"), 10_000+i), func() int { return i }))
	}
	assert.Less(t, len(c.values)*10_000, c.Limit)
}
