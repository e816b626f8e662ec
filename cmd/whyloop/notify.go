package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/notify"
	"github.com/whyloop/whyloop/internal/store"
)

// notifyFlags say whom to alert, about what, and where to remember it.
type notifyFlags struct {
	targets          []string // parsed in open: pflag would repeat a bad value, which may be a secret
	labels           []string
	ignore           []string
	quiet            time.Duration
	store, publicURL string
}

func (f *notifyFlags) register(flags *pflag.FlagSet) {
	f.registerTargets(flags)
	flags.StringSliceVar(&f.ignore, "ignore", nil, "neither alert nor fail on this `FINGERPRINT[.SITE]|CAUSE` (repeatable)")
	flags.DurationVar(&f.quiet, "quiet-period", notify.DefaultQuiet, "after an alert, stay silent about that bug for this `DURATION`")
	flags.StringVar(&f.store, "store", "", "keep findings and alert state in this SQLite `FILE`, across restarts")
	flags.StringVar(&f.publicURL, "public-url", "", "link alerts to the pages of the server at this `URL`")
}

func (f *notifyFlags) registerTargets(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.targets, "notify", nil,
		"alert `KIND=URL`: webhook, slack, pagerduty or alertmanager; env:NAME reads the URL from a variable (repeatable)")
	flags.StringArrayVar(&f.labels, "label", nil, "add `KEY=VALUE` to alerts, such as service=shop (repeatable)")
}

func (f *notifyFlags) config(stderr io.Writer) (*notify.Config, error) {
	targets, err := notify.ParseTargets(f.targets, os.Getenv)
	if err != nil {
		return nil, fmt.Errorf("--notify: %w", err)
	}
	labels, err := notify.ParseLabels(f.labels)
	if err != nil {
		return nil, fmt.Errorf("--label: %w", err)
	}
	if err := notify.Ignore(f.ignore).Check(); err != nil {
		return nil, fmt.Errorf("--ignore: %w", err)
	}
	if f.quiet <= 0 {
		return nil, errors.New("--quiet-period: want more than zero, such as 30m")
	}
	publicURL, err := notify.ParsePublicURL(f.publicURL)
	if err != nil {
		return nil, fmt.Errorf("--public-url: %w", err)
	}
	return &notify.Config{Targets: targets, Labels: labels, Ignore: f.ignore, Quiet: f.quiet, PublicURL: publicURL, Log: stderr}, nil
}

// open returns a nil Notifier, which does nothing, where there is nobody to alert.
func (f *notifyFlags) open(stderr io.Writer) (*store.Store, *notify.Notifier, error) {
	config, err := f.config(stderr)
	if err != nil {
		return nil, nil, err
	}
	kept, err := store.Open(config.StoreOptions(f.store))
	if err != nil {
		return nil, nil, fmt.Errorf("--store: %w", err)
	}
	return kept, notify.New(*config, kept), nil
}

func (f *notifyFlags) ignores(finding *detect.Finding) bool {
	return notify.Ignore(f.ignore).Matches(finding)
}

// noStrayURL is cobra.NoArgs without repeating the argument, which after `--notify slack URL` is a secret.
func noStrayURL(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes flags only; a receiver is written --notify KIND=URL", command.Name())
	}
	return nil
}

func newTestAlertCommand(std streams) *cobra.Command {
	flags := notifyFlags{quiet: notify.DefaultQuiet}
	command := &cobra.Command{
		Use:     "test-alert --notify KIND=URL",
		Short:   "Send a test alert, to see that real ones will arrive",
		Example: "  whyloop test-alert --notify slack=env:SLACK_WEBHOOK_URL --label service=shop",
		Args:    noStrayURL,
		RunE: func(command *cobra.Command, _ []string) error {
			if len(flags.targets) == 0 {
				return errors.New("say where to send it, as --notify KIND=URL")
			}
			kept, notifier, err := flags.open(std.err)
			if err != nil {
				return err
			}
			return errors.Join(notifier.Test(command.Context(), std.err), notifier.Close(command.Context()), kept.Close())
		},
	}
	flags.registerTargets(command.Flags())
	return command
}
