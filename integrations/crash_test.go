//go:build integration && linux

package integrations

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/internal/notify/notifytest"
)

// ask runs a query of one value on a store's file.
func ask(t *testing.T, path, query string) (answer string) {
	t.Helper()
	db, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(10000)")
	require.NoError(t, err)
	defer db.Close()
	require.NoError(t, db.QueryRow(query).Scan(&answer))
	return answer
}

// nothingIsDue reports whether the server has recorded the delivery of every alert.
func nothingIsDue(t *testing.T, path string) bool {
	return ask(t, path, "SELECT count(*) FROM outbox") == "0"
}

// A sender posts one bug as a service of its own until a request fails.
type sender struct {
	service, body string
	traces        int // in each request
	answered      int // requests
}

func (s *sender) run(url string, answers *atomic.Int64) {
	for range 5000 {
		response, err := http.Post(url+"/v1/ingest?service="+s.service, "", strings.NewReader(s.body))
		if err != nil {
			return
		}
		_ = response.Body.Close()
		if response.StatusCode == http.StatusOK {
			s.answered++
			answers.Add(1)
		}
	}
}

func TestTheStoreIsWholeAfterEveryKill(t *testing.T) {
	const rounds, sendersInRound = 12, 6
	random, hook := rand.New(rand.NewPCG(14, 9)), notifytest.Webhook()
	path := filepath.Join(t.TempDir(), "whyloop.db")
	flags := []string{"--store", path, "--notify", "webhook=" + listen(t, hook)}
	var senders []*sender
	for round := range rounds {
		url, server := serve(t, flags...)
		checkCounts(t, url, senders)

		var group sync.WaitGroup
		var answers atomic.Int64
		for i := range sendersInRound {
			s := &sender{service: fmt.Sprintf("s%d-%d", round, i), traces: 1 + random.IntN(3)}
			trace := overflowOf(fmt.Sprintf("Invoice%c", 'A'+random.IntN(4)))
			s.body = []string{strings.Repeat(trace, s.traces), string(records(whole, s.traces)(trace)), string(records(lines, s.traces)(trace))}[i%3]
			senders = append(senders, s)
			group.Go(func() { s.run(url, &answers) })
		}
		require.Eventually(t, func() bool { return answers.Load() > 0 }, patience, time.Millisecond)
		time.Sleep(time.Duration(random.IntN(2000)) * time.Millisecond)
		kill(t, server)
		group.Wait()
		if round%2 == 0 { // in the other rounds, the server is the first to open what the crash has left
			require.Equal(t, "ok", ask(t, path, "PRAGMA integrity_check"))
		}
	}

	url, server := serve(t, flags...)
	counts := checkCounts(t, url, senders)
	stop(t, server)
	assert.Equal(t, "ok", ask(t, path, "PRAGMA integrity_check"))
	alerted := map[string]bool{}
	for _, body := range hook.Alerts() {
		var alert struct{ Service string }
		require.NoError(t, json.Unmarshal([]byte(body), &alert))
		alerted[alert.Service] = true
	}
	assert.Len(t, alerted, len(counts), "no alert is lost")
	assert.LessOrEqual(t, len(hook.Alerts())-len(alerted), rounds, "only an alert that a kill caught on its way is sent again")
}

// checkCounts allows for one request of each sender that was counted, but whose answer the kill took.
func checkCounts(t *testing.T, url string, senders []*sender) map[string]int {
	t.Helper()
	counts := map[string]int{}
	for _, f := range readReport(t, fetch(t, url+"/v1/findings")).Findings {
		assert.Equal(t, 1024, f.Stack.Depth)
		for _, c := range f.Seen.ByService {
			counts[c.Service] += c.Count
		}
	}
	for _, s := range senders {
		require.Contains(t, []int{s.answered * s.traces, (s.answered + 1) * s.traces}, counts[s.service], s.service)
	}
	return counts
}

func TestAnAlertThatWasDueAtTheKillIsSentAfterIt(t *testing.T) {
	t.Parallel()
	path, hung, hook := filepath.Join(t.TempDir(), "whyloop.db"), notifytest.Webhook(notifytest.Hang), notifytest.Webhook()
	url, server := serve(t, "--store", path, "--notify", "webhook="+listen(t, hung))
	post(t, url+"/v1/ingest", overflowOf("Invoice"))
	require.Eventually(t, func() bool { return len(hung.Attempts()) > 0 }, patience, poll)
	kill(t, server)

	_, server = serve(t, "--store", path, "--notify", "webhook="+listen(t, hook))
	stop(t, server)
	assert.Len(t, hook.Alerts(), 1)
}

func TestAPipeRemembersItsAlertsAndAServerShowsItsBugs(t *testing.T) {
	t.Parallel()
	path, hook := filepath.Join(t.TempDir(), "whyloop.db"), notifytest.Webhook()
	url, _ := serve(t, "--store", path)
	for range 2 {
		command := exec.Command(whyloop, "--store", path, "--label", "service=shop", "--notify", "webhook="+listen(t, hook))
		command.Stdin = strings.NewReader(overflowOf("Invoice"))
		output, err := command.CombinedOutput()
		require.NoError(t, err, string(output))
	}
	assert.Len(t, hook.Alerts(), 1)
	bug := bugsOf(t, url).Bugs[0]
	assert.Equal(t, "shop", bug.Services[0].Name)
	assert.Equal(t, 2, bug.Count)
}

func TestAStoreThatCannotGrowRefusesLogsAndKeepsWhatItAnswered(t *testing.T) {
	t.Parallel()
	path, address := filepath.Join(t.TempDir(), "whyloop.db"), freeAddress(t)
	server := start(t, []string{"WHYLOOP_TOKEN="}, "sh", "-c", `ulimit -f 1200; exec "$@"`, "sh", whyloop, "serve", "--listen", address, "--store", path)
	await(t, "http://"+address+"/healthz")

	answered := 0
	for ; ; answered++ {
		require.Less(t, answered, 1000, "the limit on the file's size has no effect")
		response, err := http.Post("http://"+address+"/v1/ingest", "text/plain", strings.NewReader(overflowOf("Invoice")))
		require.NoError(t, err)
		answer, _ := io.ReadAll(response.Body)
		require.NoError(t, response.Body.Close())
		if response.StatusCode != http.StatusOK {
			assert.Equal(t, http.StatusServiceUnavailable, response.StatusCode)
			assert.Contains(t, string(answer), "full")
			break
		}
	}
	assert.Contains(t, bugsOf(t, "http://"+address).Failure, path)
	kill(t, server)
	url, _ := serve(t, "--store", path)
	assert.Equal(t, answered, bugsOf(t, url).Bugs[0].Count)
}
