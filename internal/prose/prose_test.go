package prose

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClipKeepsWholeCharacters(t *testing.T) {
	for text, want := range map[string]string{"abcdef": "abcdef", "abcdefg": "abc...", "abéééé": "ab..."} {
		assert.Equal(t, want, Clip(text, 6))
	}
}

func TestListCountsWhatItLeavesOut(t *testing.T) {
	for items, want := range map[string]string{"": "", "a": "a", "a b": "a or b", "a b c": "a, b or c", "a b c d": "a, b or 2 more"} {
		assert.Equal(t, want, List(strings.Fields(items), "or", 3))
	}
}
