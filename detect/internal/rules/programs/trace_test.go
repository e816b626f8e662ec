package programs_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/whyloop/whyloop/detect/internal/rules/programs"
)

// repeat stands in a stored trace for lines that were printed before.
const repeat = "~ %d lines, as from %d lines up\n"

func tracePath(p programs.Program) string { return "testdata/traces/" + p.Name + ".txt" }

// stamp ties a trace to the program and the versions that printed it.
func stamp(p programs.Program) string {
	sum := sha256.Sum256(fmt.Append(nil, p.Text, p.Libraries(programs.Broken), p.Libraries(programs.Fixed)))
	return fmt.Sprintf("# %s (%x)\n", p.Versions(), sum[:4])
}

// storedTrace returns what a program printed, and whether it has stayed the same since.
func storedTrace(p programs.Program) (trace string, fresh bool) {
	file, _ := os.ReadFile(tracePath(p))
	short, fresh := strings.CutPrefix(string(file), stamp(p))
	return expanded(short), fresh
}

var localPath = regexp.MustCompile(`(file:|[ \[(])/[^\s:\])]+/`)

// traceFile leaves out the directories of the machine, the ends of very long lines, and repetition.
func traceFile(p programs.Program, output string) string {
	const longestLine = 1000
	var text strings.Builder
	for line := range strings.Lines(localPath.ReplaceAllString(output, "$1")) {
		fmt.Fprintf(&text, "%.*s\n", longestLine, strings.TrimSuffix(line, "\n"))
	}
	return stamp(p) + shortened(text.String())
}

func shortened(text string) string {
	const fewest, farthest = 3, 2100
	lines := strings.SplitAfter(text, "\n")
	var short strings.Builder
	for at := 0; at < len(lines); {
		count, distance := 0, 0
		for up := 1; up <= min(at, farthest); up++ {
			n := 0
			for at+n < len(lines) && lines[at+n] == lines[at+n-up] {
				n++
			}
			if n > count {
				count, distance = n, up
			}
		}
		if count < fewest {
			short.WriteString(lines[at])
			at++
			continue
		}
		fmt.Fprintf(&short, repeat, count, distance)
		at += count
	}
	return short.String()
}

func expanded(short string) string {
	var lines []string
	for line := range strings.Lines(short) {
		var count, distance int
		if _, err := fmt.Sscanf(line, repeat, &count, &distance); err != nil {
			lines = append(lines, line)
		}
		for range count {
			lines = append(lines, lines[len(lines)-distance])
		}
	}
	return strings.Join(lines, "")
}

// excerpt is for the message of a failed test.
func excerpt(output string) string {
	return fmt.Sprintf("%.6000s", traceFile(programs.Program{}, output))
}

func TestShorteningLosesNothing(t *testing.T) {
	text := "head\n" + strings.Repeat("a\nb\n", 50) + "c\n" + strings.Repeat("a\nb\n", 3)
	assert.Equal(t, "head\na\nb\n~ 98 lines, as from 2 lines up\nc\n~ 6 lines, as from 7 lines up\n", shortened(text))
	assert.Equal(t, text, expanded(shortened(text)))
}
