package mcp

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

type arguments = map[string]any

type client struct {
	*testing.T
	session *sdk.ClientSession
}

func connect(t *testing.T, dirs ...string) client {
	t.Helper()
	detector, err := detect.New()
	require.NoError(t, err)
	server, err := New(detector, dirs)
	require.NoError(t, err)
	near, far := sdk.NewInMemoryTransports()
	_, err = server.protocol("test").Connect(t.Context(), far, nil)
	require.NoError(t, err)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	return client{t, session}
}

func (c client) call(tool string, args arguments) (*sdk.CallToolResult, string) {
	c.Helper()
	result, err := c.session.CallTool(c.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
	require.NoError(c, err)
	require.Len(c, result.Content, 1)
	return result, result.Content[0].(*sdk.TextContent).Text
}

func (c client) diagnose(args arguments) (a answer, text string) {
	c.Helper()
	result, text := c.call("diagnose", args)
	require.False(c, result.IsError, text)
	require.NoError(c, json.Unmarshal(encode(c.T, result.StructuredContent), &a))
	return a, text
}

func (c client) refusal(tool string, args arguments) string {
	c.Helper()
	result, text := c.call(tool, args)
	require.True(c, result.IsError, text)
	return text
}

func encode(t *testing.T, value any) []byte {
	t.Helper()
	encoded, err := json.Marshal(value)
	require.NoError(t, err)
	return encoded
}

func trace(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../../corpus", name, "trace.txt"))
	require.NoError(t, err)
	return string(text)
}

// copyCase copies a case of the corpus into a directory that has room beside it.
func copyCase(t *testing.T, name string) string {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	dir := filepath.Join(parent, "project")
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("../../corpus", name))))
	require.NoError(t, os.RemoveAll(filepath.Join(dir, "fixed")))
	return dir
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("no symbolic links here:", err)
	}
}

func TestTextIsDiagnosedBriefly(t *testing.T) {
	a, text := connect(t).diagnose(arguments{"text": trace(t, "greys-eclipse")})
	require.Len(t, a.Findings, 1)
	assert.Equal(t, "instrumentation-reentry", a.Findings[0].Cause)
	assert.Contains(t, a.Findings[0].Blame[0].Name, "AgentLauncher$1.loadClass")
	assert.Contains(t, text, "fix here: AgentLauncher$1.loadClass")
	assert.Less(t, len(text), 1500)
	assert.Less(t, len(encode(t, a)), 2500)
}

func TestAPathIsDiagnosedWithTheSourcesOfItsProject(t *testing.T) {
	dir := copyCase(t, "self-call")
	a, _ := connect(t, dir).diagnose(arguments{"paths": []string{"trace.txt"}})
	require.Len(t, a.Findings, 1)
	blame := a.Findings[0].Blame[0]
	assert.Equal(t, filepath.Join(dir, "src/com/example/print/Booklet.java"), blame.Path)
	assert.Equal(t, 9, blame.Line)
	assert.Equal(t, "return 1 + sheetsFor(pages - 2);", blame.Code)
}

func TestEachCallSeesTheSourcesAsTheyNowAre(t *testing.T) {
	dir := copyCase(t, "self-call")
	c := connect(t, dir)
	c.diagnose(arguments{"paths": []string{"trace.txt"}})
	edited := "package com.example.print;\nclass Booklet {}\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "src/com/example/print/Booklet.java"), []byte(edited), 0o600))
	a, _ := c.diagnose(arguments{"paths": []string{"trace.txt"}})
	assert.Zero(t, a.Findings[0].Blame[0].Line)
}

func TestADeadlockNamesItsThreads(t *testing.T) {
	a, text := connect(t).diagnose(arguments{"text": trace(t, "deadlock-monitors-jdk17")})
	require.Len(t, a.Findings, 1)
	assert.Equal(t, "deadlock", a.Findings[0].Cause)
	assert.GreaterOrEqual(t, len(a.Findings[0].Threads), 2)
	assert.Contains(t, text, "thread: ")
}

