//go:build integration

package page

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/rendertest"
)

func openFile(t *testing.T, document string) *tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.html")
	require.NoError(t, os.WriteFile(path, []byte(document), 0o600))
	return open(t, "file://"+path)
}

func TestTheStandaloneFileIsStyledInLightAndDark(t *testing.T) {
	document, err := exec.Command(whyloop, "--format", "html", foundingCase).Output()
	require.NoError(t, err)
	b := openFile(t, string(document))
	b.await(".picture .blamed", "AgentLauncher$1.loadClass")

	for scheme, background := range map[string]string{"light": "rgb(244, 245, 248)", "dark": "rgb(14, 17, 23)"} {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		require.NoError(t, err)
		assert.Equal(t, background, eval[string](b, "getComputedStyle(document.body).backgroundColor"))
	}
}

func TestThePolicyStopsAScriptThatGetsIn(t *testing.T) {
	for _, opener := range []func() *tab{
		func() *tab { return openPastePage(t) },
		func() *tab { return openFile(t, render(t, &detect.Report{})) },
	} {
		b := opener()
		assert.Equal(t, "script-src-elem", eval[string](b, `new Promise(resolve => {
			document.addEventListener("securitypolicyviolation", event => resolve(event.effectiveDirective));
			window.ran = resolve;
			document.body.append(Object.assign(document.createElement("script"), {text: "ran('the script ran')"}));
		})`))
		assert.Len(t, b.takeFaults(), 1)
	}
}

// collisions lists the labels of each picture that overlap another shape or leave the picture.
const collisions = `[...document.querySelectorAll(".picture")].flatMap(picture => {
	const frame = picture.getBoundingClientRect();
	const shapes = [...picture.querySelectorAll(".label, .pill, .node circle:not(.halo)")]
		.map(shape => ({shape, box: shape.getBoundingClientRect()})).filter(({box}) => box.width > 0);
	const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
	const outside = a => a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom;
	return shapes.filter(a => outside(a.box) || shapes.some(b => a !== b && overlap(a.box, b.box)))
		.map(({shape}) => picture.ariaLabel + ": " + shape.textContent);
})`

func TestPicturesStayReadableAtAnyPeriodAndWidth(t *testing.T) {
	const long = "app.AbstractAutowireCapableBeanFactoryOfSomeSort%d.resolveBeforeInstantiationOfTheBean"
	var findings []*detect.Finding
	for _, period := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 14, 603} {
		turn := rendertest.Numbered(long, period)
		f := rendertest.Ring(turn)
		for _, frame := range turn[:min(period, 3)] {
			f.Blame = append(f.Blame, detect.Blame{Frame: frame})
			f.Stack.Tip = append(f.Stack.Tip, detect.Step{Frame: &frame, Times: 1000})
		}
		findings = append(findings, f)
	}
	b := openFile(t, render(t, rendertest.Report(findings...)))
	eval[chromedp.Void](b, `for (const details of document.querySelectorAll("details")) details.open = true`)

	for _, width := range []int64{1280, 800, 375} {
		b.do(chromedp.EmulateViewport(width, 800))
		assert.Empty(t, eval[[]string](b, collisions), width)
		assert.True(t, eval[bool](b, "document.documentElement.scrollWidth <= innerWidth"), "scrolls sideways at %d", width)
		assert.Len(t, b.texts(".node .label, .names li"), 71, "each node is named once at %d", width)
	}
}

func TestALongTurnStaysShortOnAPhoneAndKeepsItsLineNumbersWhole(t *testing.T) {
	b := openPastePage(t)
	b.do(chromedp.EmulateViewport(375, 800))
	b.paste(contents(t, "../../corpus/long-period/trace.txt"))
	b.await("#status", "1 finding")
	eval[chromedp.Void](b, `for (const details of document.querySelectorAll("details")) details.open = true`)

	assert.Regexp(t, `^2 frames, 29\d times$`, strings.Join(b.texts(".part.loop .repeat > p"), "|"))
	assert.Less(t, eval[int](b, "document.documentElement.scrollHeight"), 4000)
	assert.True(t, eval[bool](b, "document.documentElement.scrollWidth <= innerWidth"))

	// The width changes by less than a letter at a time, so that each place in a frame comes to the edge.
	for width := int64(320); width <= 400; width += 5 {
		b.do(chromedp.EmulateViewport(width, 800))
		assert.Equal(t, []int{1}, eval[[]int](b, `[...new Set([...document.querySelectorAll(".line")].map(e => e.getClientRects().length))]`))
	}
}
