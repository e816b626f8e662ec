package detect_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

// These loops hold no library that the catalogue knows, so the mechanisms decide.
func TestCausesFromFramesAlone(t *testing.T) {
	const invoke = "java.lang.reflect.Method.invoke:580 jdk.internal.reflect.DirectMethodHandleAccessor.invoke:103"
	for _, c := range []struct{ name, turn, cause, blame string }{
		{"a getter", "z.Cart.getTotal:4", "wrong-target", "z.Cart.getTotal"},
		{"a getter of a view", "z.CartView$1.getTitle:4", "wrong-target", "z.CartView$1.getTitle"},
		{"through a lambda", "z.Menu.count:4 z.Menu.lambda$count$0:5 java.util.ArrayList.forEach:1511", "cyclic-data", "z.Menu.count"},
		{"a verb inside a name", "z.Book.carryForward:4 z.Book.append:9 z.Desk.post:3", "mutual-recursion", "z.Book.carryForward"},
		{"one name on two entities", "z.Team.budget:4 z.Coach.budget:9", "mutual-recursion", "z.Team.budget"},
		{"overloads of a listener", "z.Mail.onSent:4 z.BaseListener.onSent:9 z.BaseListener.onSent:12", "wrong-target", ""},
		{"toString", "z.Pet.toString:4 java.lang.String.valueOf:4 z.Owner.toString:9", "tostring-cycle", ""},
		{"the child of two", "z.Pet.toString:4 java.util.AbstractCollection.toString:4 z.Owner.toString:9", "tostring-cycle", "z.Pet.toString"},
		{"toString that logs", "z.Pet.toString:4 java.lang.String.valueOf:4 z.Log.warn:3 z.Pet.load:9", "tostring-cycle", "z.Pet.toString"},
		{"hashCode", "z.Pet.hashCode:4 java.util.Objects.hash:4 z.Owner.hashCode:9", "equality-cycle", ""},
		{"constructors", "z.View.<init>:4 z.Presenter.<init>:9", "constructor-cycle", ""},
		{"a singleton", "z.Store.<init>:4 z.Store.getInstance:9", "lazy-init-reentry", "z.Store.<init>"},
		{"a mapper", "z.PetMapper.toDto:4 z.OwnerMapper.toDto:9", "serialization-cycle", ""},
		{"a handler that logs", "z.Logger.info:9 z.Sender.send:4 z.Shipper.publish:9", "logging-reentry", "z.Sender.send"},
		{"a handler and its proxy", "jdk.proxy1.$Proxy0.find z.Timing.invoke:9", "proxy-reentry", "z.Timing.invoke"},
		{"a proxy between two services", "z.Pets.feed:3 " + invoke + " z.Timing.invoke:9 jdk.proxy1.$Proxy0.feed z.Owners.wake:5", "mutual-recursion", ""},
		{"a getter of a mapper", "z.PetMapper.getId:4", "wrong-target", ""},
		{"maps of maps", "z.Pet.toMap:4 z.Owner.toMap:9", "serialization-cycle", ""},
		{"factories of transfer objects", "z.PetDto.from:4 z.OwnerDto.from:9", "serialization-cycle", ""},
		{"a lifecycle hook", "z.Store.save:4 z.AuditHook.afterSave:9", "listener-reentry", "z.AuditHook.afterSave"},
		{"a container", "z.Box.resolve:4 z.Box.instantiate:9", "dependency-cycle", ""},
		{"an agent that walks its own tree", "co.elastic.apm.agent.profiler.CallTree.spanify:4", "cyclic-data", ""},
		{"a router", "z.Router.route:4 z.Pages.login:9", "dispatch-loop", "z.Pages.login"},
		{"a listener", "z.Model.fireChanged:3 z.Model.setName:4 z.Form.nameChanged:9", "listener-reentry", "z.Form.nameChanged"},
		{"an error handler", "z.Reply.send:4 z.Barrier.onError:9", "exception-cycle", "z.Barrier.onError"},
		{"an exception that fails to build", "z.Texts.find:4 z.ShopException.<init>:9", "exception-cycle", "z.ShopException.<init>"},
		{"a message made of toString", "z.ShopException.getMessage:4 java.lang.Throwable.toString:9 java.lang.String.valueOf:4", "exception-cycle", "z.ShopException.getMessage"},
		{"a logger under another name", "z.Pool.borrow:3 z.DbSink.append:4 z.Journal.warn:9", "logging-reentry", "z.Pool.borrow"},
		{"a copier", "z.Mesh.duplicate:4 z.Rig.duplicate:9", "serialization-cycle", ""},
		{"a back-off", "z.Modem.open:4 z.Modem.backOffAndOpen:9", "retry-recursion", ""},
		{"a Clojure function", "user$fact.invokeStatic:4 user$fact.invoke:3", "self-call", ""},
		{"a probe", "z.Probes.hit:4 z.Sku.hashCode:3 java.util.HashMap.hash:9", "instrumentation-reentry", "z.Probes.hit"},
		{"a factory that the JDK does call", "java.lang.ClassLoader.loadClass:5 z.Handlers.createURLStreamHandler:4 java.net.URL.<init>:9", "class-loading-cycle", ""},
		{"a loader's own helpers", "z.ModClassLoader.tryLoadingClass:4 z.ModClassLoader.loadClassFromParents:9", "class-loading-cycle", ""},
		{"callbacks", "z.Wire.write:3 z.Pump.sendNext:4 z.Pump$1.onComplete:9", "async-chain", "z.Pump.sendNext"},
		{"decorators", "z.TimedStore.put:4 z.CachingStore.put:9", "wrapper-chain", ""},
		{"a lazy delegate", "z.LazyStore.put:4 z.TimedStore.put:9", "proxy-reentry", ""},
		{"a retry", "z.Link.connect:4 z.Link.reconnect:9", "retry-recursion", "z.Link.reconnect"},
		{"a parser", "z.Parser.parseList:4 z.Parser.parseItem:9", "deep-input", ""},
		{"loaders", "java.lang.ClassLoader.loadClass:5 z.Realm.askPeers:4 z.Realm.loadClass:9", "class-loading-cycle", "z.Realm.askPeers"},
		{"a hook in the JDK", "z.spy.Meter.count:4 java.lang.StringBuilder.append:9", "instrumentation-reentry", "z.spy.Meter.count"},
		{"a hook before the first line", "y.spy.Calls.enter:4 z.Pet.toString java.lang.String.valueOf:4", "instrumentation-reentry", "y.spy.Calls.enter"},
		{"a security check", "z.Guard.checkPermission:4 java.lang.SecurityManager.checkRead:9 java.io.File.exists:3", "instrumentation-reentry", "z.Guard.checkPermission"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := onlyFinding(t, overflowOf(strings.Fields(c.turn)...))
			assert.Equal(t, c.cause, f.Cause.ID)
			assert.NotEmpty(t, f.Cause.Evidence)
			assert.NotEmpty(t, f.Blame)
			assert.Contains(t, f.Cause.Summary+f.Cause.Fix, f.Blame[0].Class[strings.LastIndexByte(f.Blame[0].Class, '.')+1:], "the text speaks of the blamed frame")
			if c.blame != "" {
				assert.Equal(t, c.blame, firstBlamed(f))
			}
			assert.NotContains(t, f.Cause.Summary+f.Cause.Why+f.Cause.Fix, "%!")
		})
	}
}

