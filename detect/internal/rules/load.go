package rules

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/whyloop/whyloop/detect/internal/names"
)

const formatVersion = 1

// A document is one rules file.
type document struct {
	Version   int `yaml:"version"`
	Libraries []struct {
		Name     string   `yaml:"name"`
		Packages []string `yaml:"packages"`
		Agent    bool     `yaml:"agent"`
	} `yaml:"libraries"`
	Rules []*Rule `yaml:"rules"`
}

func decode(file File) (*document, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(file.YAML))
	decoder.KnownFields(true)
	var doc document
	err := decoder.Decode(&doc)
	switch {
	case doc.Version != 0 && doc.Version != formatVersion: // first: a later format has keys that this one lacks
		return nil, file.fault(fmt.Errorf("version %d is not supported; this whyloop reads version %d", doc.Version, formatVersion), "version")
	case err != nil && !errors.Is(err, io.EOF):
		return nil, file.yamlFault(err)
	case doc.Version == 0:
		return nil, file.fault(fmt.Errorf("the file must start with `version: %d`", formatVersion))
	}
	var next yaml.Node
	if err := decoder.Decode(&next); err == nil {
		return nil, fmt.Errorf("%s:%d: a rules file holds one YAML document", file.Name, next.Line)
	} else if !errors.Is(err, io.EOF) {
		return nil, file.yamlFault(err)
	}
	return &doc, nil
}

// add checks a user's file and takes in its libraries and rules.
func (c *Catalogue) add(file File) error {
	doc, err := decode(file)
	if err != nil {
		return err
	}
	for i, library := range doc.Libraries {
		if library.Name == "" || len(library.Packages) == 0 {
			return file.fault(errors.New("a library needs a name and packages"), "libraries", i)
		}
		for _, prefix := range library.Packages {
			c.libraries[strings.TrimRight(prefix, ".*")] = Library{Name: library.Name, Agent: library.Agent}
		}
	}
	for i, rule := range doc.Rules {
		if key, err := c.admit(rule); err != nil {
			return file.fault(err, "rules", i, key)
		}
		c.rules = append(c.rules, rule)
	}
	return nil
}

// admit returns what keeps a rule out of the catalogue, and the key that holds the fault.
func (c *Catalogue) admit(rule *Rule) (key string, err error) {
	if rule == nil {
		return "", errors.New("the rule is empty")
	}
	if key, err := rule.check(); err != nil {
		return key, err
	}
	switch {
	case c.taken(rule.ID):
		return "id", fmt.Errorf("the id %q is taken", rule.ID)
	case rule.Example != nil && !rule.claims(c.excerpt(rule.Example)):
		return "example", fmt.Errorf("rule %s does not claim its example", rule.ID)
	case rule.NearMiss != nil && rule.claims(c.excerpt(rule.NearMiss)):
		return "near-miss", fmt.Errorf("rule %s claims its near miss", rule.ID)
	}
	return "", nil
}

func (c *Catalogue) taken(id string) bool {
	// A file that was written for twenty causes may have given a rule the id of a later one.
	const later names.Set = "cyclic-data recursive-type lazy-init-reentry layout-feedback wrong-target"
	return isTopic(id) && !later.Has(id) ||
		slices.ContainsFunc(c.rules, func(r *Rule) bool { return r.ID == id }) ||
		slices.ContainsFunc(embedded(), func(e entry) bool { return e.id == id })
}

// fault places an error at the deepest node that the path of keys and indexes reaches.
func (f File) fault(cause error, path ...any) error {
	line := 1
	var root yaml.Node
	if yaml.Unmarshal(f.YAML, &root) == nil && len(root.Content) > 0 {
		node := root.Content[0]
		for _, step := range path {
			node, line = descend(node, step, line)
		}
	}
	return fmt.Errorf("%s:%d: %w", f.Name, line, cause)
}

func descend(node *yaml.Node, step any, line int) (*yaml.Node, int) {
	for i, child := range node.Content {
		switch {
		case node.Kind == yaml.SequenceNode && step == i:
			return child, child.Line
		case node.Kind == yaml.MappingNode && i%2 == 0 && step == child.Value:
			return node.Content[i+1], child.Line
		}
	}
	return node, line
}

// yamlFault rewords the decoder's first complaint, which speaks of Go types.
func (f File) yamlFault(err error) error {
	text := strings.TrimPrefix(err.Error(), "yaml: ")
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		text = mismatch.Errors[0]
	}
	line := 1
	if parts := regexp.MustCompile(`(?s)^line (\d+): (.*)`).FindStringSubmatch(text); parts != nil {
		line, _ = strconv.Atoi(parts[1])
		text = parts[2]
	}
	for _, wording := range [][2]string{
		{`^field (.*) not found in type .*`, `unknown key "$1"`},
		{`(?s)^cannot unmarshal .* into \[\].*`, "expected a list"},
		{`(?s)^cannot unmarshal .* into string$`, "expected text; put quotes around text that starts with { or ["},
		{`(?s)^cannot unmarshal .* into bool$`, "expected true or false"},
		{`(?s)^cannot unmarshal .* into int$`, "expected a number"},
		{`(?s)^cannot unmarshal .*`, "expected keys with values"},
	} {
		text = regexp.MustCompile(wording[0]).ReplaceAllString(text, wording[1])
	}
	return fmt.Errorf("%s:%d: %s", f.Name, line, text)
}

// parseScalar fills a value from a YAML string, and gives a fault its line.
func parseScalar[T any](node *yaml.Node, into *T, parse func(string) (T, error)) error {
	var text string
	if err := node.Decode(&text); err != nil {
		return err
	}
	value, err := parse(text)
	if err != nil {
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	*into = value
	return nil
}
