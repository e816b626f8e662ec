package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
)

var throwables = []reading{
	{"causes and suppressed", `
Exception in thread "main" x.SaveException: not saved
see the log
→at x.A.a(A.java:1)
→at x.M.main(M.java:9)
→Suppressed: java.io.IOException: close failed
→→at x.S.close(S.java:2)
→→... 1 more
→Caused by: java.lang.Error: inner
→→... 2 more
Caused by: java.lang.StackOverflowError
→at x.B.b(B.java:3)
→... 2 more
Caused by: [CIRCULAR REFERENCE: x.SaveException: not saved]`,
		`thrown x.SaveException "not saved\nsee the log": x.A.a:1 x.M.main:9 | suppressed java.io.IOException "close failed": x.S.close:2 x.M.main:9` +
			` | cause Error "inner": x.S.close:2 x.M.main:9 | cause StackOverflowError: x.B.b:3 x.A.a:1 x.M.main:9 | cause x.SaveException "not saved":`},
	{"shared frames through several causes", "x.AError\n→at x.A.a(A.java:1)\n→at x.M.m(M.java:9)\nCaused by: x.BError\n→at x.B.b(B.java:2)\n→... 1 more\nCaused by: x.CError\n→... 1 more\nCaused by: x.DError\n→at x.D.d(D.java:4)\n→... 1 common frames omitted",
		"thrown x.AError: x.A.a:1 x.M.m:9 | cause x.BError: x.B.b:2 x.M.m:9 | cause x.CError: x.M.m:9 | cause x.DError: x.D.d:4 x.M.m:9"},
	{"shared frames that the paste lost", "x.AError\n→at x.A.a(A.java:1)\nCaused by: x.BError\n→at x.B.b(B.java:2)\n→... 30 more", "thrown x.AError: x.A.a:1 | cause x.BError: x.B.b:2 (…30)"},
	{"root cause first", "java.lang.StackOverflowError: null\n→at x.B.b(B.java:2)\n→... 1 common frames omitted\nWrapped by: x.MidError: m\n→... 1 common frames omitted\nWrapped by: x.TopError: t\n→at x.M.m(M.java:9)",
		`thrown x.TopError "t": x.M.m:9 | cause x.MidError "m": x.M.m:9 | cause StackOverflowError: x.B.b:2 x.M.m:9`},
	{"a class that is no Exception or Error", "x.Job$Failure: late\n→at x.A.a(A.java:1)", `thrown x.Job$Failure "late": x.A.a:1`},
	{"an obfuscated class", "a.b.c: late\n→at a.b.d(SourceFile:1)", `thrown a.b.c "late": a.b.d:1`},
	{"a message that names another throwable", "x.DbException: \n### Cause: java.sql.SQLException: gone\n→at x.A.a(A.java:1)", `thrown x.DbException "\n### Cause: java.sql.SQLException: gone": x.A.a:1`},
	{"a message that quotes a frame", "java.lang.StackOverflowError: too deep at x.F.f(F.groovy:3) - check it\n→at x.A.a(A.java:1)", `thrown StackOverflowError "too deep at x.F.f(F.groovy:3) - check it": x.A.a:1`},
	{"a message with JSON in it", `x.HttpException: [500] {"message":"no"}` + "\n→at x.A.a(A.java:1)", `thrown x.HttpException "[500] {\"message\":\"no\"}": x.A.a:1`},
	{"a cause with a long message", "x.AError\n→at x.A.a(A.java:1)\nCaused by: x.SqlError: in\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n→at x.B.b(B.java:2)", `thrown x.AError: x.A.a:1 | cause x.SqlError "in\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10": x.B.b:2`},
	{"two headers in a row", "x.FirstException: 1\njava.lang.StackOverflowError\n→at x.A.a(A.java:1)", "thrown x.FirstException \"1\":\nthrown StackOverflowError: x.A.a:1"},
	{"a log message that names the throwable", "10:00:00 ERROR x.Api - failed: java.lang.StackOverflowError\njava.lang.StackOverflowError\n→at x.A.a(A.java:1)", "thrown StackOverflowError: x.A.a:1"},
	{"a header at the end of a log line", "10:00:00,123 ERROR [x.Api] (task-1) save failed: java.lang.StackOverflowError\n→at x.A.a(A.java:1)", "thrown StackOverflowError: x.A.a:1"},
	{"stray lines", "java.lang.StackOverflowError\n10:00:00 INFO tick\n→at x.A.a(A.java:1)\nrow 3 done\n10:00:01 INFO tick\n→at x.B.b(B.java:2)", "thrown StackOverflowError: x.A.a:1 x.B.b:2"},
	{"Tomcat's extra tab", "→x.AError\n→→at x.A.a(A.java:1)\n→Caused by: x.BError\n→→... 1 more", "thrown x.AError: x.A.a:1 | cause x.BError: x.A.a:1"},
	{"Logback's filters", "x.AError\n→at x.A.a(A.java:1) ~[a.jar:1]\n→at x.B.b(B.java:2) [3 skipped]\n→... 900 frames truncated (including 12 common frames)", "thrown x.AError: x.A.a:1 (…3) x.B.b:2 (…900)"},
	{"Logstash's hash", "<#3fa2c1d0> x.AError: m\n→at x.A.a(A.java:1)\n→... 7 frames excluded\nCaused by: <#1fa2c1d0> x.BError\n→at x.B.b(B.java:2)\n→... 7 filtered", `thrown x.AError "m": x.A.a:1 (…7) | cause x.BError: x.B.b:2 (…7)`},
	{"Log4j2's filter and suffix", "x.AError user=7\nx.AError: m\n→at x.A.a(A.java:1) user 7\n→... suppressed 7 lines\n→at x.B.b(B.java:2) user 7", `thrown x.AError "m": x.A.a:1 (…7) x.B.b:2`},
	{"Reactor's annotations", `
java.lang.StackOverflowError: null
→at x.A.a(A.java:1)
→Suppressed: reactor.core.publisher.FluxOnAssembly$OnAssemblyException: 
Assembly trace from producer [reactor.core.publisher.MonoMap] :
→reactor.core.publisher.Mono.map(Mono.java:3000)
Error has been observed at the following site(s):
→*__checkpoint ⇢ Handler x.Api#get() [DispatcherHandler]
→*____Mono.map ⇢ at x.Api.get(Api.java:12)
Original Stack Trace:
→→at x.B.b(B.java:2)`, "thrown StackOverflowError: x.A.a:1 x.B.b:2"},
	{"a diagnosis that names no frame", "java.lang.StackOverflowError\n[whyloop] the trace is cut too short to show what loops in it\n→at x.A.a(A.java:1)", "thrown StackOverflowError: x.A.a:1"},
	{"folded frames", "java.lang.StackOverflowError\n[whyloop] x.A.a loops: java.lang.StackOverflowError\n→at x.A.a(A.java:1)\n→at x.B.b(B.java:2)\n→... 3 folded frames: the 2 above, over and over\n[whyloop] at x.C.c(C.java:1)\n→... 9 folded frames: the calls above, in varying order",
		"thrown StackOverflowError: x.A.a:1 x.B.b:2 x.A.a:1 x.B.b:2 x.A.a:1 (…9repeats)"},
	{"Netty's report", "An exception 'java.lang.StackOverflowError' was thrown by a handler\n→at x.A.a(A.java:1)", "thrown StackOverflowError: x.A.a:1"},
	{"Spring's report", "10:00:00 WARN x.Resolver : Resolved [x.WriteException: Infinite recursion (StackOverflowError)]", `thrown x.WriteException "Infinite recursion (StackOverflowError)]":`},
	{"a script engine's names", "java.lang.StackOverflowError\n→at x.Script$\\^eval.up#visit-1(<eval>:7) ~[?:?]\n→at x.B.b(B.java:2)", `thrown StackOverflowError: x.Script$\^eval.up#visit-1:7 x.B.b:2`},
	{"a frame that its grammar refuses", "x.AError\n→at x.A.a(A.java:1)\n→at visit(tree.js:7)", "thrown x.AError: x.A.a:1 <unknown>.visit(tree.js:7):0"},
	{"an overflow named below its frames", "[error] →at x.A.a(A.java:1)\n[error] →at x.B.b(B.java:2)\n[error] (Compile / compile) java.lang.StackOverflowError", "thrown StackOverflowError: x.A.a:1 x.B.b:2"},
	{"an overflow below other frames", "→at x.A.a(A.java:1)\njava.lang.StackOverflowError\n→at x.B.b(B.java:2)", "bare: x.A.a:1\nthrown StackOverflowError: x.B.b:2"},
	{"a header before a label", "Exception: java.lang.StackOverflowError; Stack trace: x.A.a(A.java:1)\n x.B.b(B.java:2)", "thrown StackOverflowError: x.A.a:1 x.B.b:2"},
	{"a header alone", "java.lang.StackOverflowError", "thrown StackOverflowError:"},
	{"a failing handler", `Exception: java.lang.StackOverflowError thrown from the UncaughtExceptionHandler in thread "main"`, "thrown StackOverflowError:"},
	{"Gradle's short form", "OrderTest > totals() FAILED\n    java.lang.StackOverflowError at OrderTest.java:21", "thrown StackOverflowError:"},
	{"Clojure's compiler", "Syntax error (StackOverflowError) compiling at (shop/core.clj:41:1).\nnull", "thrown StackOverflowError:"},
	{"Surefire's summary", "[ERROR]   OrderTest.totalsOfAllLines:21->check:40 » StackOverflow", "thrown StackOverflowError:"},
	{"Surefire's prefix", "[ERROR] totals(x.OrderTest)  Time elapsed: 0.1 s  <<< ERROR!\n[ERROR] java.lang.StackOverflowError\n[ERROR] →at x.A.a(A.java:1)\n[ERROR] →at x.B.b(B.java:2)", "thrown StackOverflowError: x.A.a:1 x.B.b:2"},
}

