package text

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

func frame(class string, line int) detect.Frame {
	file := class[strings.LastIndexByte(class, '.')+1:] + ".java"
	return detect.Frame{Class: class, Method: "run", File: &file, Line: &line, App: strings.HasPrefix(class, "app.")}
}

// looping returns an overflow with one frame for each class, which blames the frame at the given index.
func looping(blamed int, classes ...string) detect.Finding {
	period := len(classes)
	loop := &detect.Loop{Period: &period, Turns: 1024 / period}
	for i, class := range classes {
		loop.Frames = append(loop.Frames, frame(class, i+1))
	}
	return detect.Finding{
		Kind: detect.Overflow, Count: 1, Loop: loop,
		Cause:   &detect.Cause{ID: "self-call", Confidence: detect.High, Summary: "it loops", Why: "No base case.", Fix: "Add one."},
		Blame:   []detect.Blame{{Frame: loop.Frames[blamed]}},
		Stack:   &detect.Stack{Depth: 1024, LoopDepth: 1024},
		Example: detect.Example{Input: "-", Line: 1},
	}
}

func numbered(prefix string, n int) []string {
	classes := make([]string, n)
	for i := range classes {
		classes[i] = fmt.Sprint(prefix, i)
	}
	return classes
}

func written(t *testing.T, o Options, findings ...detect.Finding) string {
	var out strings.Builder
	require.NoError(t, Write(&out, &detect.Report{Findings: findings, Traces: len(findings)}, o))
	return out.String()
}

func TestLibraryRunsAreFoldedAroundTheApplication(t *testing.T) {
	classes := slices.Concat(slices.Repeat([]string{"org.lib.A"}, 5), []string{"app.Order"}, slices.Repeat([]string{"org.lib.B"}, 5))
	assert.Contains(t, written(t, Options{}, looping(5, classes...)), `
  ╭─▶ at org.lib.A.run(A.java:1)
  │   ⋯ 4 more frames in A
  │   at app.Order.run(Order.java:6)  ◀ fix here
  │   at org.lib.B.run(B.java:7)
  │   ⋯ 3 more frames in B
  ╰── at org.lib.B.run(B.java:11)
`)
}

func TestALongPeriodFitsOneScreenUnlessFull(t *testing.T) {
	f := looping(300, numbered("app.Step", 600)...)
	short := written(t, Options{}, f)
	assert.Less(t, strings.Count(short, "\n"), 24)
	assert.Regexp(t, `Step300\.run\(Step300\.java:301\) +◀ fix here`, short)
	assert.Equal(t, 600, strings.Count(written(t, Options{Full: true}, f), " at app.Step"))
}

func TestIrregularTurnsAreACallGraph(t *testing.T) {
	f := looping(0, "app.Value", "app.List", "app.Map")
	f.Blame, f.Loop.Period = nil, nil
	f.Loop.Calls = []detect.Call{{Caller: 0, Callee: 1, Count: 12}, {Caller: 0, Callee: 2, Count: 1500}, {Caller: 1, Callee: 1, Count: 3}}
	text := written(t, Options{ASCII: true}, f)
	assert.Contains(t, text, "loop: 3 methods in varying order")
	assert.Contains(t, text, ",-> at app.Value.run(Value.java:1)  calls Map.run 1,500x, List.run 12x\n")
	assert.Contains(t, text, "|   at app.List.run(List.java:2)    calls itself 3x\n")
}

func TestANarrowTerminalMovesTheNoteAndKeepsTheFrameWhole(t *testing.T) {
	text := written(t, Options{Width: 30}, looping(0, "app.very.long.name.Tree", "app.Leaf"))
	assert.Contains(t, text, "  ╭─▶ at app.very.long.name.Tree.run(Tree.java:1)\n  │      ▲ fix here\n")
}

func TestTheHeadlineIsWrappedOnlyForATerminal(t *testing.T) {
	f := looping(0, "app.Tree")
	assert.Regexp(t, "^StackOverflowError: it loops; fix in Tree.run\n", written(t, Options{Width: 20}, f))
	assert.Regexp(t, "^StackOverflowError:\nit loops; fix in\nTree.run\n", written(t, Options{Width: 20, Direct: true}, f))
}

func TestAGuessIsNotWordedAsAFix(t *testing.T) {
	f := looping(0, "app.Tree")
	f.Cause.Confidence = detect.Low
	assert.Contains(t, written(t, Options{}, f), "◀ look here")
}

func TestABlamedFrameOutsideThePictureIsStillNamed(t *testing.T) {
	f := looping(0, "org.lib.Matcher")
	f.Blame = []detect.Blame{{Frame: frame("app.Caller", 9), Why: "calls the regex"}}
	assert.Regexp(t, `open +at app\.Caller\.run\(Caller\.java:9\)\n +calls the regex\n`, written(t, Options{}, f))
}

func TestSourceIsShownAsACompilerShowsIt(t *testing.T) {
	f := looping(0, "app.Order", "app.Customer")
	f.Loop.Frames[0].Source = &detect.Source{Path: "src/Order.java", Line: 1, Text: "\t\treturn customer.run();", Stale: true}
	f.Fields = []detect.Field{{Class: "app.Order", Name: "customer", Source: detect.Source{Path: "src/Order.java", Line: 4, Text: "Customer customer;"}}}
	text := written(t, Options{}, f)
	assert.Contains(t, text, "  │      src/Order.java:1 (does not match the trace)\n  │      1 │ return customer.run();\n")
	assert.Regexp(t, `fields +Order\.customer\n +src/Order\.java:4\n +4 │ Customer customer;\n`, text)
}

func TestManyFindingsOpenWithATableAndAreCutShort(t *testing.T) {
	var findings []detect.Finding
	for _, class := range numbered("app.Bug", mostFindings+2) {
		findings = append(findings, looping(0, class))
	}
	findings[0].Count, findings[0].Seen.Repeats = 1602, 1601
	text := written(t, Options{}, findings...)
	assert.Contains(t, text, "\n   1   1,602          1  overflow  self-call  Bug0.run\n")
	assert.Contains(t, text, "1,602 traces, but only 1 incident")
	assert.Contains(t, text, "2 more findings; --full lists them")
	assert.NotContains(t, text, "Bug21")
	assert.Contains(t, written(t, Options{Full: true}, findings...), "22. StackOverflowError")
}

func TestAStreamTellsAFindingOnceAndThenOnlyItsTotals(t *testing.T) {
	var out strings.Builder
	stream, f := NewStream(&out, Options{}), looping(0, "app.Tree")
	require.NoError(t, stream.Found(&f))
	first := time.Date(2026, time.May, 4, 8, 0, 0, 0, time.UTC)
	f.Count, f.Seen.First, f.Seen.Last = 7, &first, new(first.Add(time.Minute))
	require.NoError(t, stream.Raised(&f))
	require.NoError(t, stream.Totals(&detect.Report{Findings: []detect.Finding{f}, Traces: 9}))
	assert.Equal(t, 1, strings.Count(out.String(), "fix here"))
	assert.Contains(t, out.String(), "again: self-call in Tree.run, now 7 traces, the last at 2026-05-04 08:01:00\n")
	assert.Regexp(t, `(?s)1 finding in 9 stack traces.*#1 from 2026-05-04 08:00:00 to 08:01:00\n$`, out.String())
}

func TestColourAddsNothingButColour(t *testing.T) {
	f := looping(1, "org.lib.Proxy", "app.Tree")
	coloured := written(t, Options{Color: true}, f, f)
	assert.Contains(t, coloured, "\x1b[")
	assert.Equal(t, written(t, Options{}, f, f), regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, ""))
}
