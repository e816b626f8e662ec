package parse_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
)

const escaped = `java.lang.StackOverflowError\n\tat x.A.a(A.java:1)\n\tat x.B.<init>(B.java:2)\n`

// prefixed puts a prefix before each line. It may hold a %d, for the line's number.
func prefixed(prefix, lines string) string {
	var b strings.Builder
	for i, line := range strings.Split(strings.TrimSuffix(lines, "\n"), "\n") {
		b.WriteString(strings.ReplaceAll(prefix, "%d", fmt.Sprint(i+1)) + line + "\n")
	}
	return b.String()
}

// interleaved takes a line from each log in turn.
func interleaved(logs ...string) string {
	var rows [][]string
	for _, log := range logs {
		for i, line := range strings.Split(strings.TrimSuffix(log, "\n"), "\n") {
			if i == len(rows) {
				rows = append(rows, nil)
			}
			rows[i] = append(rows[i], line+"\n")
		}
	}
	var b strings.Builder
	for _, row := range rows {
		b.WriteString(strings.Join(row, ""))
	}
	return b.String()
}

func TestAnyPrefix(t *testing.T) {
	const (
		chain = "x.AError: m\n→at x.M.n(M.java:8)\n→at x.M.m(M.java:9)\nCaused by: java.lang.StackOverflowError\n→at x.A.a(A.java:1)\n→... 1 more"
		want  = `thrown x.AError "m": x.M.n:8 x.M.m:9 | cause StackOverflowError: x.A.a:1 x.M.m:9`
	)
	var readings []reading
	for _, prefix := range []string{
		"> > ", "[info] ", "shop-1  | ", "\x1b[36mshop_1 |\x1b[0m 2025-03-01T10:00:0%d.1Z ", "[pod/shop-7d9/app] 2025-03-01T10:00:00.%dZ ",
		"2025-03-01T10:00:00.%d+01:00 stderr F ", "Mar 01 10:00:0%d host java[4711]: ", "build→Run tests→2025-03-01T10:00:00.123456%dZ ##[error]",
		"[2025-03-01T10:00:0%d.123Z] ", "10:00:0%d  ", "10:00:00,12%d ERROR [stderr] (pool (a) task-1) ", "app.log:1%d:", "1740823200%d00→",
		"03-01 10:00:00.12%d  4711  4711 E AndroidRuntime: ", "03-01 10:00:00.12%d E/AndroidRuntime( 4711): ", "W/System.err: ",
		"2025-03-01 10:00:00.12%d 4711-4711/com.shop E/AndroidRuntime: ", "2025-03-01 10:00:00.12%d  4711-4711  AndroidRuntime  com.shop  E  ",
		"[10:00:00] [Server thread/INFO] [STDERR/]: [java.lang.Throwable:printStackTrace:662]: ", "INFO seq=%d stderr: ", "журнал: ",
		"10:00:00 ERROR x.GlobalExceptionHandler - ",
	} {
		readings = append(readings, reading{prefix, prefixed(prefix, chain), want})
	}
	check(t, readings)
}

const other = "x.OtherError: o\n\tat y.O.o(O.java:5)\nCaused by: y.RootError\n\t... 1 more\n"

const both = overflow + "\n" + `thrown x.OtherError "o": y.O.o:5 | cause y.RootError: y.O.o:5`