func TestThrowables(t *testing.T) { check(t, throwables) }

const (
	toMain   = "→at x.A.a(A.java:1)\n→at x.M.main(M.java:9)\n"
	fiveDeep = "→at x.B.b(B.java:2)\n→at x.C.c(C.java:3)\n→at x.D.d(D.java:4)\n" + toMain
)

var separateStacks = []reading{
	{"entries of an Eclipse log", strings.Repeat("!ENTRY x 4 0 2026-03-02 09:14:00.120\n!STACK 1\nJava Model Exception: Invalid path\n"+toMain+"\n", 2),
		"thrown Java Model Exception \"Invalid path\": x.A.a:1 x.M.main:9\nthrown Java Model Exception \"Invalid path\": x.A.a:1 x.M.main:9"},
	{"a header in words, above part of a stack", strings.Repeat("NoViableAltException(7@[])\n→at x.A.a(A.java:1)\n", 2), "bare: x.A.a:1\nbare: x.A.a:1"},
	{"sections of a crash report", "x.AError\n→at x.A.a(A.java:1)\n-- Head --\nStacktrace:\n→at x.A.a(A.java:1)", "thrown x.AError: x.A.a:1\nbare: x.A.a:1"},
	{"any text below main", "x.AError\n" + toMain + "oops\n" + toMain, "thrown x.AError: x.A.a:1 x.M.main:9\nbare: x.A.a:1 x.M.main:9"},
	{"a blank line below main", toMain + "\n" + toMain, "bare: x.A.a:1 x.M.main:9\nbare: x.A.a:1 x.M.main:9"},
	{"nothing below main", fiveDeep + fiveDeep, "bare: x.B.b:2 x.C.c:3 x.D.d:4 x.A.a:1 x.M.main:9\nbare: x.B.b:2 x.C.c:3 x.D.d:4 x.A.a:1 x.M.main:9"},
	{"one stack logged twice", strings.Repeat("10:00:00 DEBUG called from\n→at x.A.a(A.java:1)\n→at x.B.b(B.java:2)\n", 2), "bare: x.A.a:1 x.B.b:2\nbare: x.A.a:1 x.B.b:2"},
	{"one frame logged twice", strings.Repeat("10:00:00 WARN leaked\n→at x.A.a(A.java:1)\n", 2), "bare: x.A.a:1\nbare: x.A.a:1"},
	{"a list of errors with one place each", strings.Repeat("1) Not bound.\n  while locating x.B\n  at x.A.a(A.java:1)\n\n", 2), "bare: x.A.a:1\nbare: x.A.a:1"},
	{"one frame whose jar was wrapped", strings.Repeat("→at x.A.a(A.java:1)\n~[a.jar:1]\n", 2), "bare: x.A.a:1 x.A.a:1"},
	{"labels in brackets", "[w-1]\n" + toMain + "[w-2]\n" + toMain + "Thread[w-3,5,main]\n" + toMain, "bare: x.A.a:1 x.M.main:9\nbare: x.A.a:1 x.M.main:9\nbare: x.A.a:1 x.M.main:9"},
	{"a thread below a frame that is cut", "\"a\" #1 prio=5 tid=0x1 nid=0x1 runnable\n→at x.A.a(A.java:1)\n→at x.Ord\n\"b (x)\" #2 prio=5 tid=0x2 nid=0x2 runnable\n→at x.B.b(B.java:2)",
		"thread <a>: x.A.a:1 (…1)\nthread <b (x)>: x.B.b:2"},
	{"stacks that end alike, each below a log line", "10:00:00 WARN retry\n→at x.A.a(A.java:1)\n→at x.B.b(B.java:2)\n→at x.C.c(C.java:3)\n10:00:01 WARN retry\n→at x.B.b(B.java:2)\n→at x.C.c(C.java:3)",
		"bare: x.A.a:1 x.B.b:2 x.C.c:3\nbare: x.B.b:2 x.C.c:3"},
	{"stacks that start alike, each below a label", "Thread[w-1,5,main]\n→x.A.a(A.java:1)\n→x.B.b(B.java:2)\nThread[w-2,5,main]\n→x.A.a(A.java:1)\n→x.C.c(C.java:3)",
		"bare: x.A.a:1 x.B.b:2\nbare: x.A.a:1 x.C.c:3"},
	{"events of a flight recording", strings.Repeat("jdk.ExecutionSample {\n  stackTrace = [\n    x.A.a(int) line: 1\n    x.B.b() line: 2\n    ...\n  ]\n}\n\n", 2),
		"bare: x.A.a:1 x.B.b:2 (…)\nbare: x.A.a:1 x.B.b:2 (…)"},
	{"a caller that is logged again and again", strings.Repeat("D/Shop( 1234): x.A.a(A.java:1)\nI/Other( 1234): tick\n", 3), "bare: x.A.a:1\nbare: x.A.a:1\nbare: x.A.a:1"},
	{"one place below each warning", "→at x.C.c(C.java:3)\n" + strings.Repeat("WARNING: Illegal reflective access\n→at x.A.a(A.java:1)\nWARNING: Illegal reflective access\n→at x.B.b(B.java:2)\n", 2),
		"bare: x.C.c:3\nbare: x.A.a:1\nbare: x.B.b:2\nbare: x.A.a:1\nbare: x.B.b:2"},
	{"nothing below main, and a frame that recurs", strings.Repeat("→at x.F.f(F.java:5)\n→at x.F.f(F.java:5)\n→at x.B.b(B.java:2)\n"+toMain, 2),
		"bare: x.F.f:5 x.F.f:5 x.B.b:2 x.A.a:1 x.M.main:9\nbare: x.F.f:5 x.F.f:5 x.B.b:2 x.A.a:1 x.M.main:9"},
	{"a few turns that a poster has set apart", strings.Repeat("→at x.A.a(A.java:1)\n→at x.B.b(B.java:2)\n\n", 3), "bare: x.A.a:1 x.B.b:2 x.A.a:1 x.B.b:2 x.A.a:1 x.B.b:2"},
	{"a loop that log lines interrupt", "→at x.A.a(A.java:1)\n10:00:00 INFO tick\n→at x.B.b(B.java:2)\n→at x.A.a(A.java:1)\n→at x.B.b(B.java:2)\n10:00:01 INFO tick\n→at x.A.a(A.java:1)\n→at x.B.b(B.java:2)",
		"bare: x.A.a:1 x.B.b:2 x.A.a:1 x.B.b:2 x.A.a:1 x.B.b:2"},
	{"a short loop through main", toMain + toMain, "bare: x.A.a:1 x.M.main:9 x.A.a:1 x.M.main:9"},
	{"an overflow through main", "java.lang.StackOverflowError\n" + toMain + "tick\n" + toMain, "thrown StackOverflowError: x.A.a:1 x.M.main:9 x.A.a:1 x.M.main:9"},
	{"a launcher below main, double-spaced", "x.AError\n\n→at x.A.a(A.java:1)\n\n→at x.M.main(M.java:9)\n\n→at x.L.main(L.java:5)", "thrown x.AError: x.A.a:1 x.M.main:9 x.L.main:5"},
}

