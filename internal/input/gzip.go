package input

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

// A paddedGzip reads gzip data as gzip itself does: the zeros that tapes and block devices leave after it are no damage.
type paddedGzip struct {
	text   *gzip.Reader
	packed *bufio.Reader
}

func newPaddedGzip(in io.Reader) (*paddedGzip, error) {
	packed := bufio.NewReader(in)
	text, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	text.Multistream(false)
	return &paddedGzip{text, packed}, nil
}

func (g *paddedGzip) Read(p []byte) (int, error) {
	for {
		n, err := g.text.Read(p)
		if !errors.Is(err, io.EOF) {
			return n, err
		}
		if n > 0 {
			return n, nil
		}
		if err := g.nextMember(); err != nil {
			return 0, err
		}
	}
}

func (g *paddedGzip) Close() error { return g.text.Close() }

// nextMember returns io.EOF where only zeros are left.
func (g *paddedGzip) nextMember() error {
	for {
		next, err := g.packed.ReadByte()
		if err != nil {
			return err
		}
		if next != 0 {
			break
		}
	}
	if err := errors.Join(g.packed.UnreadByte(), g.text.Reset(g.packed)); err != nil {
		return err
	}
	g.text.Multistream(false)
	return nil
}