var carriers = []reading{
	{"pods", interleaved(prefixed("[pod/a-1/app] 2025-03-01T10:00:0%dZ ", clean), prefixed("[pod/a-10/app] 2025-03-01T10:00:0%dZ ", other)), both},
	{"services", interleaved(prefixed("web-1 | ", clean), prefixed("web-2 | ", other), prefixed("db-1  | ", "ready\nready\nready")), both},
	{"WildFly's threads", interleaved(prefixed("10:00:00,12%d ERROR [stderr] (default task-1) ", clean), prefixed("10:00:00,12%d ERROR [stderr] (default task-2) ", other)), both},
	{"Android's processes", interleaved(prefixed("03-01 10:00:00.12%d  4711  4711 W System.err: ", clean), prefixed("03-01 10:00:00.12%d  4712  4712 W System.err: ", other)), both},
	{"pods with no headers", interleaved(prefixed("a-1 | ", "at x.A.a(A.java:1)\nat x.A.a(A.java:1)"), prefixed("a-2 | ", "at x.B.b(B.java:2)\nat x.B.b(B.java:2)")), "bare: x.A.a:1 x.A.a:1\nbare: x.B.b:2 x.B.b:2"},
	{"a dump under a prefix", prefixed("2025-03-01T10:00:00.%dZ stdout F ", strings.TrimSpace(jstack)), jstackSketch},
	{"a prefix on the first row only", "2025-03-01 10:00:00.123 4711-4711 AndroidRuntime com.shop E java.lang.StackOverflowError (Fix with AI)\n      at x.A.a(A.java:1)\n      at x.B.<init>(B.java:2)", overflow},
	{"a prefix that changes at midnight", "Mar 01 23:59:59 h j[1]: java.lang.StackOverflowError\nMar 01 23:59:59 h j[1]: →at x.A.a(A.java:1)\nMar 01 23:59:59 h j[1]: →at x.A.a(A.java:1)\nMar 02 00:00:00 h j[1]: →at x.A.a(A.java:1)", "thrown StackOverflowError: x.A.a:1 x.A.a:1 x.A.a:1"},
	{"a prefix that names the logger's caller", prefixed("10:00:0%d ERROR x.Log.write(Log.java:44) - ", clean), overflow},
	{"chatty", "E/AndroidRuntime: java.lang.StackOverflowError\nE/AndroidRuntime: →at x.A.a(A.java:1)\nI/chatty: uid=10100(com.shop) main identical 2 lines\nE/AndroidRuntime: →at x.B.b(B.java:2)", "thrown StackOverflowError: x.A.a:1 x.A.a:1 x.A.a:1 x.B.b:2"},
	{"rsyslog", "Mar 01 10:00:00 h java[1]: failed#012java.lang.StackOverflowError#015#012#011at x.A.a(A.java:1)#012#011at x.B.<init>(B.java:2)", overflow},
	{"rsyslog's repeats", prefixed("Mar 01 10:00:00 h java[1]: ", "java.lang.StackOverflowError\n#011at x.A.a(A.java:1)\nmessage repeated 2 times: [ #011at x.A.a(A.java:1)]\n#011at x.B.b(B.java:2)"), "thrown StackOverflowError: x.A.a:1 x.A.a:1 x.A.a:1 x.B.b:2"},
	{"rsyslog's colours", prefixed("Mar 01 10:00:00 h java[1]: ", "#033[31mjava.lang.StackOverflowError#033[0m\n#033[31m#011at x.A.a(A.java:1)#033[0m\n#033[31m#011at x.B.<init>(B.java:2)#033[0m"), overflow},
	{"a separator for line breaks", "10:00:00 ERROR x.Api - failed java.lang.StackOverflowError|→at x.A.a(A.java:1)|→at x.B.<init>(B.java:2)|", overflow},
	{"logfmt", `level=error msg="failed" error="` + escaped + `" user=7`, overflow},
	{"a URL", `10.0.0.1 "GET /report?trace=java.lang.StackOverflowError%0A%09at+x.A.a%28A.java%3A1%29%0D%0A%09at+x.B.%3Cinit%3E%28B.java%3A2%29 HTTP/1.1" 200`, overflow},
	{"a URL that was cut", "java.lang.StackOverflowError%0a%20%20at%20x.A.a(A.java%3a1)%0a%20%20at%20x.B.%3cinit%3e(B.java%3a2)%0a%2", overflow},
	{"Hive's list", `infoMessages=['*x.SqlException:failed:1:0', 'x.M:m:M.java:9', '*java.lang.StackOverflowError:null:3:1', 'x.A:a:A.java:1', 'x.B:<init>:B.java:2'], errorCode=0`,
		`thrown x.SqlException "failed": x.M.m:9` + "\n" + overflow},
	{"Hive's list without quotes", "infoMessages:[*java.lang.StackOverflowError:null:2:1, x.A:a:A.java:1, x.B:<init>:B.java:2], errorCode:0", overflow},
	{"colours", "\x1b[8mha:AAAA\x1b[0m\x1b[1;31mjava.lang.StackOverflowError\x1b[m\n→\x1b[1mat\x1b[m x.A.a(\x1b[1mA.java:1\x1b[m)\n→at x.B.\x1b[2m<init>\x1b[0m(B.java:2)", overflow},
	{"CRI pieces", "2025-03-01T10:00:00Z stderr F java.lang.StackOverflowError\n2025-03-01T10:00:00Z stderr P →at x.A.a(A.ja\n2025-03-01T10:00:00Z stdout F ready\n2025-03-01T10:00:01Z stderr F va:1)\n2025-03-01T10:00:01Z stderr F →at x.B.<init>(B.java:2)", overflow},
	{"a CRI piece that nothing ends", "2025-03-01T10:00:00Z stderr F java.lang.StackOverflowError\n2025-03-01T10:00:00Z stderr P →at x.A.a(A.java:1)", "thrown StackOverflowError: x.A.a:1"},
	{"Docker", `
{"log":"java.lang.StackOverflowError\n","stream":"stderr","time":"2025-03-01T10:00:00Z"}
{"log":"\tat x.A.","stream":"stderr","time":"2025-03-01T10:00:00Z"}
{"log":"ready\n","stream":"stdout","time":"2025-03-01T10:00:00Z"}
{"log":"a(A.java:1)\r\n","stream":"stderr","time":"2025-03-01T10:00:00Z"}
{"log":"\u0009at x.B.\u003cinit\u003e(B.java:2)\n","stream":"stderr","time":"2025-03-01T10:00:00Z"}`, overflow},
	{"journald", `
{"_PID":"7","_HOSTNAME":"h","MESSAGE":"java.lang.StackOverflowError"}
{"MESSAGE":"x.OtherError: o","_HOSTNAME":"h","_PID":"8"}
{"MESSAGE":[9,97,116,32,120,46,65,46,97,40,65,46,106,97,118,97,58,49,41],"_HOSTNAME":"h","_PID":"7"}
{"_HOSTNAME":"h","_PID":"7","MESSAGE":"\tat x.B.<ini","CONTAINER_PARTIAL_MESSAGE":"true"}
{"_HOSTNAME":"h","_PID":"7","MESSAGE":["t>(B.java:2)"]}`, overflow + "\n" + `thrown x.OtherError "o":`},
	{"ECS", `{"message":"failed","error":{"type":"java.lang.StackOverflowError","stack_trace":"` + escaped + `"}}`, overflow},
	{"ECS as rows", `{"error.stack_trace":["java.lang.StackOverflowError","\tat x.A.a(A.java:1)","\tat x.B.<init>(B.java:2)"]}`, overflow},
	{"a type beside bare frames", `{"error.type":"java.lang.StackOverflowError","error.stack_trace":"x.A.a(A.java:1)\nx.B.<init>(B.java:2)"}`, overflow},
	{"GELF, with the trace twice", `{"short_message":"failed: java.lang.StackOverflowError","full_message":"failed\n` + escaped + `","_error_stack_trace":"java.lang.StackOverflowError\n\tat x.A.a(A.java:1)\n"}`, overflow},
	{"OpenTelemetry", `{"resourceLogs":[{"scopeLogs":[{"logRecords":[{"body":{"stringValue":"failed"},"attributes":[{"key":"exception.stacktrace","value":{"stringValue":"` + escaped + `"}}]},` +
		`{"body":{"stringValue":"` + escaped + `"}}]}]}]}`, overflow + "\n" + overflow},
	{"Loki", `{"streams":[{"stream":{"pod":"a"},"values":[["1740823200000000000","java.lang.StackOverflowError"],["1740823200000000001","\tat x.A.a(A.java:1)"],["1740823200000000002","\tat x.B.<init>(B.java:2)"]]}]}`, overflow},
	{"Loki, with a whole trace in an entry", `{"values":[["1740823200000000000","` + escaped + `"]]}`, overflow},
	{"JSON among frames on one line", `at x.A.a(A.java:1) {"message":"m"} at x.B.b(B.java:2)`, "bare: x.A.a:1 x.B.b:2"},
	{"an array of records", `[{"message":"java.lang.StackOverflowError"},{"message":"\tat x.A.a(A.java:1)"},{"message":"\tat x.B.<init>(B.java:2)"}]`, overflow},
	{"JSON over many lines", "[ {\n  \"message\" : \"failed\",\n  \"size\" : [ 1,\n 2 ],\n  \"trace\" : \"" + escaped + "\"\n}, {\n  \"trace\" : \"" + escaped + "\"\n} ]", overflow + "\n" + overflow},
	{"JSON over many lines, prefixed", prefixed("web-1 | ", "{\n  \"thrown\": {\n\"name\": \"x.AError\",\n\"extendedStackTrace\": [ {\n\"class\": \"x.A\",\n\"method\": \"a\",\n\"line\": 1\n} ]\n}\n}"), "thrown x.AError: x.A.a:1"},
	{"one field of a record", `  "stack_trace": "` + escaped + `",`, overflow},
	{"a record unescaped by hand", `{"message":"failed","stack_trace":"` + clean + `"}`, overflow},
	{"Log4j2's objects", `{"thrown":{"name":"x.AError","message":"m","extendedStackTrace":[{"class":"x.M","method":"m","file":"M.java","line":9}],` +
		`"suppressed":[{"name":"x.SError","commonElementCount":1,"extendedStackTrace":[]}],"cause":{"name":"x.BError","commonElementCount":1,"extendedStackTrace":[{"class":"x.A","method":"a","line":-2}]}}}`,
		`thrown x.AError "m": x.M.m:9 | suppressed x.SError: x.M.m:9 | cause x.BError: x.A.a:0 x.M.m:9`},
	{"Log4j2's strings, with each cause again", `{"thrown":{"name":"x.AError","cause":{"extendedStackTrace":"x.BError\n\tat x.B.b(B.java:2)\n"},"extendedStackTrace":"x.AError\n\tat x.A.a(A.java:1)\nCaused by: x.BError\n\tat x.B.b(B.java:2)\n"}}`,
		"thrown x.AError: x.A.a:1 | cause x.BError: x.B.b:2"},
	{"Logback's objects", `{"throwable":{"className":"java.lang.StackOverflowError","message":"null","stepArray":[{"className":"x.A","methodName":"a","fileName":"A.java","lineNumber":1},{"className":"x.B","methodName":"<init>","fileName":"B.java","lineNumber":2}]}}`, overflow},
	{"JBoss's objects", `{"exception":{"refId":1,"exceptionType":"x.AError","message":null,"frames":[{"class":"x.M","method":"m","line":9}],"causedBy":{"exception":{"exceptionType":"x.BError","frames":[{"class":"x.B","method":"b"}]}}}}`,
		"thrown x.AError: x.M.m:9 | cause x.BError: x.B.b:0"},
	{"AWS Lambda's error", `{"errorMessage":"failed","errorType":"x.AError","stackTrace":["x.M.m(M.java:9)"],"cause":{"errorType":"x.BError","stackTrace":["x.B.b(B.java:2)"]}}`,
		`thrown x.AError "failed": x.M.m:9 | cause x.BError: x.B.b:2`},
	{"a list of lines beside a kind of error", `{"errorType":"INTERNAL","stackTrace":["java.lang.StackOverflowError","\tat x.A.a(A.java:1)","\tat x.B.<init>(B.java:2)"]}`, overflow},
	{"TeamCity's details of two tests", strings.Repeat("##teamcity[testFailed name='t' details='→at x.A.a(A.java:1)|n→at x.B.b(B.java:2)|n']\n", 2), "bare: x.A.a:1 x.B.b:2\nbare: x.A.a:1 x.B.b:2"},
	{"Jackson's throwable, which has no class", `{"cause":{"cause":null,"stackTrace":[{"methodName":"b","lineNumber":2,"className":"x.B"}],"message":null},` +
		`"stackTrace":[{"methodName":"m","lineNumber":9,"className":"x.M"}],"message":"java.lang.StackOverflowError"}`,
		`thrown "StackOverflowError": x.M.m:9 | cause StackOverflowError: x.B.b:2`},
	{"TeamCity's service message", "##teamcity[testFailed name='t' details='java.lang.StackOverflowError|n→at x.A.a(A.java:1)|r|n→at x.B.<init>(B.java:2) ~|[b.jar:1|]|n']", overflow},
	{"records that name their caller", strings.Repeat(`{"level":"INFO","class":"x.A","method":"a","line":1}`+"\n", 3), ""},
	{"Sentry", `{"exception":{"values":[{"type":"StackOverflowError","module":"java.lang","stacktrace":{"frames":[{"module":"x.B","function":"b","lineno":2},{"module":"x.A","function":"a","lineno":1}]}},` +
		`{"type":"AError","module":"x","value":"m","stacktrace":{"frames":[{"module":"x.M","function":"m","lineno":9}]}}]}}`, `thrown x.AError "m": x.M.m:9 | cause StackOverflowError: x.A.a:1 x.B.b:2`},
	{"Sentry's suppressed throwables", `{"exception":{"values":[{"type":"BError","mechanism":{"type":"suppressed"}},{"type":"AError","stacktrace":{"frames":[{"module":"x.M","function":"m","lineno":9}]}}]}}`,
		"thrown AError: x.M.m:9 | suppressed BError:"},
	{"Sentry's web API", `{"entries":[{"type":"exception","data":{"values":[{"type":"AError","module":"x","stacktrace":{"frames":[{"module":"x.M","function":"m","lineNo":9}]}}]}}]}`, "thrown x.AError: x.M.m:9"},
	{"JUnit", `<testcase name="t"><error message="a > b" type="java.lang.StackOverflowError"><![CDATA[java.lang.StackOverflowError` + "\n→at x.A.a(A.ja]]><![CDATA[va:1)\n→at x.B.&lt;init&gt;(B.java:2)]]></error>\n</testcase>", overflow},
	{"a seam in a plain frame", "java.lang.StackOverflowError\n→at x]]><![CDATA[.A.a(A.java:1)\n→at x.B.<init>(B.java:2)", overflow},
	{"JUnit on one line", `<failure>java.lang.StackOverflowError&#10;&#9;at x.A.a(A.java:1)&#13;&#10;&#9;at x.B.&lt;init&gt;(B.java:2)</failure>`, overflow},
	{"JUnit with no trace", `<error type="java.lang.StackOverflowError"/>`, "thrown StackOverflowError:"},
	{"java.util.logging", "<record>\n<message>failed</message>\n<exception>\n<message>java.lang.StackOverflowError</message>\n<frame>\n<class>x.A</class>\n<method>a</method>\n<line>1</line>\n</frame>" +
		"<frame><class>x.B</class><method>&lt;init&gt;</method><line>2</line></frame>\n</exception>\n</record>", overflow},
	{"HTML", `<pre><b>java.lang.StackOverflowError</b><br/>&nbsp;at x.A.a(<a href="A">A.java:1</a>)<br>&nbsp;at x.B.&lt;init&gt;(B.java:2)</pre>`, overflow},
	{"entities escaped twice", "java.lang.StackOverflowError\n→at x.A.a(A.java:1)\n→at x.B.&amp;lt;init&amp;gt;(B.java:2)", overflow},
	{"CSV", "10:00:00,ERROR,failed,\"x.AError: bad \"\"7\"\"\n→at x.A.a(A.java:1)\",main", `thrown x.AError "bad \"7\"": x.A.a:1`},
	{"CSV with semicolons", "10:00:00;ERROR;\"java.lang.StackOverflowError\n→at x.A.a(A.java:1)\n→at x.B.<init>(B.java:2)\";main", overflow},
}

