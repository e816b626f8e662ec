package detect_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

// sameIfConfident fails where both verdicts are high and they differ, or where one is high against a medium other.
func sameIfConfident(t *testing.T, before, after *detect.Cause, what string) {
	t.Helper()
	if before.Confidence != detect.Low && after.Confidence == detect.High {
		assert.Equal(t, before.ID, after.ID, what)
	}
}

func TestABystanderGivesNoOtherConfidentAnswer(t *testing.T) {
	bystanders := []string{
		"com.google.common.util.concurrent.DirectExecutor.execute:31", "java.util.Optional.ifPresent:178", "java.lang.reflect.Method.invoke:580",
		"java.util.stream.ReferencePipeline.forEach:596", "java.security.AccessController.doPrivileged:318", "z.AuditLog.write:12",
		"z.web.TraceFilter.doFilter:40", "org.springframework.aop.framework.ReflectiveMethodInvocation.proceed:186", "z.Outer.access$100:1",
	}
	random := rand.New(rand.NewPCG(7, 8))
	for _, loop := range knownLoops(t) {
		before := onlyFinding(t, loop.trace()).Cause
		for range 3 {
			changed, bystander := loop, bystanders[random.IntN(len(bystanders))]
			changed.turn = slices.Insert(slices.Clone(loop.turn), 1+random.IntN(len(loop.turn)), bystander)
			after := onlyFinding(t, changed.trace()).Cause
			if after.Confidence == detect.High {
				assert.Equal(t, before.ID, after.ID, "%s with %s", loop.name, bystander)
			}
		}
	}
}

// renamed gives the application's classes, and the methods that override nothing, names from a list.
func renamed(loop knownLoop, classes, methods []string, random *rand.Rand) knownLoop {
	const overrides = " <init> toString hashCode equals compareTo "
	given := make(map[string]string)
	name := func(old string, from []string) string {
		if given[old] == "" {
			given[old] = fmt.Sprintf("%s%c", from[random.IntN(len(from))], 'A'+len(given))
		}
		return given[old]
	}
	loop.turn = slices.Clone(loop.turn)
	for i, frame := range loop.turn {
		if !strings.HasPrefix(frame, "z.") || strings.Contains(frame, "$$") {
			continue
		}
		symbol, line, _ := strings.Cut(frame, ":")
		dot := strings.LastIndexByte(symbol, '.')
		class, method := symbol[:dot], symbol[dot+1:]
		if !strings.Contains(overrides, " "+method+" ") {
			method = name(method, methods)
		}
		loop.turn[i] = "z." + name(class, classes) + "." + method + ":" + line
	}
	return loop
}

func TestANeutralRenamingGivesNoOtherConfidentAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, loop := range knownLoops(t) {
		before := onlyFinding(t, loop.trace()).Cause
		after := onlyFinding(t, renamed(loop, []string{"Thing", "Unit", "Part"}, []string{"step", "work", "go"}, random).trace()).Cause
		sameIfConfident(t, before, after, loop.name)
	}
}

func TestNamesAloneNeverReachHigh(t *testing.T) {
	classes := []string{"RetryPolicy", "JsonSerializer", "EventListener", "Router", "TypeResolver", "ErrorHandler", "LazyLoader", "LayoutManager", "Parser"}
	methods := []string{"retry", "serialize", "onChanged", "forward", "resolveType", "handleError", "findClass", "checkAccess", "parse", "getInstance", "measure"}
	random := rand.New(rand.NewPCG(11, 12))
	for range 300 {
		var turn []string
		for line := range 1 + random.IntN(4) {
			turn = append(turn, fmt.Sprintf("z.%s.%s:%d", classes[random.IntN(len(classes))], methods[random.IntN(len(methods))], 10*line+5))
		}
		assert.NotEqual(t, detect.High, onlyFinding(t, overflowHeader+looping(40, turn...)).Cause.Confidence, turn)
	}
}

