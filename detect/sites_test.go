package detect_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

var regexTurn = []string{
	"java.util.regex.Pattern$Loop.match:4898", "java.util.regex.Pattern$GroupTail.match:4820",
	"java.util.regex.Pattern$BranchConn.match:4698", "java.util.regex.Pattern$Branch.match:4734",
	"java.util.regex.Pattern$GroupHead.match:4789",
}

func regexFrom(callers ...string) string {
	return overflowHeader + looping(1500, regexTurn...) + at("java.util.regex.Matcher.matches:712") + at(callers...) + at("java.lang.Thread.run:840")
}

func siteCounts(f detect.Finding) map[string]int {
	counts := map[string]int{}
	for _, site := range f.Sites {
		counts[site.Frame.String()] = site.Count
	}
	return counts
}

func TestEachCallerOfALibraryLoopIsABugWithItsOwnDiagnosis(t *testing.T) {
	review, login := regexFrom("com.shop.Review.ok:36"), regexFrom("com.shop.Login.ok:37")
	f := onlyFinding(t, review+login+login+regexFrom("com.shop.Login.ok:38")+overflowOf(regexTurn...))

	assert.Equal(t, 5, f.Count)
	assert.Equal(t, map[string]int{
		"com.shop.Review.ok(Review.java:36)": 1, "com.shop.Login.ok(Login.java:37)": 2, "com.shop.Login.ok(Login.java:38)": 1,
	}, siteCounts(f))
	bugs := f.Bugs()
	require.Len(t, bugs, 4)
	assert.Equal(t, "com.shop.Login.ok", firstBlamed(bugs[0]))
	assert.Equal(t, onlyFinding(t, login).Sites[0].ID, bugs[0].SiteID())
	assert.Empty(t, bugs[3].SiteID())
	assert.Contains(t, strings.Join(bugs[3].Notes, " "), "may cover several bugs")
}

func TestSiteIDsAreFixed(t *testing.T) {
	assert.Equal(t, "3d36be91", onlyFinding(t, regexFrom("com.shop.Review.ok:36")).Sites[0].ID, "users have stored it, and alerts are keyed by it")
}

func TestOnlyACallIntoALibraryLoopIsASite(t *testing.T) {
	own := overflowHeader + looping(1500, "com.shop.Cart.total:3") + at("com.shop.Till.ring:9", "java.lang.Thread.run:840")
	assert.Empty(t, onlyFinding(t, own).Sites)
	assert.Empty(t, onlyFinding(t, regexFrom("org.apache.catalina.core.ApplicationFilterChain.doFilter:1", "com.shop.Tracing.doFilter:5")).Sites)
	assert.Len(t, onlyFinding(t, regexFrom("com.shop.Screening.doFilter:5")).Sites, 1)
}

func TestAnEchoCountsAtTheSiteOfItsOverflow(t *testing.T) {
	echo := overflowHeader + at(regexTurn[:3]...)
	f := onlyFinding(t, regexFrom("com.shop.Review.ok:36")+regexFrom("com.shop.Login.ok:37")+echo)
	assert.Equal(t, map[string]int{"com.shop.Review.ok(Review.java:36)": 1, "com.shop.Login.ok(Login.java:37)": 2}, siteCounts(f))
	assert.Nil(t, f.Unsited)
}

func TestSitesAndServicesAddUpHoweverTheInputIsCut(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	traces := []string{regexFrom("com.shop.Review.ok:36"), regexFrom("com.shop.Login.ok:37"), overflowOf(regexTurn...)}
	var whole string
	merged, want := detect.NewReport(), map[string]int{}
	for range 12 {
		pick, service := random.IntN(len(traces)), fmt.Sprint("shop-", random.IntN(3))
		record, err := json.Marshal(map[string]string{"service": service, "stack_trace": traces[pick]})
		require.NoError(t, err)
		whole += string(record) + "\n"
		stored, err := json.Marshal(analyzed(t, string(record)))
		require.NoError(t, err)
		part, err := detect.ReadReport(strings.NewReader(string(stored)))
		require.NoError(t, err)
		merged.Merge(part)
		want[part.Findings[0].SiteID()+" "+service]++
	}
	for _, f := range []detect.Finding{onlyFinding(t, whole), merged.Findings[0]} {
		got := map[string]int{}
		for _, bug := range f.Bugs() {
			for _, c := range bug.Seen.ByService {
				got[bug.SiteID()+" "+c.Service] = c.Count
			}
		}
		assert.Equal(t, want, got)
	}
}

func TestTracesPastTheLimitOfSitesStillCount(t *testing.T) {
	var log strings.Builder
	for line := range 203 {
		log.WriteString(overflowHeader + looping(50, regexTurn...) + at(fmt.Sprint("com.shop.Rules.check:", line+1), "java.lang.Thread.run:840"))
	}
	f := onlyFinding(t, log.String())
	assert.Len(t, f.Sites, 200)
	assert.Equal(t, 3, f.Unsited.Count)
}

func TestAReportWhoseSitesAreDamagedIsRefused(t *testing.T) {
	report := analyzed(t, regexFrom("com.shop.Review.ok:36")+regexFrom("com.shop.Login.ok:37"))
	report.Findings[0].Sites[1].Finding = nil
	stored, err := json.Marshal(report)
	require.NoError(t, err)
	_, err = detect.ReadReport(strings.NewReader(string(stored)))
	assert.ErrorContains(t, err, "has a site without its own finding")
}