func hookedThrowables(accessors, loader string) string {
	defining := []string{
		accessors + ".ClassDefiner.defineClass:63", accessors + ".MethodAccessorGenerator.generate:393",
		accessors + ".NativeMethodAccessorImpl.invoke:53", "java.lang.reflect.Method.invoke:497",
	}
	turn := slices.Concat([]string{"java.lang.Throwable.<init>:264", "java.lang.LinkageError.<init>:55", "java.lang.ClassCircularityError.<init>:53"}, defining)
	return overflowHeader + looping(20*len(turn), turn...) +
		at("java.lang.Throwable.<init>:286", "java.lang.ClassNotFoundException.<init>:82", "java.net.URLClassLoader.findClass:381", loader+":31") + at(defining...) +
		at("java.lang.Throwable.<init>:264", "java.lang.Exception.<init>:66", "java.io.IOException.<init>:58", "z.Main.main:3")
}

func TestAHookedThrowableBlamesTheLoaderBelowTheLoop(t *testing.T) {
	old := onlyFinding(t, hookedThrowables("sun.reflect", "y.probe.Boot$2.loadClass"))
	recent := onlyFinding(t, hookedThrowables("jdk.internal.reflect", "x.Isolated.loadClass"))
	assert.Equal(t, "y.probe.Boot$2.loadClass", firstBlamed(old))
	assert.Equal(t, "x.Isolated.loadClass", firstBlamed(recent))
	assert.Equal(t, old.Fingerprint, recent.Fingerprint)
	assert.Equal(t, "throwable-hook", recent.Cause.Rule)
	assert.Equal(t, []string{"java.io.IOException", "java.lang.ClassNotFoundException", "java.lang.ClassCircularityError"}, recent.Chain)
}

