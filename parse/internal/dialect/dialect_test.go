package dialect

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var samples = map[*Dialect]map[string]Frame{
	Printed: {
		"\tat x.A.a(A.java:7)":                                   {Class: "x.A", Method: "a", File: "A.java", Line: 7},
		"\tat x.A.a(A.java:010)":                                 {Class: "x.A", Method: "a", File: "A.java", Line: 10},
		"at x.A.a(A.java:  28)":                                  {Class: "x.A", Method: "a", File: "A.java", Line: 28},
		"at x.A.<clinit>(A.java)":                                {Class: "x.A", Method: "<clinit>", File: "A.java"},
		"  at x.A.a + 22(A.java:22)":                             {Class: "x.A", Method: "a", File: "A.java", Line: 22},
		`at x.Script$\^eval\_.up#visit-1(<eval>:7) ~[?:?]`:       {Class: `x.Script$\^eval\_`, Method: "up#visit-1", File: "<eval>", Line: 7},
		"at <js>.:program(Unnamed:1)":                            {Class: "<js>", Method: ":program", File: "Unnamed", Line: 1},
		"\tat visit(tree.js:7)":                                  {Class: UnknownClass, Method: "visit(tree.js:7)"},
		"at x.A.a(Ljava.io.File;)[B(Unknown Source)":             {Class: "x.A", Method: "a", Arguments: "Ljava.io.File;"},
		"at x.A.a(Native Method)":                                {Class: "x.A", Method: "a", Native: true},
		"at x.A.a(Unknown Source:4)":                             {Class: "x.A", Method: "a", Line: 4},
		"at a.b.c(:4)":                                           {Class: "a.b", Method: "c", Line: 4},
		"at x.A.a(<Unknown>:1000003)":                            {Class: "x.A", Method: "a"},
		"at x.A$$Fast$$1a.invoke(<generated>)":                   {Class: "x.A$$Fast$$1a", Method: "invoke", File: "<generated>"},
		"at x.A.a (SourceFile:10)":                               {Class: "x.A", Method: "a", File: "SourceFile", Line: 10},
		"at x.A.a(com.google.gms:maps@@17.0.0:4)":                {Class: "x.A", Method: "a", File: "com.google.gms:maps@@17.0.0", Line: 4},
		"at java.base/java.util.Map.get(Map.java:3)":             {Class: "java.util.Map", Method: "get", File: "Map.java", Line: 3, Module: "java.base"},
		"at plugins/shop.core@1.2/x.A.a(A.java:7)":               {Class: "x.A", Method: "a", File: "A.java", Line: 7, Module: "shop.core"},
		"at org.mod@2.1.Final//x.A.a(A.java:7)":                  {Class: "x.A", Method: "a", File: "A.java", Line: 7},
		"\tat my loader//x.A.a(A.java:7)":                        {Class: "x.A", Method: "a", File: "A.java", Line: 7},
		"at app//Main.main(Main.java:7)":                         {Class: "Main", Method: "main", File: "Main.java", Line: 7},
		"at x.A.a(java.base@21.0.1/Native Method)":               {Class: "x.A", Method: "a", Native: true, Module: "java.base"},
		"at x.A$$Lambda$7/1915318863.run(Unknown Source)":        {Class: "x.A$$Lambda$7/1915318863", Method: "run"},
		"at A$$Lambda/0x7f4f.run(Unknown Source)":                {Class: "A$$Lambda/0x7f4f", Method: "run"},
		"at java.base/x.Form$MH/0x7f66.invoke(Form$MH)":          {Class: "x.Form$MH/0x7f66", Method: "invoke", File: "Form$MH", Module: "java.base"},
		"at x.A.a(A.java:7) ~[shop.jar!/:1.2]":                   {Class: "x.A", Method: "a", File: "A.java", Line: 7, Jar: "shop.jar"},
		"at x.A.a(A.java:7) [?:?]":                               {Class: "x.A", Method: "a", File: "A.java", Line: 7},
		"at T/mod@1.0/x.A.a(A.java:7) ~[m.jar%23201!/:?] {re:a}": {Class: "x.A", Method: "a", File: "A.java", Line: 7, Module: "mod", Jar: "m.jar"},
		"at knot//x.A.handler$zza000$my-mod$tick(A.java:7) {}":   {Class: "x.A", Method: "handler$zza000$my-mod$tick", File: "A.java", Line: 7},
		"  at ATest.adds an item (twice), fast(ATest.kt:9)":      {Class: "ATest", Method: "adds an item (twice), fast", File: "ATest.kt", Line: 9},
		"at x.Größe.größer$default(Größe.kt:9)":                  {Class: "x.Größe", Method: "größer$default", File: "Größe.kt", Line: 9},
		"at x.$colon$colon.$anonfun$a$1(List.scala:9)":           {Class: "x.$colon$colon", Method: "$anonfun$a$1", File: "List.scala", Line: 9},
		`at RUBY.total(C:\app\order.rb:12)`:                      {Class: "RUBY", Method: "total", File: `C:\app\order.rb`, Line: 12},
		"at RUBY.total(/srv/order.rb:12)":                        {Class: "RUBY", Method: "total", File: "/srv/order.rb", Line: 12},
		"at x.A.a(|unknown:///A.java|(0,0,<13,0>,<13,0>))":       {Class: "x.A", Method: "a", File: "A.java", Line: 13},
		"\tat My Mod (2).jar//x.A.a(A.java:7)":                   {Class: "x.A", Method: "a", File: "A.java", Line: 7},
		"at x.A $ 1.access $ 000 (A.java: 7)":                    {Class: "x.A$1", Method: "access$000", File: "A.java", Line: 7},
		"\tat x.A.< init >(A.java:7)":                            {Class: "x.A", Method: "<init>", File: "A.java", Line: 7},
		"\tat x.A.\\u003cinit\\u003e(A.java:7)":                  {Class: "x.A", Method: "<init>", File: "A.java", Line: 7},
		"\tat x.A.<init></init>(A.java:7)":                       {Class: "x.A", Method: "<init>", File: "A.java", Line: 7},
		"\tat x.A.[init](A.java:7)":                              {Class: "x.A", Method: "<init>", File: "A.java", Line: 7},
		"\tat x.**A.a**(A.java:7)":                               {Class: "x.A", Method: "a", File: "A.java", Line: 7},
		"\tat x.A.{color:red}a{color}(A.java:7)":                 {Class: "x.A", Method: "a", File: "A.java", Line: 7},
		"\tat x.**.y.**.A.a(A.java:7)":                           {Class: "x.**.y.**.A", Method: "a", File: "A.java", Line: 7},
		"\tat x.A.a\u200c\u200bb(A.java:7)":                      {Class: "x.A", Method: "ab", File: "A.java", Line: 7},
		"12com.x.A.a(A.java:7)":                                  {Class: "com.x.A", Method: "a", File: "A.java", Line: 7},
		"at x/y/A.a(A.java:7(Compiled Code))":                    {Class: "x.y.A", Method: "a", File: "A.java", Line: 7},
		"at x/A$$Lambda$7/0x01.run(Bytecode PC:4)":               {Class: "x.A$$Lambda$7/0x01", Method: "run"},
		"  [23,254] x.A.a (A.java:1,204), pc = 3":                {Class: "x.A", Method: "a", File: "A.java", Line: 1204},
		"  shop.core/empty?/fn--136 (core.clj:3)":                {Class: "shop.core$empty_QMARK_$fn__136", Method: "invoke", File: "core.clj", Line: 3},
	},
	Guessed: {
		"x.y    $A$B.java line 372 in x.y.$A$B.a()": {Class: "x.y.$A$B", Method: "a", File: "$A$B.java", Line: 372},
		`  File "src/A.java", line 7, in a`:         {Class: "A", Method: "a", File: "A.java", Line: 7},
		"x.y.A#a:7":                                 {Class: "x.y.A", Method: "a", Line: 7},
		"#3 x.y.A::a [A.kt:7]":                      {Class: "x.y.A", Method: "a", File: "A.kt", Line: 7},
		"x.y.A.access$000:20":                       {Class: "x.y.A", Method: "access$000", Line: 20},
		"A.java:7x.y.A.a":                           {Class: "x.y.A", Method: "a", File: "A.java", Line: 7},
		"   A.java:   7  x.y.A/a":                   {Class: "x.y.A", Method: "a", File: "A.java", Line: 7},
		"  a at org/y/A.java:7":                     {Class: "org.y.A", Method: "a", File: "A.java", Line: 7},
		"\tfrom org/y/A.java:7:in `a'":              {Class: "org.y.A", Method: "a", File: "A.java", Line: 7},
		"x.y.A:a:7":                                 {Class: "x.y.A", Method: "a", Line: 7},
		"A.java:7 x.y.A.<init>":                     {Class: "x.y.A", Method: "<init>", File: "A.java", Line: 7},
		"class=x.y.A method=a line=7":               {Class: "x.y.A", Method: "a", Line: 7},
	},
	Eclipse: {
		"A.a() line: 77": {Class: "A", Method: "a", Line: 77},
		"Cart<K,V>(Bag<E>).add(List<? extends E>, int[]) line: 5": {Class: "Bag", Receiver: "Cart", Method: "add", Arguments: "List<? extends E>, int[]", Line: 5},
		"x.A$B<T>.<init>(Object...) line: 5 (out of synch)":       {Class: "x.A$B", Method: "<init>", Arguments: "Object...", Line: 5},
		"Object.wait(long) line: not available [native method]":   {Class: "Object", Method: "wait", Arguments: "long", Native: true},
		"A.a() Zeile: nicht verfügbar [native Methode]":           {Class: "A", Method: "a", Native: true},
		"\tA.a() rad: 7\t": {Class: "A", Method: "a", Line: 7},
		"A.a() line: 7 [local variables unavailable]":               {Class: "A", Method: "a", Line: 7},
		"1915318863.run() line: not available":                      {Class: "1915318863", Method: "run"},
		"x.A$$Lambda$7.1915318863.run() line: not available":        {Class: "x.A$$Lambda$7/1915318863", Method: "run"},
		"<unknown receiving type>(A).a() <unknown line number>":     {Class: "A", Receiver: "<unknown receiving type>", Method: "a"},
		"A.<unknown method name>(<unknown arguments>) line: 5":      {Class: "A", Method: "<unknown method name>", Arguments: "<unknown arguments>", Line: 5},
		"shop/order.jsp line: 12":                                   {File: "shop/order.jsp", Line: 12},
		"<obsolete method in<unknown declaring type>>":              {Class: "<unknown declaring type>", Method: "<obsolete method>"},
		"> Map<K,List<V>>.get(Map<String,List<T>>, String) line: 5": {Class: "Map", Method: "get", Arguments: "Map<String,List<T>>, String", Line: 5},
	},
	intelliJ: {
		"a:77, A (x.y)":                          {Class: "x.y.A", Method: "a", Line: 77},
		"a(List, int):77, A (x), A.java":         {Class: "x.A", Method: "a", Arguments: "List, int", File: "A.java", Line: 77},
		"<init>():77, A$B":                       {Class: "A$B", Method: "<init>", Line: 77},
		"a, A (x.y)":                             {Class: "x.y.A", Method: "a"},
		"[label] a:77, A {x} [12]":               {Class: "x.A", Method: "a", Line: 77},
		"[14]: a:-1, A (x), Unknown Source":      {Class: "x.A", Method: "a"},
		"run:-1, 1915318863 (x.A$$Lambda$7)":     {Class: "x.A$$Lambda$7/1915318863", Method: "run"},
		"run$$$capture:2, A$$Lambda$7/0x800 (x)": {Class: "x.A$$Lambda$7/0x800", Method: "run", Line: 2},
	},
	VSCode: {
		"A.a(List,int) (/srv/A.java:77)":            {Class: "A", Method: "a", Arguments: "List,int", File: "A.java", Line: 77},
		`A.<init>() (c:\My Files (x86)\A.java:77)`:  {Class: "A", Method: "<init>", File: "A.java", Line: 77},
		"Object.wait(long)[native method]":          {Class: "Object", Method: "wait", Arguments: "long", Native: true},
		"A.main(String[]) (Unknown Source:-1)":      {Class: "A", Method: "main", Arguments: "String[]"},
		"Map.get(Object) (/java.base/Map.class:12)": {Class: "Map", Method: "get", Arguments: "Object", File: "Map.class", Line: 12},
	},
	serviceability: {
		" - x.A.a(int, long) @bci=16, line=77, pc=0x1, Method*=0x2 (Compiled frame [deoptimized])": {Class: "x.A", Method: "a", Arguments: "int, long", Line: 77},
		" - x.A$$Lambda$1+0x01.run() @bci=4 (Compiled frame; information may be imprecise)":        {Class: "x.A$$Lambda$1/0x01", Method: "run"},
		"0x7f2c\t* x.A.a() bci:16 line:77 (Interpreted frame)":                                     {Class: "x.A", Method: "a", Line: 77},
	},
	CrashLog: {
		"j  x.A.a(Ljava/util/List;I)J+17 java.base@21":   {Class: "x.A", Method: "a", Arguments: "Ljava/util/List;I", Module: "java.base"},
		"j  x.A$$Lambda+0x7f88.run()V+4":                 {Class: "x.A$$Lambda/0x7f88", Method: "run"},
		"J 14% C2 x.A.a(I)[J (23 bytes) @ 0x1 [0x2+0x3]": {Class: "x.A", Method: "a", Arguments: "I"},
	},
	hive: {
		"x.A$1:<init>:A.java:7":      {Class: "x.A$1", Method: "<init>", File: "A.java", Line: 7},
		" 'x.Accessor7:invoke::-1',": {Class: "x.Accessor7", Method: "invoke"},
		"x.A:invoke0:A.java:-2":      {Class: "x.A", Method: "invoke0", File: "A.java", Native: true},
	},
	jshell: {
		"|        at total (#1:3)": {Class: "JShell", Method: "total", File: "#1", Line: 3},
		"|        at (#2:1)":       {Class: "JShell", Method: "snippet", File: "#2", Line: 1},
	},
	sentry: {
		"x.A$b$2 in onChanged at line 58":    {Class: "x.A$b$2", Method: "onChanged", Line: 58},
		"x.A in a at line 7 within shop.jar": {Class: "x.A", Method: "a", Line: 7},
		"A.java in a at line 5":              {Class: "A", Method: "a", File: "A.java", Line: 5},
	},
	grails: {
		"->>   14 | getTitle  in x.Book":      {Class: "x.Book", Method: "getTitle", Line: 14},
		"|    615 | run . . . in Book.groovy": {Class: "Book", Method: "run", File: "Book.groovy", Line: 615},
	},
	columns: {
		"1  x.A.a A.java:23":   {Class: "x.A", Method: "a", File: "A.java", Line: 23},
		"0  x.A a (A.java:27)": {Class: "x.A", Method: "a", File: "A.java", Line: 27},
	},
	ClojureData: {
		`[shop.core$f invoke "core.clj" 3]`: {Class: "shop.core$f", Method: "invoke", File: "core.clj", Line: 3},
		`[[x.A <init> nil -1]`:              {Class: "x.A", Method: "<init>"},
	},
}

