package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A command is a program with the file that it reads, by name or from cat.
type command struct {
	args  []string
	input string
	piped bool
}

// run runs the command, under the given wrapper if there is one.
func (c command) run(wrapper ...string) (stdout, stderr []byte, err error) {
	args := slices.Concat(wrapper, c.args, []string{c.input})
	if c.piped {
		args = slices.Concat([]string{"sh", "-c", `cat "$0" | "$@"`, c.input}, wrapper, c.args)
	}
	var complaints bytes.Buffer
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stderr = &complaints
	if stdout, err = cmd.Output(); err != nil {
		return nil, nil, fmt.Errorf("%s: %w\n%s", c.args[0], err, &complaints)
	}
	return stdout, complaints.Bytes(), nil
}

// outputAndPeak returns the output, and the peak resident memory in megabytes. GNU time measures it,
// as Linux reports no less for a child of this process than this process held when it forked.
func (c command) outputAndPeak() ([]byte, float64, error) {
	stdout, stderr, err := c.run("/usr/bin/time", "-f", "%M")
	if err != nil {
		return nil, 0, err
	}
	kilobytes, err := strconv.Atoi(strings.TrimSpace(string(stderr)))
	if err != nil {
		return nil, 0, fmt.Errorf("read the peak memory from GNU time: %w", err)
	}
	return stdout, float64(kilobytes) / 1024, nil
}

// timeInTurn returns, for each command, the wall seconds of each round.
func timeInTurn(rounds int, commands ...command) ([][]float64, error) {
	times := make([][]float64, len(commands))
	for range rounds {
		for i, c := range commands {
			start := time.Now()
			if _, _, err := c.run(); err != nil {
				return nil, err
			}
			times[i] = append(times[i], time.Since(start).Seconds())
		}
	}
	return times, nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
