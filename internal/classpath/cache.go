package classpath

import (
	"cmp"
	"encoding/xml"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
)

// How many of the cache's jars are tried for one class.
const (
	mostArtifacts = 12
	mostVersions  = 12
)

// A cache stands for the jars that Maven and Gradle have downloaded.
type cache struct {
	artifacts func() []artifact
	build     func() string // the text of the project's build files
}

type artifact struct {
	dir     string // holds a directory for each version
	project string // such as com/google/code/gson/gson
}

type cachedJar struct {
	file     string
	named    int // 2 by the trace, 1 by the build
	modified time.Time
}

// Cached yields the copies of a class in the local caches, the likeliest first. The build is not run, so they come
// from the artifacts whose names resemble the package. jar is the file that the trace names for the class, if any.
func (p *Path) Cached(class, jar string) iter.Seq[Class] {
	return func(yield func(Class) bool) {
		if p.cache == nil {
			return
		}
		for _, candidate := range p.cache.jarsFor(class, jar) {
			for _, l := range p.onDisk(candidate.file) {
				l.Guessed = candidate.named == 0
				if !l.each(class, yield) {
					return
				}
			}
		}
	}
}

func (c *cache) jarsFor(class, jar string) []cachedJar {
	named, _ := splitJarName(jar)
	scores := map[artifact]int{}
	var likely []artifact
	for _, a := range c.artifacts() {
		score := affinity(class, a.project)
		if path.Base(a.project) == named {
			score += 1000
		}
		if score > 0 {
			scores[a], likely = score, append(likely, a)
		}
	}
	slices.SortStableFunc(likely, func(a, b artifact) int { return scores[b] - scores[a] })
	var jars []cachedJar
	for _, a := range likely[:min(len(likely), mostArtifacts)] {
		jars = append(jars, c.versionsOf(a, jar)...)
	}
	slices.SortStableFunc(jars, func(a, b cachedJar) int { return b.named - a.named })
	return jars
}

// versionsOf lists an artifact's jars: those that are named, and then the last downloaded.
func (c *cache) versionsOf(a artifact, named string) []cachedJar {
	var jars []cachedJar
	name := path.Base(a.project)
	for _, file := range below([]string{a.dir}, []string{"*/*.jar", "*/*/*.jar"}) {
		version, _, _ := strings.Cut(filepath.ToSlash(file[len(a.dir)+1:]), "/")
		info, err := os.Stat(file)
		if err != nil || info.Name() != name+"-"+version+".jar" && info.Name() != named {
			continue // sources, Javadoc and other classifiers
		}
		jar := cachedJar{file: file, modified: info.ModTime()}
		if info.Name() == named {
			jar.named = 2
		} else if c.buildNames(name) && c.buildNames(version) {
			jar.named = 1
		}
		jars = append(jars, jar)
	}
	slices.SortStableFunc(jars, func(a, b cachedJar) int { return cmp.Or(b.named-a.named, b.modified.Compare(a.modified)) })
	return jars[:min(len(jars), mostVersions)]
}

func (c *cache) buildNames(word string) bool {
	if !strings.Contains(c.build(), word) {
		return false
	}
	whole, err := regexp.MatchString(`[^\w.-]`+regexp.QuoteMeta(word)+`[^\w.-]`, c.build())
	return whole && err == nil
}

// listArtifacts walks both caches down to the directories of versions, which start with a digit.
func listArtifacts(allows func(string) bool) []artifact {
	home, _ := os.UserHomeDir() // without one, only the variable can name a cache
	gradle := cmp.Or(os.Getenv("GRADLE_USER_HOME"), filepath.Join(home, ".gradle"))
	var artifacts []artifact
	for _, root := range []string{mavenRepository(home, allows), filepath.Join(gradle, "caches", "modules-2", "files-2.1")} {
		if !allows(root) {
			continue
		}
		visited := 0
		_ = fs.WalkDir(os.DirFS(root), ".", func(dir string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil, !entry.IsDir():
				return nil
			case visited == maxVisited:
				return fs.SkipAll
			case !unicode.IsDigit(rune(entry.Name()[0])):
				visited++
				return nil
			}
			found := artifact{filepath.Join(root, path.Dir(dir)), path.Dir(dir)}
			if len(artifacts) == 0 || artifacts[len(artifacts)-1] != found {
				artifacts = append(artifacts, found)
			}
			return fs.SkipDir
		})
	}
	return artifacts
}

func mavenRepository(home string, allows func(string) bool) string {
	var settings struct {
		LocalRepository string `xml:"localRepository"`
	}
	text := textOf([]string{filepath.Join(home, ".m2", "settings.xml")}, allows)
	_ = xml.Unmarshal([]byte(text), &settings) // most users have none
	chosen := strings.ReplaceAll(strings.TrimSpace(settings.LocalRepository), "${user.home}", home)
	return cmp.Or(chosen, filepath.Join(home, ".m2", "repository"))
}
