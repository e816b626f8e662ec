package knowledge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// Rank orders frames of a turn by how likely a maintainer is to patch them, whatever the cause.
// Code that many callers share is seldom wrong, so the frames that are particular to this loop come first.
func Rank(frames, turn []*Frame) []*Frame {
	if len(frames) < 2 {
		return slices.Clone(frames)
	}
	occurrences, inClass := make(map[call.Call]int), make(map[string]int)
	for _, f := range turn {
		occurrences[f.Call]++
	}
	for _, f := range Methods(turn) {
		inClass[names.Outer(f.Simple())]++
	}
	largest := largestProject(turn)
	bystander, test, shared := Role("bystander"), Role("test"), Role("shared")
	penalty := make(map[*Frame]int, len(frames))
	for _, f := range frames {
		// From the least to the most telling.
		for weight, applies := range []bool{
			names.Lambda(f.Method), f.Line == 0, occurrences[f.Call] > 1, shared.Matches(f) || extended(f, turn),
			f.Project() == largest, test.Matches(f), !f.App(), bystander.Matches(f), !f.Own(),
		} {
			if applies {
				penalty[f] += 1 << weight
			}
		}
	}
	ranked := slices.Clone(frames)
	slices.Reverse(ranked) // callers first
	slices.SortStableFunc(ranked, func(a, b *Frame) int {
		return cmp.Or(cmp.Compare(penalty[a], penalty[b]), cmp.Compare(inClass[names.Outer(b.Simple())], inClass[names.Outer(a.Simple())]))
	})
	return Methods(ranked)
}

// largestProject returns the project with the most frames in a turn, where the application's frames are of several.
// That is likely a library that nobody has listed, and the few frames of the other are its user's.
func largestProject(turn []*Frame) string {
	counts := make(map[string]int)
	for _, f := range Where(turn, (*Frame).App) {
		counts[f.Project()]++
	}
	projects := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return counts[b] - counts[a] })
	if len(projects) < 2 || counts[projects[0]] < 2*counts[projects[1]] {
		return "none"
	}
	return projects[0]
}

// Project returns the start of a package, as far as it names the owner.
func (f *Frame) Project() string {
	name := f.Package()
	_, rest, _ := strings.Cut(name, ".")
	if end := strings.IndexByte(rest, '.'); end >= 0 {
		return name[:len(name)-len(rest)+end]
	}
	return name
}

// extended reports whether the turn has a class that is named as a subclass of f's: Pointcut beside ReferencePointcut.
func extended(f *Frame, turn []*Frame) bool {
	const mostCompared = 64
	name := f.Simple()
	return len(turn) <= mostCompared && slices.ContainsFunc(turn, func(other *Frame) bool {
		return other.Owner == f.Owner && strings.HasSuffix(other.Class, name) && other.Simple() != name && !strings.Contains(other.Simple(), "$")
	})
}
