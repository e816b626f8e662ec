package render

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

func TestJSONWrittenInPiecesIsWhatTheLibraryWritesWhole(t *testing.T) {
	report := detect.NewReport()
	report.Hints = []string{"a [hint]"}
	for range 3 {
		want, err := json.MarshalIndent(report, "", "  ")
		require.NoError(t, err)
		var got strings.Builder
		require.NoError(t, Write(&got, "json", report, Options{}))
		assert.Equal(t, string(want)+"\n", got.String())
		report.Findings = append(report.Findings, detect.Finding{Kind: detect.Overflow, Notes: []string{"note"}})
	}
}

func TestEscapingControlCharactersLosesNothing(t *testing.T) {
	const message = "a\x7f\u009b\u202eé"
	var out strings.Builder
	require.NoError(t, Write(&out, "json", &detect.Report{Hints: []string{message}}, Options{}))
	assert.Contains(t, out.String(), `"a\u007f\u009b\u202eé"`)
}
