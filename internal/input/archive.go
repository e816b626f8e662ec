package input

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
)

// deepestPacking stops an archive that holds itself.
const deepestPacking = 8

// packed reads a stream of any format, inside depth layers of packing.
func (r *run) packed(name string, in io.Reader, depth int) result {
	head, in := peek(r.budget.meter(in, depth))
	if refused, is := r.savedReport(name, head); is {
		return refused
	}
	kind := formatOf(head)
	switch {
	case kind == plain:
		return r.text(name, in, nil)
	case depth >= deepestPacking:
		return r.failed(name, fmt.Errorf("packed in more than %d layers, which is the limit", deepestPacking))
	case kind == tarArchive:
		return r.tar(name, in, depth)
	case kind == zipArchive:
		return r.zipStream(name, in, depth)
	}
	text, err := decompress(kind, in, r.zstdWindow)
	if err != nil {
		return r.failed(name, err)
	}
	defer text.Close()
	return r.packed(name, text, depth+1)
}

func (r *run) tar(name string, in io.Reader, depth int) result {
	var sum, last result
	archive := tar.NewReader(in)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			// A checksum of the layer around the archive comes only after its padding.
			_, err = io.Copy(io.Discard, in)
			sum.add(r.failed(name, err))
			return sum
		}
		if err != nil {
			if !last.blames(err) {
				sum.add(r.failed(name, damaged(tarArchive, err)))
			}
			return sum
		}
		if header.FileInfo().Mode().IsRegular() { // sparse files too, which have a type of their own
			r.budget.countFile()
			last = r.packed(member(name, header.Name), blaming{io.NopCloser(archive), tarArchive}, depth+1)
			sum.add(last)
		}
	}
}

// blames reports whether the result has named err already, under the member in which it struck.
func (r result) blames(err error) bool {
	return len(r.errs) > 0 && errors.Is(r.errs[len(r.errs)-1], err)
}

// member names a file inside an archive as a Java URL does: logs.zip!/app.log.
func member(archive, path string) string { return archive + "!/" + path }
