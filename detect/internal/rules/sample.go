package rules

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/whyloop/whyloop/detect/internal/call"
)

// A Sample is a trace in brief, with which a rule is checked.
// Its frames are written pkg.Class.method, innermost first, with white space between them.
type Sample struct {
	Loop      string `yaml:"loop"`
	LeadIn    string `yaml:"lead-in"`
	Message   string `yaml:"message"`
	Irregular bool   `yaml:"irregular"`
}

// UnmarshalYAML takes plain text for the frames of the loop.
func (s *Sample) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return node.Decode(&s.Loop)
	}
	for i := 0; i < len(node.Content); i += 2 {
		switch key := node.Content[i]; key.Value {
		case "loop", "lead-in", "message", "irregular":
		default:
			return fmt.Errorf("line %d: unknown key %q", key.Line, key.Value)
		}
	}
	type fields Sample
	return node.Decode((*fields)(s))
}

func (c *Catalogue) excerpt(s *Sample) *call.Excerpt {
	return &call.Excerpt{Loop: c.calls(s.Loop), LeadIn: c.calls(s.LeadIn), Messages: []string{s.Message}, Irregular: s.Irregular}
}

func (c *Catalogue) calls(frames string) (calls []call.Call) {
	for _, frame := range strings.Fields(frames) {
		name, file := cutFile(frame)
		method := call.SimpleName(name)
		next := call.Call{Class: strings.TrimSuffix(name, "."+method), Method: method, File: file, Owner: call.App}
		if library, ok := c.Library(next.Class); library.Platform {
			next.Owner = call.Platform
		} else if ok {
			next.Owner = call.Library
		}
		calls = append(calls, next)
	}
	return calls
}
