package parse_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/whyloop/whyloop/parse"
)

const (
	clean    = "java.lang.StackOverflowError\n\tat x.A.a(A.java:1)\n\tat x.B.<init>(B.java:2)\n"
	overflow = "thrown StackOverflowError: x.A.a:1 x.B.<init>:2"
)

var pastes = []reading{
	{"a console's colours without their escape byte", "[0;31;1mjava.lang.StackOverflowError[m\n[0;31;1m→at x.A.a(A.java:1)[m\n[0;31;1m→at x.B.<init>(B.java:2)[m", overflow},
	{"arrows in place of at", "java.lang.StackOverflowError\n\nThe calls:\n  -> x.A.a(A.java:1)\n  -> x.B.<init>(B.java:2)", `thrown StackOverflowError "\n\nThe calls:": x.A.a:1 x.B.<init>:2`},
	{"carriage returns as an editor shows them", "java.lang.StackOverflowError^M\n^Iat x.A.a(A.java:1)^M\n^Iat x.B.<init>(B.java:2)^M", overflow},
	{"Android's runtime", `
I/zygote: Pending exception java.lang.StackOverflowError: stack size 8MB
I/zygote:   at void shop.Order.total(int, java.lang.String[]) (Order.java:77)
I/zygote:   at java.lang.Object[] shop.Cart.<init>() ((null):-1)
I/zygote:   at java.lang.Object java.lang.Class.newInstance() (Class.java:-2)
`, `thrown StackOverflowError "stack size 8MB": shop.Order.total:77 shop.Cart.<init>:0 Class.newInstance:0`},
	{"Cats Effect", "java.lang.StackOverflowError\n→at flatMap @ shop.Order$.total(Order.scala:7)", "thrown StackOverflowError: shop.Order$.total:7"},
	{"Logstash's own", `[FATAL][logstash.runner] It failed! {:error=>java.lang.StackOverflowError, :backtrace=>["shop.Order.total(shop/Order.java:77)", "shop.Cart.price(Cart.java:4)"]}`,
		"thrown StackOverflowError: shop.Order.total:77 shop.Cart.price:4"},
	{"a location on a line of its own", "java.lang.StackOverflowError\nshop.Order.total\nOrder.java:77\nshop.Cart.price\nCart.java:4", "thrown StackOverflowError: shop.Order.total:77 shop.Cart.price:4"},
	{"names alone below an overflow", "java.lang.StackOverflowError\nshop.Order.total\nshop.Cart.price", "thrown StackOverflowError: shop.Order.total:0 shop.Cart.price:0"},
	{"arguments in a guessed layout", "java.lang.StackOverflowError\nshop.Order.total(int, String) Order.java:77\nshop.Cart.price(java.util.List) (line: 4)\nshop.Tax.of() Tax.java:9",
		"thrown StackOverflowError: shop.Order.total:77 shop.Cart.price:4 shop.Tax.of:9"},
	{"a debugger's view of the array", `
8 = {StackTraceElement@998} "shop.Order.total(Order.java:77)"
9 = {StackTraceElement@999} "shop.Cart.price(Cart.java:4)"
10 = {StackTraceElement@1000} "shop.Tax.of(Tax.java:9)"
`, "bare: shop.Order.total:77 shop.Cart.price:4 shop.Tax.of:9"},
	{"no header", "at x.A.a(A.java:1)\nat x.B.b(B.java:2)", "bare: x.A.a:1 x.B.b:2"},
	{"no at", "java.lang.StackOverflowError\nx.A.a(A.java:1)\nx.B.<init>(B.java:2)", overflow},
	{"at at the ends", "java.lang.StackOverflowError at\nx.A.a(A.java:1) at\nx.B.<init>(B.java:2) at", overflow},
	{"at on its own", "java.lang.StackOverflowError\nat\nx.A.a(A.java:1)\nat\nx.B.<init>(B.java:2)", overflow},
	{"one line", "It broke: java.lang.StackOverflowError at x.A.a(A.java:1) at x.B.<init>(B.java:2) any idea?", overflow},
	{"one line with causes", "x.AError: m at x.M.m(M.java:9) Caused by: x.BError ... 1 more Caused by: java.lang.StackOverflowError: null at x.A.a(A.java:1) ~[a.jar:1] ... 1 more",
		`thrown x.AError "m": x.M.m:9 | cause x.BError: x.M.m:9 | cause StackOverflowError: x.A.a:1 x.M.m:9`},
	{"one line, with the prefixes", "E/Art( 12): FATAL EXCEPTION: main E/Art( 12): java.lang.StackOverflowError E/Art( 12): at x.A.a(A.java:1) E/Art( 12): at x.B.<init>(B.java:2)", overflow},
	{"one line, with times in brackets", "[10:00:01 WARN]: java.lang.StackOverflowError [10:00:01 WARN]: at x.A.a(A.java:1) ~[a.jar:1] [10:00:02 WARN]: at x.B.<init>(B.java:2)", overflow},
	{"one line, with prefixes and a cause", "[junit] x.AError [junit] at x.M.m(M.java:9) [junit] at x.M.n(M.java:3) [junit] Caused by: java.lang.StackOverflowError [junit] at x.A.a(A.java:1) [junit] ... 1 more",
		"thrown x.AError: x.M.m:9 x.M.n:3 | cause StackOverflowError: x.A.a:1 x.M.n:3"},
	{"one line that had been wrapped", "java.lang.StackOverflowError at com.A.a(A.ja va:1) at com.Lo ng.b(Long.java:23) at com.E.e(E.java:1 1) at com.C.tot al(C.java:3) at com.D.d(D.java:4)",
		"thrown StackOverflowError: com.A.a:1 com.Long.b:23 com.E.e:11 com.C.total:3 com.D.d:4"},
	{"wrapped after at, behind a prefix", "[junit] java.lang.StackOverflowError\n[junit] at\nx.A.a(A.java:1)\n[junit] at x.B.b(B.java:2)\n[junit] at\nx.C.tot\nal(C.java:3)\n[junit] at",
		"thrown StackOverflowError: x.A.a:1 x.B.b:2 x.C.total:3"},
	{"Forge's handler without at", "java.lang.StackOverflowError\nx.A.a(A.java:1)\nx.Handler_1.invoke(.dynamic)\nx.B.b(B.java:2)", "thrown StackOverflowError: x.A.a:1 x.Handler_1.invoke:0 x.B.b:2"},
	{"one line with nothing between", "java.lang.StackOverflowErrorat x.A.a(A.java:1)at x.B.<init>(B.java:2)", overflow},
	{"one line, folded", "java.lang.StackOverflowError|[whyloop] a loop|→at x.A.a(A.java:1)|→... 1 folded frames: the 1 above, over and over|→at x.B.b(B.java:2)", "thrown StackOverflowError: x.A.a:1 x.A.a:1 x.B.b:2"},
	{"one paragraph, wrapped", "java.lang.StackOverflowError at x.A.a(A.java:1) at x.B.\n<init>(B.java:2)", overflow},
	{"the first frame in the header's row", "java.lang.StackOverflowError at x.A.a(A.java:1)\n at x.B.<init>(B.java:2)", overflow},
	{"semicolons", "java.lang.StackOverflowError;x.A.a(A.java:1);x.B.<init>(B.java:2)", overflow},
	{"locations on lines of their own", "java.lang.StackOverflowError\nx.A.a\n(A.java:1)\nx.B.<init>\n(B.java:2)", overflow},
	{"all signs escaped", `java\.lang\.StackOverflowError` + "\n" + `→at x\.A\.a\(A\.java:1\)` + "\n" + `→at x\.B\.\<init\>\(B\.java:2\)`, overflow},
	{"colours without their escape", "java.lang.StackOverflowError\n  [1mat[m x.A.a ([1mA.java:1[m)\n  ␛[1mat␛[m x.B.<init> (␛[1mB.java:2␛[m)", overflow},
	{"a printed array", "[x.A.a(A.java:1), x.B.b(B.java:2), x.C.c(Native Method)]", "bare: x.A.a:1 x.B.b:2 x.C.c:0"},
	{"spelled-out breaks", `java.lang.StackOverflowError\n\tat x.A.a(A.java:1)\r\n\tat x.B.\u003cinit\u003e(B.java:2)`, overflow},
	{"twice spelled-out breaks", `java.lang.StackOverflowError\\n\\tat x.A.a(A.java:1)\\n\\tat x.B.<init>(B.java:2)`, overflow},
	{"carriage returns alone", "java.lang.StackOverflowError\r→at x.A.a(A.java:1)\r→at x.B.<init>(B.java:2)", overflow},
	{"wrapped anywhere", "java.lang.StackOverflowError\n at x.A.a(\nA.java:1)\n at x.\nB.<in\nit>(B.java:\n2)\n at x.C.c(Native\nMethod)\n at x.D.d\n(D.java:4) ~[d-1.\njar:1]\n at x.E.e(E.java:5)", overflow + " x.C.c:0 x.D.d:4 x.E.e:5"},
	{"wrapped where the rest resembles a location", "java.lang.StackOverflowError\n at x.A.on\nDone(A.java:1\n)", "thrown StackOverflowError: x.A.onDone:1"},
	{"wrapped after a jar in a paragraph", "java.lang.StackOverflowError at x.A.a(A.java:1)\n~[a.jar:1] at x.B.\n<init>(B.java:2)", overflow},
	{"a console's rows with an obfuscated file", "java.lang.StackOverflowError\nstack size 8MB\nx.a.b(ProGuard:1)\nx.a.c(:2)", `thrown StackOverflowError "\nstack size 8MB": x.a.b:1 x.a.c:2`},
	{"a console's columns, obfuscated", "java.lang.StackOverflowError\nx.a.b SourceFile:1\nx.a.c A.java:2\nx.a.d Unknown Source:3", "thrown StackOverflowError: x.a.b:1 x.a.c:2 x.a.d:3"},
	{"a location on its own line, obfuscated", "java.lang.StackOverflowError\nx.A.a\nA.java:1\nx.b.c\npackage.scala:2", "thrown StackOverflowError: x.A.a:1 x.b.c:2"},
	{"a console's rows on one line", "java.lang.StackOverflowError x.A.a (A.java:1) x.B.<init> (B.java:2)", overflow},
	{"code in a message", "java.lang.StackOverflowError\norder.total()\njava -jar x \\\n→at x.A.a(A.java:1)", `thrown StackOverflowError "\norder.total()\njava -jar x \\": x.A.a:1`},
	{"a jar that is cut, in a line of frames", "java.lang.StackOverflowError at x.A.a(A.java:1) at x.B.<init>(B.java:2) ~[shop-1.0 at x.C.c(C.java:3)", overflow + " x.C.c:3"},
	{"calls with no location", "java.lang.StackOverflowError\nx.A.a()\nx.B.b()", "thrown StackOverflowError: x.A.a:0 x.B.b:0"},
	{"an odd location in a line of frames", "java.lang.StackOverflowError at x.A.a(A.java:1) at x.B.b(<Xposed>) at x.C.c() at x.D.d(D.java:4)", "thrown StackOverflowError: x.A.a:1 x.B.b:0 x.C.c:0 x.D.d:4"},
	{"a last frame that ends in an ellipsis", "java.lang.StackOverflowError\n at x.A.a(A.java:1)\n at x.B.tot…", "thrown StackOverflowError: x.A.a:1 x.B.tot:0"},
	{"wrapped before the jar", "java.lang.StackOverflowError at x.M.m(M.java:9) at x.A.a(A.java:1)\n~[a.jar:1] at x.B.b(B.java:2)\n~[b.jar:1] at x.C.c(C.java:3)", "thrown StackOverflowError: x.M.m:9 x.A.a:1 x.B.b:2 x.C.c:3"},
	{"wrapped in a long first frame", "java.lang.StackOverflowError\nat com.shop.billing.invoices.InvoiceRenderingService.ren\nder(Invoice.java:1)\nat x.B.b(B.java:2)",
		"thrown StackOverflowError: com.shop.billing.invoices.InvoiceRenderingService.render:1 x.B.b:2"},
	{"translated, behind a prefix", prefixed("web-1 | ", "java.lang.StackOverflowError\n→at x.A.a(A.java:1)\n→在 x.B.b (未知来源)\n→at x.C.c(C.java:3)\n"), "thrown StackOverflowError: x.A.a:1 x.B.b:0 x.C.c:3"},
	{"cut after a space, behind a prefix", prefixed("web-1 | ", "java.lang.StackOverflowError\n→at x.A.a (A.java:1)\n→at x.B.b (B\n"), "thrown StackOverflowError: x.A.a:1 x.B.b:0"},
	{"wrapped in a quotation", "> java.lang.StackOverflowError\n> at x.A.a(A.ja\n> va:1)\n>\n> at x.B.\n> <init>(B.java:2)", overflow},
	{"blank lines", "java.lang.StackOverflowError\n\n\n→at x.A.a(A.java:1)\n\n\n→at x.B.<init>(B.java:2)", overflow},
	{"odd spaces", "java.lang.StackOverflowError\u200b\n\u00a0\u00a0at\u00a0x.A.a(A.java:1)\u00a0\n\u3000at x.B.<init>(B.java:2)", overflow},
	{"Latin-1", "java.lang.StackOverflowError\n\xa0\xa0at\xa0x.A.a(A.java:1)\n→at x.Gr\xf6\xdfe.b(B.java:2)", "thrown StackOverflowError: x.A.a:1 x.Gr\ufffde.b:2"},
	{"a byte order mark", "\ufeff" + clean, overflow},
	{"list and comment marks", "// java.lang.StackOverflowError\n * at x.A.a(A.java:1)\n- x.B.<init>(B.java:2)", overflow},
	{"line numbers", "11:java.lang.StackOverflowError\n12:→at x.A.a(A.java:1)\n13:→at x.B.<init>(B.java:2)", overflow},
	{"a numbered list", "1. java.lang.StackOverflowError\n2. at x.A.a(A.java:1)\n3. at x.B.<init>(B.java:2)", overflow},
	{"code marks", "**java.lang.StackOverflowError**\n```java\n`at x.A.a(A.java:1)\nat x.B.<init>(B.java:2)`\n```", overflow},
	{"quoted cells", "\"java.lang.StackOverflowError\"\n\"→at x.A.a(A.java:1)\"\n\"→at x.B.<init>(B.java:2)\"", overflow},
	{"a table", "| java.lang.StackOverflowError |\n| at x.A.a(A.java:1) |\n| at x.B.<init>(B.java:2) |", overflow},
	{"a table with jars", "java.lang.StackOverflowError\n\n| # | Method | Jar |\n|---|---|---|\n| 0 | `x.A.a(A.java:1)` | a-0.4.jar |\n| 1 | `x.B.<init>(B.java:2)` | java.base |", overflow},
	{"constructors that a page swallowed", "java.lang.StackOverflowError\nat x.A.a(A.java:1)\nat x.B.(B.java:2)", overflow},
	{"escaped for Markdown", "java.lang.StackOverflowError\nat x.A.a(A.java:1)\nat x.B.\\<init\\>(B.java:2)\nat x.C\\$1.do\\_it(C.java:3)", overflow + " x.C$1.do_it:3"},
	{"links", "java.lang.StackOverflowError\nat x.A.a([A.java:1](https://example.com/A.java#L1))\nat x.B.<init>([B.java:2](http://B.java:2))", overflow},
	{"a link in a name", "java.lang.StackOverflowError\nat [x.A](http://x.A).a(A.java:1)\nat x.B.<init>(B.java:2)", overflow},
	{"highlighted names", "java.lang.StackOverflowError\n→at x.<mark>A</mark>.a(A.java:1)\n→at <b>x.B</b>.<init>(B.java:2)", overflow},
	{"full-width brackets", "java.lang.StackOverflowError\n→at x.A.a（A.java：1）\n→at x.B.<init>（B.java:2）", overflow},
	{"full-width brackets in Kotlin", "java.lang.StackOverflowError\n在 x.A.a（A.kt：1）\n在 x.B.<init>（B.kt：2）", overflow},
	{"at translated to stand last", "java.lang.StackOverflowError\nx.A.a（A.java:1）で\nx.B.<init>(B.java:2)에서", overflow},
	{"a return type and a tab", "java.lang.StackOverflowError\nvoid x.A.a(String)→ line: 1\nvoid x.B.<init>()→ line: 2", overflow},
	{"a header glued to its copy", "Caught: java.lang.StackOverflowErrorjava.lang.StackOverflowErrorat x.A.a(A.java:1)<br/>at x.B.<init>(B.java:2)", overflow},
	{"the source of a mail", "java.lang.StackOverflowError\n=09at x.A.a(A.java:=\n1)\n=09at x.B.=3Cinit>=\n(B.java:2)", overflow},
	{"at glued on", "java.lang.StackOverflowError\natcom.A.a(A.java:1)\n在org.B.b(B.java:2)\nbei x.C.c(C.java:3)", "thrown StackOverflowError: com.A.a:1 org.B.b:2 x.C.c:3"},
	{"odd locations without at", "x.A.a(A.java:1)\nx.B.b(Script1)\na.b.c(PG:2)\nx.A.a(A.java:1)", "bare: x.A.a:1 x.B.b:0 a.b.c:2 x.A.a:1"},
	{"an odd location after a word", "E at x.A.a(A.java:1)\nE at x.B.b(.dynamic)", "bare: x.A.a:1 x.B.b:0"},
	{"a frame that is none", "x.AError\n→at x.A.a(A.java:1)\n→at ??? (lost)\n→at (Coroutine boundary)\n→at x.B.b(B.java:2)", "thrown x.AError: x.A.a:1 (…1) x.B.b:2"},
	{"a header in other words", "java.lang.StackOverflowError stack size 8MB\nat x.A.a(A.java:1)", `thrown StackOverflowError "stack size 8MB": x.A.a:1`},
	{"an elision without the prefix", "E/Art: x.AError\nE/Art: at x.A.a(A.java:1)\n\n[this repeats a few hundred times, all the way down]\nE/Art: at x.B.b(B.java:2)", "thrown x.AError: x.A.a:1 (…repeats) x.B.b:2"},
	{"a cut first line", "va:7)\n→at x.A.a(A.java:1)", "bare: x.A.a:1"},
	{"a cut last location", "java.lang.StackOverflowError\n→at x.A.a(A.java:1)\n→at x.B.b(B.java:2", "thrown StackOverflowError: x.A.a:1 x.B.b:0"},
	{"a cut last name", "java.lang.StackOverflowError\n→at x.A.a(A.java:1)\n→at x.Ord", "thrown StackOverflowError: x.A.a:1 (…1)"},
	{"a start at Caused by", "Caused by java.lang.StackOverflowError: stack size 8MB\n at x.A.a(A.java:1)", `cause StackOverflowError "stack size 8MB": x.A.a:1`},
	{"remarks on frames", "java.lang.StackOverflowError\nat x.A.a(A.java:1) <-- my code\nat x.B.b(B.java:2) // repeats forever", "thrown StackOverflowError: x.A.a:1 x.B.b:2 (…repeats)"},
	{"IntelliJ's folds", "java.lang.StackOverflowError <2 internal lines>\n→at x.A.a(A.java:1)<4 internal calls>\n→at x.B.b(B.java:2)\n> <1 folded frame>", "thrown StackOverflowError: (…2) x.A.a:1 (…4) x.B.b:2 (…1)"},
	{"words between two blocks", "```\njava.lang.StackOverflowError\nat x.A.a(A.java:1)\n```\nand at the bottom we have\n```\nat x.M.m(M.java:9)\n```", "thrown StackOverflowError: x.A.a:1 (…) x.M.m:9"},
	{"snippets in an article", "at x.A.a(A.java:1)\nLater the stack looks like this:\nat x.B.b(B.java:2)", "bare: x.A.a:1\nbare: x.B.b:2"},
	{"a count written by hand", "java.lang.StackOverflowError\nat x.A.a(A.java:1)\n... 1000 more\nat x.M.m(M.java:9)", "thrown StackOverflowError: x.A.a:1 (…1000) x.M.m:9"},
	{"an elision below the header", "java.lang.StackOverflowError\n...\nat x.A.a(A.java:1)", "thrown StackOverflowError: (…) x.A.a:1"},
}

