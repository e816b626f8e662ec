package github

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

func finding() detect.Finding {
	frame := detect.Frame{Class: "shop.Tree", Method: "depth", File: new("Tree.java"), Line: new(9)}
	blamed := frame
	blamed.Source = &detect.Source{Path: filepath.Join("src", "shop", "Tree.java"), Line: 9}
	return detect.Finding{
		Kind: detect.Overflow, Fingerprint: "00000000000000ab", Count: 2,
		Cause:   &detect.Cause{ID: "self-call", Confidence: detect.Medium, Summary: "Tree.depth calls itself", Fix: "Stop at a leaf."},
		Blame:   []detect.Blame{{Frame: blamed}},
		Loop:    &detect.Loop{Frames: []detect.Frame{frame}},
		Example: detect.Example{Input: "TEST-shop.xml", Line: 4},
	}
}

func written(t *testing.T, findings ...detect.Finding) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, Write(&out, &detect.Report{Findings: findings}))
	return out.String()
}

func TestAnAnnotationStandsOnTheBlamedLine(t *testing.T) {
	t.Setenv("GITHUB_WORKSPACE", "")
	assert.Equal(t, "::error file=src/shop/Tree.java,line=9,title=StackOverflowError%3A Tree.depth calls itself::"+
		"StackOverflowError: Tree.depth calls itself%0A"+
		"self-call, medium confidence; 2 traces, first at TEST-shop.xml:4; fingerprint 00000000000000ab%0A"+
		"Look first at shop.Tree.depth(Tree.java:9)%0AFix: Stop at a leaf.%0A"+
		"The loop:%0A  at shop.Tree.depth(Tree.java:9)\n", written(t, finding()))
}

func TestThePlaceIsOnlyAsExactAsTheSources(t *testing.T) {
	t.Setenv("GITHUB_WORKSPACE", "..")
	suspect, stale, unknown := finding(), finding(), finding()
	suspect.Blame, suspect.Fields = nil, []detect.Field{{Source: detect.Source{Path: "a,b.java", Line: 3}}}
	stale.Blame[0].Source.Stale = true
	unknown.Blame[0].Source, unknown.Kind = nil, detect.Recursion

	assert.Contains(t, written(t, suspect), "::error file=github/a%2Cb.java,line=3,title=")
	assert.Contains(t, written(t, stale), "::error file=github/src/shop/Tree.java,title=")
	assert.Contains(t, written(t, unknown), "::warning title=")
}

func TestTextFromTheInputCannotIssueACommand(t *testing.T) {
	f := finding()
	f.Cause.Summary = "100%0A,file=x::y\r\n::stop-commands::z"
	f.Loop.Frames[0].Class = strings.Repeat("\n::add-mask::a", 1000)
	out := written(t, f)

	assert.Equal(t, 1, strings.Count(out, "\n"))
	assert.NotContains(t, out, "\r")
	assert.Contains(t, out, "100%250A%2Cfile=x%3A%3Ay")
	_, message, _ := strings.Cut(out[2:], "::")
	assert.Less(t, len(message), 4096)
}

func TestItSaysWhatGitHubWillNotShow(t *testing.T) {
	assert.Contains(t, written(t, slices.Repeat([]detect.Finding{finding()}, 12)...), "The step's log has 2 more.")
	assert.Equal(t, "No Java stack found in the input.\n", written(t))
}

func TestAnAnnotationStandsOnTheFieldThatTheFixNames(t *testing.T) {
	t.Setenv("GITHUB_WORKSPACE", "")
	f := finding()
	f.Fields = []detect.Field{
		{Class: "shop.Account", Name: "contacts", Source: detect.Source{Path: "Account.java", Line: 5}},
		{Class: "shop.Crm$Contact", Name: "account", Source: detect.Source{Path: "Crm.java", Line: 7}},
	}
	assert.Contains(t, written(t, f), "file=src/shop/Tree.java,line=9,")
	f.Cause.Fix = "Put @JsonIgnore on Contact.account. Or leave out Account.contacts."
	assert.Contains(t, written(t, f), "file=Crm.java,line=7,")
	f.Loop.Members = []string{"shop.Tree.depth"}
	assert.Contains(t, written(t, f), "file=src/shop/Tree.java,line=9,", "the line that loops is the one to change")
}
