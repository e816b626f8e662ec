package input

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/flate"
)

const (
	zipEntryMark      = "PK\x03\x04"
	zipEncrypted      = 0x1
	zipSizeComesLater = 0x8
	largestCopiedZip  = 4 << 30
)

// zipFile reads the members of a zip file on disk side by side.
func (r *run) zipFile(name string, in io.ReaderAt, size int64) result {
	archive, err := openZip(in, size)
	if err != nil {
		return r.holding(1, func() result { return r.salvage(name, io.NewSectionReader(in, 0, size), 0) })
	}
	members := *r
	members.alone = r.alone && len(archive.File) == 1
	return inOrder(len(archive.File), func(i int) result {
		return r.holding(1, func() result { return members.zipMember(name, archive.File[i], 0) })
	})
}

// zipStream copies the archive to a temporary file first, as its index is at its end.
func (r *run) zipStream(name string, in io.Reader, depth int) result {
	file, err := os.CreateTemp("", "whyloop-*.zip")
	if err != nil {
		return r.failed(name, err)
	}
	defer os.Remove(file.Name())
	defer file.Close()

	size, err := io.Copy(file, io.LimitReader(in, largestCopiedZip))
	if size == largestCopiedZip {
		err = errors.New("a zip archive in a pipe or in another archive is limited to 4 GiB: name it as a file")
	}
	sum := r.failed(name, err)
	archive, err := openZip(file, size)
	if err != nil {
		sum.add(r.salvage(name, io.NewSectionReader(file, 0, size), depth))
		return sum
	}
	for _, entry := range archive.File {
		sum.add(r.zipMember(name, entry, depth))
	}
	return sum
}

func openZip(in io.ReaderAt, size int64) (*zip.Reader, error) {
	archive, err := zip.NewReader(in, size)
	if err != nil {
		return nil, err
	}
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	return archive, nil
}

func (r *run) zipMember(archive string, entry *zip.File, depth int) result {
	name := member(archive, entry.Name)
	switch {
	case !entry.Mode().IsRegular():
		return result{}
	case r.ctx.Err() != nil:
		return result{interrupted: true}
	case entry.Flags&zipEncrypted != 0:
		return r.failed(name, errors.New("it is encrypted: unpack it first"))
	}
	r.budget.countFile()
	text, err := entry.Open()
	if err != nil {
		return r.failed(name, fmt.Errorf("%w: unpack it first", err))
	}
	defer text.Close()
	return r.packed(name, blaming{text, zipArchive}, depth+1)
}

// A localHeader follows the mark of each member of a zip archive.
type localHeader struct {
	_           uint16
	Flags       uint16
	Method      uint16
	_           [8]byte
	PackedSize  uint32
	_           uint32
	NameLength  uint16
	ExtraLength uint16
}

// salvage reads a zip archive from the front. A download that was cut short has lost its index,
// without which archive/zip reads nothing.
func (r *run) salvage(name string, in io.Reader, depth int) result {
	var sum result
	for buffered := bufio.NewReader(in); skipToMember(buffered); {
		path, text, err := nextMember(buffered)
		if err != nil {
			break
		}
		r.budget.countFile()
		// The archive is named as damaged below, once, whatever became of this member.
		sum.add(result{sum: r.packed(member(name, path), text, depth+1).sum})
		if _, err := io.Copy(io.Discard, r.budget.meter(text, depth+1)); err != nil {
			break
		}
	}
	sum.add(r.failed(name, damaged(zipArchive, errors.New("its index is missing"))))
	return sum
}

// skipToMember passes over the sizes that may trail a member, and the mark of the next.
func skipToMember(in *bufio.Reader) bool {
	const longestTrailer = 24
	ahead, _ := in.Peek(longestTrailer + len(zipEntryMark))
	at := bytes.Index(ahead, []byte(zipEntryMark))
	if at < 0 {
		return false
	}
	_, err := in.Discard(at + len(zipEntryMark))
	return err == nil
}

func nextMember(in *bufio.Reader) (path string, text io.Reader, err error) {
	var header localHeader
	if err := binary.Read(in, binary.LittleEndian, &header); err != nil {
		return "", nil, err
	}
	nameAndExtra := make([]byte, int(header.NameLength)+int(header.ExtraLength))
	if _, err := io.ReadFull(in, nameAndExtra); err != nil {
		return "", nil, err
	}
	path = string(nameAndExtra[:header.NameLength])
	switch {
	case header.Method == zip.Deflate:
		return path, flate.NewReader(in), nil
	case header.Method == zip.Store && header.Flags&zipSizeComesLater == 0:
		return path, io.LimitReader(in, int64(header.PackedSize)), nil
	}
	return "", nil, zip.ErrAlgorithm
}
