package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/whyloop/whyloop/internal/bench/synth"
)

func TestAReportThatPowerShellSavedIsStillAReport(t *testing.T) {
	report := outputOf(t, strings.NewReader(synth.Overflow(1024)), "--format=json", "-")
	for _, e := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		saved, err := e.NewEncoder().Bytes(bytes.ReplaceAll(report, []byte("\n"), []byte("\r\n")))
		require.NoError(t, err)
		assert.JSONEq(t, string(report), string(outputOf(t, bytes.NewReader(saved), "merge", "--format=json", "-")))

		var out bytes.Buffer
		assert.Equal(t, exitTrouble, execute(streams{bytes.NewReader(saved), &out, &out}, []string{"-"}))
		assert.Contains(t, out.String(), "whyloop merge")
	}
}
