//go:build integration

package page

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const foundingCase = "../../corpus/greys-eclipse/trace.txt"

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func overflow(thread, class string) string {
	return `Exception in thread "` + thread + `" java.lang.StackOverflowError` + "\n" +
		strings.Repeat("\tat com.acme."+class+".<init>("+class+".java:7)\n", 50)
}

func openPastePage(t *testing.T) *tab {
	t.Helper()
	url, _ := serve(t)
	return visit(t, url)
}

// visit waits for autofocus, which comes a moment after the page has loaded.
func visit(t *testing.T, url string) *tab {
	t.Helper()
	b := open(t, url)
	b.await("#trace:focus", "")
	return b
}

func TestTheFoundingCaseIsDrawnWithItsBlamedFrame(t *testing.T) {
	b := openPastePage(t)
	b.paste(contents(t, foundingCase))
	b.await("#result .chip", "instrumentation-reentry")

	assert.Equal(t, []string{"14"}, b.texts(".picture .period"))
	assert.Contains(t, b.texts(".picture .node .owner"), "ClassCircularityError")
	assert.Equal(t, []string{"AgentLauncher$1.loadClass ← fix here"}, b.texts(".picture .blamed text"))
	assert.Equal(t, []string{"at AgentLauncher$1.loadClass(AgentLauncher.java:55)"}, b.texts(".blame.first .frame"))
	assert.Len(t, b.texts(".bar .loop"), 1)

	assert.Less(t, len(b.texts(".part.loop .frame")), 14)
	for range b.texts(".part.loop details") {
		eval[chromedp.Void](b, `location.hash = [...document.querySelectorAll(".node:has(.run)")]
			.map(node => node.getAttribute("href")).find(id => !document.querySelector(id).checkVisibility())`)
		b.await(".part.loop :target", "at ")
	}
	assert.Len(t, b.texts(".part.loop .frame"), 14, "following the picture's links opens the folds")
}

func TestEveryExampleGivesAFinding(t *testing.T) {
	b := openPastePage(t)
	for _, e := range examples {
		eval[chromedp.Void](b, `document.getElementById("result").replaceChildren()`)
		b.click(`#examples [value="` + e.File + `"]`)
		b.await("#result .finding .fix", "Fix")
		assert.Equal(t, contents(t, "examples/"+e.File), b.pasted())
	}
}

func TestHostileTextInAPasteIsShownAsText(t *testing.T) {
	const thread = "<img src=x onerror=alert(1)><script>`'</script>"
	b := openPastePage(t)
	b.paste(overflow(thread, "Cart"))
	b.await("#result .context code", thread)
	assert.Contains(t, b.texts(".picture .name"), ".<init>:7")
	assert.Zero(t, eval[int](b, `document.querySelectorAll("main :is(img, script, init)").length`))
}

func TestABadPasteIsToldWhatIsWrongAndKept(t *testing.T) {
	url, stop := serve(t)
	b := visit(t, url)
	b.click("#analyse")
	b.await("#error", "empty")

	b.paste("Dear team, it crashed again.")
	b.await("#result", "No Java stack found")
	assert.Empty(t, b.texts("#error, #copy"))

	b.drop("huge.log", "new Uint8Array((64 << 20) + 1)")
	b.await("#error", "64.1 MiB, and the server takes at most 64 MiB")
	assert.Empty(t, b.texts("#result *"), "the last answer is not this input's")
	b.click("#undo")
	b.await("#result", "No Java stack found")

	stop()
	b.click("#analyse")
	b.await("#error", "Is whyloop serve still running?")
	assert.Equal(t, "Dear team, it crashed again.", b.pasted())
}

func TestARefusalIsShownInTheServersWords(t *testing.T) {
	for status, want := range map[int]string{400: "refused the input", 413: "refused the input", 429: "is busy", 503: "is busy"} {
		mux := http.NewServeMux()
		mux.Handle("/", Handler())
		mux.HandleFunc("/v1/", func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"error": "<b>not now</b>"}`, status)
		})
		server := httptest.NewServer(mux)
		t.Cleanup(server.Close)

		b := visit(t, server.URL)
		b.paste("my trace")
		b.await("#error", want+": <b>not now</b>")
		assert.Equal(t, "my trace", b.pasted())
	}
}

func TestFilesAndLongPastesAreAttached(t *testing.T) {
	b := openPastePage(t)
	b.drop("utf-16.log", withLiterals(`Uint16Array.from("\ufeff" + %s, c => c.charCodeAt(0))`, []string{overflow("main", "Dropped")}))
	b.await("#result", "Dropped")
	b.await("#attachments", "utf-16.log")

	b.paste(strings.Repeat("INFO all is well\n", 100_000) + overflow("main", "Buried"))
	b.await("#result", "Buried")
	b.await("#attachments", "Pasted text")
}

func TestTheKeyboardAloneReachesAFoldedFrame(t *testing.T) {
	b := openPastePage(t)
	b.do(chromedp.SetValue(chromedp.CSS("#trace"), contents(t, foundingCase)),
		chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.await("#status", "1 finding")

	for presses := 0; len(b.texts(".part.loop summary:focus")) == 0; presses++ {
		require.Less(t, presses, 20, "Tab does not reach the fold")
		b.do(chromedp.KeyEvent(kb.Tab))
	}
	b.do(chromedp.KeyEvent(kb.Enter))
	b.await(".part.loop details[open] .frame", "at ")
}

func TestThePageAsksForTheTokenFirstAndOnce(t *testing.T) {
	const token = "a-token-for-this-test-alone"
	url, _ := serve(t, "WHYLOOP_TOKEN="+token)
	b := open(t, url)
	b.await("#token:focus", "")
	b.do(chromedp.KeyEvent("wrong" + kb.Enter))
	b.await("#error", "did not accept that token")

	b.await("#token:focus", "")
	b.do(chromedp.KeyEvent(token + kb.Enter))
	b.await("#trace:focus", "")
	assert.Empty(t, b.pasted())

	b.do(chromedp.Navigate(url))
	b.await("#trace:focus", "")
	b.paste(overflow("main", "Cart"))
	b.await("#result", "Cart")
	assert.Empty(t, b.texts("#login, #error"))
}
