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

// standIns gives each name the words that take its place where an excerpt has no value for it.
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

func (t *template) UnmarshalYAML(node *yaml.Node) error {
	return parseScalar(node, t, func(text string) (template, error) {
		t, err := parseTemplate(text)
		for _, name := range t.names() {
			if _, known := standIns[name]; !known {
				return nil, fmt.Errorf("{%s} is not one of %s", name, strings.Join(slices.Sorted(maps.Keys(standIns)), ", "))
			}
		}
		return t, err
	})
}

func (t template) names() (all []string) {
	for _, p := range t {
		if p.name != "" {
			all = append(all, p.name)
		}
		for _, choice := range p.choices {
			all = append(all, choice.names()...)
		}
	}
	return all
}

// A Wording is a template that may use any name, for the facts that bring names of their own.
type Wording template

// Wording returns a rule's text in the form that all advice has.
func (t template) Wording() Wording { return Wording(t) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (w *Wording) UnmarshalText(text []byte) error {
	t, err := parseTemplate(string(text))
	*w = Wording(t)
	return err
}

// Fill writes the text out.
func (w Wording) Fill(values map[string]string) string { return template(w).fill(values) }

// Uses reports whether the text has a name in it.
func (w Wording) Uses(name string) bool { return slices.Contains(template(w).names(), name) }

func parseTemplate(text string) (template, error) {
	var t template
	for text = strings.TrimSpace(text); text != ""; {
		plain, rest, chooses := strings.Cut(text, "[[")
		t = append(t, parseNames(plain)...)
		if !chooses {
			break
		}
		inner, after, closed := strings.Cut(rest, "]]")
		if !closed {
			return nil, errors.New("[[ is never closed")
		}
		t, text = append(t, parseChoice(inner)), after
	}
	return t, nil
}

func parseChoice(text string) (choice piece) {
	for wording := range strings.SplitSeq(text, "|") {
		choice.choices = append(choice.choices, parseNames(wording))
	}
	return choice
}

// parseNames leaves braces alone unless they hold a lower-case word, and after a $, so that code can be quoted.
func parseNames(text string) (t template) {
	for {
		before, rest, opens := strings.Cut(text, "{")
		inner, after, closes := strings.Cut(rest, "}")
		if !opens || !closes {
			return append(t, piece{text: text})
		}
		name, standIn, own := strings.Cut(inner, "|")
		if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz") != "" || strings.HasSuffix(before, "$") {
			t, text = append(t, piece{text: before + "{"}), rest
			continue
		}
		if !own {
			standIn = standIns[name]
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
