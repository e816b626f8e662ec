package input

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/whyloop/whyloop/detect"
)

// A saved report quotes parts of traces, which would read as other bugs than those that it reports.
// These are the starts of whyloop's reports without white space, and what to do with each.
var savedReports = []struct{ start, advice string }{
	{`{"schema":1,"fingerprint_version":`, "a JSON report of whyloop, not a log: show it with `whyloop merge`"},
	{`{"type":"finding","kind":`, "NDJSON output of whyloop, not a log: give its last line to `whyloop merge`"},
	{`{"type":"report","schema":`, "NDJSON output of whyloop, not a log: give its last line to `whyloop merge`"},
	{`<!doctypehtml><htmllang="en"><head><metacharset="utf-8"><metahttp-equiv="Content-Security-Policy"` +
		`content="default-src&#39;none&#39;;base-uri&#39;none&#39;;form-action&#39;none&#39;;style-src&#39;sha256-`,
		"an HTML report of whyloop, not a log: open it in a browser"},
}

// savedReport reports whether an input that starts with head is one of whyloop's reports, and then says so in a result.
// That is an error only where the user named the input: reports are often saved beside the logs.
func (r *run) savedReport(name string, head []byte) (result, bool) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head[:min(len(head), headSize)]) // only the start counts
	text = bytes.Join(bytes.Fields(text), nil)
	for _, saved := range savedReports {
		if !bytes.HasPrefix(text, []byte(saved.start)) {
			continue
		}
		if r.named[name] {
			return r.failed(name, errors.New("this is "+saved.advice)), true
		}
		report := detect.NewReport()
		report.Warnings = append(report.Warnings, detect.Warning{Input: name, Line: 1, Message: "passed over " + saved.advice})
		return resultOf(report), true
	}
	return result{}, false
}