func TestTheTipDoesNotDecide(t *testing.T) {
	tip := looping(90, "java.lang.String.valueOf:4", "z.Part.toString:7")
	f := onlyFinding(t, overflowHeader+tip+looping(1024-90, "z.Desk.submit:5", "z.Desk.review:6"))
	assert.Equal(t, "mutual-recursion", f.Cause.ID)
	assert.Equal(t, 90, f.Stack.TipDepth)
}

func TestTurnsThatDifferAreACallGraph(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	input := overflowHeader
	for range 512 {
		input += at("z.Shape.area:3", []string{"z.Union.size:8", "z.Cut.size:9"}[random.IntN(2)])
	}
	f := onlyFinding(t, input)
	assert.Equal(t, "deep-input", f.Cause.ID)
	assert.Nil(t, f.Loop.Period)
	assert.ElementsMatch(t, []string{"z.Shape.area", "z.Union.size", "z.Cut.size"}, f.Loop.Members)
	assert.Len(t, f.Loop.Calls, 4)
}

func TestObjectsWalkedInVaryingOrderAreDeepNotCyclic(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	varying, inlined := overflowHeader, overflowHeader
	for range 400 {
		varying += at([]string{"z.Row.hashCode:8", "z.Table.hashCode:9"}[random.IntN(2)])
		inlined += at("z.Row.hashCode:8", "z.Table.hashCode:9") + strings.Repeat(at("java.util.Objects.hash:1"), random.IntN(2))
	}
	assert.Equal(t, "deep-input", onlyFinding(t, varying).Cause.ID)
	assert.Equal(t, "equality-cycle", onlyFinding(t, inlined).Cause.ID)
}

func TestAMethodThatSleepsAndCallsItselfIsPolling(t *testing.T) {
	f := onlyFinding(t, overflowHeader+at("java.lang.Thread.sleep:1", "z.Stock.deduct:4")+looping(1022, "z.Stock.deduct:9"))
	assert.Equal(t, "retry-recursion", f.Cause.ID)
	assert.Equal(t, "self-call", f.Cause.Alternative.ID)
}

func TestAPasteStopsInsideItsLoop(t *testing.T) {
	f := onlyFinding(t, overflowHeader+looping(3, "z.Wrapper.get:1")+looping(7, "z.A.a:1", "z.B.b:1", "z.C.c:1", "z.D.d:1"))
	assert.Len(t, f.Loop.Members, 4)
}

func TestALibraryLoopBlamesItsCaller(t *testing.T) {
	regex := looping(300, "java.util.regex.Pattern$Loop.match:4", "java.util.regex.Pattern$GroupTail.match:5", "java.util.regex.Pattern$GroupHead.match:6")
	f := onlyFinding(t, overflowHeader+regex+at("java.util.regex.Matcher.matches:9", "z.Csv.accept:7", "z.Csv.main:3"))
	assert.Equal(t, "regex-depth", f.Cause.ID)
	assert.Equal(t, "z.Csv.accept", firstBlamed(f))
}

