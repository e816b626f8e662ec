//go:build integration

package page

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"

	"github.com/whyloop/whyloop/internal/render/markdown"
	"github.com/whyloop/whyloop/internal/render/outline"
	"github.com/whyloop/whyloop/internal/render/rendertest"
	"github.com/whyloop/whyloop/internal/render/words"
)

var diagrams = regexp.MustCompile("(?s)```mermaid\n(.*?)\n```")

// copied presses a button, and returns what it put on the clipboard.
func (b *tab) copied(button string) string {
	b.t.Helper()
	b.click(button)
	b.await("#status", "Copied")
	return eval[string](b, "navigator.clipboard.readText()")
}

func commonMark(t *testing.T, ticket string) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, goldmark.Convert([]byte(ticket), &out))
	return out.String()
}

func TestEachFindingIsCopiedByItself(t *testing.T) {
	b := openPastePage(t)
	b.paste(overflow("main", "Cart") + overflow("main", "Till") + overflow("main", "Shelf") + overflow("main", "Aisle"))
	b.await("#status", "4 findings")
	assert.Len(t, b.texts(".finding .copy"), 4)

	ticket := b.copied(".finding:nth-child(3) .copy")
	assert.Equal(t, 1, strings.Count(commonMark(t, ticket), "<h2>"))
	assert.Contains(t, ticket, eval[string](b, `document.querySelector(".finding:nth-child(3)").dataset.fingerprint`))
	assert.Len(t, b.texts(".finding[open]"), 1, "the button does not open its card")
	assert.Equal(t, 4, strings.Count(commonMark(t, b.copied("#copy")), "<h2>"))
}

func TestOnlyTheLastCopyIsReported(t *testing.T) {
	b := openPastePage(t)
	b.paste(overflow("main", "Cart"))
	b.awaitOnly("Cart")
	b.copied("#copy")

	eval[chromedp.Void](b, `{ const real = fetch; window.fetch = () => { window.fetch = real; return Promise.reject(new Error("offline")) } }; undefined`)
	b.click("#copy")
	b.await("#error", "offline")
	assert.Empty(t, b.texts("#status, .copied"))
	b.awaitOnly("Cart")

	b.permit("clipboard-write", browser.PermissionSettingDenied)
	b.click("#copy")
	b.await("#status", "Copy the selected text")
	assert.Contains(t, eval[string](b, "document.activeElement.value"), "```mermaid")

	b.permit("clipboard-write", browser.PermissionSettingGranted)
	b.copied("#copy")
	assert.Empty(t, b.texts("#error, #markdown"))
}

func TestTicketsKeepTheirCodeAndTheirFrames(t *testing.T) {
	b := openPastePage(t)
	b.click(`#examples [value="regex.txt"]`)
	b.await("#result .fix .literal", "(a|b)*")
	ticket := commonMark(t, b.copied("#copy"))
	assert.Contains(t, ticket, "<code>(a|b)*</code>")
	assert.NotContains(t, ticket, "<em>")

	b.paste(contents(t, foundingCase))
	b.await("#result h2", "AgentLauncher$1.loadClass")
	_, turn, _ := strings.Cut(commonMark(t, b.copied("#copy")), "loop, one turn\n")
	turn, _, _ = strings.Cut(turn, "lead-in\n")
	assert.Equal(t, 14, strings.Count(turn, "    at "))
	assert.Contains(t, turn, "MethodAccessorGenerator")
}

func openMermaid(t *testing.T) *tab {
	t.Helper()
	return openFile(t, `<!doctype html><meta charset="utf-8"><script src="file://`+tool(t, "node_modules/mermaid/dist/mermaid.min.js")+`"></script><body>`)
}

func TestMermaidParsesTheDiagramsOfTheCorpus(t *testing.T) {
	tickets, err := exec.Command(whyloop, "--format", "markdown", "../../corpus", "examples").Output()
	require.NoError(t, err)
	found := diagrams.FindAllStringSubmatch(string(tickets), -1)
	require.Greater(t, len(found), 30)
	assert.Equal(t, len(found), strings.Count(commonMark(t, string(tickets)), `<code class="language-mermaid">`))

	b := openMermaid(t)
	for _, diagram := range found {
		assert.Contains(t, eval[string](b, `mermaid.parse(%s).then(parsed => parsed.diagramType)`, diagram[1]), "flowchart")
	}
}

// Mermaid itself draws each diagram, and must show every name as it was.
func TestMermaidDrawsTheDiagramsOfMarkdown(t *testing.T) {
	b := openMermaid(t)
	unspaced := strings.NewReplacer(" ", "").Replace // Mermaid drops a space where it breaks a line

	for _, hostile := range rendertest.HostileTexts {
		report := rendertest.Saturated(hostile)
		var out strings.Builder
		require.NoError(t, markdown.Write(&out, report))
		found := diagrams.FindAllStringSubmatch(out.String(), -1)
		require.Len(t, found, 2)

		for i, diagram := range found {
			eval[chromedp.Void](b, `mermaid.render("diagram", %s).then(({svg}) => { document.body.innerHTML = svg })`, diagram[1])
			o := outline.New(&report.Findings[i])
			var want, got []string
			for _, row := range append(o.Loop, o.LeadIn...) {
				want = append(want, unspaced(words.Shorten(row.Name(), 80)+row.Mark()))
			}
			for _, label := range b.texts(".node") {
				got = append(got, unspaced(label))
			}
			assert.ElementsMatch(t, want, got, diagram[1])
		}
	}
}
