package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/bench/synth"
	"github.com/whyloop/whyloop/internal/render/words"
)

func (b *bench) logTable() error {
	chosen := slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return !b.wants(r.name) })
	if len(chosen) > 0 {
		fmt.Printf("\n| Log, %s MB | Overflows | whyloop | ripgrep | Times ripgrep | whyloop's speed | Peak memory |\n", words.Number(b.megabytes))
		fmt.Println("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
	}
	for _, r := range chosen {
		if err := b.logRow(r); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	return nil
}

// logRow runs the two programs in turn, so that a passing load on the machine strikes both.
func (b *bench) logRow(r run) error {
	log := filepath.Join(b.dir, "bench.log")
	counts, err := b.writeLog(log, r.shape)
	if err != nil {
		return err
	}
	ours, theirs := command{[]string{b.binary, "--format", "json"}, log, r.piped}, command{[]string{"rg", "-c", "StackOverflowError"}, log, r.piped}
	report, peak, err := ours.outputAndPeak()
	if err != nil {
		return err
	}
	overflows, err := check(report, counts)
	if err != nil {
		return err
	}
	times, err := timeInTurn(b.pairs, ours, theirs)
	if err != nil {
		return err
	}
	ratios := make([]float64, b.pairs)
	for i := range ratios {
		ratios[i] = times[0][i] / times[1][i]
	}
	seconds := median(times[0])
	fmt.Printf("| %s | %s | %.0f ms | %.0f ms | %.2f | %s MB/s | %.0f MB |\n", r.name, words.Number(overflows),
		1000*seconds, 1000*median(times[1]), median(ratios), words.Number(int(float64(b.megabytes)/seconds)), peak)
	return nil
}

func (b *bench) writeLog(path string, shape synth.Shape) (synth.Counts, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	counts, err := synth.Write(file, shape, b.megabytes*1e6, b.seed)
	if err != nil {
		return nil, err
	}
	return counts, file.Sync() // or the kernel would still be writing it during the timing
}

// check compares a JSON report with the truth, and returns the number of overflows.
func check(encoded []byte, want synth.Counts) (overflows int, err error) {
	report, err := detect.ReadReport(bytes.NewReader(encoded))
	if err != nil {
		return 0, err
	}
	got := synth.Counts{}
	for _, f := range report.Findings {
		name := f.Fingerprint
		if f.Loop != nil {
			if known := slices.IndexFunc(f.Loop.Members, func(member string) bool { return want[member] > 0 }); known >= 0 {
				name = f.Loop.Members[known]
			}
		}
		got[name], overflows = f.Count, overflows+f.Count
	}
	if len(report.Findings) != len(want) || !maps.Equal(got, want) {
		return 0, fmt.Errorf("wrong counts in %d findings:\n got %v\nwant %v", len(report.Findings), got, want)
	}
	return overflows, nil
}

// traceTable times the whole process on single traces. The larger ones show whether time grows with the frames alone.
func (b *bench) traceTable() error {
	const runsPerPair = 5 // these runs are short, and so noisier
	fmt.Print("\n| One trace | Whole process | Peak memory |\n| --- | ---: | ---: |\n")
	for _, frames := range []int{1024, 100_000, 1_000_000} {
		trace := command{args: []string{b.binary}, input: filepath.Join(b.dir, "trace.txt")}
		if err := os.WriteFile(trace.input, []byte(synth.Overflow(frames)), 0o600); err != nil {
			return err
		}
		out, peak, err := trace.outputAndPeak()
		if err != nil {
			return err
		}
		if !bytes.Contains(out, []byte("loop: 7 frames")) {
			return fmt.Errorf("the loop in %d frames was not found:\n%s", frames, out)
		}
		times, err := timeInTurn(runsPerPair*b.pairs, trace)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.1f ms | %.0f MB |\n", words.Count(frames, "frame"), 1000*median(times[0]), peak)
	}
	return nil
}
