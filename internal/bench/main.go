// Bench times whyloop beside ripgrep on generated logs, checks its counts, and prints Markdown tables.
//
//	go run ./internal/bench [-megabytes N] [-pairs N] [-seed N] [-binary PATH] [RUN...]
//
// `rg -c StackOverflowError` only counts lines, so its time is about the least that reading a log can take.
// Peak memory needs GNU time.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/whyloop/whyloop/internal/bench/synth"
)

// A run is one row of the table of logs.
type run struct {
	name  string
	shape synth.Shape
	piped bool
}

var runs = []run{
	{"plain", synth.Plain, false},
	{"json", synth.JSON, false},
	{"pods", synth.Pods, false},
	{"storm", synth.Storm, false},
	{"pipe", synth.Plain, true},
}

// traceRun names the table of single traces among the runs.
const traceRun = "trace"

// A bench holds the settings of one invocation.
type bench struct {
	binary, dir      string
	megabytes, pairs int
	seed             uint64
	chosen           []string
}

func main() {
	var b bench
	flag.StringVar(&b.binary, "binary", "", "the whyloop to measure (default: build one)")
	flag.IntVar(&b.megabytes, "megabytes", 500, "the size of each log")
	flag.IntVar(&b.pairs, "pairs", 5, "how often to run each command")
	flag.Uint64Var(&b.seed, "seed", 1, "the seed of the logs")
	flag.Parse()
	b.chosen = flag.Args()
	if err := b.measure(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) measure() (err error) {
	if err := b.validate(); err != nil {
		return err
	}
	if b.dir, err = os.MkdirTemp("", "whyloop-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if err := b.build(); err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s; seed %d, median of %d runs on a warm cache.\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.seed, b.pairs)
	if err := b.logTable(); err != nil {
		return err
	}
	if b.wants(traceRun) {
		return b.traceTable()
	}
	return nil
}

func (b *bench) validate() error {
	for _, name := range b.chosen {
		if name != traceRun && !slices.ContainsFunc(runs, func(r run) bool { return r.name == name }) {
			return fmt.Errorf("unknown run %q: use plain, json, pods, storm, pipe or trace", name)
		}
	}
	if b.pairs < 1 || b.megabytes < 1 {
		return fmt.Errorf("-pairs and -megabytes must be at least 1")
	}
	return nil
}

func (b *bench) wants(name string) bool { return len(b.chosen) == 0 || slices.Contains(b.chosen, name) }

func (b *bench) build() error {
	if b.binary != "" {
		return nil
	}
	b.binary = filepath.Join(b.dir, "whyloop")
	if out, err := exec.Command("go", "build", "-o", b.binary, "github.com/whyloop/whyloop/cmd/whyloop").CombinedOutput(); err != nil {
		return fmt.Errorf("build whyloop: %w\n%s", err, out)
	}
	return nil
}