func TestTheOrderOfTracesLeavesNoMark(t *testing.T) {
	tips := []string{"", at("java.lang.Thread.sleep:1"), at("java.util.ArrayList.iterator:9"), at("java.lang.String.trim:3"), at("z.Refused.<init>:2", "z.ShopException.<init>:4")}
	verdict := func(f detect.Finding) []any { return []any{f.Cause, f.Blame, f.Facts} }
	random := rand.New(rand.NewPCG(13, 14))
	for _, loop := range knownLoops(t)[:60] {
		var traces []string
		for _, tip := range tips {
			traces = append(traces, overflowHeader+tip+looping(12*len(loop.turn), loop.turn...))
		}
		want := verdict(onlyFinding(t, strings.Join(traces, "")))
		random.Shuffle(len(traces), func(i, j int) { traces[i], traces[j] = traces[j], traces[i] })
		assert.Equal(t, want, verdict(onlyFinding(t, strings.Join(traces, ""))), loop.name)

		merged := detect.NewReport()
		for _, trace := range traces {
			stored, err := json.Marshal(analyzed(t, trace))
			require.NoError(t, err)
			report, err := detect.ReadReport(bytes.NewReader(stored))
			require.NoError(t, err)
			merged.Merge(report)
		}
		require.Len(t, merged.Findings, 1)
		assert.Equal(t, want, verdict(merged.Findings[0]), "%s, merged", loop.name)
	}
}

func TestALaterTraceCanChangeTheVerdict(t *testing.T) {
	bare := overflowHeader + at("java.lang.String.trim:3", "z.Stock.deduct:4") + looping(1022, "z.Stock.deduct:9")
	sleeping := overflowHeader + at("java.lang.Thread.sleep:1", "z.Stock.deduct:4") + looping(1022, "z.Stock.deduct:9")
	assert.Equal(t, "self-call", onlyFinding(t, bare).Cause.ID)
	assert.Equal(t, "retry-recursion", onlyFinding(t, bare+sleeping).Cause.ID)
	assert.Equal(t, "retry-recursion", onlyFinding(t, sleeping+bare).Cause.ID)
	assert.Equal(t, "retry-recursion", onlyFinding(t, strings.Repeat(bare, 200)+sleeping).Cause.ID)
}

func TestWrappingTheOverflowIsNoSignOfAFailedAttempt(t *testing.T) {
	for _, tip := range []string{
		at("java.lang.Exception.<init>:54", "java.util.regex.PatternSyntaxException.<init>:59", "java.util.regex.Pattern.error:2028", "java.util.regex.Pattern.<init>:1431"),
		at("java.lang.Exception.<init>:54", "java.lang.reflect.InvocationTargetException.<init>:73", "java.lang.reflect.Method.invoke:566"),
	} {
		f := onlyFinding(t, overflowHeader+tip+looping(1000, "z.Names.escape:6"))
		assert.Equal(t, "self-call", f.Cause.ID)
		assert.Empty(t, f.Chain)
	}
}

func TestAFindingWithoutFactsKeepsItsVerdict(t *testing.T) {
	f := onlyFinding(t, overflowOf("z.Cart.getTotal:4"))
	f.Facts, f.Cause.ID = nil, "self-call"
	f.AddFacts(detect.Fact{Kind: "same-arguments", Basis: detect.FromSource})
	assert.Equal(t, "self-call", f.Cause.ID)
}

func TestFactsOfAnotherReleaseWeighNothing(t *testing.T) {
	f := onlyFinding(t, overflowOf("z.Cart.getTotal:4"))
	before := *f.Cause
	f.AddFacts(detect.Fact{Kind: "novel", Basis: "telepathy"}, detect.Fact{Kind: "rule:novel", Basis: detect.FromFrames},
		detect.Fact{Kind: "own-rule:novel", Basis: detect.FromFrames, Values: map[string]string{"cause": "../judge"}})
	assert.Equal(t, before, *f.Cause)
}

