package source

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

type files map[string]string

// inProject writes the files to a new working directory, and opens that.
func inProject(t *testing.T, project files) *Tree {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, code := range project {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(code), 0o644))
	}
	return open(t, ".")
}

func open(t *testing.T, dirs ...string) *Tree {
	t.Helper()
	tree, err := Open(dirs...)
	require.NoError(t, err)
	t.Cleanup(tree.Close)
	return tree
}

// frame reads "class method file line", with - for what is unknown.
func frame(text string) detect.Frame {
	parts := strings.Split(text, " ")
	f := detect.Frame{Class: parts[0], Method: strings.ReplaceAll(parts[1], "~", " "), App: true}
	if parts[2] != "-" {
		f.File = &parts[2]
	}
	if line, err := strconv.Atoi(parts[3]); err == nil {
		f.Line = &line
	}
	return f
}

func loop(cause string, frames ...string) *detect.Finding {
	f := &detect.Finding{Cause: &detect.Cause{ID: cause}, Loop: &detect.Loop{Period: new(len(frames))}}
	for _, text := range frames {
		f.Loop.Frames = append(f.Loop.Frames, frame(text))
	}
	return f
}

func blamed(text string) *detect.Finding {
	return &detect.Finding{Blame: []detect.Blame{{Frame: frame(text)}}}
}

// position gives path:line, marked if it is stale.
func position(s *detect.Source) string {
	if s == nil {
		return ""
	}
	text := fmt.Sprintf("%s:%d", filepath.ToSlash(s.Path), s.Line)
	if s.Stale {
		text += " stale"
	}
	return text
}

func fieldsIn(f *detect.Finding) []string {
	var found []string
	for _, field := range f.Fields {
		found = append(found, fmt.Sprintf("%s.%s:%d", field.Class, field.Name, field.Source.Line))
	}
	return found
}

func notesIn(f *detect.Finding) string { return filepath.ToSlash(strings.Join(f.Notes, "\n")) }
