package bytecode_test

import (
	"archive/zip"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/bytecode"
	"github.com/whyloop/whyloop/internal/classpath"
	"github.com/whyloop/whyloop/internal/evidence"
)

// programsJar holds the classes of testdata/src and the trace of each program. testdata/build.sh makes it.
const programsJar = "testdata/programs.jar"

// A verdict is what a program's code settles. Where cause is empty, the code must not make any verdict certain.
type verdict struct {
	fact, cause string
	blame       string
	words       string // of the summary, the evidence or the fix
}

const (
	wrongTarget = "wrong-target"
	lazy        = "lazy-init-reentry"
	selfCall    = "self-call"
)

var programs = map[string]verdict{
	"missingSuper":       {"super-unused", wrongTarget, "Pool.close", "`super.close()`"},
	"castForSuper":       {"super-unused", wrongTarget, "ByChannel.compare", "`super.compare(a, b)`"},
	"superOfTheJdk":      {"super-unused", wrongTarget, "Names.add", "ArrayList"},
	"superBehindAHelper": {"super-unused", wrongTarget, "Audited.store", "`super.store(row)`"},
	"superWithTidiedKey": {"super-perhaps-unused", "", "Headers.get", "`super.get(key.toLowerCase())`"},
	"superOfALibrary":    {"super-perhaps-unused", "", "Worker.getContextClassLoader", "Thread"},
	"boxedOverload":      {"overload-unused", wrongTarget, "Money.plus", "`plus(long)`"},
	"missingCast":        {"overload-unused", wrongTarget, "Text.show", "`show(Integer)`"},
	"overloadPair":       {"overloads-call-each-other", wrongTarget, "Canvas.draw", ""},
	"getter":             {"accessor-calls-itself", wrongTarget, "Subscriber.getListener", "field `listener`"},
	"setter":             {"accessor-calls-itself", wrongTarget, "Subscriber.setListener", "field `listener`"},
	"recordAccessor":     {"accessor-calls-itself", wrongTarget, "Label.text", "field `text`"},
	"forgottenDelegate":  {"delegate-unused", wrongTarget, "Metered.fetch", "`backend.fetch(key)`"},
	"outerMethod":        {"delegate-unused", wrongTarget, "Window$1.close", "`Window.this.close()`"},
	"staticForwarder":    {"only-calls-itself", wrongTarget, "Text.isBlank", ""},
	"printsItself":       {"passes-itself", wrongTarget, "Ticket.toString", "`super.toString()`"},
	"hashesItself":       {"passes-itself", wrongTarget, "Ticket.hashCode", "Objects.hash"},
	"covariantClone":     {"super-unused", wrongTarget, "Point.clone", "`super.clone()`"},
	"defaultMethod":      {"super-unused", wrongTarget, "Point.describe", "`Described.super.describe()`"},
	"equalsOverload":     {"overload-unused", wrongTarget, "Point.equals", "`equals(Point)`"},
	"fluentSetter":       {"accessor-calls-itself", wrongTarget, "Point.label", "field `label`"},
	"inheritedField":     {"accessor-calls-itself", wrongTarget, "Point.getId", "field `id`"},
	"wrappedList":        {"delegate-unused", wrongTarget, "Point.iterator", "`tags.iterator()`"},
	"inheritedWrite":     {"inherited-calls-back", "", "Sink.write", "OutputStream.write"},

	"filledIfEmpty":        {"stored-late", lazy, "Menu.specials", "`Menu.dishes`"},
	"atomicReference":      {"stored-late", lazy, "Menu.heading", "`Menu.title`"},
	"clearedAfterUse":      {"follows", "", "", "`Menu.pending`"},
	"singleton":            {"stored-late", lazy, "Workspace.root", "`Settings.current`"},
	"doubleChecked":        {"stored-late", lazy, "Fleet.<init>", "`Depot.fleet`"},
	"filledByAHelper":      {"stored-late", lazy, "Atlas.cover", "`Atlas.pages`"},
	"initFlag":             {"stored-late", lazy, "Kiln.calibrate", "`Kiln.initialised`"},
	"mapEntry":             {"stored-late", lazy, "Contrast.against", "an entry of `Themes.byTenant`"},
	"getThenPut":           {"stored-late", lazy, "Rates.quote", "an entry of `Rates.known`"},
	"holders":              {"stored-late", lazy, "Basket.fee", "Basket.fee asks for `Basket.total`"},
	"threadLocal":          {"stored-late", lazy, "Context.<init>", "`Context.CURRENT`"},
	"chainOfHolders":       {"perhaps-stored-late", "", "", ""},
	"closedTooLate":        {"flag-set-late", "", "Session.close", "`Session.closed`"},
	"fieldInitialisers":    {"always-constructs", "constructor-cycle", "", ""},
	"constructorReference": {"always-constructs", "constructor-cycle", "", ""},

	"factorialWithAnOverload": {"always-calls-itself", selfCall, "Maths.factorial", ""},
	"defaultMethods":          {"always-call-each-other", "mutual-recursion", "", ""},
	"retriesAnOverride":       {"no-progress", "", "Stubborn.connect", ""},
	"swapsForEver":            {"no-progress", selfCall, "Counters.order", ""},
	"oldCursor":               {"no-progress", selfCall, "Pages.pull", ""},
	"resultDropped":           {"result-dropped", selfCall, "Counters.strip", "`text.substring(1)`"},
	"incrementLost":           {"increment-lost", "", "Counters.send", "`attempt + 1`"},
	"stepsOver":               {"steps-over", selfCall, "Counters.halves", "`n - 2`"},
	"countsAway":              {"counts-away", selfCall, "Counters.countdown", "`n + 1`"},
	"twoBaseCases":            {"counts-to-equal", "", "", ""},
	"countsToZero":            {"counts-to-equal", "", "", "`n - 1`"},
	"countsToALimit":          {"counts-to-limit", "", "", "`i + 1`"},
	"memoisedCount":           {"counts-to-limit", "", "", "`steps - 1`"},
	"notANumber":              {"nan-passes", "", "", "NaN"},
	"headAndTail":             {"shrinks", "deep-input", "Counters.sum", "`rest`"},
	"skipsInput":              {"reads-on", "", "", "FilterInputStream.read"},
	"parsingConstructor":      {"reads-on", "", "", "Iterator.next"},
	"countsInAField":          {"updates-what-it-tests", "", "", "`this.left`"},
	"drainsAQueue":            {"updates-what-it-tests", "", "", "`queue`"},
	"halvesANegative":         {"computes", "", "", "`n`"},
	"polls":                   {"waits", "", "", ""},
	"handlerFails":            {"passes-exception-on", "", "Errors.write", "IllegalStateException"},

	"parents":           {"follows", "", "Node.path", "`Node.parent`"},
	"throughAGetter":    {"follows", "", "Node.loadClass", "`Node.parent`"},
	"childrenInAStream": {"follows", "", "Node.getInstance", "`Node.children`"},
	"printsTheNext":     {"follows", "", "Node.toString", "`Node.children`"},
	"table":             {"follows", "", "Aliases.resolve", "`Aliases.targets`"},
	"memoisedWalk":      {"follows", "", "Unit.depth", "`Unit.parent`"},
	"copyConstructor":   {"follows", "", "Unit.<init>", "`Unit.parent`"},
	"beansByName":       {"follows", "", "Beans.bean", "`Beans.needs`"},
	"recordHash":        {"follows", "", "Member.hashCode", "`Member.team`"},
	"recordText":        {"follows", "", "", "`Team.members`"},
	"visitor":           {"follows", "", "Sheet.valueOf", "`Sheet.cells`"},
	"markedSearch":      {"follows-with-marks", "", "Node.visit", "`Node.children`"},
	"immutableList":     {"follows-older", "", "Cons.length", "`Cons.rest`"},
	"fieldTypes":        {"follows-types", "", "Columns.expand", "`Field.getType()`"},
	"delegateIsItself":  {"forwards", "", "", "`Switchable.target`"},
	"wrappers":          {"forwards-to-older", "", "", "`Counted.inner`"},

	"kotlinGetter":     {"accessor-calls-itself", wrongTarget, "User.getName", "write `field`"},
	"kotlinSetter":     {"accessor-calls-itself", wrongTarget, "User.setEmail", "write `field`"},
	"kotlinSuper":      {"super-unused", wrongTarget, "Screen.resume", "`super.resume("},
	"kotlinExtension":  {"only-calls-itself", wrongTarget, "Sums.toSlug", ""},
	"kotlinLazy":       {"stored-late", lazy, "", "`Config.host`"},
	"kotlinTail":       {"kotlin-tail-call", "", "Sums.sum", "`tailrec`"},
	"kotlinInlineWalk": {"follows", "", "Folder.size", "`Folder.children`"},
	"kotlinData":       {"follows", "", "Book.toString", "`Book.author`"},
	"scalaTrait":       {"super-unused", wrongTarget, "Loud.greet", "`super.greet(name)`"},
	"scalaImplicit":    {"always-calls-itself", "", "Ids$.toId", ""}, // the compiler made the call, so no base case is missing
	"scalaLazy":        {"stored-late", lazy, "Config.url$lzycompute", "`Config.host`"},
	"scalaTail":        {"scala-tail-call", "", "Calc.sum", "`@tailrec`"},
	"scalaList":        {"shrinks", "deep-input", "Calc.len", "`xs`"},
	"scalaWalk":        {"follows", "", "Folder.size", "`Folder.children`"},
}