func TestAppOverridesTheGuess(t *testing.T) {
	input := overflowOf("one.Pet.feed:3", "two.Owner.wake:4")
	assert.Equal(t, "one.Pet.feed", firstBlamed(onlyFinding(t, input, detect.WithApp("one"))))
	assert.Equal(t, "two.Owner.wake", firstBlamed(onlyFinding(t, input, detect.WithApp("two"))))
}

func TestOverflowsWithNoLoop(t *testing.T) {
	chain := func(n int, format string) (frames string) {
		for i := range n {
			frames += at(strings.Fields(fmt.Sprintf(format, i))...)
		}
		return frames
	}
	for rule, frames := range map[string]string{
		"initialiser-chain": chain(512, "z.Type%d.<clinit>:4 java.lang.Class.forName:9"),
		"no-loop":           chain(80, "z.Steps.step%d:4") + at("java.lang.Thread.run:829"),
		"frames-cut":        at("java.util.HashMap.get:3", "a.b.c:?", "a.b.c:?", "a.b.d:?"),
	} {
		f := onlyFinding(t, overflowHeader+frames)
		assert.Equal(t, "no-loop", f.Cause.ID, rule)
		assert.Equal(t, rule, f.Cause.Rule)
		assert.Nil(t, f.Loop, rule)
	}
}

func TestOneTurnIsWeakEvidence(t *testing.T) {
	for name, frames := range map[string]string{
		"the poster says that it repeats": at("z.A.a:1", "z.B.b:2", "z.C.c:3") + "(repeats)\n",
		"only an accessor recurs":         at("sun.reflect.GeneratedMethodAccessor4.invoke:?", "z.A.a:1", "z.B.b:2", "z.C.c:3", "sun.reflect.GeneratedMethodAccessor4.invoke:?"),
		"a method recurs at another line": at("java.lang.String.trim:3", "z.C.c:1", "z.A.a:1", "z.B.b:2", "z.C.c:3"),
	} {
		f := onlyFinding(t, overflowHeader+frames)
		require.NotNil(t, f.Loop, name)
		written := slices.DeleteFunc(f.Loop.Members, func(member string) bool { return strings.HasPrefix(member, "sun.reflect.") })
		assert.ElementsMatch(t, []string{"z.A.a", "z.B.b", "z.C.c"}, written, name)
		assert.True(t, f.Loop.Weak, name)
		assert.Equal(t, detect.Low, f.Cause.Confidence, name)
	}
}

func TestALoopAcrossCauses(t *testing.T) {
	input := "z.Failed\n" + at("z.Main.main:1")
	for range 30 {
		input += "Caused by: z.Failed\n" + at("z.Job.run:4", "z.Job.wrap:9")
	}
	f := onlyFinding(t, input+"Caused by: "+overflowHeader+at("java.lang.String.trim:3"))
	require.NotNil(t, f.Loop)
	assert.ElementsMatch(t, []string{"z.Job.run", "z.Job.wrap"}, f.Loop.Members)
}

func TestAReferenceChainNamesItsProperties(t *testing.T) {
	jackson := func(links string) detect.Finding {
		return onlyFinding(t, "com.fasterxml.jackson.databind.JsonMappingException: Infinite recursion (StackOverflowError) (through reference chain: "+
			`z.Shop["pets"]->`+strings.Repeat(links+"->", 9)+links+")\n"+
			looping(1024, "com.fasterxml.jackson.databind.ser.BeanSerializer.serialize:1", "com.fasterxml.jackson.databind.ser.BeanPropertyWriter.serializeAsField:2"))
	}
	pets := jackson(`z.Pet["owner"]->z.Owner$HibernateProxy$aB3dE6gH["pets"]->java.util.HashMap["ann@example.com"]`)
	assert.ElementsMatch(t, []string{"Pet.owner", "Owner.pets"}, pets.Suspects)
	header := onlyFinding(t, `z.Failed: Infinite recursion (StackOverflowError) (through reference chain: `+strings.Repeat(`z.Owner["pets"]->z.Pet["owner"]->`, 3)+")\n"+at("z.Main.main:1"))
	assert.Equal(t, pets.Fingerprint, header.Fingerprint)
	assert.NotEqual(t, pets.Fingerprint, jackson(`z.Team["coach"]->z.Coach["team"]`).Fingerprint)
}
