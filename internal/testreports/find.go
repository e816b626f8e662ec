// Package testreports reads the JUnit reports that one run of Maven or Gradle wrote.
package testreports

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// mostDirectories bounds the search in a tree that is far larger than a project.
const mostDirectories = 100_000

// A Snapshot is the reports that were there before a command ran.
type Snapshot struct {
	root   string // "" where the command is no build
	before map[string]time.Time
}

// Before looks at the project that the command will build, if it builds one.
func Before(command []string) Snapshot {
	root := projectOf(command)
	return Snapshot{root, reportsUnder(root)}
}

// Written lists the reports that are new or rewritten. Those of an earlier run may be of bugs that are fixed.
func (s Snapshot) Written() []string {
	after := reportsUnder(s.root)
	maps.DeleteFunc(after, func(path string, written time.Time) bool { return written.Equal(s.before[path]) })
	return slices.Sorted(maps.Keys(after))
}

func projectOf(command []string) string {
	builds := slices.ContainsFunc(command, func(arg string) bool {
		return strings.Contains(arg, "mvn") || strings.Contains(arg, "gradle")
	})
	if builds {
		return namedProject(command)
	}
	// A script or make may call the build tool.
	for _, file := range []string{"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"} {
		if _, err := os.Stat(file); err == nil {
			return "."
		}
	}
	return ""
}

// namedProject returns the directory that Maven's -f or Gradle's -p names, or else the current one.
func namedProject(command []string) string {
	for i, arg := range command {
		option, path, joined := strings.Cut(arg, "=")
		if !slices.Contains([]string{"-f", "--file", "-p", "--project-dir"}, option) {
			continue
		}
		if !joined && i+1 < len(command) {
			path = command[i+1]
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return path
		} else if err == nil {
			return filepath.Dir(path)
		}
	}
	return "."
}

// reportsUnder returns when each report was written. What cannot be listed has no reports.
func reportsUnder(root string) map[string]time.Time {
	reports := map[string]time.Time{}
	if root == "" {
		return reports
	}
	root += string(filepath.Separator) // enters a root that is a link
	directories := 0
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && path != root && holdsNoReports(path):
			return filepath.SkipDir
		case entry.IsDir():
			if directories++; directories > mostDirectories {
				return filepath.SkipAll
			}
		case entry.Type().IsRegular() && strings.HasPrefix(entry.Name(), "TEST-") && filepath.Ext(path) == ".xml":
			if info, err := entry.Info(); err == nil {
				reports[path] = info.ModTime()
			}
		}
		return nil
	})
	return reports
}

func holdsNoReports(dir string) bool {
	name, parent := filepath.Base(dir), filepath.Base(filepath.Dir(dir))
	return strings.HasPrefix(name, ".") || parent == "src" && (name == "main" || name == "test") ||
		slices.Contains([]string{"node_modules", "classes", "test-classes", "intermediates"}, name)
}
