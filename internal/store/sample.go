package store

import (
	"bytes"
	"fmt"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
	"github.com/whyloop/whyloop/parse"
)

// A sample keeps this much of a trace.
const (
	sampleStacks  = 8
	sampleHead    = 1024 // frames
	sampleTail    = 256
	sampleMessage = 2000 // characters
)

// sampleOf prints a trace as Java does, whatever form the log had it in.
func sampleOf(trace *parse.Trace) []byte {
	var text bytes.Buffer
	stacks := trace.Stacks()
	for i, stack := range stacks {
		if i == 0 || i > len(stacks)-sampleStacks { // the innermost cause is the one that overflowed
			printHeader(&text, stack, trace.Origin().Thread)
			printFrames(&text, stack)
		}
	}
	return text.Bytes()
}

func printHeader(text *bytes.Buffer, stack *parse.Stack, thread string) {
	header := stack.Type()
	if message := stack.Message(); message != "" {
		header += ": " + words.Shorten(message, sampleMessage)
	}
	switch stack.Role() {
	case parse.Cause:
		header = "Caused by: " + header
	case parse.Suppressed:
		header = "Suppressed: " + header
	case parse.Thread:
		header = fmt.Sprintf("%q", thread)
	case parse.Bare:
		return
	}
	text.WriteString(words.Clean(header) + "\n")
}

func printFrames(text *bytes.Buffer, stack *parse.Stack) {
	rows := map[int]string{} // an overflow repeats itself
	gaps := map[int]bool{}
	for _, gap := range stack.Gaps() {
		gaps[gap.At] = true
	}
	for i := 0; i < stack.Len(); i++ {
		if skipped := stack.Len() - sampleTail - i; i == sampleHead && skipped > 0 {
			fmt.Fprintf(text, "\t... %d frames omitted ...\n", skipped)
			i += skipped
		} else if gaps[i] {
			text.WriteString("\t...\n")
		}
		if rows[stack.ID(i)] == "" {
			rows[stack.ID(i)] = "\tat " + words.Clean(frameText(stack.Frame(i))) + "\n"
		}
		text.WriteString(rows[stack.ID(i)])
	}
}

func frameText(parsed parse.Frame) string {
	frame := detect.Frame{Class: parsed.Class, Method: parsed.Method, Native: parsed.Native}
	if parsed.File != "" {
		frame.File = &parsed.File
	}
	if parsed.Line > 0 {
		frame.Line = &parsed.Line
	}
	return frame.String()
}