func TestPastes(t *testing.T) { check(t, pastes) }

func TestElisions(t *testing.T) {
	for want, wordings := range map[string][]string{
		"(…)":           {"...", "…", ". . .", "[...]", ":", "⋮", "<snip>", "-- cut --", "(lots more)", "// 省略", "[truncated]"},
		"(…1200)":       {"... 1,200 more lines", "<1200 frames omitted>", "1,200 hidden frames", "1200 collapsed frames"},
		"(…900repeats)": {"[900 identical lines]"},
		"(…repeats)": {
			"( repeats )", "... and so on", "etc.", "this goes on forever", "[loop]", "... repeated 500 times", "x500", "The last 2 lines are repeated many times",
			"... wiederholt sich", "et ainsi de suite", "se repite", "и так далее", "……一直循环", "以下繰り返し", "(반복)", "^^^ same again",
		},
		"": {"event loop stopped", "[main] trying again", "10:00:00 INFO will repeat...", "Loading..."},
	} {
		for _, wording := range wordings {
			got := sketch(only(t, "x.AError\n\tat x.A.a(A.java:1)\n"+wording+"\n"))
			assert.Equal(t, strings.TrimSpace("thrown x.AError: x.A.a:1 "+want), got, wording)
		}
	}
}

func TestElisionsThatSayWhichFramesRepeat(t *testing.T) {
	const a, b, c = "\tat x.A.a(A.java:1)\n", "\tat x.B.b(B.java:2)\n", "\tat x.C.c(C.java:3)\n"
	for frames, want := range map[string]string{
		a + b + c + "(last 2 lines repeat)":                     "x.A.a:1 x.B.b:2 x.C.c:3 x.B.b:2 x.C.c:3 (…repeats)",
		a + b + c + "the two frames above repeat":               "x.A.a:1 x.B.b:2 x.C.c:3 x.B.b:2 x.C.c:3 (…repeats)",
		a + b + "(this line repeats 1000 times)\n" + c:          "x.A.a:1 x.B.b:2 x.B.b:2 (…repeats) x.C.c:3",
		a + b + "[repeated 1,022 times]":                        "x.A.a:1 x.B.b:2 x.B.b:2 (…repeats)",
		a + b + "these lines repeat 999 times":                  "x.A.a:1 x.B.b:2 (…repeats)",
		a + "(the following line is repeated 1021 times)\n" + b: "x.A.a:1 (…) x.B.b:2 (…repeats)",
		a + b + "[repeated 1000 times]":                         "x.A.a:1 x.B.b:2 (…repeats)",
		a + "-- begin repeat --\n" + b + "-- end repeat --":     "x.A.a:1 (…) x.B.b:2 (…repeats)",
		a + b + "(these lines repeat)":                          "x.A.a:1 x.B.b:2 (…repeats)",
		a + "(the following lines repeat)\n" + b + c:            "x.A.a:1 (…) x.B.b:2 x.C.c:3 (…repeats)",
		a + "[loop start]\n" + b + "[loop end]\n" + c:           "x.A.a:1 (…) x.B.b:2 (…repeats) x.C.c:3",
		a + b + "... the following 900 lines repeat these":      "x.A.a:1 x.B.b:2 (…900repeats)",
	} {
		assert.Equal(t, "thrown x.AError: "+want, sketch(only(t, "x.AError\n"+frames+"\n")), frames)
	}
}

func TestUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		require.NoError(t, err)
		trace := only(t, wide)
		assert.Equal(t, overflow, sketch(trace))
		assert.Equal(t, parse.Span{Line: 2}, trace.Stacks()[0].Span(0), "offsets into decoded text would mislead")
		assert.Equal(t, overflow, writeInPieces(t, wide, func() int { return 1 }).sketch())
	}
}

func TestPartlyReadInputWarnsWithItsLine(t *testing.T) {
	for input, want := range map[string]parse.Warning{
		clean + "\tat x.C.c(C.ja": {Line: 4, Message: "a frame is cut short; its file and line may be missing"},
		clean + "\tat x.":         {Line: 4, Message: "a frame is cut short before its method, and counts as a gap"},
		"\n" + `{"stack_trace":"x.AError\n\tat x.A.a(A.java:1)\n`:                                            {Line: 2, Message: "a JSON record is cut short or damaged; it was read as far as it goes"},
		" - x.A.a(int) @bci=1, line=2 (Interpreted frame)\n - x.B.b(int) @bci=1, line=2 (Compiled\nframe)\n": {Line: 3, Message: "a line among the frames looks like part of one, and was not read; the lines may have been wrapped"},
		"\njava.lang.StackOverflowError\n" + strings.Repeat("total -> com.shop.Order\n", 3):                  {Line: 2, Message: "the lines below this error may be its frames, in a layout that could not be read"},
		`{"_PID":"7","MESSAGE":null}`: {Line: 1, Message: "journalctl left out a long message; run it with --all", Unread: true},
	} {
		assert.Equal(t, []parse.Warning{want}, read(t, input).warnings)
	}
}

func TestALogBelowAnErrorWithoutFramesGivesNoWarning(t *testing.T) {
	for _, lines := range []string{
		strings.Repeat("10:00:00 com.shop.Order - placed\n", 3),
		strings.Repeat("[main] INFO com.shop.Order - placed\n", 3),
		strings.Repeat("I/ActivityManager: Start proc com.shop.MainActivity\n", 3),
		"com.shop.ATest > a PASSED\n\ncom.shop.ATest > b PASSED\n\ncom.shop.ATest > c PASSED\n",
	} {
		r := read(t, "java.lang.StackOverflowError\n"+lines)
		assert.Len(t, r.traces, 1)
		assert.Empty(t, r.warnings, lines)
	}
}
