package detect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

const overflowHeader = "java.lang.StackOverflowError\n"

// at prints frames that are written as "pkg.Class.method:line".
func at(frames ...string) string {
	var text strings.Builder
	for _, frame := range frames {
		name, line, hasLine := strings.Cut(frame, ":")
		class := name[:strings.LastIndexByte(name, '.')]
		file, _, _ := strings.Cut(class[strings.LastIndexByte(class, '.')+1:], "$")
		switch {
		case file == "" || line == "?":
			fmt.Fprintf(&text, "\tat %s(Unknown Source)\n", name)
		case hasLine:
			fmt.Fprintf(&text, "\tat %s(%s.java:%s)\n", name, file, line)
		default:
			fmt.Fprintf(&text, "\tat %s(%s.java)\n", name, file)
		}
	}
	return text.String()
}

// looping prints n frames of a turn.
func looping(n int, turn ...string) string {
	frames := make([]string, n)
	for i := range frames {
		frames[i] = turn[i%len(turn)]
	}
	return at(frames...)
}

// overflowOf prints an overflow as the JVM does, cut at its cap.
func overflowOf(turn ...string) string { return overflowHeader + looping(1024, turn...) }

func analyzed(t testing.TB, input string, options ...detect.Option) *detect.Report {
	t.Helper()
	detector, err := detect.New(options...)
	require.NoError(t, err)
	report, err := detector.Analyze(strings.NewReader(input))
	require.NoError(t, err)
	return report
}

func onlyFinding(t testing.TB, input string, options ...detect.Option) detect.Finding {
	t.Helper()
	findings := analyzed(t, input, options...).Findings
	require.Len(t, findings, 1)
	return findings[0]
}

func firstBlamed(f detect.Finding) string {
	if len(f.Blame) == 0 {
		return ""
	}
	return f.Blame[0].Class + "." + f.Blame[0].Method
}

func threadOf(name, status, state, rows string) string {
	return fmt.Sprintf("%q #%d prio=5 os_prio=0 tid=0x00007f10 nid=0x29 %s [0x00007f20]\n   java.lang.Thread.State: %s\n%s\n", name, len(name), status, state, rows)
}

func dumpOf(threads ...string) string {
	return "Full thread dump OpenJDK 64-Bit Server VM (17.0.1+12 mixed mode):\n\n" + strings.Join(threads, "") + "JNI global refs: 7, weak refs: 0\n\n"
}
