package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

func writeJSON(w io.Writer, r *detect.Report, _ Options) error {
	return writeReport(w, "", r, "  ")
}

func writeNDJSON(w io.Writer, r *detect.Report, _ Options) error {
	for i := range r.Findings {
		if err := writeFindingLine(w, &r.Findings[i]); err != nil {
			return err
		}
	}
	return writeReportLine(w, r)
}

func writeFindingLine(w io.Writer, f *detect.Finding) error {
	line, err := encode(struct {
		Type string `json:"type"`
		*detect.Finding
	}{"finding", f}, "", "")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s\n", line)
	return err
}

func writeReportLine(w io.Writer, r *detect.Report) error { return writeReport(w, "report", r, "") }

// writeReport encodes one finding at a time: at once, 10,000 of them would take several times their own memory.
func writeReport(w io.Writer, lineType string, r *detect.Report, indent string) error {
	shell := *r
	shell.Findings = []detect.Finding{}
	encoded, err := encode(struct {
		Type string `json:"type,omitempty"`
		*detect.Report
	}{lineType, &shell}, "", indent)
	if err != nil {
		return err
	}
	inside, lineBreak := bytes.IndexByte(encoded, '[')+1, "" // the findings are the first list
	if indent != "" && len(r.Findings) > 0 {
		lineBreak = "\n" + indent
	}
	before := string(encoded[:inside])
	for i := range r.Findings {
		finding, err := encode(&r.Findings[i], indent+indent, indent)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "%s%s%s%s", before, lineBreak, indent, finding); err != nil {
			return err
		}
		before = ","
	}
	_, err = fmt.Fprintf(w, "%s%s%s\n", strings.TrimPrefix(before, ","), lineBreak, encoded[inside:])
	return err
}

func encode(value any, prefix, indent string) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // keeps <init> readable
	encoder.SetIndent(prefix, indent)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return escapeUnsafe(bytes.TrimSuffix(out.Bytes(), []byte("\n"))), nil
}

// escapeUnsafe escapes what JSON allows but a terminal obeys: DEL, C1 controls and bidi overrides.
func escapeUnsafe(encoded []byte) []byte {
	var safe []byte
	for {
		at := bytes.IndexFunc(encoded, func(r rune) bool { return r > '~' && words.Unsafe(r) })
		if at < 0 {
			return append(safe, encoded...)
		}
		r, size := utf8.DecodeRune(encoded[at:])
		safe, encoded = fmt.Appendf(safe, `%s\u%04x`, encoded[:at], r), encoded[at+size:]
	}
}