func TestAnswersAreBoundedAndPaged(t *testing.T) {
	var log strings.Builder
	for bug := range 7 {
		log.WriteString("java.lang.StackOverflowError\n")
		for frame := range 200 {
			fmt.Fprintf(&log, "\tat com.shop.Bug%c.%s%c(Bug.java:1)\n", 'A'+bug, strings.Repeat("long", 100), 'a'+frame%20)
		}
	}
	c := connect(t)
	a, text := c.diagnose(arguments{"text": log.String()})
	assert.Len(t, a.Findings, mostFindings)
	assert.Equal(t, 7, a.Total)
	assert.Contains(t, text, "offset 5")
	assert.Less(t, len(encode(t, a))+len(text), 60_000)

	rest, _ := c.diagnose(arguments{"text": log.String(), "offset": a.Next})
	assert.Len(t, rest.Findings, 2)
	assert.Zero(t, rest.Next)
	assert.NotContains(t, a.Findings, rest.Findings[0])
}

func TestInputWithoutABugSaysWhatItHeld(t *testing.T) {
	c := connect(t)
	_, text := c.diagnose(arguments{"text": "hello"})
	assert.Contains(t, text, "No Java stack")
	_, text = c.diagnose(arguments{"text": trace(t, "healthy-exception")})
	assert.Contains(t, text, "No overflow")
}

func TestBadCallsAreRefusedWithTheReason(t *testing.T) {
	c := connect(t)
	assert.Contains(t, c.refusal("diagnose", arguments{}), "text or paths")
	assert.Contains(t, c.refusal("diagnose", arguments{"paths": []string{"server.go"}}), "reads no files")
	assert.Contains(t, c.refusal("diagnose", arguments{"text": "x", "offset": -1}), "offset")
	assert.Contains(t, c.refusal("explain", arguments{"id": "no-such"}), "unknown cause")

	_, err := new(Server).inputs(question{Text: strings.Repeat("x", longestText+1)})
	assert.ErrorContains(t, err, "at most 16 MiB")
}

func TestPathsOutsideTheDirectoriesAreRefused(t *testing.T) {
	dir := copyCase(t, "self-call")
	outside := dir + "-other"
	require.NoError(t, os.CopyFS(outside, os.DirFS(dir)))
	link(t, outside, filepath.Join(dir, "linked"))
	c := connect(t, dir)
	for _, argument := range []string{"paths", "sources", "classpath"} {
		for _, path := range []string{outside, "../project-other", "linked", "linked/trace.txt", "../missing", "..", "-"} {
			refusal := c.refusal("diagnose", arguments{"text": "x", argument: []string{path}})
			assert.Equal(t, path+": no such file or directory under "+dir, refusal)
		}
	}
}

func TestLinksBelowADirectoryAreFollowedOnlyInside(t *testing.T) {
	dir, outside := copyCase(t, "self-call"), copyCase(t, "order-tostring")
	logs := filepath.Join(dir, "logs")
	require.NoError(t, os.Mkdir(logs, 0o700))
	link(t, filepath.Join(dir, "trace.txt"), filepath.Join(logs, "inside.log"))
	link(t, filepath.Join(outside, "trace.txt"), filepath.Join(logs, "outside.log"))
	link(t, filepath.Join(outside, "src/com/example/shop/Order.java"), filepath.Join(dir, "Order.java"))
	c := connect(t, dir)

	a, _ := c.diagnose(arguments{"paths": []string{"logs"}})
	require.Len(t, a.Findings, 1)
	assert.Contains(t, a.Findings[0].Summary, "sheetsFor")
	require.NotEmpty(t, a.Warnings)
	assert.Contains(t, a.Warnings[0], "outside.log")

	a, _ = c.diagnose(arguments{"text": trace(t, "order-tostring")})
	assert.NotContains(t, string(encode(t, a)), "Order{number=")
}

func TestExplainGivesAPageOrTheList(t *testing.T) {
	c := connect(t)
	_, page := c.call("explain", arguments{"id": "tostring-cycle"})
	assert.Contains(t, page, "# tostring-cycle: ")
	assert.Contains(t, page, "```")
	_, list := c.call("explain", nil)
	assert.Contains(t, list, "\ndeadlock: ")
	assert.NotContains(t, list, "throwable-hook")
}
