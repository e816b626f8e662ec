package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/bench/synth"
	"github.com/whyloop/whyloop/internal/render"
)

// strictSchema is the published schema, closed to other fields so that a new one cannot go undocumented.
func strictSchema(t *testing.T) *jsonschema.Schema {
	published, err := os.ReadFile("../../docs/report.schema.json")
	require.NoError(t, err)
	strict := strings.ReplaceAll(string(published), `"properties":`, `"additionalProperties": false, "properties":`)
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(strict))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	require.NoError(t, compiler.AddResource("report.schema.json", document))
	schema, err := compiler.Compile("report.schema.json")
	require.NoError(t, err)
	return schema
}

func storm(t *testing.T, size int) []byte {
	var log bytes.Buffer
	_, err := synth.Write(&log, synth.Storm, size, 1)
	require.NoError(t, err)
	return log.Bytes()
}

func TestJSONMatchesThePublishedSchema(t *testing.T) {
	schema := strictSchema(t)
	validate := func(name string, output []byte) {
		report, err := jsonschema.UnmarshalJSON(bytes.NewReader(output))
		require.NoError(t, err, name)
		assert.NoError(t, schema.Validate(report), name)
	}
	for _, path := range corpusTraces(t) {
		validate(path, outputOf(t, nil, "--format=json", "--agent=com.example", "--source", filepath.Dir(path), path))
	}
	validate("no input", outputOf(t, strings.NewReader(""), "--format=json"))
	validate("a log", outputOf(t, bytes.NewReader(storm(t, 1<<20)), "--format=json"))
}

func TestMergedPartsGiveTheWhole(t *testing.T) {
	log, dir := storm(t, 3<<20), t.TempDir()
	args := []string{"merge", "--format=json"}
	for rest := log; len(rest) > 0; {
		end := len(rest)
		if next := bytes.Index(rest[min(len(log)/4, end):], []byte("\n2026-")); next >= 0 {
			end = len(log)/4 + next + 1
		}
		part := filepath.Join(dir, fmt.Sprint(len(args)))
		require.NoError(t, os.WriteFile(part, outputOf(t, bytes.NewReader(rest[:end]), "--format=json"), 0o600))
		args, rest = append(args, part), rest[end:]
	}
	decode := func(output []byte) (report detect.Report) {
		require.NoError(t, json.Unmarshal(output, &report))
		for i := range report.Findings {
			report.Findings[i].Example.Line = 0 // each part numbers its own lines,
			report.Findings[i].Seen.Repeats = 0 // and cannot see a burst that began in the last
		}
		return report
	}
	whole := decode(outputOf(t, bytes.NewReader(log), "--format=json"))
	require.Greater(t, len(whole.Findings), 5)
	assert.Equal(t, whole, decode(outputOf(t, nil, args...)))
}

func TestControlCharactersReachNoFormat(t *testing.T) {
	const hostile = "\x1b]0;x\a\u009b2J\u202e\u2066\x7f\b"
	trace := `Exception in thread "main` + hostile + `" java.lang.StackOverflowError: ` + hostile + "\n" +
		strings.Repeat("\tat com.acme.Tree.de\u202epth(Tree\u009b.java:7)\n", 1024)
	stored := bytes.ReplaceAll(outputOf(t, strings.NewReader(trace), "--format=json"), []byte("Tree"), []byte(`\u001b[2J\u009b\r`))
	for _, format := range render.Formats() {
		for _, output := range [][]byte{
			outputOf(t, strings.NewReader(trace), "--format", format),
			outputOf(t, bytes.NewReader(stored), "merge", "--format", format, "-"),
		} {
			assert.Contains(t, string(output), "pth", format)
			assert.Equal(t, -1, bytes.IndexAny(output, "\x1b\a\u009b\u202e\u2066\x7f\b\r"), format)
		}
	}
}

func TestTextFitsTheTerminal(t *testing.T) {
	t.Setenv("LC_ALL", "C")
	t.Setenv("COLUMNS", "72")
	for _, path := range corpusTraces(t) {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		for line := range strings.Lines(string(outputOf(t, bytes.NewReader(data)))) {
			isHeadline := line[0] != ' ' && strings.Contains(line, ": ")
			assert.Equal(t, len(line), utf8.RuneCountInString(line), "%s: not ASCII: %s", path, line)
			isFrame := strings.Contains(line, " at ") && strings.HasSuffix(line, ")\n")
			if breakable := len(strings.Fields(line)) > 3; breakable && !isFrame && !isHeadline {
				assert.LessOrEqual(t, len(line)-1, 72, "%s: %s", path, line)
			}
		}
	}
}

func TestARepeatedWarningIsToldOnceForEachInput(t *testing.T) {
	warnings := []detect.Warning{{Input: "a", Line: 1, Message: "cut"}, {Input: "a", Line: 9, Message: "cut"}, {Input: "b", Line: 2, Message: "cut"}}
	assert.Equal(t, []string{"a:1: cut (and again further on)", "b:2: cut"}, warningLines(warnings))
}
