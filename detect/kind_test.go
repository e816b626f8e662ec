package detect_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/whyloop/whyloop/detect"
)

func kindsOf(report *detect.Report) string {
	var kinds []string
	for _, f := range report.Findings {
		kinds = append(kinds, string(f.Kind))
	}
	return strings.Join(kinds, " ")
}

// shuffled prints frames in no order.
func shuffled(count int, frames ...string) string {
	r, picked := rand.New(rand.NewPCG(1, 1)), make([]string, count)
	for i := range picked {
		picked[i] = frames[r.IntN(len(frames))]
	}
	return at(picked...)
}

func TestKinds(t *testing.T) {
	turn, main := []string{"z.A.a:1", "z.B.b:2"}, at("z.Main.main:3")
	thread := func(frames string) string { return dumpOf(threadOf("worker", "runnable", "RUNNABLE", frames)) }
	for name, c := range map[string]struct{ input, want string }{
		"bounded under another exception":  {"java.io.IOException: gone\n" + looping(400, turn...) + main, ""},
		"capped under another exception":   {"java.io.IOException: gone\n" + looping(1024, turn...), "recursion"},
		"prose in a message":               {"java.io.IOException: Title: java.lang.StackOverflowError when saving\n" + main, ""},
		"a wrapper's message":              {"z.Failed: Handler dispatch failed: java.lang.StackOverflowError\n" + main, "overflow"},
		"a failed initialiser":             {"java.lang.ExceptionInInitializerError: Exception java.lang.StackOverflowError [in thread \"main\"]\n" + looping(1024, turn...), "overflow"},
		"a paste with no header":           {looping(6, turn...), "recursion"},
		"a whole stack with no header":     {looping(40, turn...) + main, ""},
		"threads that mix their frames":    {shuffled(800, "z.A.a:1", "z.B.b:2", "java.lang.Thread.run:840"), ""},
		"a thread that runs others itself": {thread(shuffled(800, "z.A.a:1", "z.B.b:2", "java.lang.Thread.run:840")), "runaway"},
		"a walk with no header":            {shuffled(800, "z.A.a:1", "z.B.b:2", "z.C.c:3"), "runaway"},
		"many turns with no header":        {looping(120, turn...) + main, "recursion"},
		"many turns at a breakpoint":       {"Thread [main] (Suspended)\n" + strings.Repeat("\tPet.feed() line: 7\n", 60) + "\tMain.main(String[]) line: 3\n", "recursion"},
		"a shallow thread":                 {thread(looping(80, turn...) + main), ""},
		"a thread listed in part":          {thread(looping(5, turn...) + "\t...\n"), "recursion"},
		"a thread with an elision":         {thread(looping(3, turn[0]) + "\t...\n" + main), "recursion"},
		"a deep thread":                    {thread(looping(300, turn...) + main), "runaway"},
		"a thread at the cap":              {thread(looping(1024, turn...)), "runaway"},
		"recursion beside an overflow":     {looping(6, turn...) + "\nlater\n" + overflowOf("z.C.c:1"), "overflow"},
		"a runaway that then overflows":    {thread(looping(1024, turn...)) + overflowOf(turn...), "overflow"},
		"a thread deeper in each dump":     {thread(looping(20, turn...)+main) + thread(looping(40, turn...)+main) + thread(looping(60, turn...)+main), "runaway"},
		"a thread that rises and falls":    {thread(looping(20, turn...)+main) + thread(looping(80, turn...)+main) + thread(looping(60, turn...)+main), ""},
	} {
		assert.Equal(t, c.want, kindsOf(analyzed(t, c.input)), name)
	}
}

func TestThreadsInOneLoopAreOneFinding(t *testing.T) {
	frames := looping(1024, "z.A.a:1", "z.B.b:2")
	f := onlyFinding(t, dumpOf(threadOf("one", "runnable", "RUNNABLE", frames), threadOf("other", "runnable", "RUNNABLE", frames)))
	assert.Equal(t, 2, f.Count)
	assert.Equal(t, []string{"one", "other"}, f.Seen.Threads)
}

func TestGrowthCountsEveryDump(t *testing.T) {
	var input string
	for _, depth := range []int{30, 60, 90} {
		input += dumpOf(threadOf("worker", "runnable", "RUNNABLE", looping(depth, "z.A.a:1")+at("z.Main.main:3")))
	}
	f := onlyFinding(t, input)
	assert.Equal(t, 3, f.Count)
	assert.Contains(t, f.Notes, "The thread is deeper in each dump: 31, then 61, then 91 frames.")
}

