package rules

import (
	_ "embed" // for the table of libraries
	"strings"
	"sync"
)

// A Library is code that the user is unlikely to have written.
type Library struct {
	Name     string
	Platform bool // the JDK, Android, or a language's runtime
	Agent    bool // it weaves itself into other code
}

//go:embed catalogue/libraries.txt
var libraryTable string

var libraries = sync.OnceValue(readLibraries)

func readLibraries() map[string]Library {
	byPackage := make(map[string]Library, strings.Count(libraryTable, " "))
	var section string
	for line := range strings.Lines(libraryTable) {
		if strings.HasPrefix(line, "[") {
			section = strings.TrimSpace(line)
		} else if name, packages, ok := strings.Cut(line, ": "); ok && !strings.HasPrefix(line, "#") {
			if section == "[applications]" {
				name = ""
			}
			for prefix := range strings.FieldsSeq(packages) {
				byPackage[prefix] = Library{Name: name, Platform: section == "[platform]", Agent: section == "[agents]"}
			}
		}
	}
	return byPackage
}

// Library returns the library that a class belongs to. Where there is none, the class is application code.
func (c *Catalogue) Library(class string) (Library, bool) {
	if library, ok := c.byLongestPrefix(class); ok {
		return library, true
	}
	return c.shaded(class)
}

// Platform reports whether a class is part of the JDK, Android or a language's runtime.
func Platform(class string) bool {
	library, _ := new(Catalogue).byLongestPrefix(class)
	return library.Platform
}

func (c *Catalogue) byLongestPrefix(class string) (Library, bool) {
	for end := strings.LastIndexByte(class, '.'); end > 0; end = strings.LastIndexByte(class[:end], '.') {
		if library, ok := c.libraries[class[:end]]; ok {
			return library, true
		}
		if library, ok := libraries()[class[:end]]; ok {
			return library, library.Name != ""
		}
	}
	return Library{}, false
}

// shaded finds a library that a build has moved below another package. It takes a whole reversed domain
// anywhere, but a bare name only below a segment that speaks of shading: com.acme.gson is the user's.
func (c *Catalogue) shaded(class string) (Library, bool) {
	segment, rest, more := strings.Cut(class, ".")
	for ; more; segment, rest, more = strings.Cut(rest, ".") {
		next, _, _ := strings.Cut(rest, ".")
		name := rest
		switch {
		case next == "com" || next == "org":
		case !speaksOfShading(segment):
			continue
		case movedWithoutDomain[next] != "":
			name = movedWithoutDomain[next] + rest
		}
		if library, ok := c.byLongestPrefix(name); ok && !library.Platform {
			return library, true
		}
	}
	return Library{}, false
}

func speaksOfShading(segment string) bool {
	switch segment {
	case "shaded", "shade", "shadow", "repackaged", "relocated", "thirdparty", "libs", "vendor":
		return true
	}
	return false
}

// movedWithoutDomain gives the packages that builds most often drop when they shade a library.
var movedWithoutDomain = map[string]string{
	"gson": "com.google.", "protobuf": "com.google.", "jackson": "com.fasterxml.", "snakeyaml": "org.yaml.",
	"netty": "io.", "slf4j": "org.", "kryo": "com.esotericsoftware.", "bytebuddy": "net.",
}
