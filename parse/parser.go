package parse

import (
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/whyloop/whyloop/parse/internal/pipeline"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A Parser reads one input. Its methods must not be called concurrently.
type Parser struct {
	input    string
	warn     func(Warning)
	progress func(int64)
	wants    trace.Wants
	skipped  func()
	tuning   pipeline.Tuning

	pipeline *pipeline.Pipeline
	head     []byte         // the first bytes, until there are enough to hold a byte order mark
	begun    bool           // head has been passed on
	wide     io.WriteCloser // decodes UTF-16
	writer   writer         // of the latest record
	closed   bool
}

// A Warning says that part of the input was not read, or only in part. It never quotes the input.
type Warning struct {
	Line    int
	Message string
	Unread  bool // text that could hold a whole trace was skipped
}

// An Option configures a Parser.
type Option func(*Parser)

// WithInput names the input in each Origin. The default is "-".
func WithInput(name string) Option { return func(p *Parser) { p.input = name } }

// WithWarnings has warn called as emit is: in order, and on one goroutine at a time.
func WithWarnings(warn func(Warning)) Option { return func(p *Parser) { p.warn = warn } }

// WithProgress has read called with the bytes consumed since its last call.
// Counting them by wrapping an *os.File would keep ReadFrom from reading it in parallel.
func WithProgress(read func(bytes int64)) Option { return func(p *Parser) { p.progress = read } }

// WithSieve spares the making of traces that would only be counted. Of a throwable with no frames missing, wants is
// asked about each stack, at any time and on any goroutine. If it wants none, skipped is called in place of emit,
// though perhaps out of turn. Traces that it does not want may be emitted all the same.
func WithSieve(wants func(class, message string, frames int) bool, skipped func()) Option {
	return func(p *Parser) { p.wants, p.skipped = wants, skipped }
}

var errClosed = errors.New("parse: the parser is closed")

// NewParser returns a Parser that calls emit for each trace once it has ended: in the order of their first lines,
// and on one goroutine at a time. A trace stays valid after emit returns.
func NewParser(emit func(*Trace), options ...Option) *Parser {
	p := &Parser{input: "-", warn: func(Warning) {}, progress: func(int64) {}}
	for _, option := range options {
		option(p)
	}
	p.pipeline = pipeline.New(trace.Receiver{
		Emit:  func(t *trace.Trace) { emit(p.publish(t)) },
		Warn:  func(w trace.Warning) { p.warn(Warning(w)) },
		Wants: p.wants,
		Skip:  p.skipped,
	}, p.tuning)
	return p
}

const markLength = 2

// Write reads more of the input. How the input is cut into writes makes no difference to the traces.
func (p *Parser) Write(data []byte) (int, error) {
	if p.closed {
		return 0, errClosed
	}
	defer p.progress(int64(len(data)))
	taken := 0
	if !p.begun {
		taken = min(len(data), markLength-len(p.head))
		if p.head = append(p.head, data[:taken]...); len(p.head) < markLength {
			return taken, nil
		}
		if err := p.begin(); err != nil {
			return 0, err
		}
	}
	n, err := p.decoder().Write(data[taken:])
	return taken + n, err
}

// begin passes on the first bytes. UTF-8 is read where it lies, which keeps spans true to the input.
func (p *Parser) begin() error {
	if mark := string(p.head); mark == "\xff\xfe" || mark == "\xfe\xff" {
		p.wide = transform.NewWriter(p.pipeline, unicode.BOMOverride(transform.Nop))
	}
	p.begun = true
	_, err := p.decoder().Write(p.head)
	return err
}

func (p *Parser) decoder() io.Writer {
	if p.wide != nil {
		return p.wide
	}
	return p.pipeline
}

// ReadFrom reads r to its end on all cores; a regular *os.File is also fetched in parallel.
// The traces are those that Write would give. What was read before an error counts.
func (p *Parser) ReadFrom(r io.Reader) (int64, error) {
	if p.closed {
		return 0, errClosed
	}
	writer := struct{ io.Writer }{p} // hides this method from io.Copy
	var head int64
	if !p.begun {
		var err error
		if head, err = io.CopyN(writer, r, int64(markLength-len(p.head))); errors.Is(err, io.EOF) {
			return head, nil
		} else if err != nil {
			return head, err
		}
	}
	if p.wide != nil {
		n, err := io.Copy(writer, r)
		return head + n, err
	}
	n, err := p.pipeline.Read(r, p.progress)
	return head + n, err
}

// Pending returns provisional copies of the traces that have begun but are not yet emitted. It ends none of them:
// each is emitted later, perhaps longer. A line counts once its line break has been written.
func (p *Parser) Pending() []*Trace {
	var traces []*Trace
	for _, t := range p.pipeline.Pending() {
		traces = append(traces, p.publish(t))
	}
	return traces
}

// Close ends the input, and emits the traces that were still open.
func (p *Parser) Close() error {
	if p.closed {
		return nil
	}
	p.closed = true
	var err error
	if p.wide != nil {
		err = p.wide.Close()
	}
	p.pipeline.Close()
	return err
}
