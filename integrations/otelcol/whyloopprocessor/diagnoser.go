package whyloopprocessor

import (
	"context"
	"io"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/fold"
	"github.com/whyloop/whyloop/internal/render/words"
	"github.com/whyloop/whyloop/internal/stream"
)

// A diagnoser judges each record alone and keeps no state, so Collectors can be added freely.
type diagnoser struct {
	detector *detect.Detector
	fold     bool
}

func (d *diagnoser) process(_ context.Context, logs plog.Logs) (plog.Logs, error) {
	for _, resource := range logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				d.diagnose(record)
			}
		}
	}
	return logs, nil
}

// diagnose prefers the attribute to the body, and folds both, since appenders may put the trace in both.
func (d *diagnoser) diagnose(record plog.LogRecord) {
	texts := []pcommon.Value{record.Body()}
	if trace, found := record.Attributes().Get("exception.stacktrace"); found {
		texts = []pcommon.Value{trace, record.Body()}
	}
	var first *detect.Finding
	for _, text := range texts {
		finding := d.strongest(text.Str())
		if finding == nil {
			continue
		}
		if first == nil {
			first = finding
		}
		if !d.fold {
			break
		}
		if folded := fold.Text(d.detector, text.Str()); len(folded) < len(text.Str()) {
			text.SetStr(folded)
		}
	}
	if first != nil {
		describe(record.Attributes(), first)
	}
}

// strongest returns the first finding of a text that is a proven bug, or nil.
func (d *diagnoser) strongest(text string) *detect.Finding {
	// Nearly every record is one line without a trace, and is not worth a parser.
	if !strings.Contains(text, "\n") && !strings.Contains(text, "StackOverflow") {
		return nil
	}
	s := stream.New(d.detector, stream.Config{})
	_, _ = io.WriteString(s, text) // what cannot be read is passed on as it is
	_ = s.Close()
	for _, finding := range s.Report().Findings {
		if finding.Kind != detect.Recursion {
			return &finding
		}
	}
	return nil
}

// describe leaves the code.* attributes alone: they say where the record was logged.
func describe(attributes pcommon.Map, f *detect.Finding) {
	attributes.PutStr("whyloop.kind", string(f.Kind))
	attributes.PutStr("whyloop.fingerprint", f.Fingerprint)
	attributes.PutStr("whyloop.cause", words.Topic(f))
	attributes.PutStr("whyloop.confidence", string(words.Confidence(f)))
	attributes.PutStr("whyloop.summary", words.Title(f))
	attributes.PutStr("whyloop.fix", words.Clean(f.Fix()))
	if len(f.Blame) > 0 {
		attributes.PutStr("whyloop.blame", words.Clean(f.Blame[0].String()))
	}
	if len(f.Suspects) > 0 {
		attributes.PutStr("whyloop.suspects", words.List(f.Suspects, 5))
	}
}
