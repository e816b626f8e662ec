package server

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/store"
)

// regexFrom prints an overflow in a loop of the JDK, which a method of a class entered.
func regexFrom(class string) string {
	const turn = "\tat java.util.regex.Pattern$Loop.match(Pattern.java:4898)\n\tat java.util.regex.Pattern$GroupHead.match(Pattern.java:4789)\n"
	return "java.lang.StackOverflowError\n" + strings.Repeat(turn, 700) +
		fmt.Sprintf("\tat com.shop.%[1]s.ok(%[1]s.java:36)\n\tat java.lang.Thread.run(Thread.java:840)\n", class)
}

// log ingests a trace that is so old, and lets it settle.
func (h *harness) log(service, trace string, age time.Duration) {
	h.t.Helper()
	h.send("/v1/ingest", jsonType, fmt.Sprintf(`{"service":%q,"time":%q,"log":%s}`, service, time.Now().Add(-age).Format(time.RFC3339), quoted(trace)))
	h.idle(time.Second)
}

func (h *harness) listed(query string) []string {
	h.t.Helper()
	rows := []string{}
	for _, bug := range decode[store.List](h, "/v1/bugs?"+query).Bugs {
		class, _, _ := strings.Cut(strings.TrimPrefix(bug.Frame, "com.shop."), ".")
		rows = append(rows, fmt.Sprintf("%s %s x%d", class, bug.Status, bug.Count))
	}
	return rows
}

func TestBugsAreFilteredSortedAndPaged(t *testing.T) {
	h := newHarness(t, Config{})
	h.log("shop", overflowOf("Cart"), 72*time.Hour)
	h.log("shop", overflowOf("Till"), 50*time.Hour)
	h.log("billing", overflowOf("Till"), 49*time.Hour)
	h.log("billing", overflowOf("Till"), 48*time.Hour)
	h.log("billing", overflowOf("Cart"), 0)
	h.log("shop", regexFrom("Login"), 2*time.Hour)

	for query, want := range map[string][]string{
		"":                            {"Cart open x2", "Login open x1", "Till open x3"},
		"sort=count&limit=2":          {"Till open x3", "Cart open x2"},
		"sort=first&offset=1":         {"Till open x3", "Cart open x2"},
		"service=billing":             {"Cart open x1", "Till open x2"},
		"since=1d":                    {"Cart open x1", "Login open x1"},
		"q=TILL.discount+billing":     {"Till open x2"},
		"q=%25":                       {},
		"q=%27+OR+1%3D1+--":           {},
		"status=muted&service=&sort=": {},
	} {
		assert.Equal(t, want, h.listed(query), query)
		assert.Len(t, decode[detect.Report](h, "/v1/findings?"+query).Findings, len(want), query)
	}
	cart := decode[store.List](h, "/v1/bugs").Bugs[0]
	assert.Equal(t, 1, cart.Hourly[22]+cart.Hourly[23])
	assert.Equal(t, 1, cart.Daily[25]+cart.Daily[26])
	assert.Equal(t, "3", h.get("/v1/findings?limit=1").Header().Get("X-Total-Count"))
	for _, query := range []string{"limit=0", "offset=x", "since=soon", "sort=name", "status=closed"} {
		assert.Equal(t, http.StatusBadRequest, h.get("/v1/findings?"+query).Code, query)
	}
}

func TestUnprovenRecursionStaysBesideAnotherServicesOverflow(t *testing.T) {
	h := newHarness(t, Config{})
	h.send("/v1/ingest?service=search", "text/plain", strings.Repeat("\tat com.shop.Tree.walk(Tree.java:5)\n", 40))
	h.log("shop", overflowOf("Cart"), 0)
	h.send("/v1/ingest?service=till", "text/plain", strings.Join(linesOf(overflowOf("Cart"))[1:41], "\n"))
	findings := h.report().Findings
	require.Len(t, findings, 2)
	assert.Equal(t, []detect.Kind{detect.Overflow, detect.Recursion}, []detect.Kind{findings[0].Kind, findings[1].Kind})
	h.close()
	assert.Equal(t, []string{"[shop] overflow loop=true x1"}, h.alerts(), "recursion never alerts, though its loop overflows elsewhere")
}

