package parse_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
)

const jstack = `
Full thread dump OpenJDK 64-Bit Server VM (21.0.1+12 mixed mode, sharing):

"a "b"" #14 [105] daemon prio=5 os_prio=0 cpu=7.50ms tid=0x7f10 nid=105 waiting for monitor entry  [0x7f20]
   java.lang.Thread.State: BLOCKED (on object monitor)
→at x.A.a(A.java:1)
→- waiting to lock <0x01> (a x.Order)
→at java.lang.Thread.run(java.base@21.0.1/Thread.java:9)
→- locked <0x02> (a x.Cart)

   Locked ownable synchronizers:
→- <0x03> (a x.Gate)

"VM Thread" os_prio=0 tid=0x7f10 nid=104 runnable

"w-2" #15 prio=5 tid=0x7f10 nid=106 waiting on condition [0x7f20]
   java.lang.Thread.State: WAITING (parking)
→at x.B.b(Native Method)
→- parking to wait for  <0x03> (a x.Gate)

Found one Java-level deadlock:
=============================
"w-2":
  waiting for ownable synchronizer 0x03, (a x.Gate),
  which is held by "a "b""

Java stack information for the threads listed above:
===================================================
"w-2":
→at x.B.b(Native Method)
`

const jstackSketch = "thread <a \"b\">: x.A.a:1 Thread.run:9\nthread <w-2>: x.B.b:0\nthread <w-2>:"

const javacore = `
1TISIGINFO     Dump Event "systhrow" (00040000) Detail "java/lang/StackOverflowError" received
1XMCURTHDINFO  Current thread
3XMTHREADINFO      "main" J9VMThread:0x01, omrthread_t:0x02, java/lang/Thread:0x03, state:R, prio=5
3XMJAVALTHREAD            (java/lang/Thread getId:0x1, isDaemon:false)
3XMTHREADINFO3           Java callstack:
4XESTACKTRACE                at x/A.a(A.java:1(Compiled Code))
5XESTACKTRACE                   (entered lock: x/Order@0x04, entry count: 1)
4XESTACKTRACE                at (Missing Method)
4XESTACKTRACE                at x/B.b(Bytecode PC:12)
4XESTACKERR                  Java callstack truncated at 100000 methods
1XMTHDINFO     Thread Details
3XMTHREADINFO      "main" J9VMThread:0x01, omrthread_t:0x02, java/lang/Thread:0x03, state:R, prio=5
4XESTACKTRACE                at x/A.a(A.java:1(Compiled Code))
3XMTHREADINFO      "w-1" J9VMThread:0x05, omrthread_t:0x06, java/lang/Thread:0x07, state:B, prio=5
3XMTHREADBLOCK     Blocked on: x/Order@0x04 Owned by: "main" (J9VMThread:0x01, java/lang/Thread:0x03)
4XESTACKTRACE                at x/C.c(Native Method)`

const actuator = `{"threads":[{"threadName":"w-1","threadId":14,"threadState":"BLOCKED","lockName":"x.Order@1b6d","lockOwnerName":"w-2","stackTrace":[` +
	`{"moduleName":null,"methodName":"a","fileName":"A.java","lineNumber":1,"className":"x.A","nativeMethod":false},` +
	`{"methodName":"b","fileName":null,"lineNumber":-1,"className":"x.B","nativeMethod":false}],"lockedMonitors":[` +
	`{"className":"x.Cart","identityHashCode":255,"lockedStackDepth":1,"lockedStackFrame":{"methodName":"b","className":"x.B"}}],` +
	`"lockedSynchronizers":[{"className":"java.util.concurrent.ThreadPoolExecutor$Worker","identityHashCode":16}]}]}`