func TestWordingFollowsConfidence(t *testing.T) {
	sure := onlyFinding(t, overflowOf("z.View.<init>:4", "z.Presenter.<init>:9")).Cause
	assert.Equal(t, detect.High, sure.Confidence)
	assert.Equal(t, detect.ReasonCode, sure.Reason)
	assert.NotContains(t, sure.Summary, "probably")
	assert.Nil(t, sure.Alternative)

	likely := onlyFinding(t, overflowOf("z.Pet.toString:4", "java.util.AbstractCollection.toString:4", "z.Owner.toString:9")).Cause
	assert.Equal(t, detect.Medium, likely.Confidence)
	assert.Equal(t, detect.ReasonUnknown, likely.Reason, "a long chain leaves the same frames")
	assert.Equal(t, "probably because Pet and Owner print each other", likely.Summary)
	assert.Contains(t, likely.Why, "very deep")
	assert.NotContains(t, likely.Fix, "Lombok", "nothing shows that library")

	unsure := onlyFinding(t, overflowOf("z.Team.budget:4", "z.Coach.fee:9")).Cause
	assert.Equal(t, detect.Low, unsure.Confidence)
	assert.Equal(t, "Team.budget and Coach.fee call each other", unsure.Summary)
	assert.Contains(t, unsure.Why, "does not settle")
	assert.Contains(t, unsure.Fix, "Print the arguments")

	indirect := onlyFinding(t, overflowOf("z.Team.budget:4", "org.apache.hadoop.fs.Path.qualify:9")).Cause
	assert.Equal(t, "Team.budget calls itself through Path.qualify", indirect.Summary)
}

func TestAdviceFitsTheLanguage(t *testing.T) {
	for file, want := range map[string]string{"Shop.groovy": "@ToString(excludes", "Shop.scala": "override `toString` in Pet"} {
		turn := fmt.Sprintf("\tat z.Pet.toString(%s:4)\n\tat z.Owner.toString(%[1]s:9)\n", file)
		assert.Contains(t, onlyFinding(t, overflowHeader+strings.Repeat(turn, 20)).Cause.Fix, want)
	}
}

func TestBlamePassesOverBridgesAndTests(t *testing.T) {
	bridged := onlyFinding(t, overflowOf("z.Audit.onSaved:47", "z.Audit.onSaved:45", "z.Bus.publish:9"))
	assert.Equal(t, 47, *bridged.Blame[0].Line)
	assert.Equal(t, "z.Desk.review", firstBlamed(onlyFinding(t, overflowOf("z.Desk.review:4", "z.DeskTest.submit:9"))))
}

func TestALibraryLoopSaysWhoseFaultIsLikelier(t *testing.T) {
	code := onlyFinding(t, overflowOf("org.apache.hadoop.fs.Path.qualify:4", "org.apache.hadoop.fs.Volume.home:9"))
	assert.Contains(t, code.Cause.Why, "Hadoop, and its code is likelier")
	assert.NotEmpty(t, code.Blame)
	data := onlyFinding(t, overflowOf("org.apache.hadoop.fs.Tree.walkChildren:4", "java.util.ArrayList.forEach:9"))
	assert.Contains(t, data.Cause.Why, "the data that it was given is likelier")
}

func TestAJavaxPackageThatNoJDKHasIsALibrary(t *testing.T) {
	f := onlyFinding(t, overflowOf("javax.mail.internet.MimeBodyPart.updateHeaders:9", "javax.mail.internet.MimeMultipart.updateHeaders:4"))
	assert.Contains(t, firstBlamed(f), "javax.mail.internet.")
	assert.False(t, f.Loop.Frames[0].App)
}

func TestTheCapIsMentionedOnlyWhereTheCallerWouldHelp(t *testing.T) {
	notes := func(turn ...string) string { return strings.Join(onlyFinding(t, overflowOf(turn...)).Notes, " ") }
	assert.Contains(t, notes("java.util.regex.Pattern$Loop.match:4", "java.util.regex.Pattern$GroupTail.match:5"), "MaxJavaStackTraceDepth")
	assert.NotContains(t, notes("z.Desk.submit:5", "z.Desk.review:6"), "MaxJavaStackTraceDepth")
}

