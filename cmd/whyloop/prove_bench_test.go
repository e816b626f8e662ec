//go:build integration && linux

package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func childrenCPU(b *testing.B) float64 {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// BenchmarkProvePause reports how much longer each test loop takes under --prove, on the default stack and by its own clock.
func BenchmarkProvePause(b *testing.B) {
	took := regexp.MustCompile(`took (\d+ns)`)
	cost := func(flags ...string) (wall, cpu float64) {
		before := childrenCPU(b)
		got := runWhyloop(b, "", flags...)
		match := took.FindStringSubmatch(got.stdout)
		require.NotNil(b, match, got.stderr)
		elapsed, err := time.ParseDuration(match[1])
		require.NoError(b, err)
		return elapsed.Seconds(), childrenCPU(b) - before
	}
	useLoops(b, "17", "-g")
	var pauses, cpus []float64
	for b.Loop() {
		for _, c := range slices.Concat(onEveryJDK, onOneJDK) {
			command := append([]string{"java", "-Dtimed=true", "-Dlength=50000"}, strings.Fields(c.name)...)
			wall, cpu := cost(command...)
			provedWall, provedCPU := cost(append([]string{"--prove"}, command...)...)
			pauses, cpus = append(pauses, provedWall-wall), append(cpus, provedCPU-cpu)
		}
	}
	b.ReportMetric(median(pauses), "s-median")
	b.ReportMetric(median(cpus), "s-median-cpu")
	b.ReportMetric(slices.Max(pauses), "s-longest")
}

// BenchmarkProveMaven compares a passing Spring Boot test under plain Maven and under --prove, turn and turn about.
func BenchmarkProveMaven(b *testing.B) {
	enterBuild(b, "maven")
	maven := []string{"-B", "-q", "-pl", "app", "-am", "test", "-Dtest=ReceiptsTest#printsANewCustomer", "-Dsurefire.failIfNoSpecifiedTests=false"}
	cost := func(cmd *exec.Cmd) (wall, cpu float64) {
		start := time.Now()
		out, err := cmd.CombinedOutput()
		require.NoError(b, err, "%s", out)
		return time.Since(start).Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}
	cost(exec.Command("mvn", maven...)) // downloads and compiles
	var walls, cpus, plain []float64
	for b.Loop() {
		wall, cpu := cost(exec.Command("mvn", maven...))
		provedWall, provedCPU := cost(whyloopCommand(b, append([]string{"run", "--prove", "mvn"}, maven...)...))
		walls, cpus, plain = append(walls, provedWall/wall), append(cpus, provedCPU/cpu), append(plain, cpu)
	}
	b.ReportMetric(median(plain), "s-cpu-plain")
	b.ReportMetric(100*(median(walls)-1), "%-more-wall")
	b.ReportMetric(100*(median(cpus)-1), "%-more-cpu")
}
