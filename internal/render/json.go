package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

func writeJSON(w io.Writer, r *detect.Report, _ Options) error {
	return encode(w, r, "  ")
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
	return encode(w, struct {
		Type string `json:"type"`
		*detect.Finding
	}{"finding", f}, "")
}

func writeReportLine(w io.Writer, r *detect.Report) error {
	return encode(w, struct {
		Type string `json:"type"`
		*detect.Report
	}{"report", r}, "")
}

func encode(w io.Writer, value any, indent string) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // keeps <init> readable
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return writeEscaped(w, out.Bytes())
}

// writeEscaped also escapes what JSON allows but a terminal obeys: DEL, C1 controls and bidi overrides.
func writeEscaped(w io.Writer, encoded []byte) error {
	for {
		at := bytes.IndexFunc(encoded, func(r rune) bool { return r > '~' && words.Unsafe(r) })
		if at < 0 {
			_, err := w.Write(encoded)
			return err
		}
		r, size := utf8.DecodeRune(encoded[at:])
		if _, err := fmt.Fprintf(w, `%s\u%04x`, encoded[:at], r); err != nil {
			return err
		}
		encoded = encoded[at+size:]
	}
}
