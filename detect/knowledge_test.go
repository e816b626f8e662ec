package detect_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A knownLoop is a line of testdata/loops.txt.
type knownLoop struct {
	name          string
	causes, blame []string
	called, turn  []string
}

func knownLoops(t *testing.T) (loops []knownLoop) {
	text, err := os.ReadFile("testdata/loops.txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		if strings.TrimSpace(line) == "" || line[0] == '#' {
			continue
		}
		parts := strings.Split(line, "|")
		require.Len(t, parts, 5, line)
		loop := knownLoop{name: strings.TrimSpace(parts[0]), causes: strings.Fields(parts[1]), blame: strings.Fields(parts[2])}
		if called := strings.TrimSpace(parts[3]); called != "-" {
			loop.called = []string{called + ":7"}
		}
		pkg := ""
		for i, frame := range strings.Fields(parts[4]) {
			if frame[0] == '.' {
				frame = pkg + frame
			}
			class := frame[:strings.LastIndexByte(frame, '.')]
			pkg = class[:strings.LastIndexByte(class, '.')]
			loop.turn = append(loop.turn, fmt.Sprintf("%s:%d", frame, 100+10*i))
		}
		loops = append(loops, loop)
	}
	return loops
}

// trace prints the overflow. What the last turn called, it called from a few lines above its recursive call.
func (l knownLoop) trace() string {
	tip := ""
	if l.called != nil {
		tip = at(l.called[0], strings.Replace(l.turn[0], ":100", ":94", 1))
	}
	return overflowHeader + tip + looping(12*len(l.turn), l.turn...)
}

func TestKnownKindsOfLoop(t *testing.T) {
	for _, loop := range knownLoops(t) {
		t.Run(loop.name, func(t *testing.T) {
			f := onlyFinding(t, loop.trace())
			var kinds []string
			for _, fact := range f.Facts {
				kinds = append(kinds, fact.Kind)
			}
			assert.Contains(t, loop.causes, f.Cause.ID, "%s, from %s", f.Cause.Confidence, kinds)
			if len(loop.blame) > 0 {
				require.NotEmpty(t, f.Blame)
				assert.Contains(t, loop.blame, f.Blame[0].Method)
			}
		})
	}
}
