package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/whyloop/whyloop/detect"
)

// detectorFlags tell the detector about the user's code.
type detectorFlags struct {
	app, agent, rules, mappings []string
}

func (f *detectorFlags) register(flags *pflag.FlagSet) {
	flags.StringSliceVar(&f.app, "app", nil, "classes that start with `PREFIX` are your own code (repeatable)")
	flags.StringSliceVar(&f.agent, "agent", nil, "classes that start with `PREFIX` are an agent's; also finds its leftover threads (repeatable)")
	flags.StringArrayVar(&f.rules, "rules", nil, "add the rules of a YAML `FILE` (repeatable)")
	flags.StringArrayVar(&f.mappings, "mapping", nil, "restore obfuscated names from an R8 or ProGuard mapping `FILE`")
}

func (f *detectorFlags) open() (*detect.Detector, error) {
	options := []detect.Option{detect.WithApp(f.app...), detect.WithAgent(f.agent...)}
	for _, name := range f.rules {
		rules, err := os.ReadFile(name)
		if err != nil {
			return nil, fmt.Errorf("--rules: %w", err)
		}
		options = append(options, detect.WithRules(name, rules))
	}
	if len(f.mappings) > 1 {
		return nil, errors.New("--mapping takes one file: that of the build which printed the trace")
	}
	for _, name := range f.mappings {
		mapping, err := os.ReadFile(name)
		if err != nil {
			return nil, fmt.Errorf("--mapping: %w", err)
		}
		options = append(options, detect.WithMapping(name, mapping))
	}
	return detect.New(options...)
}
