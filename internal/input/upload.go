package input

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/whyloop/whyloop/detect"
)

// An Upload is a file that is held in memory.
type Upload struct {
	Name string
	Data []byte
}

// Limits bound the work that uploads can cause, however well they are packed.
type Limits struct {
	Unpacked   int64  // bytes out of each layer of packing, over all uploads
	Files      int64  // uploads and members of archives
	ZstdWindow uint64 // bytes
}

// ReadUploads reads files as Read does, but one at a time. Unread names each that could not be read to its end.
// Past a limit, or when ctx ends, there is only err.
func (r *Reader) ReadUploads(ctx context.Context, uploads []Upload, limits Limits) (report *detect.Report, unread []error, err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	run := &run{Reader: r, ctx: ctx, width: 1, slots: semaphore.NewWeighted(1), zstdWindow: limits.ZstdWindow}
	run.budget = &budget{Limits: limits, ctx: ctx, stop: stop}
	run.named = make(map[string]bool)
	var all result
	for _, upload := range uploads {
		run.named[upload.Name] = true
		run.budget.countFile()
		data := bytes.NewReader(upload.Data)
		if formatOf(upload.Data) == zipArchive {
			all.add(run.zipFile(upload.Name, data, data.Size()))
		} else {
			all.add(run.packed(upload.Name, data, 0))
		}
		if ctx.Err() != nil {
			return nil, nil, context.Cause(ctx)
		}
	}
	return all.sum.Report(), all.errs, nil
}

// A budget ends a run that passes its Limits. A nil one allows anything.
type budget struct {
	Limits
	ctx      context.Context
	stop     context.CancelCauseFunc
	files    atomic.Int64
	unpacked [deepestPacking + 1]atomic.Int64 // by layer, so that the text in a .tar.gz does not count twice
}

// meter counts what is read from in, which lies inside depth layers of packing.
func (b *budget) meter(in io.Reader, depth int) io.Reader {
	if b == nil {
		return in
	}
	return metered{in, b, &b.unpacked[depth]}
}

func (b *budget) countFile() {
	if b != nil && b.files.Add(1) > b.Files {
		b.stop(fmt.Errorf("there are more than %d files", b.Files))
	}
}

type metered struct {
	in     io.Reader
	budget *budget
	total  *atomic.Int64
}

func (m metered) Read(p []byte) (int, error) {
	if err := m.budget.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.in.Read(p)
	if m.total.Add(int64(n)) > m.budget.Unpacked {
		m.budget.stop(fmt.Errorf("the files unpack to more than %d MiB", m.budget.Unpacked>>20))
	}
	return n, err
}
