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

// Project returns the path of the build in the working directory, or nil if there is none.
// Its classes are those that the build has written, and Cached finds its dependencies.
func Project(warn func(string)) *Path {
	if !IsProject(os.DirFS("."), ".") {
		return nil
	}
	p := newPath(warn)
	modules := sync.OnceValue(listModules)
	p.locations = sync.OnceValue(func() []*Location {
		var locations []*Location
		for _, dir := range below(modules(), outputs) {
			if info, err := os.Stat(dir); err == nil && info.IsDir() {
				locations = append(locations, p.onDisk(dir)...)
			}
		}
		return locations
	})
	p.cache = &cache{
		artifacts: sync.OnceValue(listArtifacts),
		build:     sync.OnceValue(func() string { return textOf(below(modules(), slices.Concat(buildFiles, versionFiles))) }),
	}
	return p
}

// listModules returns every directory that may be a module. In Gradle, one needs no build file of its own.
func listModules() []string {
	var dirs []string
	// A directory that cannot be listed is passed over, so the walk has no error to return.
	_ = fs.WalkDir(os.DirFS("."), ".", func(dir string, entry fs.DirEntry, err error) error {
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
		dirs = append(dirs, dir)
		return nil
	})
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

// textOf joins the files that can be read.
func textOf(names []string) string {
	var text strings.Builder
	for _, name := range names {
		if file, _, err := openRegular(name); err == nil {
			data, _ := readAtMost(file, maxClassSize)
			text.Write(data)
			_ = file.Close() // nothing was written
		}
	}
	return text.String()
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