func TestPrograms(t *testing.T) {
	assert.Len(t, checkPrograms(t, programsJar, true), len(programs))
}

// checkPrograms diagnoses every trace of a jar with its classes, and returns their names.
func checkPrograms(t *testing.T, jar string, hasVariables bool) []string {
	archive, err := zip.OpenReader(jar)
	require.NoError(t, err)
	defer archive.Close()
	traces, err := fs.Glob(archive, "traces/*.txt")
	require.NoError(t, err)
	for _, file := range traces {
		name := strings.TrimSuffix(path.Base(file), ".txt")
		t.Run(name, func(t *testing.T) {
			want, listed := programs[name]
			require.True(t, listed)
			f, warnings := diagnose(t, traceIn(t, jar, name), jar)
			assert.Empty(t, warnings)
			assert.NotContains(t, strings.Join(f.Notes, "\n"), "does not match")
			assert.Contains(t, kindsOf(f), want.fact)
			if want.cause != "" {
				assert.Equal(t, want.cause, f.Cause.ID)
				assert.Equal(t, detect.High, f.Cause.Confidence)
				assert.NotEqual(t, detect.ReasonUnknown, f.Cause.Reason)
			} else {
				assert.NotEqual(t, detect.High, f.Cause.Confidence)
			}
			if want.fact == "follows" || want.fact == "forwards" {
				assert.Equal(t, detect.ReasonUnknown, f.Cause.Reason, "only values tell cyclic from deep")
			}
			if want.blame != "" && (hasVariables || name != "holders") { // which of two holders to blame goes by their lines
				assert.True(t, strings.HasSuffix(f.Blame[0].Class+"."+f.Blame[0].Method, "."+want.blame), f.Blame[0].String())
			}
			if hasVariables {
				assert.Contains(t, strings.Join(append(f.Cause.Evidence, f.Cause.Summary, f.Cause.Fix), "\n"), want.words)
			}
		})
	}
	return traces
}

