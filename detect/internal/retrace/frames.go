package retrace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// Stack is a stack with its original names, and with the frames that were inlined.
type Stack struct {
	ids    []int32
	frames []parse.Frame // by id
	gaps   []parse.Gap

	Unmatched bool // a frame has a mapped method, at a number that the mapping does not cover
}

func (s *Stack) Len() int                { return len(s.ids) }
func (s *Stack) ID(i int) int            { return int(s.ids[i]) }
func (s *Stack) Frame(i int) parse.Frame { return s.frames[s.ids[i]] }
func (s *Stack) Gaps() []parse.Gap       { return s.gaps }

// Retrace returns the stack that obfuscated frames stand for.
func (m *Mapping) Retrace(obfuscated split.Frames) *Stack {
	type site struct{ id, carried int }
	type result struct {
		ids     []int32
		carried int
	}
	s := &Stack{gaps: slices.Clone(obfuscated.Gaps())}
	known := make(map[site]result)
	starts := make([]int, obfuscated.Len()+1)
	carried := 0
	for i := range obfuscated.Len() {
		at := site{obfuscated.ID(i), carried}
		r, ok := known[at]
		if !ok {
			var frames []parse.Frame
			frames, r.carried = m.frame(obfuscated.Frame(i), carried)
			s.Unmatched = s.Unmatched || m.misses(obfuscated.Frame(i))
			for _, f := range frames {
				r.ids, s.frames = append(r.ids, int32(len(s.frames))), append(s.frames, f)
			}
			known[at] = r
		}
		s.ids, carried = append(s.ids, r.ids...), r.carried
		starts[i+1] = len(s.ids)
	}
	for i, gap := range s.gaps {
		s.gaps[i].At = starts[gap.At]
	}
	return s
}

// Foreign reports whether a frame says that it was built with another mapping.
func (m *Mapping) Foreign(file string) bool {
	id, named := strings.CutPrefix(file, "r8-map-id-")
	return named && m.id != "" && !strings.HasPrefix(id, m.id)
}

func (m *Mapping) misses(f parse.Frame) bool {
	c := m.byNewName[f.Class]
	return c != nil && len(c.members().methods[f.Method]) > 0 && len(matching(c.members().methods[f.Method], f.Line)) == 0
}

// frame returns the frames, innermost first, that one stands for.
// An outline stands for none, and hands its number to its caller.
func (m *Mapping) frame(f parse.Frame, carried int) (frames []parse.Frame, carry int) {
	c := m.byNewName[f.Class]
	if c == nil || m.Foreign(f.File) {
		return []parse.Frame{f}, 0
	}
	rows := c.members().methods[f.Method]
	chains := matching(rows, f.Line)
	if len(chains) == 0 {
		f.Class, f.File = c.original, m.fileOf(c.original)
		return []parse.Frame{f}, 0
	}
	if slices.ContainsFunc(chains[0], func(row method) bool { return row.outline }) {
		return nil, f.Line
	}
	for _, row := range chains[0] {
		if line, ok := row.positions[carried]; ok && len(matching(rows, line)) > 0 {
			f.Line, chains = line, matching(rows, line)
			break
		}
	}
	if len(chains) > 1 {
		return []parse.Frame{m.ambiguous(c, chains)}, 0
	}
	for _, row := range chains[0] {
		if class := cmp.Or(row.class, c.original); !row.synthetic {
			frames = append(frames, parse.Frame{Class: class, Method: row.name, File: m.fileOf(class), Line: row.line(f.Line), Native: f.Native, Jar: f.Jar})
		}
	}
	return frames, 0
}

// matching returns the chains of inlined methods that a number may stand for.
func matching(rows []method, line int) [][]method {
	var ranged, unranged [][]method
	for start := 0; start < len(rows); {
		first, end := rows[start], start+1
		for first.to > 0 && end < len(rows) && rows[end].from == first.from && rows[end].to == first.to && len(rows[end].original) > 0 {
			end++
		}
		switch {
		case first.to == 0:
			unranged = append(unranged, rows[start:end])
		case line == 0 || first.from <= line && line <= first.to:
			ranged = append(ranged, rows[start:end])
		}
		start = end
	}
	if len(ranged) > 0 && line > 0 {
		return ranged
	}
	return append(ranged, unranged...)
}

// ambiguous names every method that a frame may be, as "load|save".
func (m *Mapping) ambiguous(c *class, chains [][]method) parse.Frame {
	var candidates []string
	for _, chain := range chains {
		candidates = append(candidates, chain[len(chain)-1].name)
	}
	slices.Sort(candidates)
	return parse.Frame{Class: c.original, Method: strings.Join(slices.Compact(candidates), "|"), File: m.fileOf(c.original)}
}

func (m method) line(seen int) int {
	switch {
	case len(m.original) == 0:
		return seen
	case len(m.original) == 1 || m.original[0] == m.original[1]:
		return m.original[0]
	case seen == 0:
		return 0
	}
	return min(m.original[0]+seen-m.from, m.original[1])
}

func (m *Mapping) fileOf(original string) string {
	if c := m.byOriginal[original]; c != nil && c.members().file != "" {
		return c.members().file
	}
	return names.Outer(call.SimpleName(original)) + ".java"
}

// Obfuscated reports whether a frame's names look like a shrinker's.
func Obfuscated(c call.Call) bool {
	shrunkFile := c.File == "" || c.File == "SourceFile" || c.File == "PG" || strings.HasPrefix(c.File, "r8-map-id-")
	return c.Class != "" && len(c.Method) <= 2 && (shrunkFile || len(c.Simple()) <= 2)
}
