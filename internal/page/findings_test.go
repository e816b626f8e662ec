//go:build integration && unix

package page

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests drive the findings page of internal/findingspage, and share this package's browser.

const findingsToken = "a-token-for-this-test-alone"

// logged is a record of an overflow in a class. An empty time is left out.
func logged(service, class, at string) string {
	fields := map[string]string{"service": service, "pod": service + "-1", "message": overflow("worker", class)}
	if at != "" {
		fields["time"] = at
	}
	encoded, _ := json.Marshal(fields)
	return string(encoded)
}

func ago(age time.Duration) string { return time.Now().Add(-age).Format(time.RFC3339) }

func ingest(t testing.TB, url string, records ...string) {
	t.Helper()
	request, err := http.NewRequest(http.MethodPost, url+"/v1/ingest", strings.NewReader(strings.Join(records, "\n")))
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+findingsToken)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)
}

// awaitRows waits until the list has the bugs of these classes, in this order.
func (b *tab) awaitRows(classes ...string) {
	b.t.Helper()
	require.EventuallyWithT(b.t, func(t *assert.CollectT) {
		shown := eval[string](b, `[...document.querySelectorAll("#rows .frame")].map(e => e.textContent.split(".")[2]).join(" ")`)
		assert.Equal(t, strings.Join(classes, " "), shown)
	}, patience, 100*time.Millisecond)
}

func (b *tab) choose(filter, value string) {
	b.t.Helper()
	eval[bool](b, `{
		const field = document.forms.filters.elements[%s];
		field.value = %s;
		field.dispatchEvent(new Event("input", {bubbles: true}));
	}`, filter, value)
}

func TestTheListIsFilteredAndKeepsItsViewInItsAddress(t *testing.T) {
	url, _ := serve(t)
	b := open(t, url+"/findings")
	b.await("#received", "Nothing has been received")
	b.await("#storage", "Held in memory")
	ingest(t, url, `{"service":"shop","message":"INFO all is well"}`)
	b.await("#received", "Received 1 record from 1 service")
	b.await("#empty", "No open bugs")

	ingest(t, url, logged("shop", "Ledger", ago(72*time.Hour)), logged("billing", "Ledger", ago(71*time.Hour)),
		logged("shop", "Cart", ago(2*time.Hour)), logged("billing", "Invoice", ago(time.Minute)))
	b.awaitRows("Invoice", "Cart", "Ledger")
	assert.Equal(t, "billing (1)\nshop (1)", b.texts("#rows .services")[2])
	b.choose("sort", "count")
	b.await("#rows tr:first-child", "Ledger")
	b.choose("sort", "newest")
	b.choose("service", "shop")
	b.awaitRows("Cart", "Ledger")
	b.choose("since", "24h")
	b.awaitRows("Cart")

	b = open(t, eval[string](b, "location.href"))
	b.awaitRows("Cart")
	b.choose("service", "")
	b.choose("q", "invoice")
	b.awaitRows("Invoice")
}

func TestTimesAreLabelledByTheirClock(t *testing.T) {
	url, _ := serve(t)
	ingest(t, url, logged("a", "Zoned", "2026-03-01T18:30:00+09:00"), logged("b", "Unzoned", "2026-02-01 10:00:00"), logged("c", "Untimed", ""))
	b := open(t, url+"/findings")
	b.awaitRows("Untimed", "Zoned", "Unzoned")
	assert.Equal(t, []string{"2026-03-01 09:30:00 UTC", "2026-02-01 10:00:00 log time"}, b.texts("#rows time")[1:])
	assert.Regexp(t, "^received ", b.texts("#rows .age")[0])
	assert.Regexp(t, `^[\d,]+ days ago$`, b.texts("#rows .age")[1])
}