func TestSeparateStacksStaySeparate(t *testing.T) { check(t, separateStacks) }

func TestALongListOfStacksIsNeverOneStack(t *testing.T) {
	log := rows(300, func(i int) string {
		return fmt.Sprintf("TRACE %d:\n\tx.A.a(A.java:%d)\n\tx.B.b(B.java:2)\n\tx.C.c(C.java:%d)\n", i, 1+i%70, 1+i%11)
	})(0)
	r := read(t, log)
	require.Len(t, r.traces, 300)
	for i, trace := range r.traces {
		require.Equal(t, 3, trace.Stacks()[0].Len())
		require.Equal(t, 4*i+2, trace.Origin().Line)
	}
}

func TestManyStacksStayApartWhateverSeparatesThem(t *testing.T) {
	const stack = "x.A.a(A.java:1)\nx.B.b(B.java:2)\nx.C.c(C.java:3)\n"
	for _, entry := range []string{stack + "\n", stack + "-----\n", "pool-1-thread-7\n" + stack, "select id from orders\n" + stack, "[x.A.a(A.java:1), x.B.b(B.java:2), x.C.c(C.java:3)]\n"} {
		assert.Len(t, read(t, strings.Repeat(entry, 200)).traces, 200, entry)
	}
}

func TestALineBetweenAllFramesLeavesThemOneStack(t *testing.T) {
	for _, between := range []string{"\n", "Mar 1, 2025 @ 10:00:00.000\n"} {
		log := strings.ReplaceAll(framesOf(300, 7), "\n", "\n"+between)
		assert.Equal(t, 300, only(t, "\tat x.Tip.tip(Tip.java:1)\n"+log).Stacks()[0].Len()-1, between)
	}
}