func TestABridgeIsNotBlamed(t *testing.T) {
	f, _ := diagnose(t, traceIn(t, programsJar, "castForSuper"), programsJar)
	require.Len(t, f.Loop.Frames, 2)
	assert.Equal(t, max(*f.Loop.Frames[0].Line, *f.Loop.Frames[1].Line), *f.Blame[0].Line, "a bridge has the line of its class")
	assert.Contains(t, kindsOf(f), "bridge")
}

func TestAClassOfAnotherVersion(t *testing.T) {
	trace := traceIn(t, programsJar, "missingSuper")
	f, _ := diagnose(t, trace, programsJar)
	line := f.Blame[0].String()[strings.Index(f.Blame[0].String(), "("):]
	for name, c := range map[string]struct{ from, to, how string }{
		"a line of another method": {line, "(Targets.java:900)", "line 900 is not in close"},
		"a line with another call": {line, "(Targets.java:" + strconv.Itoa(*f.Blame[0].Line+1) + ")", "close does not call Pool.close on line"},
		"a method that is gone":    {"Pool.close", "Pool.shut", "it has no method shut"},
	} {
		t.Run(name, func(t *testing.T) {
			f, _ := diagnose(t, strings.ReplaceAll(trace, c.from, c.to), programsJar)
			assert.Contains(t, strings.Join(f.Notes, "\n"), "Pool in "+programsJar+" does not match the trace ("+c.how)
			assert.Empty(t, kindsOf(f))
			assert.Empty(t, f.Libraries)
			assert.NotContains(t, f.Cause.Basis, detect.FromClasses)
		})
	}
}

