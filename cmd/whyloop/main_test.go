package main

import (
	"archive/zip"
	"bytes"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

// TestMain puts whyloop on PATH, for scripts and tests alike.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"whyloop": main})
}

func TestScripts(t *testing.T) {
	corpus, err := filepath.Abs("../../corpus")
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		UpdateScripts:       *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("CORPUS", corpus)
			env.Setenv("PROGRAMS", filepath.Join(corpus, "../internal/bytecode/testdata"))
			env.Setenv("LANG", "C.UTF-8")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "repeat": repeat, "unzip": unzip},
	})
}

// unzip is the script command `unzip ARCHIVE DIR`.
func unzip(ts *testscript.TestScript, _ bool, args []string) {
	archive, err := zip.OpenReader(args[0])
	ts.Check(err)
	defer archive.Close()
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), archive))
}

// exits is the script command `exits CODE ARG...`, which runs whyloop and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec("whyloop", args[1:]...); err != nil {
		got = err.Error()
	}
	if want := "exit status " + args[0]; got != want {
		ts.Fatalf("got %s, want %s", got, want)
	}
}

// repeat is the script command `repeat N FROM TO`, which appends one file to another N times.
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[0])
	ts.Check(err)
	start, _ := os.ReadFile(ts.MkAbs(args[2])) // a missing file starts empty
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), append(start, strings.Repeat(ts.ReadFile(args[1]), n)...), 0o600))
}

// outputOf runs a command line in this process, and requires it to succeed.
func outputOf(t *testing.T, stdin io.Reader, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	require.Zero(t, execute(streams{stdin, &stdout, &stderr}, args), "%s", &stderr)
	return stdout.Bytes()
}

func corpusTraces(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob("../../corpus/*/trace.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}
