package classpath

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net/url"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

const (
	manifestFile   = "META-INF/MANIFEST.MF"
	versionsFolder = "META-INF/versions/"
)

// entriesPerCollection bounds the garbage that listing jars leaves, which would otherwise be most of a run's memory.
const entriesPerCollection = 8000

// An archive is an open jar, war or ear.
type archive struct {
	*zip.Reader
	io.Closer
	data io.ReaderAt
}

// listArchive keeps only the names of the packages, so that hundreds of jars take little memory.
func (l *Location) listArchive() error {
	if l.path.listed > entriesPerCollection {
		l.path.listed = 0
		runtime.GC()
	}
	a, err := l.open()
	if err != nil {
		return err
	}
	l.path.listed += len(a.File)
	l.packages = map[string][]string{}
	previous := "."
	for _, entry := range a.File {
		switch folder := folderOf(entry.Name); {
		case strings.HasSuffix(entry.Name, ".class") && folder != previous:
			l.addPackage(folder)
			previous = folder
		case isNested(entry.Name, l.Name) && l.path.admits(l.nameOf(entry.Name)):
			l.inner = append(l.inner, &Location{Name: l.nameOf(entry.Name), path: l.path, outer: l, entry: entry})
		}
	}
	if len(l.inner) > 0 {
		l.keep(a)
	} else {
		defer a.Close()
	}
	if l.outer == nil {
		l.addReferences(a.manifest("Class-Path"))
	}
	return nil
}

func isNested(entry, archive string) bool {
	extension := path.Ext(entry)
	if extension != ".jar" && extension != ".war" {
		return false
	}
	return slices.Contains(libraryFolders, folderOf(entry)) || path.Ext(archive) == ".ear"
}

// addPackage orders a multi-release jar's folders as the newest JVM would search them.
func (l *Location) addPackage(folder string) {
	root := ""
	if rest, ok := strings.CutPrefix(folder, versionsFolder); ok {
		root = versionsFolder + rest[:strings.IndexByte(rest, '/')+1]
	}
	for _, classes := range classFolders {
		if strings.HasPrefix(folder, classes) {
			root = classes
		}
	}
	pkg := folder[len(root):]
	if roots := l.packages[pkg]; !slices.Contains(roots, root) {
		roots = append(roots, root)
		slices.SortStableFunc(roots, func(a, b string) int { return releaseOf(b) - releaseOf(a) })
		l.packages[pkg] = roots
	}
}

func releaseOf(root string) int {
	release, _ := strconv.Atoi(path.Base(root)) // 0 for a root that is for every release
	return release
}

// addReferences follows a manifest's Class-Path, whose URLs are relative to the jar. Many name jars that are absent.
func (l *Location) addReferences(urls string) {
	for reference := range strings.FieldsSeq(urls) {
		u, err := url.Parse(reference)
		if err != nil || u.Host != "" || u.Scheme != "" && u.Scheme != "file" || strings.HasPrefix(u.Path, "//") {
			continue
		}
		name := filepath.FromSlash(u.Path)
		if drive := strings.TrimPrefix(name, `\`); filepath.IsAbs(drive) {
			name = drive
		} else if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(l.Name), name)
		}
		if exists(name) {
			l.inner = append(l.inner, l.path.onDisk(name)...)
		}
	}
}

func (l *Location) keep(a *archive) {
	l.archive, l.path.opened = a, append(l.path.opened, a)
}

func (l *Location) keptOpen() (*archive, error) {
	if l.archive == nil {
		a, err := l.open()
		if err != nil {
			return nil, err
		}
		l.keep(a)
	}
	return l.archive, nil
}

func (l *Location) open() (*archive, error) {
	if l.outer != nil {
		return l.openNested()
	}
	return openFile(l.Name)
}

// OpenJar opens any jar, such as one of sources, within the limit on its list of entries.
func OpenJar(name string) (fs.FS, io.Closer, error) {
	a, err := openFile(name)
	if err != nil {
		return nil, nil, err
	}
	return a.Reader, a, nil
}

func openFile(name string) (*archive, error) {
	file, size, err := openRegular(name)
	if err != nil {
		return nil, err
	}
	return openArchive(file, size, file)
}

// openNested reads in place a jar that is stored, as Spring Boot's are, and inflates any other.
func (l *Location) openNested() (*archive, error) {
	depth := 0
	for outer := l.outer; outer != nil; outer = outer.outer {
		depth++
	}
	if depth > maxNesting {
		return nil, fmt.Errorf("nested more than %d deep", maxNesting)
	}
	if l.entry.Method == zip.Store {
		offset, err := l.entry.DataOffset()
		if err != nil {
			return nil, err
		}
		size := int64(l.entry.CompressedSize64)
		return openArchive(io.NewSectionReader(l.outer.archive.data, offset, size), size, io.NopCloser(nil))
	}
	data, err := inflate(l.entry, maxInflated)
	if err != nil {
		return nil, err
	}
	return openArchive(bytes.NewReader(data), int64(len(data)), io.NopCloser(nil))
}

func openArchive(data io.ReaderAt, size int64, closer io.Closer) (*archive, error) {
	limited := &limitedReaderAt{ReaderAt: data, left: maxIndexSize}
	reader, err := zip.NewReader(limited, size)
	if err != nil {
		_ = closer.Close() // nothing was written
		if limited.left < 0 {
			return nil, fmt.Errorf("its list of entries is %w", tooLarge(maxIndexSize))
		}
		return nil, errors.New("not a jar, or one that is damaged or cut short")
	}
	limited.left = math.MaxInt64
	return &archive{reader, closer, data}, nil
}

type limitedReaderAt struct {
	io.ReaderAt
	left int64
}

func (r *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	r.left -= int64(len(p))
	if r.left < 0 {
		return 0, zip.ErrFormat
	}
	return r.ReaderAt.ReadAt(p, offset)
}

// read searches the list itself, where zip.Reader.Open would first sort a copy of it.
func (a *archive) read(name string) ([]byte, error) {
	i := slices.IndexFunc(a.File, func(entry *zip.File) bool { return entry.Name == name })
	if i < 0 {
		return nil, fs.ErrNotExist
	}
	return inflate(a.File[i], maxClassSize)
}

// inflate can go by the size that the entry states, as package zip fails on one that holds more.
func inflate(entry *zip.File, limit int64) ([]byte, error) {
	if entry.UncompressedSize64 > uint64(limit) {
		return nil, tooLarge(limit)
	}
	in, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer in.Close()
	data := bytes.NewBuffer(make([]byte, 0, entry.UncompressedSize64+bytes.MinRead))
	if _, err := data.ReadFrom(in); err != nil {
		return nil, fmt.Errorf("damaged: %w", err)
	}
	return data.Bytes(), nil
}

// manifest returns an attribute, or "". A line that starts with a space continues the one before.
func (a *archive) manifest(attribute string) string {
	data, _ := a.read(manifestFile) // a jar needs no manifest
	text := strings.ReplaceAll(strings.ReplaceAll(string(data), "\r", ""), "\n ", "")
	return valueOf(text, attribute+":")
}

// valueOf returns the rest of the first line that starts with a key.
func valueOf(text, key string) string {
	for line := range strings.Lines(text) {
		if value, ok := strings.CutPrefix(line, key); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