var threads = []reading{
	{"jstack", jstack, jstackSketch},
	{"only the deadlock section", "\"w-1\":\n→at x.A.a(A.java:1)\n\"w-2\":\n→at x.B.b(B.java:2)", "thread <w-1>: x.A.a:1\nthread <w-2>: x.B.b:2"},
	{"a thread that lost its header", "   java.lang.Thread.State: RUNNABLE\n→at x.A.a(A.java:1)", "thread <>: x.A.a:1"},
	{"a mounted virtual thread", "\"fj-1\" #26 daemon prio=5 tid=0x7f10  [0x7f20]\n   Carrying virtual thread #25\n→at x.A.a(A.java:1)\n   Mounted virtual thread #25\n→at x.B.b(B.java:2)", "thread <fj-1>: x.A.a:1\nthread <virtual thread #25>: x.B.b:2"},
	{"jstack -F", "Thread 158: (state = BLOCKED)\n - x.A.a(java.util.List, int) @bci=16, line=1 (Compiled frame)\n - x.B.b() @bci=0 (Interpreted frame)", "thread <Thread 158>: x.A.a:1 x.B.b:0"},
	{"jstack -m", "----------------- 158 -----------------\n0x00007f2c→poll + 0xc6\n0x00007f2c→* x.A.a(int) bci:16 line:1 (Interpreted frame)\n0x00007f2d→<StubRoutines>\n→* x.B.b() bci:0 line:2 (Compiled frame)", "thread <Thread 158>: x.A.a:1 x.B.b:2"},
	{"dump_to_file on 21", "#25 \"\" virtual\n      x.A.a(A.java:1)\n\n#26 \"w\"\n      java.base/x.B.b(B.java:2)", "thread <>: x.A.a:1\nthread <w>: x.B.b:2"},
	{"dump_to_file as JSON", "{\n  \"threadDump\": {\n    \"threadContainers\": [\n      {\n\"threads\": [\n{\n\"tid\": \"3\",\n\"name\": \"main\",\n\"stack\": [\n\"java.base\\/x.A.a(A.java:1)\"\n]\n}\n]\n}\n]\n}\n}", "thread <main>: x.A.a:1"},
	{"ThreadInfo", "\"w-1\" prio=5 Id=14 RUNNABLE\n→at app//x.A.a(A.java:1)\n→...\n\n→Number of locked synchronizers = 1\n→- x.Gate@4554", "thread <w-1>: x.A.a:1 (…)"},
	{"actuator", actuator, "thread <w-1>: x.A.a:1 x.B.b:0"},
	{"actuator, over many lines", strings.NewReplacer("{", "{\n", ",", ",\n\n\n\n\n").Replace(actuator), "thread <w-1>: x.A.a:1 x.B.b:0"},
	{"javacore", javacore, "thread <main> StackOverflowError: x.A.a:1 (…) x.B.b:0 (…)\nthread <w-1>: x.C.c:0"},
	{"a javacore's virtual thread", "3XMVTHDINFO   \"v-1\" J9VMContinuation:0x01, java/lang/Thread:0x02\n3XMVTHDINFO1   Type: Virtual\n4XESTACKTRACE   at x/A.a(A.java:1)", "thread <v-1>: x.A.a:1"},
	{"an ANR trace", "DALVIK THREADS (1):\n\"main\" prio=5 tid=1 Runnable\n  | group=\"main\" sCount=1\n" + strings.Repeat("  native: #00 pc 0001906c  /system/lib/libc.so (syscall+28)\n", 30) +
		strings.Repeat("  at x.A.a(A.java:1)\n", 3) + "  ... repeated 1 times\n  at x.B.b(unavailable:12)", "thread <main>: x.A.a:1 x.A.a:1 x.A.a:1 x.A.a:1 x.A.a:1 x.B.b:12"},
	{"hs_err", `
#  fatal error: Saw java.lang.StackOverflowError, aborting
# J 14 c1 x.A.a(I)J (23 bytes) @ 0x01 [0x02+0x3ec]
Current thread (0x00007f10):  JavaThread "main" [_thread_in_Java, id=121, stack(0x7f00,0x7f10)]
Native frames: (J=compiled Java code, j=interpreted, Vv=VM code, C=native code)
V  [libjvm.so+0x6b2556]  Exceptions::check(Handle, char const*)+0x106
J 14 c1 x.A.a(I)J (23 bytes) @ 0x01 [0x02+0x3ec]
...<more frames>...

Java frames: (J=compiled Java code, j=interpreted, Vv=VM code)
J 14 c1 x.A.a(I)J (23 bytes) @ 0x01 [0x02+0x3ec]
v  ~StubRoutines::call_stub
j  x.B.b()V+4
Registers:`, "thread <main> StackOverflowError: x.A.a:0 x.B.b:0"},
	{"Eclipse", "x.Main at localhost:501→\n→Daemon Thread [a [b]] (Suspended (exception StackOverflowError))→\n" + strings.Repeat("→→owns: Order  (id=31)→\n", 20) +
		"→→Rush(A<T>).a(int[]) line: 1→\n→→12 collapsed frames→\n→→order.jsp line: 7→\n→Thread [w] (Suspended (breakpoint at line 2 in BException))→\n→→B.b() line: 2→",
		"thread <a [b]> StackOverflowError: A.a:1 (…12) .:7\nthread <w>: B.b:2"},
	{"Eclipse, wrapped", "Thread [main] (Suspended)\nA.a(int,\nlong) line: 1\nR(B).b(int)\nline: 2\nC.c() line:\n3\nD.d() line: not\navailable [native\nmethod]\nR(E).e\ne() line: 5\nF.f(in",
		"thread <main>: A.a:1 B.b:2 C.c:3 D.d:0 E.ee:5 (…1)"},
	{"IntelliJ on one line", "See: a:1, A (x.y) b:-1, B (x.y) a:1, A (x.y)", "bare: x.y.A.a:1 x.y.B.b:0 x.y.A.a:1"},
	{"jstack -F on one line", " - x.A.a() @bci=1, line=1 (Compiled frame) - x.B.b() @bci=0, line=2 (Interpreted frame)", "bare: x.A.a:1 x.B.b:2"},
	{"Eclipse in Japanese", "スレッド [main] (中断中 (例外 StackOverflowError))\n→A.a() 行: 1\n→B.b() 行: 使用不可 [ネイティブ・メソッド]", "thread <main> StackOverflowError: A.a:1 B.b:0"},
	{"Eclipse in Chinese", "线程 [main]（已暂挂（异常 StackOverflowError））\n→A.a() 行：1", "thread <main> StackOverflowError: A.a:1"},
	{"Eclipse on one line", "Thread [main] (Suspended (exception StackOverflowError)) A.a(int) line: 1 B(C).b() line: not available [native method] A.a(int) line: 1", "thread <main> StackOverflowError: A.a:1 C.b:0 A.a:1"},
	{"IntelliJ's Copy Stack", "c, C\na:1, A (x)\n12 hidden frames\nb:2, B\n - Async stack trace\nrun:9, Pool (x)", "bare: C.c:0 x.A.a:1 (…12) B.b:2\nbare: x.Pool.run:9"},
	{"IntelliJ behind a prefix", "2025-03-01T10:00:00.000Z DEBUG [debugger] total:12, Order (shop)", "bare: shop.Order.total:12"},
	{"a rule that names no thread", "----------------- \f\n→at x.A.a(A.java:1)", "bare: x.A.a:1"},
	{"Clojure's data behind a prefix", prefixed("2025-03-01T10:00:00.000Z shop-production-1 app: ", "#error {\n :trace\n [[x.A a \"A.java\" 1]\n  [x.B b \"B.java\" 2]]}\n"), "bare: x.A.a:1 x.B.b:2"},
	{"IntelliJ's export", "\"main@1\" prio=5 tid=0x1 nid=NA runnable\n  java.lang.Thread.State: RUNNABLE\n→ blocks w@812\n→  at x.A.a(A.java:-1)\n\nw@812, prio=5, in group 'main', status: 'RUNNING'\n→  at x.B.b(B.java:2)", "thread <main>: x.A.a:0\nthread <w>: x.B.b:2"},
	{"NetBeans", "\"main\"\n→at x.A.a(A.java:1)\n→at x.B.b\n→at x.C.c(C.java)", "thread <main>: x.A.a:1 x.B.b:0 x.C.c:0"},
	{"VS Code", "C.c(int)\nA.a(List,int) (/srv/A.java:1)\nObject.wait(long)[native method]\nB.b()", "bare: C.c:0 A.a:1 Object.wait:0 B.b:0"},
	{"VS Code with no sources", "A.a(List,int)\nB.b()\nC.c(String[])\nD.d()", "bare: A.a:0 B.b:0 C.c:0 D.d:0"},
	{"IntelliJ with names alone", "a, A\nb, B\nc, C", "bare: A.a:0 B.b:0 C.c:0"},
	{"NetBeans with no locations", "\"main\"\n→at x.A.a\n→at x.B.b", "thread <main>: x.A.a:0 x.B.b:0"},
	{"Grails", "java.lang.StackOverflowError\n->>  14 | a     in x.A\n|    15 | b . . in     ''\n^   745 | run   in x.M", "thrown StackOverflowError: x.A.a:14 x.A.b:15 x.M.run:745"},
	{"Sentry's pages", "com.shop.orders.OrderService in recalculate at line 58\nx.B in b at line 2", "bare: com.shop.orders.OrderService.recalculate:58 x.B.b:2"},
	{"a crash reporter's table", "java.lang.StackOverflowError\n1  com.shop.orders.OrderService.total OrderService.java:23\n2  x.B.b B.java:2", "thrown StackOverflowError: com.shop.orders.OrderService.total:23 x.B.b:2"},
	{"jdb", "Exception occurred: java.lang.StackOverflowError (uncaught)\"thread=main\", x.A.a(), line=1 bci=3\n\nmain[1]   [1] x.A.a (A.java:1,204)\n  [2] x.B.b (unknown)\n  [1,003] x.C.c (native method), pc = 3\nmain[1] ", "thread <main> StackOverflowError: x.A.a:1204 x.B.b:0 x.C.c:0"},
	{"Clojure's stacktrace", "java.lang.StackOverflowError: null\n at clojure.lang.RT.seq (RT.java:1)\n    shop.core/add-item! (core.clj:3)", "thrown StackOverflowError: clojure.lang.RT.seq:1 shop.core$add_item_BANG_.invoke:3"},
	{"Clojure's REPL", "StackOverflowError   clojure.lang.RT.seq (RT.java:1)\n→user/f (NO_SOURCE_FILE:1)", "thrown StackOverflowError: clojure.lang.RT.seq:1 user$f.invoke:1"},
	{"Clojure's data", "#error {\n :cause nil\n :via\n [{:type java.lang.StackOverflowError\n   :message nil\n   :at [x.A a \"A.java\" 1]}]\n :trace\n [[x.A a \"A.java\" 1]\n  [shop.core$f\n   invoke\n   \"core.clj\"\n   3]]}", "thrown StackOverflowError: x.A.a:1 shop.core$f.invoke:3"},
	{"Clojure's summary", "Execution error (StackOverflowError) at shop.core/f (core.clj:9).\nnull", "thrown StackOverflowError:"},
}