func TestCarriers(t *testing.T) { check(t, carriers) }

func TestOrigin(t *testing.T) {
	at := func(year int, nanoseconds int) time.Time {
		return time.Date(year, 3, 1, 10, 0, 0, nanoseconds, time.UTC)
	}
	for input, want := range map[string]parse.Origin{
		"tick\nException in thread \"w 1\" " + clean:                                           {Line: 2, Thread: "w 1"},
		"10:00:00.500 [exec-1] ERROR x.y.Api - save failed\n" + clean:                          {Line: 2, Thread: "exec-1", Message: "save failed", Time: time.Date(0, 1, 1, 10, 0, 0, 5e8, time.UTC)},
		"2025-03-01T11:00:00+01:00 ERROR 7 --- [shop] [  exec-1] x.Api   : failed\n" + clean:   {Line: 2, Thread: "exec-1", Message: "failed", Time: at(2025, 0)},
		"01-Mar-2025 10:00:00.000 SEVERE [exec-1] x.y.Valve.invoke Servlet threw\n" + clean:    {Line: 2, Thread: "exec-1", Message: "Servlet threw", Time: at(2025, 0)},
		"Mar 01, 2025 10:00:00 AM x.Api run\nSEVERE: failed\n" + clean:                         {Line: 3, Message: "failed", Time: at(2025, 0)},
		"2025-03-01 10:00:00,000 ERROR [x.y.Api] (task-1) save failed: " + clean:               {Line: 1, Thread: "task-1", Message: "save failed", Time: at(2025, 0)},
		"2025-03-01T10:00:00Z,ERROR,main,\"a, b\",\"" + clean:                                  {Line: 1, Message: "a, b", Time: at(2025, 0)},
		prefixed("[pod/shop-7/app] 2025-03-01T10:00:00Z ", "ERROR [w-1] Api - no\n"+clean):     {Line: 2, Thread: "w-1", Source: "shop-7", Message: "no", Time: at(2025, 0)},
		prefixed("shop-1  | ", clean):                                                          {Line: 1, Source: "shop-1", Service: "shop"},
		prefixed("Mar 01 10:00:00 app01 shop[47]: ", clean):                                    {Line: 1, Source: "app01", Service: "shop", Time: at(0, 0)},
		prefixed("E/AndroidRuntime: ", "FATAL EXCEPTION: main\nProcess: x, PID: 4\n"+clean):    {Line: 3, Thread: "main", Message: "FATAL EXCEPTION: main"},
		`{"timestamp":1740823200.5,"host":"h","_thread":"w","full_message":"` + escaped + `"}`: {Line: 1, Thread: "w", Source: "h", Time: at(2025, 5e8)},
		`{"@timestamp":"2025-03-01T10:00:00Z","message":"a \"b\"","service":{"name":"shop"},"kubernetes":{"pod_name":"p"},"stack_trace":"` + escaped + `"}`: {
			Line: 1, Source: "p", Service: "shop", Message: `a "b"`, Time: at(2025, 0)},
		`{"resourceLogs":[{"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"shop"}}]},"scopeLogs":[{"logRecords":[{"timeUnixNano":"1740823200000000001",` +
			`"body":{"stringValue":"no"},"attributes":[{"key":"exception.stacktrace","value":{"stringValue":"` + escaped + `"}}]}]}]}]}`: {Line: 1, Service: "shop", Message: "no", Time: at(2025, 1)},
	} {
		want.Input = "-"
		assert.Equal(t, want, only(t, input).Origin(), input)
	}
}

func TestADumpThatGrepCutOutIsTheSameDump(t *testing.T) {
	dump := strings.ReplaceAll(strings.TrimSpace(jstack), "→", "\t")
	for _, before := range []string{"%d-", "app.log-", "logs/app.log-%d-"} {
		r := read(t, strings.Replace(prefixed(before, dump), "-Full", ":Full", 1))
		require.Equal(t, jstackSketch, r.sketch(), before)
		for i, want := range read(t, dump).traces {
			assert.Equal(t, want.Stacks()[0].Thread(), r.traces[i].Stacks()[0].Thread(), before)
			assert.Equal(t, 1, r.traces[i].Origin().Dump, before)
		}
	}
}
