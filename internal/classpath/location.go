package classpath

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/whyloop/whyloop/internal/classfile"
)

// Spring Boot jars and wars keep classes and libraries in these folders, packed or not.
var (
	classFolders   = []string{"BOOT-INF/classes/", "WEB-INF/classes/"}
	libraryFolders = []string{"BOOT-INF/lib/", "WEB-INF/lib/", "WEB-INF/lib-provided/"}
)

// A Location is a directory or an archive.
type Location struct {
	Name    string // such as app.jar!/BOOT-INF/lib/gson-2.8.0.jar
	Guessed bool   // it comes from a cache, and neither the trace nor the build names its version

	path  *Path
	outer *Location // the archive that holds this one, as entry
	entry *zip.File

	listed   bool
	isDir    bool
	packages map[string][]string // an archive's package folders, each with the folders that it lies below
	inner    []*Location         // nested jars, and those that the manifest names
	archive  *archive            // kept open once something has been read from it
}

// IsDir reports whether a location that a class came from is a directory.
func (l *Location) IsDir() bool { return l.isDir }

// Find yields the copies of a class in this location alone.
func (l *Location) Find(class string) iter.Seq[Class] {
	return func(yield func(Class) bool) { l.each(class, yield) }
}

// each reports whether yield wants more.
func (l *Location) each(class string, yield func(Class) bool) bool {
	if !l.listed {
		l.listed = true
		if err := l.list(); err != nil {
			l.path.Warn(l.Name, err)
		}
	}
	file := strings.ReplaceAll(class, ".", "/") + ".class"
	roots := l.packages[folderOf(file)]
	if l.isDir && fs.ValidPath(file) {
		roots = append([]string{""}, classFolders...)
	}
	for _, root := range roots {
		parsed, err := l.parse(root + file)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			l.path.Warn(l.nameOf(root+file), err)
		case parsed.Name == class && !yield(Class{parsed, l, l.nameOf(root + file)}):
			return false
		}
	}
	return true
}

func (l *Location) list() error {
	if l.outer != nil {
		return l.listArchive()
	}
	info, err := os.Stat(l.Name)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return l.listArchive()
	}
	l.isDir = true
	for _, folder := range libraryFolders {
		jars, _ := l.path.jarsIn(filepath.Join(l.Name, folder)) // few directories have these
		l.inner = append(l.inner, jars...)
	}
	return nil
}

func (l *Location) parse(file string) (*classfile.Class, error) {
	data, err := l.read(file)
	if err != nil {
		return nil, err
	}
	return classfile.Parse(data)
}

func (l *Location) read(file string) ([]byte, error) {
	if !l.isDir {
		a, err := l.keptOpen()
		if err != nil {
			return nil, err
		}
		return a.read(file)
	}
	name := l.nameOf(file)
	if _, err := os.Stat(name); err != nil && !errors.Is(err, fs.ErrPermission) || !l.path.allows(name) {
		return nil, fs.ErrNotExist // also for a name from a trace that no file can have
	}
	return readFile(name)
}

func (l *Location) nameOf(file string) string {
	if l.isDir {
		return filepath.Join(l.Name, file)
	}
	return l.Name + "!/" + file
}

// folderOf keeps the last slash.
func folderOf(file string) string { return file[:strings.LastIndexByte(file, '/')+1] }

// openRegular refuses pipes and devices, which could block or never end.
func openRegular(name string) (*os.File, int64, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, errors.New("not a regular file")
	}
	file, err := os.Open(name)
	return file, info.Size(), err
}

func readFile(name string) ([]byte, error) {
	file, size, err := openRegular(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > maxClassSize {
		return nil, tooLarge(maxClassSize)
	}
	return io.ReadAll(io.LimitReader(file, size))
}

func tooLarge(limit int64) error {
	return fmt.Errorf("larger than the limit of %s", humanize.IBytes(uint64(limit)))
}
