// Package input reads files, directories, archives and pipes into one report.
package input

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"

	"golang.org/x/sync/semaphore"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/stream"
)

const (
	mostAtOnce = 3        // inputs that are read together, however many cores there are: each has buffers of its own
	largeFile  = 16 << 20 // from this size a plain file is read alone, as the parser spreads it over all cores
)

// errInterrupted says that an input with an end was not read to it.
var errInterrupted = errors.New("interrupted before the end of the input")

// A Reader reads inputs into a report. Only Detector is required.
type Reader struct {
	Detector *detect.Detector
	Stdin    io.Reader
	// Progress is told how many more bytes of the files on disk have been read. Calls may overlap.
	Progress func(bytes int64)
	// Unread is called for each input in which text was passed over that may have held traces. Calls may overlap.
	Unread func()
	// Counted is given each trace that has ended, except perhaps ordinary exceptions. Calls may overlap.
	Counted func(detect.Occurrence)
	// Watch is given, several times a second, all that a pipe has shown so far. Calls may overlap.
	Watch func(name string, soFar stream.Review)
}

// Read reads the sources, several at once, and adds their reports up in the order given.
// Each error names an input that could not be read to its end; what came before the fault is in the report.
// When ctx ends, a pipe counts as complete, since that is the only way in which some pipes end.
func (r *Reader) Read(ctx context.Context, sources []Source) (*detect.Report, []error) {
	width := int64(min(runtime.GOMAXPROCS(0), mostAtOnce))
	run := &run{Reader: r, ctx: ctx, width: width, alone: len(sources) == 1, slots: semaphore.NewWeighted(width)}
	run.zstdWindow = zstdWindow
	run.named = make(map[string]bool)
	for _, source := range sources {
		if !source.InDirectory {
			run.named[source.Name] = true
		}
	}
	all := inOrder(len(sources), func(i int) result { return run.source(sources[i]) })
	if all.interrupted {
		all.errs = append(all.errs, errInterrupted)
	}
	return all.sum.Report(), all.errs
}

// A run is one call of Read.
type run struct {
	*Reader
	ctx   context.Context
	width int64
	alone bool // no other input is read beside the one in hand
	slots *semaphore.Weighted
	named map[string]bool // the inputs that the user named

	zstdWindow uint64
	budget     *budget
}

// holding runs read once the given number of slots is free.
func (r *run) holding(slots int64, read func() result) result {
	if err := r.slots.Acquire(r.ctx, slots); err != nil {
		return result{interrupted: true}
	}
	defer r.slots.Release(slots)
	return read()
}

func (r *run) source(source Source) result {
	if source.Err != nil {
		return r.failed(source.Name, source.Err)
	}
	if source.Name == Stdin {
		return r.opened(Stdin, r.Stdin)
	}
	file, err := Open(r.ctx, source.Name)
	if err != nil {
		return r.failed(source.Name, err)
	}
	defer file.Close()
	return r.opened(source.Name, file)
}

func (r *run) opened(name string, in io.Reader) result {
	if file, ok := in.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && atStart(file) {
			return r.regular(name, file, info.Size())
		}
	}
	return r.pipe(name, in)
}

func atStart(file *os.File) bool {
	offset, err := file.Seek(0, io.SeekCurrent)
	return err == nil && offset == 0
}

func (r *run) regular(name string, file *os.File, size int64) result {
	// The parser gets the file itself, so closing it is the only way to stop a long read.
	defer context.AfterFunc(r.ctx, func() { file.Close() })()

	before, err := edgesOf(file, size)
	if err != nil {
		return r.failed(name, err)
	}
	if refused, is := r.savedReport(name, before.head); is {
		return refused
	}
	outcome := r.contents(name, file, size, formatOf(before.head))
	if len(outcome.errs) == 0 && !before.areIn(file) {
		outcome.add(r.failed(name, errTruncated))
	}
	return outcome
}

func (r *run) contents(name string, file *os.File, size int64, kind format) result {
	switch kind {
	case plain:
		slots := int64(1)
		if size >= largeFile {
			slots = r.width
		}
		return r.holding(slots, func() result { return r.text(name, file, r.progress) })
	case zipArchive:
		return r.zipFile(name, counted{file, r.progress}, size)
	}
	return r.holding(1, func() result { return r.packed(name, counted{file, r.progress}, 0) })
}

// text reads one input that needs no more unpacking. Progress may be nil.
func (r *run) text(name string, in io.Reader, progress func(int64)) result {
	s := r.newStream(name, progress)
	var err error
	if _, onDisk := in.(*os.File); onDisk || r.alone {
		_, err = s.ReadFrom(in)
	} else {
		// The cores are busy unpacking, and ReadFrom would only add its workers' buffers for each input.
		_, err = io.Copy(struct{ io.Writer }{s}, in)
	}
	return r.finish(name, s, err)
}

func (r *run) newStream(name string, progress func(int64)) *stream.Stream {
	config := stream.Config{Input: name, Progress: progress}
	if r.Counted != nil {
		config.Counted = func(o detect.Occurrence, _ []detect.Finding) { r.Counted(o) }
	}
	return stream.New(r.Detector, config)
}

func (r *run) finish(name string, s *stream.Stream, err error) result {
	outcome := r.failed(name, cmp.Or(err, s.Close()))
	outcome.sum.Add(s.Report())
	if s.Unread() && r.Unread != nil {
		r.Unread()
	}
	return outcome
}

// failed names the input that err is about. A nil err gives an empty result.
func (r *run) failed(name string, err error) result {
	switch {
	case err == nil:
		return result{}
	case r.ctx.Err() != nil && (errors.Is(err, r.ctx.Err()) || errors.Is(err, fs.ErrClosed)):
		return result{interrupted: true}
	}
	return result{errs: []error{Named(name, err)}}
}

// Named puts the name of an input before an error, once.
func Named(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == name {
		err = pathErr.Err
	}
	return &Error{name, err}
}

// An Error says why an input could not be read to its end.
type Error struct {
	Name string
	Err  error
}

func (e *Error) Error() string {
	if e.Name == Stdin {
		return fmt.Sprintf("standard input: %v", e.Err)
	}
	return fmt.Sprintf("%s: %v", e.Name, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

func (r *run) progress(bytes int64) {
	if r.Progress != nil {
		r.Progress(bytes)
	}
}

// counted tells how much of a packed file has been read.
type counted struct {
	file *os.File
	tell func(int64)
}

func (c counted) Read(p []byte) (int, error) {
	n, err := c.file.Read(p)
	c.tell(int64(n))
	return n, err
}

func (c counted) ReadAt(p []byte, offset int64) (int, error) {
	n, err := c.file.ReadAt(p, offset)
	c.tell(int64(n))
	return n, err
}
