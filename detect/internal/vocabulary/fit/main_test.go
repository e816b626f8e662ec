package main

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Processors round differently, so the stored weights need only be near those of a new fit.
func TestStoredWeightsAreCurrent(t *testing.T) {
	const advice, slack = "run go generate ./detect/...", 0.01
	examples, err := readExamples("../examples")
	require.NoError(t, err)
	stored, err := os.ReadFile("../weights.txt")
	require.NoError(t, err)

	fitted, lines := fit(examples), strings.Split(strings.TrimSpace(string(stored)), "\n")[1:]
	for _, line := range lines {
		fields := strings.Fields(line)
		rest := fitted[fields[0]]
		require.NotNil(t, rest, advice)
		for i := 1; i < len(fields); i += 2 {
			cause, _ := strconv.Atoi(fields[i])
			tenths, _ := strconv.Atoi(fields[i+1])
			rest[cause] -= float64(tenths) / 10
		}
		require.Less(t, largest(rest), smallestWeight+slack, "%s: %s", fields[0], advice)
		delete(fitted, fields[0])
	}
	for term, leftOut := range fitted {
		require.Less(t, largest(leftOut), smallestTerm+slack, "%s: %s", term, advice)
	}
}

func TestAFrameMayBeShortenedByTheOneBefore(t *testing.T) {
	short, err := parseExample("tostring-cycle | com.shop.Order.toString .describe ~Customer.toString")
	require.NoError(t, err)
	whole, err := parseExample("tostring-cycle | com.shop.Order.toString com.shop.Order.describe com.shop.Customer.toString")
	require.NoError(t, err)
	assert.Equal(t, whole, short)
}

func TestABadExampleIsRefused(t *testing.T) {
	for line, want := range map[string]string{
		"gremlins | a.B.c": "unknown cause gremlins",
		"self-call | .c":   "no class for .c",
		"self-call |":      "1 causes and 0 frames",
	} {
		_, err := parseExample(line)
		assert.EqualError(t, err, want)
	}
}