func TestAnUnknownLayoutIsGuessedAndSaysSo(t *testing.T) {
	for _, layout := range []string{"x.y    Tree.java line %d in x.y.Tree.visit()", `  File "Tree.java", line %d, in visit`, "x.y.Tree#visit:%d", "Tree.java:%d x.y.Tree.visit"} {
		for _, header := range []string{"", "java.lang.StackOverflowError\n"} {
			r := read(t, header+rows(30, func(i int) string { return fmt.Sprintf(layout+"\n", 7+i%2) })(0))
			require.Len(t, r.traces, 1, layout)
			stack := r.traces[0].Stacks()[0]
			assert.Equal(t, 30, stack.Len(), layout)
			assert.Empty(t, stack.Message(), layout)
			assert.Contains(t, sketch(r.traces[0]), "Tree.visit:7", layout)
			require.Len(t, r.warnings, 1, layout)
			assert.Contains(t, r.warnings[0].Message, "guessed")
		}
	}
}

var prose = []reading{
	{"grep's output", strings.Repeat("src/A.java:    e.printStackTrace();\n", 4) + strings.Repeat("src/A.java:1:package x.y.z;\n", 4), ""},
	{"hosts with ports", strings.Repeat("Unknown host db.example.com:5432\n", 4), ""},
	{"inlined methods in disassembled code", strings.Repeat("      ; - shop.Cart::price@1 (line 7)\n", 4), ""},
	{"the error in a sentence", "We fixed java.lang.StackOverflowError in 4.2.\nI get a java.lang.StackOverflowError\nStackOverflowError\nmatch=\"StackOverflowError|OutOfMemoryError\"", ""},
	{"source code", "import java.lang.StackOverflowError;\ntry {\n→order.total(lines);\n→Order.total(x)\n→log.info(\"at a.b(A.java:1)\");\n} catch (StackOverflowError e) {\n→throw new java.lang.StackOverflowError(\"x\");\n→return a.b(c ? 1:2);\n}", ""},
	{"sentences with at", "→at least once (maybe)\n  at noon (12:30)\nWe met at example.com (the site)\nlook at x.A.a(A.java:1) and tell me", ""},
	{"a logger that prints its caller", "10:00:00 INFO x.A.a(A.java:1) - started\n10:00:01 INFO x.A.a(A.java:1) - started\n10:00:02 INFO x.Cache.load() took: 15", ""},
	{"sentences that end in a place", strings.Repeat("Breakpoint reached at x.A.a(A.java:1)\nDeprecated API called from x.B.b(B.java:2)\n", 3), ""},
	{"a table of callers", strings.Repeat("| x.A.a(A.java:1) | started |\n", 3), ""},
	{"source code without semicolons", "Log.info(name)\nLog.info(size)\nLog.warn(size)\nmain.go Main.java:12", ""},
	{"a logger that ends in its caller", "10:00:00 DEBUG tick x.A.a(A.java:1)\n10:00:01 DEBUG tick x.A.a(A.java:1)\n10:00:02 DEBUG called at x.A.a(A.java:1)", ""},
	{"a compiler, a profiler and a logger", strings.Repeat("Order.java:7: error: cannot find symbol\n", 3) + strings.Repeat("com.shop.Order.total 77\n", 3) +
		strings.Repeat("INFO com.shop.Order.total:77\n", 3) + strings.Repeat("com.shop.Order.total:77 started\n", 3), ""},
	{"lists and clocks", "Paris, France\nHello, World (again)\nnote:1, see below\n[a b c 1]", ""},
	{"binary", "\x00\x01(\xff\xfe)\x80 at \x00(\n\x1b", ""},
}

func TestProseAndCodeAreNoTraces(t *testing.T) { check(t, prose) }

func TestIDsHoldThroughoutATrace(t *testing.T) {
	stacks := only(t, "x.AError\n\tat x.A.a(A.java:1)\n\tat x.B.b(B.java:2)\n\tat x.A.a(A.java:1)\nCaused by: x.BError\n\tat x.C.c(C.java:3)\n\tat x.B.b(B.java:2)\n\t... 1 more\n").Stacks()
	var ids []int
	for _, s := range stacks {
		for i := range s.Len() {
			ids = append(ids, s.ID(i))
		}
	}
	assert.Equal(t, []int{0, 1, 0, 2, 1, 0}, ids)
	assert.Equal(t, 1, stacks[1].Shared())
	assert.Equal(t, parse.Cause, stacks[1].Role())
}
