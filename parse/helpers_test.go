package parse_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
)

type result struct {
	traces   []*parse.Trace
	warnings []parse.Warning
}

func (r *result) parser(options ...parse.Option) *parse.Parser {
	options = append(options, parse.WithWarnings(func(w parse.Warning) { r.warnings = append(r.warnings, w) }))
	return parse.NewParser(func(t *parse.Trace) { r.traces = append(r.traces, t) }, options...)
}

func readFrom(t testing.TB, input io.Reader, options ...parse.Option) *result {
	t.Helper()
	var r result
	p := r.parser(options...)
	_, err := p.ReadFrom(input)
	require.NoError(t, err)
	require.NoError(t, p.Close())
	return &r
}

func read(t testing.TB, input string, options ...parse.Option) *result {
	t.Helper()
	return readFrom(t, strings.NewReader(input), options...)
}

func only(t testing.TB, input string) *parse.Trace {
	t.Helper()
	r := read(t, input)
	require.Len(t, r.traces, 1, r.sketch())
	return r.traces[0]
}

// sketch writes a trace on one line: `thrown Type "message": Class.method:line ... | cause ...`.
// A gap is `(…)`, with its count and `repeats` where it has them. java.lang is left out.
func sketch(trace *parse.Trace) string {
	var stacks []string
	for _, s := range trace.Stacks() {
		words := []string{[]string{"thrown", "cause", "suppressed", "thread", "bare"}[s.Role()]}
		if s.Role() == parse.Thread {
			words = append(words, "<"+trace.Origin().Thread+">")
		}
		if s.Type() != "" {
			words = append(words, s.Type())
		}
		if s.Message() != "" {
			words = append(words, fmt.Sprintf("%q", s.Message()))
		}
		words[len(words)-1] += ":"
		stacks = append(stacks, strings.Join(append(words, sketchFrames(s)...), " "))
	}
	return strings.ReplaceAll(strings.Join(stacks, " | "), "java.lang.", "")
}

func sketchFrames(s *parse.Stack) (words []string) {
	gaps := s.Gaps()
	for i := 0; i <= s.Len(); i++ {
		for ; len(gaps) > 0 && gaps[0].At == i; gaps = gaps[1:] {
			word := "(…"
			if gaps[0].Frames > 0 {
				word += fmt.Sprint(gaps[0].Frames)
			}
			if gaps[0].Repeats {
				word += "repeats"
			}
			words = append(words, word+")")
		}
		if i < s.Len() {
			f := s.Frame(i)
			words = append(words, fmt.Sprintf("%s.%s:%d", f.Class, f.Method, f.Line))
		}
	}
	return words
}

func (r *result) sketch() string {
	var lines []string
	for _, trace := range r.traces {
		lines = append(lines, sketch(trace))
	}
	return strings.Join(lines, "\n")
}

// everything writes all that a caller can learn.
func (r *result) everything() []string {
	var lines []string
	for _, trace := range r.traces {
		lines = append(lines, fmt.Sprintf("%+v", trace.Origin()))
		for _, s := range trace.Stacks() {
			lines = append(lines, fmt.Sprintf("%v %q %q %d %v %v", s.Role(), s.Type(), s.Message(), s.Shared(), s.Gaps(), s.Thread()))
			frames := map[int]parse.Frame{}
			for i := range s.Len() {
				if _, known := frames[s.ID(i)]; !known {
					frames[s.ID(i)] = s.Frame(i)
				}
				lines = append(lines, fmt.Sprint(frames[s.ID(i)], s.Span(i)))
			}
		}
	}
	return append(lines, fmt.Sprint(r.warnings))
}

// A reading is an input with the sketch of its traces.
type reading struct{ name, input, want string }

// check reads each input alone, and again deep in a log, where the filter decides what is seen. → stands for a tab.
func check(t *testing.T, readings []reading) {
	t.Helper()
	for _, c := range readings {
		t.Run(c.name, func(t *testing.T) {
			input := strings.ReplaceAll(strings.TrimPrefix(c.input, "\n"), "→", "\t")
			assert.Equal(t, c.want, read(t, input).sketch())
			assert.Equal(t, c.want, read(t, strings.ReplaceAll(input, "\n", "\r\n")).sketch(), "with CRLF")
			assert.Equal(t, c.want, read(t, chatter(40)+input+"\n"+chatter(40)).sketch(), "in a log")
		})
	}
}

func chatter(lines int) string {
	var b strings.Builder
	for i := range lines {
		fmt.Fprintf(&b, "2025-03-01T10:00:%02d.000Z INFO  [exec-%d] com.shop.Api : order %d accepted (attempt 1) in 7 ms\n", i%60, i%7, i)
	}
	return b.String()
}
