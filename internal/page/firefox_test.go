//go:build integration

package page

import (
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheMainPathInFirefox(t *testing.T) {
	firefox, err := exec.LookPath("firefox-esr")
	require.NoError(t, err)
	url, _ := serve(t)
	dir := t.TempDir()
	driver := exec.CommandContext(t.Context(), "node", tool(t, "firefox.js"), firefox, url, foundingCase,
		save(t, dir, "a.log", overflow("main", "Cart")), save(t, dir, "b.zip", zipped(t, "b.log", overflow("main", "Till"))))
	driver.Stderr = os.Stderr
	out, err := driver.Output()
	require.NoError(t, err)

	var saw struct {
		Pasted, Named, Errors []string
		Drawn                 bool
		Ticket                string
	}
	require.NoError(t, json.Unmarshal(out, &saw))
	assert.Equal(t, []string{"at AgentLauncher$1.loadClass(AgentLauncher.java:55)"}, saw.Pasted)
	assert.True(t, saw.Drawn)
	assert.ElementsMatch(t, []string{"a.log", "b.log"}, saw.Named)
	assert.Regexp(t, "(?s)^## .*```mermaid.*MethodAccessorGenerator", saw.Ticket)
	assert.Empty(t, saw.Errors)
}
