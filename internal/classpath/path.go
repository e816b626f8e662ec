// Package classpath finds class files in directories, jars and the local caches of Maven and Gradle.
// It downloads nothing, and opens nothing until a class is asked for.
package classpath

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/internal/classfile"
)

// Limits on what is read. docs/classes.md states them.
const (
	maxClassSize = 16 << 20
	maxIndexSize = 32 << 20  // of a jar's list of entries
	maxInflated  = 128 << 20 // of a jar that is compressed inside another
	maxNesting   = 2         // a jar in a war in an ear
	maxLocations = 5000
)

// A Path is a list of places that hold classes. It is not safe for concurrent use.
type Path struct {
	// Allow, if set, is asked before a file is read or a directory searched. What it refuses counts as absent.
	Allow func(name string) bool

	locations  func() []*Location
	cache      *cache // nil outside a project
	warn       func(string)
	discovered bool

	warned map[string]bool
	known  map[string]*Location // by file name, as manifests may refer to each other
	count  int
	listed int // entries of jars, since the last garbage collection
	opened []io.Closer
}

// A Class is a class file with the place that it was found in.
type Class struct {
	*classfile.Class
	Location *Location
	File     string // such as gson-2.8.0.jar!/com/google/gson/Gson.class
}

// New returns the path of some entries, each of which is split as java splits its -cp.
// warn hears once of each file that cannot be used.
func New(entries []string, warn func(string)) *Path {
	p := newPath(warn)
	p.locations = sync.OnceValue(func() []*Location {
		var locations []*Location
		for _, entry := range filepath.SplitList(strings.Join(entries, string(filepath.ListSeparator))) {
			locations = append(locations, p.expand(entry)...)
		}
		return locations
	})
	return p
}

func newPath(warn func(string)) *Path {
	return &Path{warn: warn, warned: map[string]bool{}, known: map[string]*Location{}}
}

// Find yields each copy of a class, the one that the JVM would load first.
func (p *Path) Find(class string) iter.Seq[Class] {
	return func(yield func(Class) bool) {
		seen := map[*Location]bool{}
		var search func([]*Location) bool
		search = func(locations []*Location) bool {
			for _, l := range locations {
				if seen[l] {
					continue
				}
				seen[l] = true
				if !l.each(class, yield) || !search(l.inner) {
					return false
				}
			}
			return true
		}
		search(p.locations())
	}
}

// Discovered reports whether the path comes from Discover, and so was not named by the user.
func (p *Path) Discovered() bool { return p.discovered }

// Close releases the jars that classes were read from.
func (p *Path) Close() {
	for _, file := range p.opened {
		_ = file.Close() // nothing was written
	}
	p.opened = nil
}

// Warn says, once, that a file is passed over.
func (p *Path) Warn(name string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if !p.warned[name] {
		p.warned[name] = true
		p.warn(fmt.Sprintf("%s: %v; going on without it", name, err))
	}
}

// expand gives the jars of DIR/*, and any other entry as it is.
func (p *Path) expand(entry string) []*Location {
	if entry == "" {
		return nil
	}
	if filepath.Base(entry) != "*" {
		return p.onDisk(entry)
	}
	jars, err := p.jarsIn(filepath.Dir(entry))
	if err != nil {
		p.Warn(entry, err)
	}
	return jars
}

func (p *Path) jarsIn(dir string) ([]*Location, error) {
	if !p.allows(dir) {
		return nil, nil
	}
	files, err := os.ReadDir(dir)
	var jars []*Location
	for _, file := range files {
		if strings.EqualFold(filepath.Ext(file.Name()), ".jar") {
			jars = append(jars, p.onDisk(filepath.Join(dir, file.Name()))...)
		}
	}
	return jars, err
}

func (p *Path) onDisk(name string) []*Location {
	name = filepath.Clean(name)
	if l, ok := p.known[name]; ok {
		return []*Location{l}
	}
	if !p.allows(name) || !p.admits(name) {
		return nil
	}
	p.known[name] = &Location{Name: name, path: p}
	return []*Location{p.known[name]}
}

func (p *Path) allows(name string) bool { return p.Allow == nil || p.Allow(name) }

// admits counts one more location against the limit.
func (p *Path) admits(name string) bool {
	p.count++
	if p.count == maxLocations+1 {
		p.Warn(name, fmt.Errorf("the class path has more than %d entries, of which this is the first too many", maxLocations))
	}
	return p.count <= maxLocations
}