func TestAShortPasteIsReadFromItsEnd(t *testing.T) {
	for name, c := range map[string]struct {
		frames string
		want   []string
	}{
		"two frames of one method":                   {at("java.lang.String.trim:3", "z.Graph.visit:128", "z.Graph.visit:130"), []string{"z.Graph.visit"}},
		"a decoy above one turn":                     {at("z.Id.get:1", "z.Id.get:1", "z.A.a:1", "z.B.b:2", "z.C.c:3", "z.A.a:1"), []string{"z.A.a", "z.B.b", "z.C.c"}},
		"only a JDK frame recurs":                    {at("java.lang.String.valueOf:4", "z.A.toString:1", "z.B.toString:2", "java.lang.String.valueOf:4"), []string{"z.A.toString", "z.B.toString", "java.lang.String.valueOf"}},
		"two overloads of the JDK's":                 {at("z.A.a:1", "java.util.HashMap.put:6", "java.util.HashMap.put:9"), nil},
		"a decoy and no loop":                        {at("z.A.a:1", "z.Id.get:1", "z.Id.get:1", "z.Id.get:1", "z.B.b:2", "z.C.c:3", "z.D.d:4"), nil},
		"two frames before an elision":               {at("z.Graph.visit:128", "z.Graph.visit:130") + "\t...\n" + at("z.Main.main:3"), []string{"z.Graph.visit"}},
		"two frames without lines":                   {at("java.lang.String.trim:3", "z.Cart.getTotal:?", "z.Cart.getTotal:?"), []string{"z.Cart.getTotal"}},
		"two obfuscated overloads":                   {at("java.lang.String.trim:3", "z.b.a:?", "z.b.a:?"), nil},
		"a second way round":                         {at("z.A.a:1", "z.B.b:2", "z.A.a:1", "z.C.c:3", "z.A.a:1"), []string{"z.A.a", "z.B.b", "z.C.c"}},
		"an overload further down":                   {at("java.lang.String.trim:3", "z.Db.query:88", "z.Db.query:70"), nil},
		"three overloads":                            {at("z.Db.query:120", "z.Db.query:88", "z.Db.query:70"), nil},
		"a constructor that calls itself":            {at("java.lang.String.trim:3", "z.A.<init>:21", "z.A.<init>:22"), []string{"z.A.<init>"}},
		"a method of the JDK's that calls itself":    {at("javax.swing.border.CompoundBorder.getBorderInsets:147", "javax.swing.border.CompoundBorder.getBorderInsets:148"), []string{"javax.swing.border.CompoundBorder.getBorderInsets"}},
		"repeats inside one turn":                    {at("z.A.a:49", "z.B.b:2", "z.C.c:3", "z.D.d:4", "z.B.b:2", "z.C.c:3", "z.E.e:5", "z.A.a:50"), []string{"z.A.a", "z.B.b", "z.C.c", "z.D.d", "z.E.e"}},
		"a way round to the top frame":               {at("z.A.a:43", "z.B.b:2", "z.A.a:47", "z.C.c:3", "z.A.a:47"), []string{"z.A.a", "z.B.b", "z.C.c"}},
		"two ways round through the JDK":             {at("java.lang.String.valueOf:4", "z.A.toString:1", "java.lang.String.valueOf:4", "z.B.toString:2", "java.lang.String.valueOf:4"), []string{"z.A.toString", "z.B.toString", "java.lang.String.valueOf"}},
		"two classes that the JDK calls in turn":     {at("z.A.toString:1", "java.lang.String.valueOf:4", "z.B.toString:2", "java.lang.String.valueOf:4"), []string{"z.A.toString", "z.B.toString", "java.lang.String.valueOf"}},
		"a tip above the word that it repeats":       {at("z.Slots.insert:9", "z.Slots.start:5", "z.Theme.wrap:33", "z.Theme.wrap:34") + "\t... (repeats)\n", []string{"z.Theme.wrap"}},
		"lines that turn back":                       {at("z.Types.resolve:333", "z.Types.resolve:387", "z.Types.resolve:342"), []string{"z.Types.resolve"}},
		"a last frame that is cut":                   {at("java.lang.String.trim:3", "z.Graph.visit:128") + "\tat z.Graph.visit(Gr", []string{"z.Graph.visit"}},
		"a JDK method, and the word that it repeats": {at("z.Id.get:1", "java.util.Objects.hash:9", "z.A.hashCode:1", "java.util.Objects.hash:12") + "\t... (repeats)\n", []string{"z.A.hashCode", "java.util.Objects.hash"}},
		"a regex above two frames of one method":     {looping(8, "java.util.regex.Pattern$Branch.match:4", "java.util.regex.Pattern$Curly.match:5") + at("java.util.Scanner.next:1", "z.Menu.ask:16", "z.Menu.ask:18"), []string{"z.Menu.ask"}},
		"the JDK's frames above a line that repeats": {at("java.util.HashMap.hash:3", "java.util.HashMap.get:5", "z.Graph.visit:12") + "\t... repeated many times\n", []string{"z.Graph.visit"}},
		"a long method around a few repeats":         {at("z.A.a:110", "z.B.b:2", "z.C.c:3", "z.D.d:4", "z.B.b:2", "z.E.e:5", "z.A.a:160"), []string{"z.A.a", "z.B.b", "z.C.c", "z.D.d", "z.E.e"}},
		"a last name that is cut":                    {at("z.Graph.visitNode:128", "z.Edge.follow:4") + "\tat z.Graph.visitN", []string{"z.Graph.visitNode", "z.Edge.follow"}},
		"a last name that is whole":                  {at("z.Job.runStep:7", "z.Line.price:4") + "\tat z.Job.run(Unknown Source)", nil},
		"two constructors":                           {at("java.lang.String.trim:3", "z.A.<init>:6", "z.A.<init>:9"), nil},
	} {
		f := onlyFinding(t, overflowHeader+c.frames)
		if c.want == nil {
			assert.Nil(t, f.Loop, name)
			assert.Equal(t, "too few frames are shown to see the loop", f.Cause.Summary, name)
			continue
		}
		require.NotNil(t, f.Loop, name)
		assert.ElementsMatch(t, c.want, f.Loop.Members, name)
		assert.True(t, f.Loop.Weak, name)
	}
}

