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

// Findings calls visit with each finding of a report, until it returns an error.
type Findings func(visit func(*detect.Finding) error) error

func findingsOf(r *detect.Report) Findings {
	return func(visit func(*detect.Finding) error) error {
		for i := range r.Findings {
			if err := visit(&r.Findings[i]); err != nil {
				return err
			}
		}
		return nil
	}
}

// WriteJSON writes a report whose findings come one at a time, in the place of its own.
func WriteJSON(w io.Writer, r *detect.Report, findings Findings) error {
	return writeReport(w, "", r, findings, "  ")
}

func writeJSON(w io.Writer, r *detect.Report, _ Options) error { return WriteJSON(w, r, findingsOf(r)) }

func writeNDJSON(w io.Writer, r *detect.Report, _ Options) error {
	if err := findingsOf(r)(func(f *detect.Finding) error { return writeFindingLine(w, f) }); err != nil {
		return err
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

func writeReportLine(w io.Writer, r *detect.Report) error {
	return writeReport(w, "report", r, findingsOf(r), "")
}

// writeReport encodes one finding at a time: at once, 10,000 of them would take several times their own memory.
func writeReport(w io.Writer, lineType string, r *detect.Report, findings Findings, indent string) error {
	shell := *r
	shell.Findings = []detect.Finding{}
	encoded, err := encode(struct {
		Type string `json:"type,omitempty"`
		*detect.Report
	}{lineType, &shell}, "", indent)
	if err != nil {
		return err
	}
	inside := bytes.IndexByte(encoded, '[') + 1 // the findings are the first list
	before, lineBreak := string(encoded[:inside]), ""
	err = findings(func(f *detect.Finding) error {
		finding, err := encode(f, indent+indent, indent)
		if err != nil {
			return err
		}
		if indent != "" {
			lineBreak = "\n" + indent
		}
		_, err = fmt.Fprintf(w, "%s%s%s%s", before, lineBreak, indent, finding)
		before = ","
		return err
	})
	if err != nil {
		return err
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
