package rules

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/detect/internal/call"
)

//go:embed catalogue/*.yaml
var catalogueFiles embed.FS

// ruleStart opens each rule of an embedded file.
const ruleStart = "\n  - id: "

// An entry is an embedded rule that is decoded only once an excerpt passes its first condition,
// because decoding the whole catalogue takes longer than all the rest of a run.
// That condition is cut from the rule's text, where it must stand on one line.
type entry struct {
	id      string
	loop    frameSet
	message phrases
	rule    func() *Rule
}

var embedded = sync.OnceValue(readEmbedded)

func readEmbedded() []entry {
	var entries []entry
	for _, file := range must(fs.Glob(catalogueFiles, "catalogue/*.yaml")) {
		texts := bytes.Split(must(catalogueFiles.ReadFile(file)), []byte(ruleStart))
		head := texts[0]
		for _, text := range texts[1:] {
			entries = append(entries, newEntry(file, head, text))
		}
	}
	return entries
}

func newEntry(file string, head, text []byte) entry {
	e := entry{id: firstLine(text)}
	if loop, ok := valueOf(text, "loop"); ok {
		e.loop = must(parseFrameSet(loop))
	}
	for _, key := range []string{"message", "or-message"} {
		if message, ok := valueOf(text, key); ok {
			e.message = append(e.message, parsePhrases(message)...)
		}
	}
	e.rule = sync.OnceValue(func() *Rule {
		return must(decode(File{file, slices.Concat(head, []byte(ruleStart), text, []byte("\n"))})).Rules[0]
	})
	return e
}

// valueOf returns the rest of the line that gives one of a rule's keys.
func valueOf(text []byte, key string) (string, bool) {
	_, rest, ok := bytes.Cut(text, []byte("\n    "+key+": "))
	return strings.Trim(firstLine(rest), `"`), ok
}

func firstLine(text []byte) string {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	return string(line)
}

func (e *entry) mayClaim(s *call.Excerpt) bool {
	if e.loop != nil && len(s.Loop) > 0 {
		return e.loop.index(s.Loop) >= 0
	}
	_, ok := e.message.find(s.Messages)
	return ok
}

// must is for embedded data, all of which the tests load.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("embedded catalogue: %v", err))
	}
	return value
}