func TestATurnMayGoOnBelowAnElision(t *testing.T) {
	turn := []string{"z.Invoice.hashCode:1", "z.Hashes.update:84", "z.Line.hashCode:2", "z.Hashes.update:84"}
	f := onlyFinding(t, overflowHeader+at(turn...)+"...\n"+at(turn...))
	require.NotNil(t, f.Loop)
	assert.Contains(t, f.Loop.Members, "z.Invoice.hashCode")
}

func TestAWholeTurnIsFoundInFramesWithoutAHeader(t *testing.T) {
	printing := []string{"java.lang.String.valueOf:4", "java.lang.StringBuilder.append:5"}
	f := onlyFinding(t, at(printing...)+at("z.A.toString:1")+at(printing...)+at("z.B.toString:2")+at(printing...))
	require.NotNil(t, f.Loop)
	assert.Subset(t, f.Loop.Members, []string{"z.A.toString", "z.B.toString"})
}

func TestADecoyIsNoLoopInFramesWithoutAHeader(t *testing.T) {
	f := onlyFinding(t, looping(6, "z.Id.get:1", "z.Id.of:2")+at("z.A.a:1", "z.B.b:2", "z.C.c:3", "z.A.a:1"))
	require.NotNil(t, f.Loop)
	assert.ElementsMatch(t, []string{"z.A.a", "z.B.b", "z.C.c"}, f.Loop.Members)
}

func TestManyTurnsWithoutAHeaderOutweighAChainBelow(t *testing.T) {
	f := onlyFinding(t, looping(12, "z.Tree.walk:9")+at("z.Api.handle:3", "z.Chain.doFilter:5", "z.Auth.filter:7", "z.Chain.doFilter:5"))
	require.NotNil(t, f.Loop)
	assert.Equal(t, []string{"z.Tree.walk"}, f.Loop.Members)
}

func TestAMessageThatDiffersInItsDigitsMayMeetARule(t *testing.T) {
	d, err := detect.New(detect.WithRules("rules.yaml", []byte(
		"version: 1\nrules:\n  - {id: trigger, cause: listener-reentry, message: ORA-00036, summary: a trigger fires itself, fix: Guard it.}")))
	require.NoError(t, err)
	frames := looping(40, "z.Orders.save:4")
	report, err := d.Analyze(strings.NewReader("java.lang.StackOverflowError: ORA-00001\n" + frames + "java.lang.StackOverflowError: ORA-00036\n" + frames))
	require.NoError(t, err)
	require.Len(t, report.Findings, 1)
	assert.Equal(t, "trigger", report.Findings[0].Cause.Rule)
}

