package server

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
)

func TestARunOfFramesReadsAsItsRecordsDoAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 3))
	mostly := func(usual string, rare ...string) string {
		if random.IntN(10) > 0 {
			return usual
		}
		return rare[random.IntN(len(rare))]
	}
	for _, format := range []string{
		`{"date":17723574%s.%d,"log":"%s","host":"%s","_p":"%s"}`,
		`{"time":"2026-03-01T09:30:%s.%dZ","message":"%s\n","kubernetes":{"pod_name":"%s"},"logtag":"%s"}`,
	} {
		var run frameRun
		var alone parse.RecordReader
		shortcuts := 0
		for range 2000 {
			line := mostly(fmt.Sprintf(`\tat a.B.c(B.java:%d)`, random.IntN(99)), "INFO ok", `\tat a.B.\u003cinit>(B.java:1)`, `\tat a.B.c(\"x\")`, `\tat a.B.c\n\tat a.B.d`)
			encoded := fmt.Appendf(nil, format, mostly("00", "07"), random.IntN(1e6), line, mostly("10.0.0.1", "10.0.0.12", "web"), mostly("F", "P"))
			if _, matches := run.match(encoded); matches {
				shortcuts++
			}
			got, want := *run.read(encoded), alone.Read(encoded)
			for _, record := range []*parse.Record{&got, &want} {
				record.Time, record.Text = record.Time.Truncate(time.Second), bytes.TrimSuffix(record.Text, []byte("\n"))
			}
			require.Equal(t, want, got, string(encoded))
		}
		assert.Greater(t, shortcuts, 500)
	}
}