func TestEachDialectIsLocatedAndParsed(t *testing.T) {
	for d, lines := range samples {
		for line, want := range lines {
			t.Run(line, func(t *testing.T) {
				m, found := Locate([]byte(line))
				require.True(t, found)
				assert.Same(t, d, m.Dialect)
				assert.False(t, m.Doubtful != (d == Guessed) || m.Cut)
				assert.Equal(t, want, m.Dialect.Parse([]byte(line[m.Start:m.End])))
			})
		}
	}
}

// FuzzGrammars checks that every grammar takes any text, and that a frame is never empty.
func FuzzGrammars(f *testing.F) {
	for _, lines := range samples {
		for line := range lines {
			m, _ := Locate([]byte(line))
			f.Add([]byte(line[m.Start:m.End]))
		}
	}
	for _, line := range []string{
		`"a" #1 prio=5 nid=1 runnable`, `"a" Id=1 BLOCKED on x.A@1 owned by "b"`, "- locked <0x1> (a x.A)", "Thread [a] (Suspended)",
		`Caused by: Exception in thread "a" x.B: c`, `which is held by "a"`, "owns: A (id=1)", "1TISIGINFO Detail",
	} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		for _, d := range dialects {
			frame := d.Parse(line)
			assert.GreaterOrEqual(t, frame.Line, 0)
			assert.NotZero(t, frame)
			d.ParseAside(line)
		}
		ParseThread(line)
		ParseDetail(line)
		ParseDeadlocked(line)
		ParseCaption(line)
		ParseName(line)
		ParseWorded(line)
		new(Incident).Note(line)
	})
}

func FuzzLocate(f *testing.F) {
	for _, lines := range samples {
		for line := range lines {
			f.Add([]byte(line))
		}
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		for _, locate := range []func([]byte) (Match, bool){Locate, LocateStart} {
			if m, found := locate(line); found {
				assert.True(t, 0 <= m.From && m.From <= m.Start && m.Start <= m.End && m.End <= len(line), "%+v", m)
			}
		}
	})
}

func BenchmarkGrammar(b *testing.B) {
	frame := []byte("java.base/java.util.HashMap.hash(HashMap.java:338) ~[na:na]")
	for b.Loop() {
		Printed.frames[0].parse(frame)
	}
}

func TestFramesOfOneShapeKeepTheirOwnTexts(t *testing.T) {
	for line, name := range []string{"Order", "Cart", "\ue001", "\ue000\ue002"} { // the last two look like placeholders
		got := Printed.Parse(fmt.Appendf(nil, "shop.%s.total(%[1]s.java:%d) ~[%[1]s.jar:1]", name, line+1))
		assert.Equal(t, Frame{Class: "shop." + name, Method: "total", File: name + ".java", Line: line + 1, Jar: name + ".jar"}, got)
	}
}