func TestATipThatSharesFramesWithAPlainEndingStaysOut(t *testing.T) {
	turn := []string{"z.A.a:1", "z.B.b:2", "z.C.c:3", "z.D.d:4", "z.E.e:5", "z.F.f:6"}
	f := onlyFinding(t, overflowHeader+at("z.A.a:1", "z.Tip.work:9")+at(turn...)+at(turn[:4]...))
	require.NotNil(t, f.Loop)
	assert.NotContains(t, f.Loop.Members, "z.Tip.work")
	assert.Len(t, f.Loop.Members, len(turn))
}

func TestATipThroughTheLoopsDispatcherStaysOut(t *testing.T) {
	through := func(handlers ...string) (frames string) {
		for _, handler := range handlers {
			frames += at("z.Chain.next:7", "z.Chain.start:3", handler)
		}
		return frames
	}
	tip := through("z.Zip.run:1", "z.Cache.run:2", "z.Log.run:3", "z.Trace.run:4")
	f := onlyFinding(t, overflowHeader+tip+through("z.Auth.run:5", "z.Auth.run:5")+at("z.Chain.next:7"))
	require.NotNil(t, f.Loop)
	assert.ElementsMatch(t, []string{"z.Chain.next", "z.Chain.start", "z.Auth.run"}, f.Loop.Members)

	// The way round that ends the paste was taken further up too, so it is one of several.
	f = onlyFinding(t, overflowHeader+through("z.Auth.run:5")+tip+through("z.Auth.run:5", "z.Auth.run:5")+at("z.Chain.next:7"))
	require.NotNil(t, f.Loop)
	assert.Contains(t, f.Loop.Members, "z.Cache.run")
}

func TestAFrameCutInsideItsNameStillRecurs(t *testing.T) {
	turn := []string{"java.lang.System.getSecurityManager:1", "java.lang.Class.getDeclaredMethod:2", "java.lang.System.allowSecurityManager:3"}
	f := onlyFinding(t, overflowHeader+at(turn...)+at(turn[:2]...)+"\tat java.lang.System.allowSecu")
	require.NotNil(t, f.Loop)
	assert.Len(t, f.Loop.Members, len(turn))
}

func TestAWrapperMayShowTheLoopInUnderTwoTurns(t *testing.T) {
	turn := []string{"z.A.a:1", "z.B.b:2", "z.C.c:3", "z.D.d:4", "z.E.e:5", "z.F.f:6", "z.G.g:7", "z.H.h:8"}
	f := onlyFinding(t, "z.EventException\n"+at(turn...)+at(turn[:7]...)+"\t...\nCaused by: java.lang.StackOverflowError\n"+at("z.Other.work:3")+"\t... 1020 more\n")
	require.NotNil(t, f.Loop)
	assert.Len(t, f.Loop.Members, len(turn))
}

func TestTheVocabularyNamesACauseThatNoKindKnows(t *testing.T) {
	f := onlyFinding(t, overflowOf("z.Orm.cascade:4", "z.Orm.persist:9"))
	assert.Equal(t, "cyclic-data", f.Cause.ID)
	assert.NotEqual(t, detect.High, f.Cause.Confidence)
	assert.Equal(t, []string{"loops with names like these often have this cause, though names can mislead"}, f.Cause.Evidence)
}

func TestTheTipLeavesTheVocabularysSharesAlone(t *testing.T) {
	shares := func(tip string) map[string]string {
		facts := onlyFinding(t, overflowHeader+tip+looping(40, "z.Stock.getTotal:9")).Facts
		i := slices.IndexFunc(facts, func(f detect.Fact) bool { return f.Kind == "usual-causes" })
		require.GreaterOrEqual(t, i, 0)
		return facts[i].Values
	}
	assert.Equal(t, shares(""), shares(at("java.lang.Thread.sleep:1", "z.Stock.getTotal:2")))
}

