//go:build integration

package page

import (
	"bufio"
	"context"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// patience is how long a step may take before its test fails. It is long because CI machines are busy.
const patience = time.Minute

var (
	whyloop  string          // the path of the built command
	chromium context.Context // the browser that all tests share
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "whyloop-page")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	whyloop = filepath.Join(dir, "whyloop")
	if out, err := exec.Command("go", "build", "-o", whyloop, "../../cmd/whyloop").CombinedOutput(); err != nil {
		log.Panicf("build whyloop: %v\n%s", err, out)
	}

	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(patience), // the first start on a machine is slow
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium has no sandbox for root
		chromedp.WindowSize(1280, 900))...)
	defer stop()
	chromium, stop = chromedp.NewContext(allocator)
	defer stop()
	if err := chromedp.Do(chromium); err != nil {
		log.Panicf("start Chromium: %v", err)
	}
	m.Run()
}

// tool is the path of a file of tooling/, or of a package that it names.
func tool(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(os.Getenv("PAGE_TOOLS"), name)
	require.FileExists(t, path, "set PAGE_TOOLS to where the packages are installed, as .ci/steps/page.sh does")
	return path
}

// serve starts `whyloop serve` on a free port of loopback.
func serve(t *testing.T, env ...string) (url string, stop func()) {
	t.Helper()
	url, _, stop = serveProcess(t, env...)
	return url, stop
}

func serveProcess(t *testing.T, env ...string) (url string, process *os.Process, stop func()) {
	t.Helper()
	server := exec.Command(whyloop, "serve", "--listen", "127.0.0.1:0")
	server.Env = append(os.Environ(), env...)
	stderr, err := server.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	stop = sync.OnceFunc(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	t.Cleanup(stop)

	for lines := bufio.NewScanner(stderr); url == "" && lines.Scan(); {
		url = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(lines.Text())
	}
	require.NotEmpty(t, url, "whyloop serve did not say where it listens")
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	return url, server.Process, stop
}

// A tab is one test's page. A script error or a breach of the content security policy fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context

	mu     sync.Mutex
	faults []string
}

func open(t *testing.T, url string) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium)
	t.Cleanup(closeTab)
	b := &tab{t: t, ctx: ctx}
	require.NoError(t, chromedp.Listen(ctx, b.observe))
	t.Cleanup(func() { assert.Empty(t, b.takeFaults()) })
	for _, permission := range []string{"clipboard-read", "clipboard-write"} {
		b.permit(permission, browser.PermissionSettingGranted)
	}
	// The clipboard and autofocus work only in the tab that has the focus.
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	require.NoError(t, err)
	b.do(chromedp.Navigate(url))
	return b
}

func (b *tab) observe(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		b.faults = append(b.faults, e.ExceptionDetails.Exception.Description)
	case *cdplog.EventEntryAdded:
		if e.Entry.Level == "error" && e.Entry.Source != "network" { // tests provoke refusals
			b.faults = append(b.faults, e.Entry.Text)
		}
	}
}

func (b *tab) takeFaults() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	faults := b.faults
	b.faults = nil
	return faults
}

func (b *tab) permit(name string, setting browser.PermissionSetting) {
	b.t.Helper()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission,
		browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: name}, Setting: setting})
	require.NoError(b.t, err)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// eval runs JavaScript. Each %s in it becomes the literal of an argument.
func eval[T any](b *tab, script string, arguments ...string) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](withLiterals(script, arguments), chromedp.EvalAwaitPromise))
	require.NoError(b.t, err)
	return value
}

func withLiterals(script string, arguments []string) string {
	for _, argument := range arguments {
		before, after, _ := strings.Cut(script, "%s")
		script = before + strings.ReplaceAll(strconv.Quote(argument), "%", `\x25`) + after
	}
	return script
}

// texts returns the text of each visible element that matches.
func (b *tab) texts(selector string) []string {
	b.t.Helper()
	return eval[[]string](b, `[...document.querySelectorAll(%s)]
		.filter(e => e.checkVisibility() && e.getBoundingClientRect().width > 0).map(e => e.textContent.trim())`, selector)
}

// await waits until a visible element that matches holds the text.
func (b *tab) await(selector, text string) {
	b.t.Helper()
	_, err := chromedp.Run(b.ctx, chromedp.PollFunction[bool](
		`(selector, text) => [...document.querySelectorAll(selector)].some(e => e.checkVisibility() && e.textContent.includes(text ?? ""))`,
		chromedp.WithPollingArgs(selector, text), chromedp.WithPollingTimeout(patience))) // "" arrives as null
	if err != nil {
		b.t.Fatalf("no %q in %s: %v. The page says:\n%s", text, selector, err, eval[string](b, "document.body.innerText"))
	}
}

// paste goes through the clipboard and the browser's own paste command, as Ctrl+V does.
func (b *tab) paste(text string) {
	b.t.Helper()
	eval[chromedp.Void](b, `navigator.clipboard.writeText(%s)`, text)
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}})
	require.NoError(b.t, err)
}

// drop drops a file whose content is the value of a JavaScript expression.
func (b *tab) drop(name, content string) {
	b.t.Helper()
	eval[bool](b, `{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([`+content+`], %s));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	}`, name)
}

// dropFromDisk drops files and folders as a file manager does.
func (b *tab) dropFromDisk(paths ...string) {
	b.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventParams{{Type: "dragEnter"}, {Type: "dragOver"}, {Type: "drop"}} {
		step.X, step.Y, step.Data = 300, 130, data
		_, err := chromedp.Call(b.ctx, input.DispatchDragEvent, step)
		require.NoError(b.t, err)
	}
}

func (b *tab) pasted() string {
	b.t.Helper()
	return eval[string](b, `document.getElementById("trace").value`)
}
