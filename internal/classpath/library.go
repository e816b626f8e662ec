package classpath

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Library names the jar's project and version. Both are empty for the classes of a directory,
// and for those that a war or a Spring Boot jar holds itself.
func (c Class) Library() (name, version string) {
	l := c.Location
	file := strings.ReplaceAll(c.Name, ".", "/")
	if l.isDir || slices.ContainsFunc(l.packages[folderOf(file)], func(root string) bool { return slices.Contains(classFolders, root) }) {
		return "", ""
	}
	name, version = splitJarName(filepath.Base(l.Name))
	if pom, ok := l.archive.pomOf(c.Name); ok && (version == "" || !strings.HasPrefix(name, path.Base(folderOf(pom)))) {
		properties, _ := l.archive.read(pom) // if it is damaged, the file's name will do
		name = cmp.Or(valueOf(string(properties), "artifactId="), name)
		version = cmp.Or(valueOf(string(properties), "version="), version)
	}
	if version == "" {
		version = cmp.Or(l.archive.manifest("Implementation-Version"), l.archive.manifest("Bundle-Version"))
	}
	return name, version
}

// splitJarName cuts gson-2.8.0.jar, or org.eclipse.ui_3.1.jar, before the version.
func splitJarName(file string) (name, version string) {
	name = strings.TrimSuffix(file, path.Ext(file))
	for _, separator := range []byte{'-', '_'} {
		for i := len(name) - 2; i > 0; i-- {
			number, _, _ := strings.Cut(name[i+1:], "-")
			if name[i] == separator && unicode.IsDigit(rune(name[i+1])) && strings.Contains(number, ".") {
				return name[:i], name[i+1:]
			}
		}
	}
	return name, ""
}

// pomOf finds the Maven project that a class belongs to. A shaded jar holds many.
func (a *archive) pomOf(class string) (file string, ok bool) {
	best := 0
	for _, entry := range a.File {
		rest, inMaven := strings.CutPrefix(entry.Name, "META-INF/maven/")
		project, isPom := strings.CutSuffix(rest, "/pom.properties")
		if !inMaven || !isPom {
			continue
		}
		if score := affinity(class, project); score > best && sharesOwner(class, project) {
			file, best = entry.Name, score
		}
	}
	return file, best > 0
}

// sharesOwner reports whether a class's package starts as a group does: org.apache.logging, or org.jsoup.
func sharesOwner(class, project string) bool {
	group, _, _ := strings.Cut(project, "/")
	parts := strings.Split(group, ".")
	return strings.HasPrefix(class, strings.Join(parts[:min(3, len(parts))], ".")+".")
}

// affinity says how much a project's group/artifact resembles a class's package. It is 0 where they share no word.
func affinity(class, project string) int {
	pkg := wordsOf(class[:strings.LastIndexByte(class, '.')+1])
	shared, foreign := 0, 0
	for _, word := range wordsOf(project) {
		if slices.Contains(pkg, word) {
			shared++
		} else if word != "core" {
			foreign++
		}
	}
	return max(0, shared*16-min(foreign, 15))
}

// wordsOf leaves out domains and trailing numbers, so that okhttp3 resembles com.squareup.okhttp.
func wordsOf(name string) []string {
	var words []string
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("./-_", r) }) {
		word = strings.TrimRightFunc(word, unicode.IsDigit)
		if !slices.Contains([]string{"", "org", "com", "net"}, word) && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}
