package vocabulary

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/rules"
)

func termsOf(calls ...call.Call) []Term { return Terms(knowledge.Frames(calls), nil) }

func own(class, method string) call.Call {
	return call.Call{Class: class, Method: method, Owner: call.App}
}

func TestLookUpFindsOnlyWholeNames(t *testing.T) {
	const table = "verb:get 1 2\nverb:get-all 3 4\nverb:getter\nverb:set 5 6\n"
	for name, want := range map[string]string{
		"verb:get": "1 2", "verb:get-all": "3 4", "verb:getter": "", "verb:set": "5 6",
		"verb:ge": "", "class:first": "", "word:last": "",
	} {
		assert.Equal(t, want, lookUp(table, name), name)
	}
}

func TestEveryWeightCanBeRead(t *testing.T) {
	header, table, _ := strings.Cut(weights, "\n")
	require.Equal(t, rules.Causes, strings.Fields(header))
	lines := slices.Collect(strings.Lines(table))
	require.True(t, slices.IsSorted(lines))
	for _, line := range lines {
		numbers := strings.Fields(line)[1:]
		require.Zero(t, len(numbers)%2, line)
		for i, text := range numbers {
			number, err := strconv.Atoi(text)
			require.NoError(t, err, line)
			require.True(t, i%2 == 1 || 0 <= number && number < len(rules.Causes), line)
		}
	}
}

func TestTermsIgnoreWhereATurnStarts(t *testing.T) {
	a, b := own("com.shop.Cart", "fireChanged"), own("com.shop.Totals", "onChanged")
	assert.Equal(t, termsOf(a, b), termsOf(b, a))
}

func TestTermsIgnorePluralsAndFillers(t *testing.T) {
	assert.Equal(t, termsOf(own("com.shop.Cart", "loadEntry")), termsOf(own("com.shop.CartImpl", "doLoadEntries")))
}

func TestSharesFollowTheWords(t *testing.T) {
	for cause, c := range map[string]struct {
		turn  []call.Call
		kinds string // that the turn gives
	}{
		"listener-reentry": {[]call.Call{own("com.shop.Cart", "fireChanged"), own("com.shop.Totals", "onChanged")}, "several-methods raises-event handles-event"},
		"retry-recursion":  {[]call.Call{own("com.shop.Feed", "reconnect"), own("com.shop.Feed", "connect")}, "several-methods retry-names attempt-names"},
		"recursive-type":   {[]call.Call{own("com.shop.Generics", "resolveBounds"), own("com.shop.Generics", "resolveTypeVariable")}, "several-methods type-names type-code"},
	} {
		shares, total := Shares(Terms(knowledge.Frames(c.turn), strings.Fields(c.kinds))), 0.0
		for _, share := range shares {
			total += share
		}
		assert.InDelta(t, 1, total, 1e-9)
		assert.Greater(t, shares[cause], 0.5, cause)
	}
}

func TestAKindOfFactAddsToItsCauseWhereTheWordsSayNothing(t *testing.T) {
	turn := knowledge.Frames([]call.Call{own("z.Part", "step"), own("z.Unit", "work")})
	for kind, cause := range map[string]string{"jdk-loader": "class-loading-cycle", "hook-in-loop": "instrumentation-reentry", "proxy-to-itself": "proxy-reentry"} {
		assert.Greater(t, Shares(Terms(turn, []string{kind}))[cause], 1.5*Shares(Terms(turn, nil))[cause], kind)
	}
}