func TestAListenerIsCertainOnlyWhereALibraryCallsIt(t *testing.T) {
	for turn, want := range map[string]detect.Confidence{
		"z.Shop.restock:4 z.Shop.onSold:9 org.greenrobot.eventbus.EventBus.invokeSubscriber:5 org.greenrobot.eventbus.EventBus.post:2": detect.High,
		"z.Shop.restock:4 z.Shop.onSold:9 z.EventBus.invokeSubscriber:5 z.EventBus.post:2":                                             detect.Medium,
		"z.Form.show:4 z.Form$2.onCheckedChanged:9 android.widget.CompoundButton.setChecked:5":                                         detect.High,
		"z.Form.show:4 z.Form$2.onCheckedChanged:9 z.Toggle.setChecked:5":                                                              detect.Medium,
	} {
		cause := onlyFinding(t, overflowOf(strings.Fields(turn)...)).Cause
		assert.Equal(t, "listener-reentry", cause.ID, turn)
		assert.Equal(t, want, cause.Confidence, turn)
	}
}

func TestAWalkThatMayBeDeepOrCyclicNamesBoth(t *testing.T) {
	const accept = "net.sourceforge.pmd.lang.java.ast.ASTTryStatement.jjtAccept:26"
	for visit, words := range map[string]string{
		"net.sourceforge.pmd.lang.java.ast.JavaParserVisitorAdapter.visit:47": "But the frames would look the same for a cycle",
		"z.rules.NestedTryRule.visit:47":                                      "The likeliest is data that is finite but very deep; the next is a cycle",
	} {
		f := onlyFinding(t, overflowOf(visit, accept))
		assert.Equal(t, "deep-input", f.Cause.ID)
		assert.Equal(t, detect.ReasonUnknown, f.Cause.Reason)
		assert.Contains(t, f.Cause.Why, words)
	}
}

func TestALoopThatThePosterThinnedOutIsNoDecoy(t *testing.T) {
	f := onlyFinding(t, overflowHeader+at("java.lang.String.trim:3")+looping(6, "z.A.a:1", "z.B.b:2")+at("z.C.c:3", "z.D.d:4", "z.E.e:5"))
	require.NotNil(t, f.Loop)
	assert.ElementsMatch(t, []string{"z.A.a", "z.B.b"}, f.Loop.Members)
}

func TestInlinedMethodsComeBackFromTheBottomOfACrashLog(t *testing.T) {
	f := onlyFinding(t, overflowHeader+looping(3000, "z.Shop.price:?")+looping(200, "z.Shop.discount:?", "z.Shop.price:?")+at("z.Shop.main:?"))
	assert.ElementsMatch(t, []string{"z.Shop.price", "z.Shop.discount"}, f.Loop.Members)
}

func BenchmarkDiagnose(b *testing.B) {
	detector, err := detect.New()
	require.NoError(b, err)
	input := overflowOf("z.Pet.toString:4", "java.lang.String.valueOf:4", "java.util.AbstractCollection.toString:4", "z.Owner.toString:9", "z.Owner.describe:12")
	for b.Loop() {
		_, err := detector.Analyze(strings.NewReader(input))
		require.NoError(b, err)
	}
}

func TestAListOfShortStacksIsNoLoop(t *testing.T) {
	warning := "The compile configuration has been deprecated.\n" + at("z.Build.apply:12", "z.Script.run:3")
	assert.Empty(t, analyzed(t, strings.Repeat(warning, 5)).Findings)

	deeper := "and then it goes on down here:\n" + at("z.Build.apply:12", "z.Script.run:3", "z.Build.apply:12", "z.Script.run:3")
	assert.NotEmpty(t, analyzed(t, strings.Repeat(warning, 4)+deeper).Findings)
}

func TestARuleThatTheNamesSpeakAgainstGivesLowConfidence(t *testing.T) {
	cause := onlyFinding(t, overflowOf("com.alibaba.druid.sql.visitor.SchemaStatVisitor.getColumn:4")).Cause
	assert.Equal(t, "query-depth", cause.Rule)
	assert.Equal(t, detect.Low, cause.Confidence)
}
