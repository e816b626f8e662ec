package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheReadmeShowsWhatItsCommandPrints(t *testing.T) {
	t.Setenv("LC_ALL", "C.UTF-8")
	t.Setenv("COLUMNS", "")
	readme, err := os.ReadFile("../../README.md")
	require.NoError(t, err)
	trace, err := os.ReadFile("../../corpus/order-tostring/trace.txt")
	require.NoError(t, err)
	output := outputOf(t, strings.NewReader(string(trace)))
	assert.Contains(t, strings.ReplaceAll(string(readme), "\r\n", "\n"), string(output))
}