func TestDeadlocks(t *testing.T) {
	blocked := func(name, wants, holds string) string {
		return threadOf(name, "waiting for monitor entry", "BLOCKED (on object monitor)",
			at("z.Desk.credit:18")+"\t- waiting to lock <"+wants+"> (a z.Account)\n"+at("z.Desk.move:15")+"\t- locked <"+holds+"> (a z.Account)\n")
	}
	initialising := func(name, class, row string) string {
		return threadOf(name, "in Object.wait()", "RUNNABLE", at(class+".<clinit>:5")+row+at("java.lang.Thread.run:750"))
	}
	const awaits = "\t- waiting on the Class initialization monitor for "
	joining := threadOf("main", "in Object.wait()", "WAITING (on object monitor)", at("java.lang.Object.wait:1", "java.lang.Thread.join:2", "z.Rates.<clinit>:3"))
	for name, c := range map[string]struct {
		threads []string
		want    detect.Confidence
	}{
		"monitors":                  {[]string{blocked("a", "0x01", "0x02"), blocked("bb", "0x02", "0x01"), blocked("queued", "0x01", "0x03")}, detect.High},
		"mere contention":           {[]string{blocked("a", "0x01", "0x02"), blocked("bb", "0x02", "0x03")}, ""},
		"named classes":             {[]string{initialising("a", "z.X", awaits+"z.Y\n"), initialising("bb", "z.Y", awaits+"z.X\n")}, detect.High},
		"a slow initialiser":        {[]string{initialising("a", "z.X", awaits+"z.Slow\n"), initialising("bb", "z.Y", awaits+"z.Slow\n")}, ""},
		"classes before JDK 17":     {[]string{initialising("a", "z.X", ""), initialising("bb", "z.Y", "")}, detect.Medium},
		"an initialiser that joins": {[]string{joining, threadOf("helper", "waiting on condition", "RUNNABLE", at("z.Task.run:3")+awaits+"z.Rates\n")}, detect.Medium},
	} {
		findings := analyzed(t, dumpOf(c.threads...)).Findings
		if c.want == "" {
			assert.Empty(t, findings, name)
		} else if assert.Len(t, findings, 1, name) {
			assert.Equal(t, detect.Deadlock, findings[0].Kind, name)
			assert.Equal(t, c.want, findings[0].Stall.Confidence, name)
			assert.Len(t, findings[0].Stall.Threads, 2, name)
		}
	}
	assert.Equal(t, "z.Desk.move", firstBlamed(onlyFinding(t, dumpOf(blocked("a", "0x01", "0x02"), blocked("bb", "0x02", "0x01")))))
}

func TestAgentThreadsAndTheirPoolMates(t *testing.T) {
	idle := at("java.lang.Thread.sleep:1", "java.lang.Thread.run:2")
	input := dumpOf(
		threadOf("spy-1", "runnable", "RUNNABLE", at("y.spy.Exporter.poll:7")+idle),
		threadOf("spy-22", "runnable", "RUNNABLE", idle),
		threadOf("http-333", "runnable", "RUNNABLE", at("y.spyglass.View.draw:7")+idle))
	assert.Empty(t, analyzed(t, input).Findings)

	f := onlyFinding(t, input, detect.WithAgent("y.spy"))
	assert.Equal(t, detect.AgentThreads, f.Kind)
	assert.Equal(t, []string{"spy-1", "spy-22"}, f.Seen.Threads)
	assert.Equal(t, "y.spy.Exporter.poll", firstBlamed(f))
}

func TestADeepThreadThatUsesNoCPUIsNoRunaway(t *testing.T) {
	dumps := func(cpu ...string) (text string) {
		for _, used := range cpu {
			thread := threadOf("main", "waiting on condition", "TIMED_WAITING (sleeping)", at("java.lang.Thread.sleep:1", "z.Job.step:6")+looping(1022, "z.Job.step:7"))
			text += dumpOf(strings.Replace(thread, "tid=", "cpu="+used+" elapsed=2.53s tid=", 1))
		}
		return text
	}
	idle := onlyFinding(t, dumps("42.21ms", "42.21ms", "42.21ms"))
	assert.Equal(t, detect.Recursion, idle.Kind)
	assert.NotEqual(t, "retry-recursion", idle.Cause.ID)
	assert.Contains(t, idle.Notes[0], "no CPU")
	assert.Equal(t, detect.Runaway, onlyFinding(t, dumps("42.21ms", "42.21ms", "48.90ms")).Kind)
	assert.Equal(t, detect.Runaway, onlyFinding(t, dumps("42.21ms")).Kind)
}
