// Package github prints findings as GitHub Actions workflow commands, which a run shows as annotations.
package github

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

const (
	maxPerLevel = 10   // annotations that GitHub shows for one step
	maxTitle    = 200  // characters
	maxMessage  = 4000 // characters; GitHub cuts at about 4,096
	maxTests    = 10
	maxFrames   = 10
)

// Write prints one annotation for each bug. Every line is a command of ours, with the text from the
// input escaped inside it, so no input can issue a command of its own.
func Write(w io.Writer, report *detect.Report) error {
	var out strings.Builder
	shown := map[string]int{}
	for i := range report.Findings {
		for _, bug := range report.Findings[i].Bugs() {
			shown[level(&bug)]++
			out.WriteString(annotation(&bug))
		}
	}
	if hidden := max(shown["error"]-maxPerLevel, 0) + max(shown["warning"]-maxPerLevel, 0); hidden > 0 {
		out.WriteString(notice(fmt.Sprintf("GitHub shows %d annotations of a level for one step. The step's log has %s more.", maxPerLevel, words.Number(hidden))))
	}
	if report.Ungrouped > 0 {
		out.WriteString(notice(words.Ungrouped(report.Ungrouped)))
	}
	if len(report.Findings) == 0 {
		out.WriteString(words.NoFindings(report.Traces) + "\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// level agrees with --fail, which recursion does not trip.
func level(f *detect.Finding) string {
	if f.Kind == detect.Recursion {
		return "warning"
	}
	return "error"
}

func annotation(f *detect.Finding) string {
	var properties []string
	if source := place(f); source != nil && !strings.Contains(source.Path, "!/") { // a file in a jar is not in the repository
		properties = append(properties, "file="+escapeProperty(repositoryPath(source.Path)))
		if !source.Stale && source.Line > 0 {
			properties = append(properties, fmt.Sprintf("line=%d", source.Line))
		}
	}
	properties = append(properties, "title="+escapeProperty(words.Shorten(words.Title(f), maxTitle)))
	return fmt.Sprintf("::%s %s::%s\n", level(f), strings.Join(properties, ","), escapeData(words.Shorten(message(f), maxMessage)))
}

func notice(text string) string { return "::notice title=whyloop::" + escapeData(text) + "\n" }

// place is the best blamed line that the sources have, or else a suspect's declaration, or else nil.
// A line that only entered the loop, such as a test's, gives way to the declaration that the fix names.
func place(f *detect.Finding) *detect.Source {
	if field := fieldToFix(f); field != nil && !blamesLoop(f) {
		return &field.Source
	}
	for _, blame := range f.Blame {
		if blame.Source != nil {
			return blame.Source
		}
	}
	if len(f.Fields) > 0 {
		return &f.Fields[0].Source
	}
	return nil
}

func blamesLoop(f *detect.Finding) bool {
	return f.Loop != nil && len(f.Blame) > 0 && slices.Contains(f.Loop.Members, f.Blame[0].Class+"."+f.Blame[0].Method)
}

// fieldToFix returns the field that the fix names first, if it names any.
func fieldToFix(f *detect.Finding) *detect.Field {
	inName := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._$", r) }
	for word := range strings.FieldsFuncSeq(f.Fix(), func(r rune) bool { return !inName(r) }) {
		word = strings.ReplaceAll(strings.TrimSuffix(word, "."), "$", ".")
		for i, field := range f.Fields {
			name := "." + strings.ReplaceAll(field.Class, "$", ".") + "." + field.Name
			if strings.Contains(word, ".") && strings.HasSuffix(name, "."+word) {
				return &f.Fields[i]
			}
		}
	}
	return nil
}

// repositoryPath makes a path relative to the checkout, which need not be the step's working directory.
func repositoryPath(path string) string {
	root, err := filepath.Abs(os.Getenv("GITHUB_WORKSPACE"))
	if err != nil {
		return path
	}
	if absolute, err := filepath.Abs(path); err == nil {
		if relative, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return words.Clean(filepath.ToSlash(path))
}

// message starts with the title, since the step's log shows the message alone, and ends with what may be cut.
func message(f *detect.Finding) string {
	rows := []string{
		words.Title(f),
		fmt.Sprintf("%s; %s, first at %s; fingerprint %s", words.Verdict(f), words.Count(f.Count, "trace"),
			words.Place(f.Example.Input, f.Example.Line), words.BugID(f.Fingerprint, f.SiteID())),
	}
	if len(f.Blame) > 0 {
		rows = append(rows, "Look first at "+f.Blame[0].String())
	}
	if len(f.Tests) > 0 {
		rows = append(rows, "Failing tests: "+words.List(f.Tests, maxTests))
	}
	if f.Caught != nil {
		rows = append(rows, "Caught at "+f.Caught.String())
	}
	if len(f.Suspects) > 0 {
		rows = append(rows, "Suspects: "+words.List(f.Suspects, 5))
	}
	if f.Proof != nil {
		rows = append(rows, words.ProofLabel(f.Proof)+": "+f.Proof.Text)
	}
	rows = append(rows, words.FixLabel(f)+": "+f.Fix())
	rows = append(rows, evidence(f)...)
	for i, row := range rows {
		rows[i] = words.Clean(row)
	}
	return strings.Join(rows, "\n")
}

// evidence lists one turn of the loop, or the threads of a stall.
func evidence(f *detect.Finding) []string {
	var rows []string
	switch {
	case f.Loop != nil:
		rows = append(rows, "The loop:")
		for _, frame := range f.Loop.Frames {
			rows = append(rows, "  at "+frame.String())
		}
	case f.Stall != nil:
		rows = append(rows, "The threads:")
		for _, thread := range f.Stall.Threads {
			rows = append(rows, fmt.Sprintf("  %q %s", thread.Name, thread.Doing))
		}
	}
	if more := len(rows) - 1 - maxFrames; more > 0 {
		rows = append(rows[:1+maxFrames], "  ... and "+words.Number(more)+" more")
	}
	return rows
}

func escapeData(text string) string {
	return strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(text)
}

func escapeProperty(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeData(text))
}