func TestABugHasAnAddressWhereItIsMutedAndResolved(t *testing.T) {
	url, _ := serve(t, "WHYLOOP_TOKEN="+findingsToken)
	const service = "<img src=x onerror=alert(1)>"
	ingest(t, url, logged("shop", "Ledger", ""), logged(service, "Ledger", ""))
	b := open(t, url+"/findings")
	b.await("#token:focus", "")
	b.do(chromedp.KeyEvent(findingsToken + kb.Enter))
	b.awaitRows("Ledger")

	address := eval[string](b, `document.querySelector("#rows .summary").href`)
	assert.Regexp(t, "/findings/[0-9a-f]{16}$", address)
	b.do(chromedp.Navigate(address))
	b.await("#diagnosis .part.loop", "Ledger.<init>")
	assert.Equal(t, []string{service, "shop"}, b.texts("#service-rows .name"))
	b.click("#sample summary")
	b.await("#sample pre", "java.lang.StackOverflowError")

	b.click(`#service-rows [data-key="shop"] .mute`)
	b.await(`#service-rows [data-key="shop"] .status`, "muted")
	assert.Equal(t, []string{"open", "muted"}, b.texts("#service-rows .status"))
	b.click("#rows .resolve")
	b.await("#rows .status", "resolved")

	b.do(chromedp.Navigate(url + "/findings"))
	b.await("#empty", "No open bugs")
	b.choose("status", "resolved")
	b.awaitRows("Ledger")
	b.choose("status", "open")
	b.await("#empty", "No open bugs")
	ingest(t, url, logged("shop", "Ledger", ""))
	b.await("#rows .badge", "regression")

	b.do(chromedp.Navigate(url + "/findings/0000000000000000"))
	b.await("#empty", "no such bug")
}

func TestCountsChangeUnderASelectionButRowsStay(t *testing.T) {
	url, process, _ := serveProcess(t)
	ingest(t, url, logged("shop", "Ledger", ago(time.Hour)), logged("shop", "Cart", ago(time.Minute)))
	b := open(t, url+"/findings")
	b.awaitRows("Cart", "Ledger")
	eval[chromedp.Void](b, `getSelection().selectAllChildren(document.querySelector("#rows tr:last-child .frame"))`)

	ingest(t, url, logged("shop", "Ledger", ago(time.Second)), logged("shop", "Till", ago(0)))
	b.await("#rows tr:last-child .count", "2")
	b.awaitRows("Cart", "Ledger")
	assert.Contains(t, eval[string](b, "String(getSelection())"), "Ledger")
	b.click("#reorder")
	b.awaitRows("Till", "Ledger", "Cart")

	require.NoError(t, process.Signal(syscall.SIGSTOP))
	b.await("#freshness", "Not up to date")
	require.NoError(t, process.Signal(syscall.SIGCONT))
	b.await("#freshness", "Updated live")
}

func TestTenThousandBugsComeAPageAtATime(t *testing.T) {
	url, _ := serve(t)
	letters := func(i int) string {
		return strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprintf("%04d", i))
	}
	for batch := range 20 {
		var records []string
		for i := batch * 500; i < (batch+1)*500; i++ {
			records = append(records, logged(fmt.Sprint("service-", batch), "K"+letters(i), ago(time.Duration(10_000-i)*time.Minute)))
		}
		ingest(t, url, records...)
	}
	b := open(t, url+"/findings")
	b.await("#total", "1–50 of 10,000 open bugs")
	b.await("#rows tr:first-child", "Kjjjj")
	b.click("#next")
	b.await("#rows tr:first-child", "Kjjej")
	assert.Less(t, eval[int](b, `document.querySelectorAll("*").length`), 2000)
	b.choose("q", "Kaaab")
	b.awaitRows("Kaaab")

	const polls = `performance.getEntriesByType("resource").filter(e => e.name.includes("v1/bugs"))`
	assert.Less(t, eval[int](b, `Math.max(...`+polls+`.map(e => e.decodedBodySize))`), 100_000)
	t.Log("milliseconds for each answer:", eval[[]int](b, polls+`.map(e => Math.round(e.duration))`))
}

func TestALinkOpensACardOfAReportAndPrintingShowsThemAll(t *testing.T) {
	command := exec.Command(whyloop, "--format", "html")
	command.Stdin = strings.NewReader(overflow("main", "Cart") + overflow("main", "Till") + overflow("main", "Ledger"))
	report, err := command.Output()
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "report.html")
	require.NoError(t, os.WriteFile(path, report, 0o600))

	b := open(t, "file://"+path)
	require.Len(t, b.texts(".part.loop"), 1)
	b = open(t, "file://"+path+"#"+eval[string](b, `document.querySelector(".finding:last-child .anchor").id`))
	b.await(".finding:last-child .part.loop", "at ")
	_, err = chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	require.NoError(t, err)
	assert.Len(t, b.texts(".part.loop"), 3)
}
