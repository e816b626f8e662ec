package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/observe"
	"github.com/whyloop/whyloop/detect/internal/rules"
	"github.com/whyloop/whyloop/detect/internal/vocabulary"
)

// An example is a labelled loop.
type example struct {
	causes []int // indexes in rules.Causes of those that are fair, the best first
	terms  []vocabulary.Term
}

func readExamples(dir string) ([]example, error) {
	files, err := filepath.Glob(filepath.Join(dir, "*.txt"))
	if err != nil || len(files) == 0 {
		return nil, fmt.Errorf("no examples in %s", dir)
	}
	examples, err := examplesOfRules()
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			e, err := parseExample(line)
			if err != nil {
				return nil, fmt.Errorf("%s: %w in %q", file, err, line)
			}
			examples = append(examples, e)
		}
	}
	return examples, nil
}

var sourceFile = regexp.MustCompile(`\(\S*\)`)

// examplesOfRules lets the vocabulary learn what the catalogue knows, so that it does not dispute a rule's own loop.
func examplesOfRules() ([]example, error) {
	catalogue, err := rules.Load()
	if err != nil {
		return nil, err
	}
	var examples []example
	for _, rule := range catalogue.Rules() {
		if !rule.SeesOnlyNames() || rule.Example.Loop == "" {
			continue
		}
		e, err := parseExample(rule.Cause + "|" + sourceFile.ReplaceAllString(rule.Example.Loop, ""))
		if err != nil {
			return nil, fmt.Errorf("rule %s: %w", rule.ID, err)
		}
		examples = append(examples, e)
	}
	return examples, nil
}

// parseExample reads the form that the README beside the examples describes.
func parseExample(line string) (e example, err error) {
	causes, frames, _ := strings.Cut(line, "|")
	for cause := range strings.FieldsSeq(causes) {
		if !slices.Contains(rules.Causes, cause) {
			return e, fmt.Errorf("unknown cause %s", cause)
		}
		e.causes = append(e.causes, slices.Index(rules.Causes, cause))
	}
	var turn []call.Call
	var previous call.Call
	for frame := range strings.FieldsSeq(frames) {
		if rest, samePackage := strings.CutPrefix(frame, "~"); samePackage {
			frame = strings.TrimPrefix(previous.Package()+"."+rest, ".")
		} else if frame[0] == '.' {
			frame = previous.Class + frame
		}
		dot := strings.LastIndexByte(frame, '.')
		if dot < 1 {
			return e, fmt.Errorf("no class for %s", frame)
		}
		previous = call.Call{Class: frame[:dot], Method: frame[dot+1:], Line: 1 + len(turn), Owner: ownerOf(frame[:dot])}
		turn = append(turn, previous)
	}
	if len(e.causes) == 0 || len(turn) == 0 {
		return e, fmt.Errorf("%d causes and %d frames", len(e.causes), len(turn))
	}
	e.terms = observe.Terms(turn, libraryOf)
	return e, nil
}

func libraryOf(class string) rules.Library {
	library, _ := new(rules.Catalogue).Library(class)
	return library
}

func ownerOf(class string) call.Owner {
	switch library := libraryOf(class); {
	case names.Proxy(class) || names.Extension(class) && !library.Platform:
		return call.Library
	case names.JDK(class) || library.Platform:
		return call.Platform
	case library.Name != "":
		return call.Library
	}
	return call.App
}
