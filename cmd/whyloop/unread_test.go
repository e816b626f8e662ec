package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/whyloop/whyloop/internal/bench/synth"
)

func TestFailDoesNotPassWhatWasNotRead(t *testing.T) {
	tooLong := strings.Repeat("x", 17<<20) + "\n"
	exitCode := func(log string, args ...string) int {
		return execute(streams{strings.NewReader(log), io.Discard, io.Discard}, append(args, "-"))
	}
	assert.Zero(t, exitCode(tooLong))
	assert.Equal(t, exitTrouble, exitCode(tooLong, "--fail"))
	assert.Equal(t, exitFindings, exitCode(tooLong+synth.Overflow(1024), "--fail"))
	assert.Zero(t, exitCode(`{"message":"cut short`+"\n", "--fail"))
}
