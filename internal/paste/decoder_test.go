package paste

import (
	"bytes"
	"context"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func bracket(text string) string { return openBracket + text + closeBracket }

func TestPasteSurvivesAnyChunking(t *testing.T) {
	tests := map[string]struct{ sent, want string }{
		"brackets are dropped":        {bracket("a\rb"), "a\nb"},
		"every kind of line break":    {bracket("a\r\nb\nc\r\rd"), "a\nb\nc\n\nd"},
		"keys before the paste":       {"x\x1b[A" + bracket("a"), "a"},
		"a paste sent in pieces":      {bracket("a") + bracket("b"), "ab"},
		"colours are left to parsing": {bracket("\x1b[2ma\x1b[20"), "\x1b[2ma\x1b[20"},
		"no brackets":                 {"a\rb\r", "a\nb\n"},
		"Ctrl-D ends it":              {"a\r\x04b", "a\n"},
		"Ctrl-D alone":                {"\x04", ""},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			for size := 1; size <= len(test.sent); size++ {
				var d decoder
				for rest := []byte(test.sent); len(rest) > 0 && !d.finished; rest = rest[min(size, len(rest)):] {
					d.feed(rest[:min(size, len(rest))])
				}
				got, err := d.result()
				require.NoError(t, err)
				assert.Equal(t, test.want, string(got), "in reads of %d bytes", size)
			}
		})
	}
}

func TestControlCharactersInAPasteAreText(t *testing.T) {
	got, err := collect(t.Context(), strings.NewReader(bracket("a\x03b\x04c")))
	require.NoError(t, err)
	assert.Equal(t, "a\x03b\x04c", string(got))
}

func TestCtrlCEscapesAPasteThatNeverCloses(t *testing.T) {
	_, err := collect(t.Context(), iotest.OneByteReader(strings.NewReader(openBracket+"a\x03")))
	assert.ErrorIs(t, err, ErrInterrupted)
}

func TestOversizedPasteIsRefused(t *testing.T) {
	d := decoder{text: bytes.Repeat([]byte("a"), maxPaste), bracketed: true, inside: true}
	d.feed([]byte("b" + closeBracket))
	_, err := d.result()
	assert.ErrorContains(t, err, "longer than 64 MiB")
}

func TestSilenceEndsOnlyAFinishedPaste(t *testing.T) {
	tests := map[string]struct {
		sent string
		ends bool
	}{
		"closed brackets":   {bracket("a"), true},
		"lines":             {"a\rb", true},
		"one long line":     {strings.Repeat("a", 100), true},
		"a stalled paste":   {openBracket + "a\rb\r", false},
		"a stray key":       {"a", false},
		"Enter":             {"\r", false},
		"an empty paste":    {bracket(""), false},
		"nothing typed yet": {"", false},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				keyboard, keys := io.Pipe()
				defer keys.Close()
				go func() { _, _ = io.WriteString(keys, test.sent) }()
				ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
				defer cancel()
				_, err := collect(ctx, keyboard)
				assert.Equal(t, test.ends, err == nil)
			})
		})
	}
}
