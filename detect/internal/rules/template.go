package rules

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A template is text with {name}, {name|stand-in} and [[text with a {name}|text without]] in it.
type template []piece

// A piece is literal text, a name, or a choice of wordings.
type piece struct {
	text    string // the literal, or the stand-in for a name without a value
	name    string
	choices []template
}

// standIns gives each name the words that take its place where a scene has no value for it.
var standIns = map[string]string{
	"blame":    "the method at fault",
	"class":    "the class at fault",
	"classes":  "the classes in the loop",
	"methods":  "the methods in the loop",
	"caller":   "the caller",
	"frame":    "the library's method",
	"library":  "the library",
	"suspect":  "the property",
	"suspects": "the properties",
}

func (t *template) UnmarshalYAML(node *yaml.Node) error { return parseScalar(node, t, parseTemplate) }

func parseTemplate(text string) (template, error) {
	var t template
	for text = strings.TrimSpace(text); text != ""; {
		plain, rest, chooses := strings.Cut(text, "[[")
		pieces, err := parseNames(plain)
		if err != nil {
			return nil, err
		}
		if t = append(t, pieces...); !chooses {
			break
		}
		inner, after, closed := strings.Cut(rest, "]]")
		if !closed {
			return nil, errors.New("[[ is never closed")
		}
		choice, err := parseChoice(inner)
		if err != nil {
			return nil, err
		}
		t, text = append(t, choice), after
	}
	return t, nil
}

func parseChoice(text string) (choice piece, err error) {
	for wording := range strings.SplitSeq(text, "|") {
		t, err := parseNames(wording)
		if err != nil {
			return choice, err
		}
		choice.choices = append(choice.choices, t)
	}
	return choice, nil
}

// parseNames leaves braces alone unless they hold a lower-case word, and after a $, so that code can be quoted.
func parseNames(text string) (t template, err error) {
	for {
		before, rest, opens := strings.Cut(text, "{")
		inner, after, closes := strings.Cut(rest, "}")
		if !opens || !closes {
			return append(t, piece{text: text}), nil
		}
		name, standIn, own := strings.Cut(inner, "|")
		if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz") != "" || strings.HasSuffix(before, "$") {
			t, text = append(t, piece{text: before + "{"}), rest
			continue
		}
		usual, known := standIns[name]
		if !known {
			return nil, fmt.Errorf("{%s} is not one of %s", name, strings.Join(slices.Sorted(maps.Keys(standIns)), ", "))
		}
		if !own {
			standIn = usual
		}
		t, text = append(t, piece{text: before}, piece{name: name, text: standIn}), after
	}
}

// fill writes the text out. Of a choice it takes the first wording whose names all have values, or none.
func (t template) fill(values map[string]string) string {
	var out strings.Builder
	for _, p := range t {
		if i := slices.IndexFunc(p.choices, func(c template) bool { return c.complete(values) }); i >= 0 {
			out.WriteString(p.choices[i].fill(values))
		} else if value := values[p.name]; value != "" {
			out.WriteString(value)
		} else {
			out.WriteString(p.text)
		}
	}
	return out.String()
}

func (t template) complete(values map[string]string) bool {
	return !slices.ContainsFunc(t, func(p piece) bool { return p.name != "" && values[p.name] == "" })
}
