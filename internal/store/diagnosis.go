package store

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// A diagnosis of a bug is replaced by one that shows more, or after this time by one that shows as much,
// which has the lines of a later build.
const diagnosisLife = 24 * time.Hour

const mostWords = 1000 // characters that a search looks at

// A diagnosis is what is known of a bug, apart from its counts.
type diagnosis struct {
	kind                         detect.Kind
	cause, summary, frame, words string
	detail                       int
	finding, sample              []byte // compressed; the sample may be nil
}

// detailOf ranks what a trace showed: its kind first, then its frames up to the JVM's usual cap, then its facts.
func detailOf(f *detect.Finding) int {
	const frameCap, mostFacts = 1024, 99
	detail := (slices.Index([]detect.Kind{detect.Runaway, detect.Overflow}, f.Kind) + 1) * 2 * frameCap
	if f.Stack != nil {
		detail += min(f.Stack.Depth, frameCap)
	}
	return detail*(mostFacts+1) + min(len(f.Facts), mostFacts)
}

func (c codec) newDiagnosis(bug *detect.Finding, sample []byte) *diagnosis {
	f := withoutValues(bug)
	f.Seen = detect.Seen{}
	for i := range f.Sites {
		f.Sites[i].Seen = f.Seen
	}
	encoded, _ := json.Marshal(f) // fails only for a time, and those are gone
	d := &diagnosis{kind: f.Kind, summary: f.Summary(), detail: detailOf(&f), finding: c.compress(encoded), sample: sample}
	if f.Cause != nil {
		d.cause = f.Cause.ID
	}
	if len(f.Sites) > 0 {
		d.frame = f.Sites[0].Frame.String()
	} else if len(f.Blame) > 0 {
		d.frame = f.Blame[0].String()
	}
	terms := append([]string{words.BugID(f.Fingerprint, f.SiteID()), string(f.Kind), d.cause, words.Title(&f), d.frame}, f.Suspects...)
	if f.Loop != nil {
		terms = append(terms, f.Loop.Members...)
	}
	d.words = words.Shorten(strings.ToLower(strings.Join(terms, " ")), mostWords)
	return d
}

// withoutValues copies a finding without what was read from a live JVM, which may be secret.
func withoutValues(bug *detect.Finding) detect.Finding {
	f := bug.Clone()
	f.Proof = nil
	f.Facts = slices.DeleteFunc(f.Facts, func(fact detect.Fact) bool { return fact.Basis == detect.FromValues })
	if len(f.Facts) < len(bug.Facts) {
		f.AddFacts() // words the verdict anew
	}
	return f
}

// diagnose returns the bug's row, which it makes or improves.
func (t *tx) diagnose(key bugKey, d *diagnosis, improved bool) (bug int64) {
	if t.query(`SELECT id FROM bugs WHERE fingerprint = ? AND site = ?`, key.fingerprint, key.site).scan(&bug) && !improved {
		return bug
	}
	changed := t.query(`INSERT INTO bugs (fingerprint, site, kind, cause, summary, frame, words, detail, diagnosed)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
		ON CONFLICT DO UPDATE SET (kind, cause, summary, frame, words, detail, diagnosed) = (?3, ?4, ?5, ?6, ?7, ?8, ?9)
		WHERE detail < ?8 OR detail = ?8 AND diagnosed < ?10 RETURNING id`,
		key.fingerprint, key.site, string(d.kind), d.cause, d.summary, d.frame, d.words, d.detail,
		stamp(t.now), stamp(t.now.Add(-diagnosisLife))).scan(&bug)
	if changed {
		t.exec(`INSERT INTO diagnoses VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET finding = ?2, sample = coalesce(?3, sample)`, bug, d.finding, d.sample)
	} else {
		t.exec(`UPDATE diagnoses SET sample = ? WHERE bug = ? AND sample IS NULL`, d.sample, bug)
	}
	return bug
}

func (c codec) decodeFinding(compressed []byte) (detect.Finding, error) {
	var f detect.Finding
	encoded, err := c.decompress(compressed)
	if err == nil {
		err = json.Unmarshal(encoded, &f)
	}
	if err != nil {
		return f, fmt.Errorf("a stored finding is damaged: %w", err)
	}
	return f.Clone(), nil // with the lists that an earlier release did not write
}
