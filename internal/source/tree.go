// Package source finds the lines of the user's code that a finding points at.
// It reads nothing outside the directories that it is given.
package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/internal/classpath"
)

// maxEntries bounds the walk, should a root turn out to be a home directory.
const maxEntries = 500_000

var extensions = []string{".java", ".kt", ".groovy", ".scala", ".clj"}

// A Tree is a set of source directories and jars. It is safe for concurrent use, and a nil Tree does nothing.
// Nothing is listed or read until the first finding.
type Tree struct {
	roots  []*root
	chosen bool // named by the user, who then expects to hear if nothing is found

	mu          sync.Mutex
	byName      map[string][]*file // by base name
	all         []*file
	kotlinTypes map[string][]*file
	truncated   bool
}

type root struct {
	dir    string // as the user spelt it
	isJar  bool
	handle io.Closer
	files  fs.FS // of a jar, nil until the first finding
	err    error // why a jar cannot be read
}

// Open returns the tree of the given directories and sources jars.
func Open(dirs ...string) (*Tree, error) {
	t := &Tree{chosen: true}
	for _, dir := range dirs {
		if isJar(dir) {
			t.addJar(dir)
			continue
		}
		handle, err := os.OpenRoot(dir)
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		if err != nil {
			t.Close()
			return nil, fmt.Errorf("cannot read sources from %q: %w", dir, err)
		}
		t.roots = append(t.roots, &root{dir: dir, handle: handle, files: handle.FS()})
	}
	return t, nil
}

func isJar(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir() && slices.Contains([]string{".jar", ".zip"}, path.Ext(name))
}

func (t *Tree) addJar(name string) {
	if !slices.ContainsFunc(t.roots, func(r *root) bool { return r.dir == name }) {
		t.roots = append(t.roots, &root{dir: name, isJar: true})
	}
}

// Project returns the tree of the working directory if that is a Maven or Gradle project, or else nil.
func Project() *Tree {
	if !classpath.IsProject(os.DirFS("."), ".") {
		return nil
	}
	t, err := Open(".")
	if err != nil {
		return nil // nobody asked for sources
	}
	t.chosen = false
	return t
}

// Close releases the directories.
func (t *Tree) Close() {
	if t == nil {
		return
	}
	for _, r := range t.roots {
		if r.handle != nil {
			_ = r.handle.Close() // nothing was written
		}
	}
}

// index lists the source files, once.
func (t *Tree) index() {
	if t.byName != nil {
		return
	}
	t.byName = map[string][]*file{}
	entries := 0
	for _, r := range t.roots {
		if r.isJar {
			r.files, r.handle, r.err = classpath.OpenJar(r.dir)
		}
		if r.err != nil {
			continue
		}
		// A directory that cannot be listed is passed over, so the walk has no error to return.
		_ = fs.WalkDir(r.files, ".", func(name string, entry fs.DirEntry, err error) error {
			entries++
			switch {
			case entries > maxEntries:
				t.truncated = true
				return fs.SkipAll
			case err != nil:
			case entry.IsDir() && name != "." && r.holdsNoSources(name):
				return fs.SkipDir
			case !entry.IsDir() && slices.Contains(extensions, path.Ext(name)):
				t.add(&file{root: r, name: name})
			}
			return nil
		})
	}
}

func (t *Tree) add(f *file) {
	base := path.Base(f.name)
	t.byName[base] = append(t.byName[base], f)
	t.all = append(t.all, f)
}

// holdsNoSources is true for tool directories, and for a module's build output other than generated code.
// Elsewhere, `build` and `target` may be packages.
func (r *root) holdsNoSources(dir string) bool {
	parent, name := path.Dir(dir), path.Base(dir)
	if strings.HasPrefix(name, ".") || name == "node_modules" {
		return true
	}
	isOutput := slices.Contains([]string{"target", "build", "out"}, path.Base(parent))
	return isOutput && !strings.HasPrefix(name, "generated") &&
		classpath.IsProject(r.files, path.Dir(parent)) && !classpath.IsProject(r.files, parent)
}

// named returns the readable files with one of the given base names, each once.
func (t *Tree) named(names ...string) []*file {
	var found []*file
	for _, name := range names {
		found = appendDistinct(found, t.byName[name])
	}
	return found
}

// appendDistinct leaves out a file that was already reached through a link or an overlapping root.
func appendDistinct(found, more []*file) []*file {
	for _, f := range more {
		if f.load() && !slices.ContainsFunc(found, func(other *file) bool { return os.SameFile(f.info, other.info) }) {
			found = append(found, f)
		}
	}
	return found
}