func TestThreadsAndDebuggers(t *testing.T) { check(t, threads) }

func TestThreadInfo(t *testing.T) {
	type locks = []parse.Lock
	for name, c := range map[string]struct {
		input string
		trace int
		want  parse.ThreadInfo
	}{
		"jstack": {jstack, 0, parse.ThreadInfo{ID: "14", State: "BLOCKED", Status: "waiting for monitor entry", CPU: 7500 * time.Microsecond, Locks: locks{
			{parse.Enters, "0x01", "x.Order", "", 0}, {parse.Holds, "0x02", "x.Cart", "", 1}, {parse.Holds, "0x03", "x.Gate", "", -1}}}},
		"parked":           {jstack, 1, parse.ThreadInfo{ID: "15", State: "WAITING", Status: "waiting on condition", Locks: locks{{parse.Parks, "0x03", "x.Gate", "", 0}}}},
		"deadlock section": {jstack, 2, parse.ThreadInfo{Locks: locks{{parse.Parks, "0x03", "x.Gate", `a "b"`, 0}}}},
		"class initialisation": {"\"w\" #1 nid=1 in Object.wait()\n→at x.A.<clinit>(A.java:1)\n→- waiting on the Class initialization monitor for x.B", 0,
			parse.ThreadInfo{ID: "1", Status: "in Object.wait()", Locks: locks{{parse.AwaitsClass, "x.B", "x.B", "", 0}}}},
		"carrier":          {"\"fj\" #2 daemon prio=5\n   Carrying virtual thread #25\n→at x.A.a(A.java:1)", 0, parse.ThreadInfo{ID: "2", HidesVirtual: true}},
		"carrier, mounted": {"\"fj\" #2 daemon prio=5\n   Carrying virtual thread #25\n→at x.A.a(A.java:1)\n   Mounted virtual thread #25\n→at x.B.b(B.java:2)", 0, parse.ThreadInfo{ID: "2"}},
		"dump_to_file": {"#25 \"w\" virtual BLOCKED 2025-03-01T10:00:00Z\n    at x.A.a(A.java:1)\n    - waiting to lock <x.Order@c95>", 0,
			parse.ThreadInfo{ID: "25", State: "BLOCKED", Virtual: true, Locks: locks{{parse.Enters, "c95", "x.Order", "", 0}}}},
		"ThreadInfo": {"\"w\" Id=14 BLOCKED on x.Order@1b6d owned by \"w-2\" Id=15\n→at x.A.a(A.java:1)\n→-  blocked on x.Order@1b6d\n→-  locked x.Cart@ff", 0,
			parse.ThreadInfo{ID: "14", State: "BLOCKED", Locks: locks{{parse.Enters, "1b6d", "x.Order", "w-2", 0}, {parse.Holds, "ff", "x.Cart", "", 0}}}},
		"actuator": {actuator, 0, parse.ThreadInfo{ID: "14", State: "BLOCKED", Locks: locks{
			{parse.Enters, "1b6d", "x.Order", "w-2", 0}, {parse.Holds, "ff", "x.Cart", "", 1}, {parse.Holds, "10", "java.util.concurrent.ThreadPoolExecutor$Worker", "", -1}}}},
		"actuator as text": {"\"w\" - Thread t@14\n   java.lang.Thread.State: BLOCKED\n→at x.A.a(A.java:1)\n→- waiting to lock <1b6d> (a x.Order) owned by \"w-2\" t@15\n→- Locked <4554> (a x.Gate)", 0,
			parse.ThreadInfo{ID: "14", State: "BLOCKED", Locks: locks{{parse.Enters, "1b6d", "x.Order", "w-2", 0}, {parse.Holds, "4554", "x.Gate", "", -1}}}},
		"javacore, holder":  {javacore, 0, parse.ThreadInfo{ID: "0x01", State: "RUNNABLE", Locks: locks{{parse.Holds, "0x04", "x.Order", "", 0}}}},
		"javacore, blocked": {javacore, 1, parse.ThreadInfo{ID: "0x05", State: "BLOCKED", Locks: locks{{parse.Enters, "0x04", "x.Order", "main", 0}}}},
		"Eclipse": {"Thread [w] (Suspended)\n→owns: Order  (id=31)\n→waiting for: Cart  (id=32)\n→→owned by: Thread [w-2] (Running)\n→A.a() line: 1", 0,
			parse.ThreadInfo{Status: "Suspended", Locks: locks{{parse.Holds, "31", "Order", "", 0}, {parse.Enters, "32", "Cart", "w-2", 0}}}},
		"Eclipse, with no owner": {"Thread [w] (Suspended)\n→waiting for: Cart  (id=32)\n→A.a() line: 1", 0,
			parse.ThreadInfo{Status: "Suspended", Locks: locks{{parse.Enters, "32", "Cart", "", 0}}}},
		"IntelliJ": {"\"w@1\" prio=5 tid=0x1 nid=NA waiting for monitor entry\n→ waiting for v@812 to release lock on <0x32c> (a x.Order)\n→  at x.A.a(A.java:1)", 0,
			parse.ThreadInfo{ID: "1", Status: "waiting for monitor entry", Locks: locks{{parse.Enters, "0x32c", "x.Order", "v", 0}}}},
	} {
		t.Run(name, func(t *testing.T) {
			r := read(t, strings.ReplaceAll(c.input, "→", "\t"))
			require.Greater(t, len(r.traces), c.trace)
			assert.Equal(t, c.want, r.traces[c.trace].Stacks()[0].Thread())
		})
	}
}

func TestDumpsAreNumbered(t *testing.T) {
	thread := func(name string) string { return "\"" + name + "\" #1 prio=5\n\tat x.A.a(A.java:1)\n\n" }
	title := "Full thread dump OpenJDK 64-Bit Server VM (21 mixed mode):\n"
	var dumps []int
	for _, trace := range read(t, thread("a")+thread("b")+thread("a")+title+thread("c")+clean+thread("d")).traces {
		dumps = append(dumps, trace.Origin().Dump)
	}
	assert.Equal(t, []int{1, 1, 2, 3, 0, 3}, dumps)
}
