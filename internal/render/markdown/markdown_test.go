package markdown

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/rendertest"
	"github.com/whyloop/whyloop/internal/render/words"
)

func render(t *testing.T, r *detect.Report) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, Write(&out, r))
	return out.String()
}

// read parses Markdown as GitHub does. It returns its elements other than text and code spans, and the text outside code.
func read(markdown string) (elements []string, outsideCode string) {
	source := []byte(markdown)
	root := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		switch leaf, isText := n.(*ast.Text); {
		case !entering || n.Kind() == ast.KindCodeSpan:
			if !isText {
				outsideCode += " " // no markup reaches across elements
			}
			return ast.WalkSkipChildren, nil
		case isText:
			outsideCode += string(leaf.Value(source))
		default:
			elements = append(elements, n.Kind().String())
		}
		return ast.WalkContinue, nil
	})
	return elements, outsideCode
}

func TestATicketLeadsWithTheVerdictAndTheFrameToFix(t *testing.T) {
	turn := rendertest.Frames("app.Order.<init>", "lib.Factory.make")
	turn[0].File, turn[0].Line = new("Order.java"), new(41)
	turn[0].Source = &detect.Source{Path: "src/Order.java", Line: 41, Text: "\tFactory.make();"}
	f := rendertest.Ring(turn)
	f.Example.Thread = "main"
	f.Blame = []detect.Blame{{Frame: turn[0], Why: "closes the loop"}}
	f.Stack.LeadIn = []detect.Step{{Frame: &rendertest.Frames("app.Shop.main")[0]}}

	got := render(t, rendertest.Report(f))
	assert.True(t, strings.HasPrefix(got, "## StackOverflowError in thread `main`: it loops\n\n"+
		"`some-cause`, high confidence\n\n"+
		"**Fix here** (closes the loop)\n\n"+
		"```text\nat app.Order.<init>(Order.java:41)\n        src/Order.java:41: Factory.make();\n```\n\n"+
		"**Fix.** Stop it.\n"), got)
	assert.Contains(t, got, `flowchart TB
  in0["Shop.main"]:::app --> cycle
  subgraph cycle ["loop"]
    direction TB
    n1["Factory.make"]:::library
    n0["Order.#60;init#62;<br>fix here"]:::blamed
    n1 --> n0
    n0 ==>|again| n1
  end
`)
}

func TestALongTurnStillFitsATicket(t *testing.T) {
	got := render(t, rendertest.Report(rendertest.Ring(rendertest.Numbered("app.Step%d.run", 603))))
	assert.Contains(t, got, "603 frames a turn")
	assert.Contains(t, got, "... 598 more frames")
	assert.Less(t, len(got), 2000)
}

func TestAReportWithoutFindingsSaysWhy(t *testing.T) {
	assert.Contains(t, render(t, &detect.Report{}), "whyloop reads Java stack traces")
	assert.Equal(t, words.NoFindings(3)+"\n", render(t, &detect.Report{Traces: 3}))
}

func TestProseSetsNamesAsCode(t *testing.T) {
	for sentence, want := range map[string]string{
		"Add @ToString.Exclude (see Order.items).":  "Add `@ToString.Exclude` (see `Order.items`).",
		"Throwable.<init>'s hook calls get(x.y).":   "`Throwable.<init>`'s hook calls `get(x.y)`.",
		`It says: "no", 1,024 times; half-way, 5%.`: `It says: "no", 1,024 times; half-way, 5%.`,
	} {
		assert.Equal(t, want, prose(sentence))
	}
}

func FuzzTextStaysText(f *testing.F) {
	for _, hostile := range rendertest.HostileTexts {
		f.Add(hostile)
	}
	trackerMarkup := regexp.MustCompile(`[@#$&<]|:\w+:`)
	f.Fuzz(func(t *testing.T, hostile string) {
		if strings.TrimSpace(words.Clean(hostile)) == "" {
			hostile += "x" // a blank field leaves its section out
		}
		want, _ := read(render(t, rendertest.Saturated("harmless")))
		markdown := render(t, rendertest.Saturated(hostile))
		got, outsideCode := read(markdown)
		assert.Equal(t, want, got)
		assert.NotRegexp(t, trackerMarkup, outsideCode)
		assert.Equal(t, words.CleanLines(markdown), markdown)
		assert.Contains(t, markdown, strings.TrimSpace(words.Clean(hostile)))
	})
}