func TestOneClassOfAnotherVersionRulesOutItsJar(t *testing.T) {
	trace := "java.lang.StackOverflowError\n\tat com.acme.targets.Resource.close(Targets.java:900)\n" +
		strings.SplitN(traceIn(t, programsJar, "staticForwarder"), "\n", 2)[1]
	f, _ := diagnose(t, trace, programsJar)
	assert.Contains(t, strings.Join(f.Notes, "\n"), "Resource in "+programsJar+" does not match")
	assert.Empty(t, kindsOf(f))
}

func TestAWovenCall(t *testing.T) {
	turn := "\tat com.acme.walks.Node.getParent(Walks.java)\n\tat org.probe.Hook.enter(Hook.java:9)\n"
	f, _ := diagnose(t, "java.lang.StackOverflowError\n"+strings.Repeat(turn, 50), programsJar)
	assert.Equal(t, []string{"no-such-call"}, kindsOf(f))
	assert.Contains(t, strings.Join(f.Notes, "\n"), "woven")
}

func TestAMethodThatCannotMakeItsCallWalksNoCycle(t *testing.T) {
	turn := "\tat com.acme.targets.Ticket.hashCode(Targets.java)\n\tat java.util.Objects.hashCode(Objects.java:103)\n"
	f, _ := diagnose(t, "java.lang.StackOverflowError\n"+strings.Repeat(turn, 50), programsJar)
	assert.Equal(t, "instrumentation-reentry", f.Cause.ID)
}

func TestAFrameThatWasInlined(t *testing.T) {
	f, _ := diagnose(t, "java.lang.StackOverflowError\n"+strings.Repeat("\tat com.acme.lazies.Kiln.calibrate(Unknown Source)\n", 50), programsJar)
	assert.Equal(t, []string{"inlined", "stored-late"}, kindsOf(f))
	assert.Equal(t, lazy, f.Cause.ID)
}

func TestATraceWithoutLines(t *testing.T) {
	lines := regexp.MustCompile(`\(\w+\.java:\d+\)`)
	f, _ := diagnose(t, lines.ReplaceAllString(traceIn(t, programsJar, "boxedOverload"), "(Unknown Source)"), programsJar)
	assert.Contains(t, f.Cause.Fix, "`plus(long)`")
}

func TestAPathWithoutTheLoopsClasses(t *testing.T) {
	f, warnings := diagnose(t, traceIn(t, programsJar, "missingSuper"), t.TempDir())
	assert.Contains(t, f.Notes, "The class path holds none of the classes of this loop.")
	assert.Empty(t, warnings)
}

func traceIn(t testing.TB, jar, name string) string {
	archive, err := zip.OpenReader(jar)
	require.NoError(t, err)
	defer archive.Close()
	trace, err := fs.ReadFile(archive, "traces/"+name+".txt")
	require.NoError(t, err)
	return string(trace)
}

func findingOf(t testing.TB, trace string) detect.Finding {
	detector, err := detect.New()
	require.NoError(t, err)
	report, err := detector.Analyze(strings.NewReader(trace))
	require.NoError(t, err)
	require.Len(t, report.Findings, 1)
	return report.Findings[0]
}

func diagnose(t testing.TB, trace string, entries ...string) (f detect.Finding, warnings []string) {
	provider := bytecode.NewProvider(classpath.New(entries, func(warning string) { warnings = append(warnings, warning) }))
	defer provider.Close()
	f = evidence.Providers{provider}.Apply(findingOf(t, trace))
	return f, warnings
}

// kindsOf lists the facts that come from classes.
func kindsOf(f detect.Finding) []string {
	var kinds []string
	for _, fact := range f.Facts {
		if fact.Basis == detect.FromClasses && !slices.Contains(kinds, fact.Kind) {
			kinds = append(kinds, fact.Kind)
		}
	}
	return kinds
}
