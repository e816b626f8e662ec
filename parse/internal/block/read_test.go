package block

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// steps is a job that tells of each step.
type steps struct {
	text                      string
	lexed, assembled, emitted func(text string)
}

func (s *steps) Lex(data []byte) { s.text = string(data); s.lexed(s.text) }
func (s *steps) Emit()           { s.emitted(s.text) }

func (s *steps) Assemble(emitEarlier func()) {
	if s.text == "!" {
		emitEarlier()
	}
	s.assembled(s.text)
}

func readBytewise(t *testing.T, input io.Reader, workers int, job steps) {
	t.Helper()
	r := Reader{BlockBytes: 1, Workers: workers, Progress: func(int64) {}, NewJob: func() Job { return new(job) }}
	_, err := r.Read(input)
	require.NoError(t, err)
}

func ignore(string) {}

func TestBlocksAreAssembledAndEmittedInOrder(t *testing.T) {
	input := strings.Repeat("abcdefg!", 200)
	for workers := 1; workers <= 8; workers++ {
		var assembled, emitted string
		readBytewise(t, strings.NewReader(input), workers, steps{
			lexed:   ignore,
			emitted: func(text string) { emitted += text },
			assembled: func(text string) {
				if text == "!" {
					assert.Equal(t, assembled, emitted, "all earlier blocks have been emitted")
				}
				assembled += text
			},
		})
		assert.Equal(t, input, assembled)
		assert.Equal(t, input, emitted)
	}
}

func TestLexingGoesOnWhileABlockIsSlowToEmit(t *testing.T) {
	var emitted string
	ahead := make(chan struct{})
	readBytewise(t, strings.NewReader("abcdefg"), 2, steps{
		assembled: ignore,
		lexed: func(text string) {
			if text == "e" {
				close(ahead)
			}
		},
		emitted: func(text string) {
			if emitted += text; text == "c" {
				<-ahead
			}
		},
	})
	assert.Equal(t, "abcdefg", emitted)
}

func TestAPipeThatPausesHoldsNoBlockBack(t *testing.T) {
	pipe, writer := io.Pipe()
	var emitted string
	go func() { _, _ = io.WriteString(writer, "abcdefg") }()
	readBytewise(t, pipe, 4, steps{lexed: ignore, assembled: ignore, emitted: func(text string) {
		if emitted += text; text == "g" {
			assert.NoError(t, writer.Close())
		}
	}})
	assert.Equal(t, "abcdefg", emitted)
}
