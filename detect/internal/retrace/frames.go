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

// misses reports whether a frame's method is mapped, but not at its number.
func (m *Mapping) misses(f parse.Frame) bool {
	c := m.byNewName[f.Class]
	return c != nil && len(c.members().methods[f.Method]) > 0 && len(matching(c.members().methods[f.Method], f.Line)) == 0
}

// frame returns the frames, innermost first, that one stands for. An outline, which is code that R8 has moved out of
// several methods, returns its number as carry: the next frame needs it to tell where the code came from.
func (m *Mapping) frame(f parse.Frame, carried int) (frames []parse.Frame, carry int) {
	c := m.byNewName[f.Class]
	if c == nil || m.Foreign(f.File) {
		return []parse.Frame{f}, 0
	}
	all := c.members().methods[f.Method]
	chains := matching(all, f.Line)
	if len(chains) == 0 {
		f.Class, f.File = c.original, m.fileOf(c.original, f.File)
		return []parse.Frame{f}, 0
	}
	if line, ok := chains[0].outermost().positions[carried]; ok && len(matching(all, line)) > 0 {
		f.Line, chains = line, matching(all, line)
	}
	if len(chains) > 1 {
		return []parse.Frame{m.ambiguous(c, chains, f)}, 0
	}
	rows, traits := chains[0], c.members().traits[chains[0].outermost().signature]
	if traits.outline || traits.synthetic {
		rows = rows[:len(rows)-1] // it is in no source, but what was inlined into it is
	}
	if traits.outline {
		carry = f.Line
	}
	for _, row := range rows {
		frames = append(frames, m.original(f, cmp.Or(row.class, c.original), row.name, row.line(f.Line)))
	}
	return frames, carry
}

func (m *Mapping) original(f parse.Frame, class, method string, line int) parse.Frame {
	return parse.Frame{Class: class, Method: method, File: m.fileOf(class, f.File), Line: line, Native: f.Native, Jar: f.Jar}
}

// matching returns the chains that a frame's number may stand for. A frame without a number has 0.
func matching(chains []chain, line int) []chain {
	if covering := where(chains, func(row methodRow) bool { return row.ranged && row.from <= line && line <= row.to }); len(covering) > 0 {
		return covering
	}
	if unranged := where(chains, func(row methodRow) bool { return !row.ranged }); len(unranged) > 0 {
		return unranged
	}
	if line > 0 {
		// A method whose lines were all stripped can still be printed with the offset of its instruction.
		if slices.ContainsFunc(chains, func(c chain) bool { return c[0].to > 0 }) {
			return nil
		}
		return chains
	}
	// Nothing tells which inlined code was running, but only the method that holds it.
	var holders []chain
	seen := map[string]bool{}
	for _, c := range chains {
		if row := c.outermost(); !seen[row.signature] {
			seen[row.signature], row.original = true, nil
			holders = append(holders, chain{row})
		}
	}
	return holders
}

func where(chains []chain, first func(methodRow) bool) []chain {
	return slices.DeleteFunc(slices.Clone(chains), func(c chain) bool { return !first(c[0]) })
}

// ambiguous names every method that a frame may be, as "load|save".
func (m *Mapping) ambiguous(c *class, chains []chain, f parse.Frame) parse.Frame {
	class := cmp.Or(chains[0].outermost().class, c.original)
	var candidates []string
	for _, chain := range chains {
		row := chain.outermost()
		if cmp.Or(row.class, c.original) != class {
			class = c.original
		}
		candidates = append(candidates, row.name)
	}
	slices.Sort(candidates)
	return m.original(f, class, strings.Join(slices.Compact(candidates), "|"), 0)
}

// fileOf returns a class's source file: as the mapping records it, or else as R8 guesses it from the class and the printed file.
func (m *Mapping) fileOf(original, printed string) string {
	if c := m.byOriginal[original]; c != nil && c.members().file != "" {
		return c.members().file
	}
	name := names.Outer(call.SimpleName(original))
	if file, topLevel := strings.CutSuffix(name, "Kt"); topLevel && !strings.HasSuffix(printed, ".java") {
		return file + ".kt" // Kotlin puts the functions of Prices.kt in PricesKt
	}
	if strings.HasSuffix(printed, ".kt") {
		return name + ".kt"
	}
	return name + ".java"
}

// Obfuscated reports whether a frame's names look like a shrinker's.
func Obfuscated(c call.Call) bool {
	shrunkFile := c.File == "" || c.File == "SourceFile" || c.File == "PG" || strings.HasPrefix(c.File, "r8-map-id-")
	return c.Class != "" && len(c.Method) <= 2 && (shrunkFile || len(c.Simple()) <= 2)
}
