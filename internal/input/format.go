package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
)

const (
	headSize   = 512       // enough to hold the mark of each format
	packedRead = 64 << 10  // the buffer under a decompressor
	zstdWindow = 128 << 20 // what `zstd --long` needs, and the most that its own decoder allows unasked
)

// A format is a way of packing text. Its value is what users call it.
type format string

const (
	plain      format = ""
	gzipped    format = "gzip"
	zstandard  format = "zstd"
	zipArchive format = "zip"
	tarArchive format = "tar"
)

// marks tell formats by content, as rotated logs and pipes have no telling names.
// The last ones are not read, but naming them is better than finding no stack in them.
var marks = []struct {
	format format
	offset int
	bytes  string
}{
	{gzipped, 0, "\x1f\x8b"},
	{zstandard, 0, "\x28\xb5\x2f\xfd"},
	{zstandard, 0, "\x50\x2a\x4d\x18"}, // the skippable frame with which pzstd starts
	{zipArchive, 0, zipEntryMark},
	{tarArchive, 257, "ustar\x00"},
	{tarArchive, 257, "ustar  \x00"},
	{"xz", 0, "\xfd7zXZ\x00"},
	{"bzip2", 4, "1AY&SY"},
	{"7z", 0, "7z\xbc\xaf\x27\x1c"},
	{"lz4", 0, "\x04\x22\x4d\x18"},
	{"rar", 0, "Rar!\x1a\x07"},
}

func formatOf(head []byte) format {
	for _, mark := range marks {
		if len(head) > mark.offset && bytes.HasPrefix(head[mark.offset:], []byte(mark.bytes)) {
			return mark.format
		}
	}
	return plain
}

// Packing names the archive or compression format that data starts in, or returns "" for text.
func Packing(data []byte) string { return string(formatOf(data)) }

// peek returns the first bytes of in, and a reader of all its bytes.
func peek(in io.Reader) (head []byte, all io.Reader) {
	buffered := bufio.NewReaderSize(in, packedRead)
	head, err := buffered.Peek(headSize)
	if err != nil {
		// Peek hands an error over only once.
		return head, io.MultiReader(bytes.NewReader(head), failing{err})
	}
	return head, buffered
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// Decompress returns the text of a plain, gzip or zstd file, and refuses other formats by name.
func Decompress(in io.Reader) (io.ReadCloser, error) {
	head, in := peek(in)
	return decompress(formatOf(head), in, zstdWindow)
}

func decompress(kind format, in io.Reader, window uint64) (io.ReadCloser, error) {
	switch kind {
	case plain:
		return io.NopCloser(in), nil
	case gzipped:
		text, err := newPaddedGzip(in)
		if err != nil {
			return nil, damaged(kind, err)
		}
		return blaming{text, kind}, nil
	case zstandard:
		text, err := zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window))
		if err != nil {
			return nil, damaged(kind, err)
		}
		return blaming{text.IOReadCloser(), kind}, nil
	}
	return nil, fmt.Errorf("this is %s data: unpack it first, or pipe its text in", kind)
}

// A damage is a fault in packed data.
type damage struct {
	format format
	err    error
}

func (d *damage) Error() string {
	return fmt.Sprintf("damaged %s data (%v); only what came before the damage was read", d.format, d.err)
}

func (d *damage) Unwrap() error { return d.err }

// damaged blames the format in which err arose, and not the formats that are packed inside it.
func damaged(kind format, err error) error {
	if _, blamed := errors.AsType[*damage](err); blamed || err == nil {
		return err
	}
	return &damage{kind, err}
}

// blaming turns the errors of a reader into damage.
type blaming struct {
	io.ReadCloser
	format format
}

func (b blaming) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, damaged(b.format, err)
}
