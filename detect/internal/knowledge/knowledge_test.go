package knowledge

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect/internal/rules"
)

func TestEveryCauseIsAnActivityWithItsAdvice(t *testing.T) {
	var activities []string
	for _, activity := range Judging().Activities {
		activities = append(activities, activity.ID)
		for _, outcome := range activity.Outcomes {
			assert.True(t, IsCause(outcome.Cause), outcome.Cause)
			assert.Contains(t, []string{"cyclic", "deep", "code"}, outcome.Reason)
		}
		cause := CauseOf(activity.ID)
		for _, text := range []rules.Wording{cause.Guess, cause.Check, cause.Summary, cause.Why, cause.Fix, Judging().Wordings["library-"+cause.Fault]} {
			assert.NotEmpty(t, text.Fill(map[string]string{"class": "A", "blame": "A.a"}), activity.ID)
		}
	}
	assert.ElementsMatch(t, rules.Causes, activities)
}

func TestKindsWeighOnlyWhatExists(t *testing.T) {
	targets := []string{"cyclic", "deep", "code"}
	for _, activity := range Judging().Activities {
		targets = append(targets, activity.ID, "="+activity.ID)
		for _, outcome := range activity.Outcomes {
			targets = append(targets, activity.ID+"/"+outcome.Reason)
		}
	}
	var ids []string
	for _, basis := range Bases {
		for _, kind := range Kinds(basis) {
			assert.False(t, slices.Contains(ids, basis+" "+kind.ID), "%s is there twice", kind.ID)
			ids = append(ids, basis+" "+kind.ID)
			for target := range kind.For {
				assert.Contains(t, targets, target, kind.ID)
			}
			for cause := range kind.Advice {
				assert.True(t, IsCause(cause), "%s: %s", kind.ID, cause)
			}
			assert.True(t, kind.Note == nil || kind.Calls != nil, "%s has a note but no call to put it on", kind.ID)
		}
	}
}

// A role is looked up when it is first tried, so a misspelt one would only fail on a user's trace.
func TestEveryRoleIsDefined(t *testing.T) {
	use := regexp.MustCompile(`[ !"\[]@([a-z][a-z-]+)`)
	code := regexp.MustCompile("`[^`]*`")
	require.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasPrefix(name, "frames") && !strings.HasPrefix(name, "causes") {
			return err
		}
		text, err := files.ReadFile(name)
		for _, match := range use.FindAllSubmatch(code.ReplaceAll(text, nil), -1) {
			assert.NotPanics(t, func() { Role(string(match[1])) }, "%s: %s", name, match[1])
		}
		return err
	}))
}

func BenchmarkColdStart(b *testing.B) {
	for b.Loop() {
		readBasis("frames")
		readBasis("messages")
		decode[Table]("judge.yaml")
	}
}
