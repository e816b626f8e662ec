package rules

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect/internal/call"
)

// A rule cannot claim an excerpt that fails its first condition. So the short cut loses no match
// if it finds every rule of every file, and reads that condition as the decoder does.
func TestShortCutReadsWhatTheDecoderReads(t *testing.T) {
	var whole []*Rule
	for _, name := range must(fs.Glob(catalogueFiles, "catalogue/*.yaml")) {
		doc, err := decode(File{name, must(catalogueFiles.ReadFile(name))})
		require.NoError(t, err)
		assert.Empty(t, doc.Libraries, "libraries belong in libraries.txt")
		whole = append(whole, doc.Rules...)
	}
	require.Len(t, embedded(), len(whole))
	for i, entry := range embedded() {
		rule := whole[i]
		assert.Equal(t, rule, entry.rule())
		assert.Equal(t, rule.ID, entry.id)
		assert.Equal(t, rule.Loop, entry.loop, rule.ID)
		if rule.Loop == nil {
			assert.Equal(t, rule.Message, entry.message, rule.ID)
		} else {
			assert.Equal(t, rule.OrMessage, entry.message, rule.ID)
		}
	}
}

func TestEmbeddedRulesAreComplete(t *testing.T) {
	c := must(Load())
	seen := map[string]bool{}
	for _, rule := range c.Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			_, err := rule.check()
			require.NoError(t, err)
			assert.False(t, seen[rule.ID] || isTopic(rule.ID), "the id is taken")
			seen[rule.ID] = true
			for _, part := range []any{rule.Title, rule.Why, rule.Confirm, rule.Example, rule.NearMiss} {
				require.NotEmpty(t, part)
			}
			assert.Equal(t, rule.Blame == nil, rule.BlameWhy == nil, "blame needs its reason")
			assert.False(t, rule.claims(c.excerpt(rule.NearMiss)), "claims its near miss")

			require.True(t, rule.claims(c.excerpt(rule.Example)), "leaves its example")
			assert.NotEmpty(t, c.claim(rule, c.excerpt(rule.Example)).Evidence)
		})
	}
}

func TestTextsReadWellWithAndWithoutNames(t *testing.T) {
	named := map[string]string{}
	for name := range standIns {
		named[name] = "Name"
	}
	clumsy := regexp.MustCompile(`  | [,;]| \.( |$)|\[\[|\]\]|(?i)\b(the|an?) the\b`)
	for _, rule := range must(Load()).Rules() {
		for _, text := range []template{rule.Summary, rule.Why, rule.Fix} {
			assert.NotRegexp(t, clumsy, text.fill(named), rule.ID)
		}
		assert.NotRegexp(t, clumsy, rule.Why.fill(nil), rule.ID)
		assert.NotRegexp(t, clumsy, rule.Fix.fill(nil), rule.ID)
	}
}

func TestStackSizeIsAdvisedOnlyWhereTheDepthCanBeFinite(t *testing.T) {
	for _, rule := range must(Load()).Rules() {
		if strings.Contains(rule.Fix.fill(nil), "-Xss") {
			assert.Contains(t, []string{"deep-input", "regex-depth"}, rule.Cause, rule.ID)
		}
	}
}

// BenchmarkColdStart does all that the first diagnosis of a process asks of this package.
func BenchmarkColdStart(b *testing.B) {
	c := must(Load())
	var excerpt *call.Excerpt
	for _, rule := range c.Rules() {
		if rule.ID == "jackson-cycle" {
			excerpt = c.excerpt(rule.Example)
		}
	}
	for b.Loop() {
		readLibraries()
		for _, entry := range readEmbedded() {
			if entry.mayClaim(excerpt) && entry.rule().claims(excerpt) {
				c.claim(entry.rule(), excerpt)
			}
		}
	}
}
