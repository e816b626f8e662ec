//go:build integration

package retrace

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
)

// TestCornersAgreeWithR8 holds a mapping of unusual rows to R8's own Retrace. R8_JAR and JAVA17_HOME must be set.
func TestCornersAgreeWithR8(t *testing.T) {
	compareWithR8(t, "testdata/corners.txt")
}

// TestARealBuildAgreesWithR8 shrinks a library, and a program that gives R8 code to outline.
func TestARealBuildAgreesWithR8(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) string {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		return filepath.Join(dir, name)
	}
	var program strings.Builder
	program.WriteString("public class Labels {\n  static StringBuilder tag(StringBuilder b, Object o) {\n    return b.append(o);\n  }\n")
	for i := range 40 {
		fmt.Fprintf(&program, "  public static String label%d(String a, Object o) {\n    StringBuilder b = new StringBuilder();\n"+
			"    b.append(a);\n    tag(b, o);\n    b.append(a);\n    return b.toString() + %[1]d;\n  }\n", i)
	}
	jdk(t, "javac", "--release", "8", write("Labels.java", program.String()+"}\n"))

	rules := write("rules.pro", "-keep,allowobfuscation,allowoptimization public class org.apache.commons.lang3.*, Labels { public *; }\n"+
		"-keepattributes LineNumberTable,SourceFile\n-dontwarn **\n")
	mapping := filepath.Join(dir, "mapping.txt")
	r8(t, "R8", "--release", "--min-api", "21", "--lib", os.Getenv("JAVA17_HOME"), "--pg-conf", rules, "--pg-map-output", mapping,
		"--output", dir, filepath.Join(dir, "Labels.class"), "/usr/share/java/commons-lang3.jar")
	compareWithR8(t, mapping)
}

func jdk(t *testing.T, tool string, args ...string) string {
	require.NotEmpty(t, os.Getenv("JAVA17_HOME"), "JAVA17_HOME must be set")
	out, err := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("JAVA17_HOME"), "bin", tool), args...).CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

func r8(t *testing.T, class string, args ...string) string {
	require.NotEmpty(t, os.Getenv("R8_JAR"), "R8_JAR must be set")
	jvm := []string{"-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-cp", os.Getenv("R8_JAR"), "com.android.tools.r8." + class}
	return jdk(t, "java", append(jvm, args...)...)
}

type frames []parse.Frame

func (f frames) Len() int                { return len(f) }
func (f frames) ID(i int) int            { return i }
func (f frames) Frame(i int) parse.Frame { return f[i] }
func (f frames) Gaps() []parse.Gap       { return nil }

// stacksOf returns each method of a mapping without a number and at both ends of each range, and each outline under each caller.
func stacksOf(m *Mapping) (stacks []frames, outlined int) {
	var outlines, callSites frames
	for _, class := range slices.Sorted(maps.Keys(m.byNewName)) {
		members := m.byNewName[class].members()
		for _, method := range slices.Sorted(maps.Keys(members.methods)) {
			at := func(line int) parse.Frame {
				return parse.Frame{Class: class, Method: method, File: "SourceFile", Line: line}
			}
			stacks = append(stacks, frames{at(0)})
			for _, c := range members.methods[method] {
				row := c.outermost()
				stacks = append(stacks, frames{at(row.from)})
				if row.to > 0 {
					stacks = append(stacks, frames{at(row.to)})
				}
				if members.traits[row.signature].outline {
					outlines = append(outlines, at(row.from), at(row.to))
				}
				if row.positions != nil {
					callSites = append(callSites, at(row.from))
				}
			}
		}
	}
	for _, site := range callSites {
		positions := matching(m.byNewName[site.Class].members().methods[site.Method], site.Line)[0].outermost().positions
		for _, outline := range outlines {
			if _, called := positions[outline.Line]; called {
				stacks, outlined = append(stacks, frames{outline, site}), outlined+1
			}
		}
	}
	return stacks, outlined
}

func rowOf(f parse.Frame) string {
	if f.Line == 0 {
		return fmt.Sprintf("\tat %s.%s(%s)\n", f.Class, f.Method, f.File)
	}
	return fmt.Sprintf("\tat %s.%s(%s:%d)\n", f.Class, f.Method, f.File, f.Line)
}

func compareWithR8(t *testing.T, mappingFile string) {
	data, err := os.ReadFile(mappingFile)
	require.NoError(t, err)
	m, err := Read(data)
	require.NoError(t, err)
	stacks, outlined := stacksOf(m)
	require.Positive(t, outlined)

	const between = "\tat un.Mapped.caller(Mapped.java:1)\n" // it also takes an outline's number, which would reach the next stack
	var input strings.Builder
	for _, stack := range stacks {
		for _, f := range stack {
			input.WriteString(rowOf(f))
		}
		input.WriteString(between)
	}
	inputFile := filepath.Join(t.TempDir(), "trace.txt")
	require.NoError(t, os.WriteFile(inputFile, []byte(input.String()), 0o600))
	answers := strings.Split(r8(t, "retrace.Retrace", mappingFile, inputFile), between)
	require.Len(t, answers, len(stacks)+1)

	choices := 0
	for i, stack := range stacks {
		retraced, got := m.Retrace(stack), ""
		for at := range retraced.Len() {
			got += rowOf(retraced.Frame(at))
		}
		if !strings.Contains(answers[i], "<OR>") {
			assert.Equal(t, answers[i], got, rowOf(stack[0]))
			continue
		}
		// Where R8 lists candidates, one frame names them, and claims no line.
		choices++
		if assert.Equal(t, 1, retraced.Len(), answers[i]) {
			assert.Zero(t, retraced.Frame(0).Line, answers[i])
			for method := range strings.SplitSeq(retraced.Frame(0).Method, "|") {
				assert.Contains(t, answers[i], "."+method+"(", rowOf(stack[0]))
			}
		}
	}
	t.Logf("%d stacks: %d through an outline, %d with several candidates", len(stacks), outlined, choices)
}
