// Package whyloopprocessor is an OpenTelemetry Collector processor that adds a diagnosis to the log records
// that hold a Java stack overflow, and can replace the trace with its folded form.
package whyloopprocessor

import (
	"context"
	"fmt"
	"os"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/processor/processorhelper"

	"github.com/whyloop/whyloop/detect"
)

// Config is the processor's section of the Collector's configuration.
type Config struct {
	// Fold replaces a diagnosed trace with its folded form, which whyloop reads back to the same finding.
	Fold bool `mapstructure:"fold"`
	// App lists the package prefixes of the application's own code, as --app does.
	App []string `mapstructure:"app"`
	// Rules is the path of a file of further rules, as for --rules.
	Rules string `mapstructure:"rules"`
	// Mapping is the path of a ProGuard or R8 mapping, as for --mapping.
	Mapping string `mapstructure:"mapping"`
}

// Validate lets `otelcol validate` find a missing or faulty file.
func (c *Config) Validate() error {
	_, err := c.detector()
	return err
}

func (c *Config) detector() (*detect.Detector, error) {
	options := []detect.Option{detect.WithApp(c.App...)}
	if c.Rules != "" {
		rules, err := os.ReadFile(c.Rules)
		if err != nil {
			return nil, fmt.Errorf("rules: %w", err)
		}
		options = append(options, detect.WithRules(c.Rules, rules))
	}
	if c.Mapping != "" {
		mapping, err := os.ReadFile(c.Mapping)
		if err != nil {
			return nil, fmt.Errorf("mapping: %w", err)
		}
		options = append(options, detect.WithMapping(c.Mapping, mapping))
	}
	return detect.New(options...)
}

// NewFactory returns the factory of the processor named whyloop.
func NewFactory() processor.Factory {
	return processor.NewFactory(
		component.MustNewType("whyloop"),
		func() component.Config { return &Config{} },
		processor.WithLogs(newLogsProcessor, component.StabilityLevelBeta))
}

func newLogsProcessor(ctx context.Context, settings processor.Settings, untyped component.Config, next consumer.Logs) (processor.Logs, error) {
	config := untyped.(*Config)
	detector, err := config.detector()
	if err != nil {
		return nil, err
	}
	d := &diagnoser{detector: detector, fold: config.Fold}
	return processorhelper.NewLogs(ctx, settings, config, next, d.process,
		processorhelper.WithCapabilities(consumer.Capabilities{MutatesData: true}))
}
