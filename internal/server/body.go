package server

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/whyloop/whyloop/internal/input"
)

const (
	maxBody = 64 << 20 // also after decompression

	// A body is in memory about twice: as it came, and sorted by source.
	copiesOfBody = 2
	// A body gets room as it arrives, whatever size it announces, so that one that stalls holds little.
	firstRoom = 128 << 10
	// zstd's strongest usual level needs this window.
	maxZstdWindow = 8 << 20
)

// withBody reads and decompresses a request's body, and runs work on it once there is room.
// The body is read before a worker is taken, so that a slow sender holds none.
func (s *Server) withBody(r *http.Request, work func(body []byte, held *claim) error) error {
	if r.ContentLength > maxBody {
		return tooLarge()
	}
	held, err := s.capacity.admit(r)
	if err != nil {
		return err
	}
	defer held.release()

	size := int(r.ContentLength)
	if size < 0 {
		size = maxBody
	}
	body, err := readAll(r.Body, min(size, firstRoom), size, held)
	if err != nil {
		return err
	}
	if err := held.takeWorker(); err != nil {
		return err
	}
	if body, err = decompress(r.Header.Get("Content-Encoding"), body, held); err != nil {
		return err
	}
	if err := held.need(copiesOfBody * int64(len(body))); err != nil {
		return err
	}
	s.meters.bytes.Add(len(body))
	return work(body, held)
}

func decompress(encoding string, body []byte, held *claim) ([]byte, error) {
	room := min(max(8*len(body), firstRoom), maxBody)
	switch strings.ToLower(encoding) {
	case "", "identity":
		return body, nil
	case "gzip", "x-gzip":
		reader, err := gzip.NewReader(bytes.NewReader(body))
		if err != nil {
			return nil, unreadable(err)
		}
		return readAll(reader, room, maxBody, held)
	case "zstd":
		reader, err := zstd.NewReader(bytes.NewReader(body), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, unreadable(err)
		}
		defer reader.Close()
		return readAll(reader, room, maxBody, held)
	}
	return nil, refuse(http.StatusUnsupportedMediaType, "Content-Encoding %q is not understood: use gzip, zstd or none", encoding)
}

// readAll is io.ReadAll that claims memory before it takes it, and stops at maxBody.
// It starts with room bytes, and expects no more than size.
func readAll(r io.Reader, room, size int, held *claim) ([]byte, error) {
	var body []byte
	for {
		if err := held.need(int64(room)); err != nil {
			return nil, err
		}
		body = slices.Grow(body, room+1-len(body)) // the spare byte shows whether there is more
		for len(body) <= room {
			n, err := r.Read(body[len(body) : room+1])
			body = body[:len(body)+n]
			switch {
			case len(body) > maxBody:
				return nil, tooLarge()
			case err == io.EOF:
				return body, nil
			case err != nil:
				return nil, unreadable(err)
			}
		}
		room = min(4*len(body), max(size, len(body)))
	}
}

func unreadable(err error) error {
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return refuse(http.StatusRequestTimeout, "the body did not arrive within %s", readTimeout)
	}
	return refuse(http.StatusBadRequest, "cannot read the body: %v", err)
}

func tooLarge() error {
	return refuse(http.StatusRequestEntityTooLarge, "the body is over the limit of %d MiB, which also holds after decompression", maxBody>>20)
}

// mediaType is a request's Content-Type without its parameters.
func mediaType(r *http.Request) string {
	name, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	return name
}

// refusePacked keeps an archive from passing as text with no trace in it.
func refusePacked(body []byte) error {
	if format := input.Packing(body); format != "" {
		return refuse(http.StatusUnsupportedMediaType, "this is %s data: unpack it, give it to the whyloop command, or declare gzip in Content-Encoding", format)
	}
	return nil
}