func TestRecursionAlertsOnceTheRestOfItsTraceProvesIt(t *testing.T) {
	h, frames := newHarness(t, Config{}), linesOf(overflowOf("Cart"))[1:]
	postLines(h, frames[:40]...)
	h.idle(time.Hour)
	require.Empty(t, h.alerts())
	postLines(h, frames[40:]...)
	h.idle(time.Hour)
	assert.Equal(t, []string{"[] runaway loop=true x1"}, h.alerts())
}

func TestEachServiceOfABugIsShownWithItsCount(t *testing.T) {
	h := newHarness(t, Config{})
	for service := range 7 {
		h.log(fmt.Sprint("s", service), strings.Repeat(overflowOf("Cart"), service+1), 0)
	}
	for _, format := range []string{"html", "markdown", "text"} {
		assert.Contains(t, h.get("/v1/findings?format="+format).Body.String(), "s6 (7), s5 (6), s4 (5), s3 (4), s2 (3), s1 (2), s0 (1)", format)
	}
}

func TestEachSiteAlertsAndIsMutedAlone(t *testing.T) {
	h := newHarness(t, Config{})
	h.log("shop", regexFrom("Login")+regexFrom("Review"), 0)
	assert.Len(t, h.alerts(), 2)
	f := h.report().Findings[0]
	require.Len(t, f.Sites, 2)

	login := decode[store.List](h, "/v1/bugs?q=login").Bugs[0]
	h.send("/v1/findings/"+f.Fingerprint+"/status", jsonType, fmt.Sprintf(`{"status":"muted","site":%q}`, login.Site))
	h.log("billing", regexFrom("Login")+regexFrom("Review"), 0)
	assert.Equal(t, []string{"[billing] overflow loop=true x1"}, h.alerts(), "a mute covers the services that come later")
	assert.Equal(t, []string{"Login muted x2"}, h.listed("status=muted"))

	one := decode[struct{ Status, Sample string }](h, "/v1/findings/"+login.ID)
	assert.Equal(t, "muted", one.Status)
	assert.Contains(t, one.Sample, "\tat com.shop.Login.ok(Login.java:36)\n")
	assert.NotContains(t, h.get("/v1/findings/"+login.ID+"?format=text").Body.String(), "Review")
}

func TestAResolvedBugThatReturnsAlertsAtOnce(t *testing.T) {
	h := newHarness(t, Config{})
	h.log("shop", overflowOf("Cart"), 0)
	h.log("billing", overflowOf("Cart"), 0)
	require.Len(t, h.alerts(), 2)
	h.send("/v1/findings/"+h.only(2).Fingerprint+"/status", jsonType, `{"status":"resolved","service":"shop"}`)
	h.log("shop", "INFO this line ends the trace that was open", 0)
	assert.Equal(t, []string{"Cart resolved x1"}, h.listed("service=shop"))

	h.log("shop", overflowOf("Cart"), 0)
	h.log("billing", overflowOf("Cart"), 0)
	assert.Equal(t, []string{"resolve [shop] overflow loop=true x2", "[shop] overflow loop=true x2"}, h.alerts())
	assert.True(t, decode[store.List](h, "/v1/bugs").Bugs[0].Regressed)
}

func TestAStatusNeedsTheTokenOurOriginAndAKnownBug(t *testing.T) {
	h := newHarness(t, Config{})
	h.log("shop", overflowOf("Cart"), 0)
	target := "/v1/findings/" + h.only(1).Fingerprint + "/status"
	for body, want := range map[string]int{
		`{"status":"closed"}`: 400, `{"status":"muted","servcie":"shop"}`: 400, `muted`: 400,
		`{"status":"muted","service":"other"}`: 404, `{"status":"muted","site":"00000000"}`: 404,
	} {
		assert.Equal(t, want, h.post(target, jsonType, body).Code, body)
	}
	assert.Equal(t, http.StatusNotFound, h.get("/v1/findings/0000000000000000").Code)
	assert.Equal(t, http.StatusForbidden, h.post(target, jsonType, `{"status":"muted"}`, "Origin", "http://localhost:1").Code)
	h.config.Access.Token = "secret"
	assert.Equal(t, http.StatusUnauthorized, h.post(target, jsonType, `{"status":"muted"}`).Code)
	assert.Equal(t, http.StatusUnauthorized, h.get("/v1/bugs").Code)
	assert.Equal(t, http.StatusOK, h.get("/findings").Code)
	h.config.Access.Token = ""
	assert.Equal(t, []string{"Cart open x1"}, h.listed(""))
}
