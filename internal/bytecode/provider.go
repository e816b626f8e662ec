// Package bytecode states what the class files show of a loop: what each call passes, and what guards it.
// detect/internal/knowledge/classes.yaml says what each kind of fact means.
package bytecode

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classpath"
)

// A Provider reads the classes of a path. It is safe for concurrent use, and a nil Provider says nothing.
type Provider struct {
	mu   sync.Mutex
	path *classpath.Path
}

// NewProvider takes over the path, which Close releases. For a nil path it returns nil.
func NewProvider(path *classpath.Path) *Provider {
	if path == nil {
		return nil
	}
	return &Provider{path: path}
}

// Close releases the jars.
func (p *Provider) Close() {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.path.Close()
	}
}

// Observe returns the facts of a finding's loop. It also sets its Libraries, and notes classes that do not match the trace.
func (p *Provider) Observe(f *detect.Finding) []detect.Fact {
	if p == nil || f.Cause == nil || f.Loop == nil || len(f.Loop.Frames) == 0 {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	prog := newProgram(p.path)
	frames := turnOf(f.Loop)
	mismatches := prog.choose(f, frames)
	f.Libraries = prog.libraries(f.Loop)
	var facts []detect.Fact
	for _, m := range mismatches[:min(len(mismatches), mostListed)] {
		addNote(f, m.note())
		facts = append(facts, m.facts()...)
	}
	if len(prog.chosen)+len(mismatches) == 0 && !p.path.Discovered() && slices.ContainsFunc(f.Loop.Frames, isNotJDK) {
		addNote(f, "The class path holds none of the classes of this loop.")
	}
	facts = append(facts, prog.generated(f.Loop)...)
	return append(facts, newTurn(prog, f.Loop, frames).facts()...)
}

func isNotJDK(f detect.Frame) bool { return !isJDK(f.Class) }

func addNote(f *detect.Finding, note string) {
	if !slices.Contains(f.Notes, note) {
		f.Notes = append(f.Notes, note)
	}
}

// libraries names the jars that the loop's classes were read from.
func (p *program) libraries(loop *detect.Loop) []detect.Library {
	var libraries []detect.Library
	for _, frame := range loop.Frames {
		class, ok := p.chosen[frame.Class]
		if !ok {
			continue
		}
		name, version := class.Library()
		library := detect.Library{Name: name, Version: version, Path: class.Location.Name, Guessed: class.Location.Guessed}
		if name != "" && !slices.Contains(libraries, library) {
			libraries = append(libraries, library)
		}
	}
	return libraries
}

// generated points out the bridges and other methods of the loop that have no source to fix.
func (p *program) generated(loop *detect.Loop) []detect.Fact {
	var facts []detect.Fact
	for _, frame := range loop.Frames {
		class, ok := p.chosen[frame.Class]
		if !ok {
			continue
		}
		if methods := methodsOf(class.Class, frame); len(methods) > 0 && all(methods, onlyForwards) {
			facts = append(facts, fact("bridge", []*site{{frame: frame}}))
		}
	}
	return facts
}

// fact takes the values for its wording as pairs of name and value. The first frame's line tells it from a bridge of the same name.
func fact(kind string, about []*site, values ...string) detect.Fact {
	f := detect.Fact{Kind: kind, Basis: detect.FromClasses, Values: map[string]string{}}
	for _, s := range about {
		f.Frames = appendNew(f.Frames, s.frame.Class+"."+s.frame.Method)
	}
	f.Frames = f.Frames[:min(len(f.Frames), mostListed)]
	if len(about) > 0 && about[0].line() > 0 {
		f.Values["line"] = strconv.Itoa(about[0].line())
	}
	for pair := range slices.Chunk(values, 2) {
		f.Values[pair[0]] = pair[1]
	}
	return f
}

// mostListed bounds the frames, fields or notes of one kind.
const mostListed = 3

func simpleName(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }

func short(class, member string) string { return simpleName(class) + "." + member }

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func where[T any](items []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !holds(item) })
}

// narrowed is like where, but keeps all the items where none holds.
func narrowed[T any](items []T, holds func(T) bool) []T {
	if kept := where(items, holds); len(kept) > 0 {
		return kept
	}
	return items
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}
