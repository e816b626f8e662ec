package words

import (
	"strings"

	"github.com/whyloop/whyloop/detect"
)

// Libraries names the jars that a loop lies in, with their versions.
func Libraries(libraries []detect.Library) string {
	var names []string
	for _, library := range libraries {
		name := strings.TrimSpace(library.Name + " " + library.Version)
		if library.Guessed {
			name += " (or another version with the same lines)"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}
