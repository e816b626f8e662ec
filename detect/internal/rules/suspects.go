package rules

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// captures find the names of the user's classes and properties where no frame of theirs is in the loop.
type captures struct {
	Frames   capture `yaml:"frames"`   // tried on each pkg.Class.method of the loop
	Messages capture `yaml:"messages"` // tried on each message
}

// A capture is a regular expression whose groups hold names.
type capture struct{ expression *regexp.Regexp }

func (c *capture) UnmarshalYAML(node *yaml.Node) error {
	return parseScalar(node, c, func(text string) (capture, error) {
		expression, err := regexp.Compile(text)
		if err == nil && expression.NumSubexp() == 0 {
			err = errors.New("the expression needs a (group) around the name")
		}
		return capture{expression}, err
	})
}

func (c captures) find(s *call.Excerpt) (names []string) {
	for _, frame := range s.Loop {
		names = c.Frames.appendNames(names, frame.Name())
	}
	for _, message := range s.Messages {
		names = c.Messages.appendNames(names, message)
	}
	return names
}

func (c capture) appendNames(found []string, text string) []string {
	const most = 8
	if c.expression == nil {
		return found
	}
	for _, groups := range c.expression.FindAllStringSubmatch(text, most) {
		for _, name := range groups[1:] {
			if len(found) < most && names.Plain(name) && !slices.Contains(found, name) {
				found = append(found, name)
			}
		}
	}
	return found
}

// BackReference picks the property of a cycle that is best left out. A chain mostly starts at the owner
// and goes down through collections, so that is the last one with a singular name.
func BackReference(properties []string) string {
	for _, name := range slices.Backward(properties) {
		if !slices.ContainsFunc([]string{"s", "List", "Set", "hildren"}, func(plural string) bool { return strings.HasSuffix(name, plural) }) {
			return name
		}
	}
	if len(properties) == 0 {
		return ""
	}
	return properties[len(properties)-1]
}
