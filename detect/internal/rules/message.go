package rules

import (
	_ "embed" // for the table of messages
	"strings"
	"sync"
)

// A MessageKind is what a library's own exception says about the stack.
type MessageKind int

const (
	// Ordinary is any other message.
	Ordinary MessageKind = iota
	// Caught means that the library caught a StackOverflowError, and threw this in its place.
	Caught
	// DepthLimit means that the library stopped at a depth of its own, where it would otherwise have overflowed.
	DepthLimit
)

//go:embed catalogue/messages.txt
var messageTable string

type kindPhrase struct {
	phrase string
	kind   MessageKind
	bytes  uint64
}

var kindPhrases = sync.OnceValue(func() (all []kindPhrase) {
	sections := map[string]MessageKind{"[caught]": Caught, "[limits]": DepthLimit}
	kind := Ordinary
	for line := range strings.Lines(messageTable) {
		line = strings.TrimSpace(line)
		if section, ok := sections[line]; ok {
			kind = section
		} else if line != "" && !strings.HasPrefix(line, "#") {
			all = append(all, kindPhrase{line, kind, bytesOf(line)})
		}
	}
	return all
})

// bytesOf gives a bit for each byte of a text. Every exception of a log is asked for its kind, and most lack a bit of each phrase.
func bytesOf(text string) (bits uint64) {
	for i := range len(text) {
		bits |= 1 << (text[i] % 64)
	}
	return bits
}

// KindOf returns what a throwable's message says about the stack.
func KindOf(message string) MessageKind {
	has := bytesOf(message)
	for _, p := range kindPhrases() {
		if p.bytes&^has == 0 && strings.Contains(message, p.phrase) {
			return p.kind
		}
	}
	return Ordinary
}
