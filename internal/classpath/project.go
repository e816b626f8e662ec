package classpath

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

const (
	maxModuleDepth = 4
	maxVisited     = 20_000 // directories, in the search for modules or for cached artifacts
)

var (
	buildFiles = []string{"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}
	// versionFiles may name a dependency's version too.
	versionFiles = []string{"gradle.properties", "gradle.lockfile", "gradle/libs.versions.toml"}
	outputs      = []string{
		"target/classes", "target/test-classes", "build/classes/*/*",
		"build/tmp/kotlin-classes/*", "build/intermediates/javac/*/classes", "build/intermediates/javac/*/*/classes",
	}
	notModules = []string{"src", "target", "build", "out", "node_modules"}
)

// IsProject reports whether a directory holds a Maven or Gradle build.
func IsProject(files fs.FS, dir string) bool {
	return slices.ContainsFunc(buildFiles, func(name string) bool {
		_, err := fs.Stat(files, path.Join(dir, name))
		return err == nil
	})
}

// Discover returns the path that needs no flag, or nil if there is none: the entries of a JVM that ran, and then
// the output of the builds in some directories. Cached finds the dependencies of those builds.
func Discover(ofJVM, dirs []string, warn func(string)) *Path {
	dirs = slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return dir == "" || !IsProject(os.DirFS(dir), ".") })
	if len(ofJVM)+len(dirs) == 0 {
		return nil
	}
	p := newPath(warn)
	p.discovered = true
	modules := sync.OnceValue(func() []string { return listModules(dirs) })
	p.locations = sync.OnceValue(func() []*Location {
		var locations []*Location
		for _, entry := range ofJVM {
			// java passes over an entry that is absent, so nobody expects a warning.
			if exists(filepath.Clean(strings.TrimSuffix(entry, "*"))) {
				locations = append(locations, p.expand(entry)...)
			}
		}
		for _, dir := range below(modules(), outputs) {
			if info, err := os.Stat(dir); err == nil && info.IsDir() {
				locations = append(locations, p.onDisk(dir)...)
			}
		}
		return locations
	})
	if len(dirs) == 0 {
		return p
	}
	p.cache = &cache{
		artifacts: sync.OnceValue(func() []artifact { return listArtifacts(p.allows) }),
		build: sync.OnceValue(func() string {
			return textOf(below(modules(), slices.Concat(buildFiles, versionFiles)), p.allows)
		}),
	}
	return p
}

// listModules returns every directory that may be a module. In Gradle, one needs no build file of its own.
func listModules(roots []string) []string {
	var dirs []string
	for _, root := range roots {
		// A directory that cannot be listed is passed over, so the walk has no error to return.
		_ = fs.WalkDir(os.DirFS(root), ".", func(dir string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil, !entry.IsDir():
				return nil
			case len(dirs) == maxVisited:
				return fs.SkipAll
			case dir != "." && (strings.HasPrefix(entry.Name(), ".") || slices.Contains(notModules, entry.Name())):
				return fs.SkipDir
			case strings.Count(dir, "/") >= maxModuleDepth:
				return fs.SkipDir
			}
			dirs = append(dirs, filepath.Join(root, dir))
			return nil
		})
	}
	return dirs
}

// below returns what matches the patterns in each directory.
func below(dirs, patterns []string) []string {
	var found []string
	for _, dir := range dirs {
		for _, pattern := range patterns {
			matches, _ := fs.Glob(os.DirFS(dir), pattern) // fails only for a malformed pattern
			for _, match := range matches {
				found = append(found, filepath.Join(dir, match))
			}
		}
	}
	return found
}

// textOf joins the files that can and may be read.
func textOf(names []string, allows func(string) bool) string {
	var text []byte
	for _, name := range names {
		if allows(name) {
			data, _ := readFile(name)
			text = append(text, data...)
		}
	}
	return string(text)
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
