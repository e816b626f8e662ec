package programs

import (
	"cmp"
	_ "embed" // for the table of artifacts
	"slices"
	"strings"
	"sync"
)

//go:embed artifacts.txt
var artifactTable string

// An Artifact is one release of a library, by its Maven coordinates.
type Artifact struct {
	Group, ID, Version, Classifier string
	Old                            bool // the program asks for it in place of the current release
}

var artifacts = sync.OnceValue(func() map[string]Artifact {
	byName := map[string]Artifact{}
	for line := range strings.Lines(artifactTable) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		name, coordinates, named := strings.Cut(strings.TrimSpace(line), "=")
		if !named {
			name, coordinates = "", name
		}
		parts := append(strings.Split(coordinates, ":"), "")
		byName[cmp.Or(name, parts[1])] = Artifact{Group: parts[0], ID: parts[1], Version: parts[2], Classifier: parts[3]}
	}
	return byName
})

// Named returns the artifact for a name of artifacts.txt, or for name@version. Its ID is empty where there is none.
func Named(name string) Artifact {
	name, version, old := strings.Cut(name, "@")
	artifact := artifacts()[name]
	if old {
		artifact.Version, artifact.Old = version, true
	}
	return artifact
}

// Libraries returns the artifacts on a variant's class path, in order.
func (p Program) Libraries(v Variant) (libraries []Artifact) {
	for _, name := range p.Setting(v, "libraries") {
		libraries = append(libraries, Named(name))
	}
	return libraries
}

// Old reports whether the program needs an older release of a library or of Java to overflow.
func (p Program) Old() bool {
	return p.JDK(Broken) != currentJDK || slices.ContainsFunc(p.Libraries(Broken), func(a Artifact) bool { return a.Old })
}

// Versions names what the program overflows with, as in "gson 2.13.1 on JDK 25".
func (p Program) Versions() string {
	var libraries []string
	for _, library := range p.Libraries(Broken) {
		libraries = append(libraries, library.ID+" "+library.Version)
	}
	jdk := "JDK " + p.JDK(Broken)
	if len(libraries) == 0 {
		return jdk
	}
	return strings.Join(libraries, ", ") + " on " + jdk
}
