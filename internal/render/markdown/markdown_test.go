package markdown

import (
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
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
	assert.True(t, strings.HasPrefix(got, "## StackOverflowError in thread `main`: it loops; fix in `Order.<init>`\n\n"+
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

func TestALongTurnIsSummedUpAndWholeInADetailsBlock(t *testing.T) {
	got := render(t, rendertest.Report(rendertest.Ring(rendertest.Numbered("app.Step%d.run", 603))))
	open, folded, _ := strings.Cut(got, "<details>")
	assert.Contains(t, open, "... 598 more frames")
	assert.Less(t, len(open), 2000)
	assert.Equal(t, 603, strings.Count(folded, "at app.Step"))
	assert.Regexp(t, `(?s)<details><summary>Every frame</summary>\s*<pre><code.*</pre>\s*</details>`, toHTML(t, got))
}

func TestAShortTurnIsListedWhole(t *testing.T) {
	turn := append(rendertest.Frames("app.Hook.run"), rendertest.Numbered("lib.Generator%d.make", 13)...)
	got := render(t, rendertest.Report(rendertest.Ring(turn)))
	assert.Equal(t, 13, strings.Count(got, "at lib.Generator"))
	assert.NotContains(t, got, "<details>")
}

func TestAnInnerRepeatOfAVeryLongTurnIsListedOnce(t *testing.T) {
	turn := append(slices.Repeat(rendertest.Frames("app.Chain.next", "app.Filter.run"), 300), rendertest.Frames("app.Page.forward")...)
	assert.Contains(t, render(t, rendertest.Report(rendertest.Ring(turn))), `
    2 frames, 300 times:
    | at app.Chain.next(Unknown Source)
    | at app.Filter.run(Unknown Source)
    at app.Page.forward(Unknown Source)
`)
}

func TestTurnsThatDifferAreListedAsCallsAndNotAsAStack(t *testing.T) {
	f := rendertest.Graph(rendertest.Frames("app.A.a", "app.B.b"),
		detect.Call{Callee: 1, Count: 3}, detect.Call{Count: 5}, detect.Call{Caller: 1, Count: 2}, detect.Call{Callee: 9})
	assert.Contains(t, render(t, rendertest.Report(f)), `not a stack, but its methods and whom they call
    app.A.a(Unknown Source)
        calls B.b 3 times
        calls A.a 5 times
    app.B.b(Unknown Source)
`)
}

func TestAReportWithoutFindingsSaysWhy(t *testing.T) {
	assert.Contains(t, render(t, &detect.Report{}), "whyloop reads Java stack traces")
	assert.Equal(t, words.NoFindings(3)+"\n", render(t, &detect.Report{Traces: 3}))
}

func toHTML(t *testing.T, markdown string) string {
	t.Helper()
	var out strings.Builder
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	require.NoError(t, converter.Convert([]byte(markdown), &out))
	return strings.TrimSpace(out.String())
}

func TestCodeComesFromTheMarksInAdvice(t *testing.T) {
	for sentence, want := range map[string]string{
		"Use `[ab]*` (not `(a|b)*`).":              "Use <code>[ab]*</code> (not <code>(a|b)*</code>).",
		"Call `m.put(a, new B<>())` first.":        "Call <code>m.put(a, new B&lt;&gt;())</code> first.",
		"Unmarked, (a|b)* and f(x.y, *z*) stay.":   "Unmarked, (a|b)* and f(x.y, *z*) stay.",
		"Add @ToString.Exclude to A$1.<init>, #2.": "Add <code>@ToString.Exclude</code> to <code>A$1.&lt;init&gt;</code>, <code>#2</code>.",
		"`a`@b and it's `c`":                       "<code>a@b</code> and it's <code>c</code>",
	} {
		assert.Equal(t, "<p>"+want+"</p>", toHTML(t, advice(sentence)))
	}
}

func TestAnyTextReadsAsItWas(t *testing.T) {
	pieces := strings.Split("`,`,``,\\,*,_,~,[,],(,),<,>,&,!,#,@,$,:,|,-,+,=,1.,a,a, , ,.,www.,http://,amp;", ",")
	random := rand.New(rand.NewPCG(1, 2))
	texts := slices.Clone(rendertest.HostileTexts)
	for range 3000 {
		var text strings.Builder
		for range 1 + random.IntN(9) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		texts = append(texts, text.String())
	}

	withoutTags := strings.NewReplacer("<p>", "", "</p>", "", "<code>", "", "</code>", "")
	shown := func(markdown string) string { return html.UnescapeString(withoutTags.Replace(toHTML(t, markdown))) }
	withoutMarks := strings.NewReplacer("`", "", " ", "").Replace // a code span has no space at its ends
	for _, text := range texts {
		require.Equal(t, strings.TrimSpace(words.Clean(text)), shown(plain(text)), plain(text))
		require.Equal(t, withoutMarks(words.Clean(text)), withoutMarks(shown(advice(text))), advice(text))
	}
}

func FuzzTextStaysText(f *testing.F) {
	for _, hostile := range rendertest.HostileTexts {
		f.Add(hostile)
	}
	trackerMarkup := regexp.MustCompile(`[@#$]|(^|[^\\])[&<]|:\w+:`)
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
