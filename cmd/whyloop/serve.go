package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/whyloop/whyloop/internal/findingspage"
	"github.com/whyloop/whyloop/internal/page"
	"github.com/whyloop/whyloop/internal/server"
)

const (
	defaultListen = "127.0.0.1:7318"

	// With the server's own drain, this fits the 30 s that Kubernetes allows a pod to stop.
	lastAlertsTimeout = 12 * time.Second

	// The server bounds what it holds; this makes the collector free the rest in time.
	serveMemoryLimit = 176 << 20
	// Each request is garbage once it is answered, and collecting that less often saves CPU.
	serveLeastHeap = 64 << 20
)

type serveFlags struct {
	listen   string
	hosts    []string
	detector detectorFlags
	notify   notifyFlags
}

func newServeCommand(std streams) *cobra.Command {
	var flags serveFlags
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the findings page, the paste page and the HTTP API",
		Long: `Take logs and spans from OpenTelemetry (/v1/logs, /v1/traces), Fluent Bit or Vector (/v1/ingest),
list their bugs at /findings, and serve the paste page.
Without --store, findings are held in memory, and are gone when the server stops.

An address other than loopback needs a bearer token in ` + server.TokenVariable + `.`,
		Example: `  whyloop serve
  whyloop serve --store whyloop.db --notify slack=env:SLACK_WEBHOOK_URL --label env=prod`,
		Args: noStrayURL,
		RunE: func(command *cobra.Command, _ []string) error { return flags.serve(command.Context(), std) },
	}
	command.Flags().StringVar(&flags.listen, "listen", defaultListen, "listen on this `HOST:PORT`")
	command.Flags().StringArrayVar(&flags.hosts, "allow-host", nil, "also answer requests for this host `NAME` (repeatable)")
	flags.detector.register(command.Flags())
	flags.notify.register(command.Flags())
	return command
}

func (f *serveFlags) serve(ctx context.Context, std streams) error {
	detector, err := f.detector.open()
	if err != nil {
		return err
	}
	access := f.access()
	listener, err := access.Listen(f.listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	defer listener.Close()
	kept, notifier, err := f.notify.open(std.err)
	if err != nil {
		return err
	}
	leastHeap.Store(serveLeastHeap)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(serveMemoryLimit)
	}

	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	fmt.Fprintf(std.err, "whyloop: listening on http://%s\n", listener.Addr())
	err = server.New(server.Config{
		Detector: detector, Store: kept, Notifier: notifier, Page: findingspage.Handler(page.Handler()), Access: access, Log: std.err,
	}).Serve(ctx, listener)

	lastAlerts, cancel := context.WithTimeout(context.Background(), lastAlertsTimeout)
	defer cancel()
	if undelivered := notifier.Close(lastAlerts); undelivered != nil {
		// An outage of last week is no reason to call a clean stop a failure.
		fmt.Fprintf(std.err, "whyloop: %v\n", undelivered)
	}
	return errors.Join(err, kept.Close())
}

func (f *serveFlags) access() server.Access {
	var hosts []string
	for _, address := range append([]string{f.listen}, f.hosts...) {
		if host, _, err := net.SplitHostPort(address); err == nil {
			address = host
		}
		hosts = append(hosts, address)
	}
	if public, err := url.Parse(f.notify.publicURL); err == nil && public.Host != "" {
		hosts = append(hosts, public.Hostname())
	}
	return server.Access{Token: strings.TrimSpace(os.Getenv(server.TokenVariable)), Hosts: hosts}
}
