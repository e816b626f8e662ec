package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// A pattern matches calls. It is written [app:][package.]Class.method[(file)]; see docs/rules.md.
type pattern struct {
	app, platform bool   // whose code it must be
	pkg           string // whole segments that must occur in the package, with a final dot
	class, method string // globs
	file          string // a glob, or "" for any
}

// A frameSet matches the calls that any of its patterns does. It is written a | b.
type frameSet []pattern

func (set *frameSet) UnmarshalYAML(node *yaml.Node) error {
	return parseScalar(node, set, parseFrameSet)
}

func parseFrameSet(text string) (frameSet, error) {
	set := make(frameSet, 0, strings.Count(text, "|")+1)
	for written := range strings.SplitSeq(text, "|") {
		p, err := parsePattern(strings.TrimSpace(written))
		if err != nil {
			return nil, err
		}
		set = append(set, p)
	}
	return set, nil
}

// Matcher returns the test that one pattern stands for.
func Matcher(written string) (func(*call.Call) bool, error) {
	p, err := parsePattern(written)
	return p.matches, err
}

func parsePattern(written string) (pattern, error) {
	if written == "app" || written == "platform" {
		return pattern{app: written == "app", platform: written == "platform", class: "*", method: "*"}, nil
	}
	name, app := strings.CutPrefix(written, "app:")
	name, file := cutFile(name)
	dot := strings.LastIndexByte(name, '.')
	class := call.SimpleName(name[:max(dot, 0)])
	if class == "" || dot == len(name)-1 || strings.ContainsAny(name, " \t\n():") {
		return pattern{}, fmt.Errorf("the frame pattern %q is not of the form package.Class.method", written)
	}
	p := pattern{app: app, pkg: name[:dot-len(class)], class: class, method: name[dot+1:], file: file}
	if strings.ContainsAny(p.pkg, "*{}") {
		return pattern{}, fmt.Errorf("the package in %q takes no wildcard; it covers its subpackages already", written)
	}
	if !bracesPair(p.class) || !bracesPair(p.method) || !bracesPair(p.file) {
		return pattern{}, fmt.Errorf("the braces in %q must come in pairs, not nested, with no dot inside", written)
	}
	return p, nil
}

// cutFile splits Class.method(File.kt) in two.
func cutFile(frame string) (name, file string) {
	if name, file, ok := strings.Cut(frame, "("); ok && strings.HasSuffix(file, ")") {
		return name, strings.TrimSuffix(file, ")")
	}
	return frame, ""
}

func bracesPair(glob string) bool {
	open := false
	for _, r := range glob {
		if r == '{' || r == '}' {
			if open == (r == '{') {
				return false
			}
			open = !open
		}
	}
	return !open
}

func (set frameSet) matches(c call.Call) bool { return set.has(&c) }

func (set frameSet) has(c *call.Call) bool {
	for i := range set {
		if set[i].matches(c) {
			return true
		}
	}
	return false
}

// index returns the position of the first call that matches, or -1.
func (set frameSet) index(calls []call.Call) int {
	for i := range calls {
		if set.has(&calls[i]) {
			return i
		}
	}
	return -1
}

func (p *pattern) matches(c *call.Call) bool {
	// The method's first letter and the package are the cheapest tests, and turn nearly all calls away.
	if first := p.method[0]; first != '*' && first != '{' && (c.Method == "" || c.Method[0] != first) {
		return false
	}
	elsewhere := p.pkg != "" && !strings.Contains(c.Class, p.pkg) && strings.Contains(c.Class, ".")
	if elsewhere || p.platform && c.Owner != call.Platform || !matchGlob(p.method, c.Method) {
		return false
	}
	simple := call.SimpleName(c.Class)
	switch {
	case !matchGlob(p.class, simple), p.app && !inApp(*c), p.file != "" && !matchGlob(p.file, c.File):
		return false
	case p.pkg == "":
		return true
	case simple == c.Class && c.Owner == call.Platform && strings.HasPrefix(p.pkg, "java"):
		return true
	case simple == c.Class:
		return !strings.HasPrefix(p.class, "*") && isDistinctive(simple)
	}
	return strings.HasPrefix(c.Class, p.pkg) || strings.Contains(c.Class, "."+p.pkg)
}

// isDistinctive says whether a class name can stand without its package, as debuggers print it:
// BeanSerializer can, but anyone may have a Logger.
func isDistinctive(simple string) bool {
	const shortest = 12
	return len(simple) >= shortest && strings.ContainsFunc(simple[1:], unicode.IsUpper)
}

// matchGlob matches a name against a pattern with * for any text and {a,b} for a choice.
func matchGlob(glob, name string) bool {
	for ; glob != ""; glob, name = glob[1:], name[1:] {
		switch {
		case glob[0] == '*':
			return matchSomeSuffix(glob[1:], name)
		case glob[0] == '{':
			choices, rest, _ := strings.Cut(glob[1:], "}")
			return matchChoice(choices, rest, name)
		case name == "" || glob[0] != name[0]:
			return false
		}
	}
	return name == ""
}

func matchSomeSuffix(glob, name string) bool {
	if glob == "" {
		return true
	}
	for i := range len(name) + 1 {
		if matchGlob(glob, name[i:]) {
			return true
		}
	}
	return false
}

func matchChoice(choices, rest, name string) bool {
	for choice := range strings.SplitSeq(choices, ",") {
		literal, _, wild := strings.Cut(choice, "*")
		tail, ok := strings.CutPrefix(name, literal)
		if ok && (wild && matchGlob(choice+rest, name) || !wild && matchGlob(rest, tail)) {
			return true
		}
	}
	return false
}

// inApp says whether a call runs application code that has a source to open.
func inApp(c call.Call) bool { return c.Owner == call.App && !names.Generated(c) }

// An edge matches one call of the loop made directly by another. It is written caller -> callee.
type edge struct{ caller, callee frameSet }

func (e *edge) UnmarshalYAML(node *yaml.Node) error { return parseScalar(node, e, parseEdge) }

func parseEdge(text string) (e edge, err error) {
	caller, callee, ok := strings.Cut(text, " -> ")
	if !ok {
		return e, fmt.Errorf("the call %q is not of the form caller -> callee", text)
	}
	if e.caller, err = parseFrameSet(caller); err != nil {
		return e, err
	}
	e.callee, err = parseFrameSet(callee)
	return e, err
}

// find returns the first such pair in one turn, whose last frame is called by its first.
func (e edge) find(turn []call.Call) (caller, callee call.Call, ok bool) {
	for i, callee := range turn {
		if caller := turn[(i+1)%len(turn)]; e.callee.matches(callee) && e.caller.matches(caller) {
			return caller, callee, true
		}
	}
	return caller, callee, false
}

// phrases match the messages that hold any of them. They are written a | b.
type phrases []string

func (p *phrases) UnmarshalYAML(node *yaml.Node) error {
	return parseScalar(node, p, func(text string) (phrases, error) { return parsePhrases(text), nil })
}

func parsePhrases(text string) (p phrases) {
	for phrase := range strings.SplitSeq(text, "|") {
		if phrase = strings.TrimSpace(phrase); phrase != "" {
			p = append(p, phrase)
		}
	}
	return p
}

func (p phrases) find(messages []string) (phrase string, ok bool) {
	for _, phrase := range p {
		if slices.ContainsFunc(messages, func(m string) bool { return strings.Contains(m, phrase) }) {
			return phrase, true
		}
	}
	return "", false
}
