// Package detect finds the loop in a Java stack, says why it loops, and names the frames to fix.
//
// A stack is split into the tip, where it happened to run out; the loop; and the lead-in,
// through which the loop was entered. Detector.Analyze reads any input into a Report.
// For a stream, use Session.NewParser, or give the traces of any parse.Parser to a Session.
package detect

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/retrace"
	"github.com/whyloop/whyloop/detect/internal/rules"
	"github.com/whyloop/whyloop/parse"
)

// A Detector diagnoses traces. It is immutable, and safe for concurrent use.
type Detector struct {
	app, agents []string
	catalogue   *rules.Catalogue
	mapping     *retrace.Mapping
}

// An Option configures a Detector.
type Option func(*settings)

type settings struct {
	app, agents []string
	rules       []rules.File
	mappingName string
	mapping     []byte
	hasMapping  bool
}

// WithApp says which packages are the application's. By default, all are that are not a known library's.
func WithApp(prefixes ...string) Option {
	return func(s *settings) { s.app = append(s.app, prefixes...) }
}

// WithAgent reports the threads of a dump that run code of these packages.
func WithAgent(prefixes ...string) Option {
	return func(s *settings) { s.agents = append(s.agents, prefixes...) }
}

// WithRules adds a rules file, which errors call by name. Its rules come before the built-in ones.
func WithRules(name string, yaml []byte) Option {
	return func(s *settings) { s.rules = append(s.rules, rules.File{Name: name, YAML: yaml}) }
}

// WithMapping retraces frames with a ProGuard or R8 mapping file, which errors call by name.
func WithMapping(name string, mapping []byte) Option {
	return func(s *settings) { s.mappingName, s.mapping, s.hasMapping = name, mapping, true }
}

// New returns a Detector, or what is wrong with a rules or mapping file.
func New(options ...Option) (*Detector, error) {
	go knowledge.Preload() // done by the time that the parser has its first trace
	var s settings
	for _, option := range options {
		option(&s)
	}
	catalogue, err := rules.Load(s.rules...)
	if err != nil {
		return nil, err
	}
	d := &Detector{app: s.app, agents: slices.Compact(slices.Sorted(slices.Values(s.agents))), catalogue: catalogue}
	if s.hasMapping {
		if d.mapping, err = retrace.Read(s.mapping); err != nil {
			return nil, fmt.Errorf("mapping %s: %w", s.mappingName, err)
		}
	}
	return d, nil
}

// Diagnose returns what one trace shows by itself. Deadlocks, and all else that takes
// several traces to see, need a Session.
func (d *Detector) Diagnose(trace *parse.Trace) []Finding {
	s := d.identify(trace)
	if s == nil || s.kind == "" {
		return nil
	}
	return []Finding{d.diagnose(s)}
}

// Analyze reads input in any supported form. With an error, it returns the report of what it had read.
func (d *Detector) Analyze(input io.Reader) (*Report, error) {
	session := d.NewSession()
	parser := session.NewParser(parse.WithWarnings(func(w parse.Warning) { session.Warn("-", w) }))
	_, err := parser.ReadFrom(input)
	if closeErr := parser.Close(); err == nil {
		err = closeErr
	}
	return session.Report(), err
}

// owned returns c with its owner filled in.
func (d *Detector) owned(c call.Call) call.Call {
	library, known := d.catalogue.Library(c.Class)
	switch {
	case slices.ContainsFunc(d.app, func(prefix string) bool { return names.Under(c.Class, prefix) }):
		c.Owner = call.App
	case (names.Proxy(c.Class) || names.Extension(c.Class)) && !known:
		c.Owner = call.Library
	case names.JDK(c.Class) && !names.Extension(c.Class) || known && library.Platform || names.Hidden(c) && c.Package() == "":
		c.Owner = call.Platform
	case len(d.app) > 0 && c.Package() != "":
		c.Owner = call.Library
	case known && !strings.HasPrefix(c.Jar, "classes/"): // whoever runs a library from its classes directory develops it
		c.Owner = call.Library
	default:
		c.Owner = call.App
	}
	return c
}
