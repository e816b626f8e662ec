package detect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

var (
	pastedTip     = at("java.util.HashMap.hash:339", "z.Cache.find:20")
	pastedTurn    = at("z.Cart.total:41", "z.Pricer.apply:88", "z.Order.reprice:17")
	pastedTurns   = pastedTurn + pastedTurn
	pastedMembers = []string{"z.Cart.total", "z.Pricer.apply", "z.Order.reprice"}
)

// filterChain is the healthy way of a request through some filters.
func filterChain(filters int) (frames string) {
	for i := range filters {
		frames += at(fmt.Sprintf("z.Filter%d.doFilter:9", i),
			"org.apache.catalina.core.ApplicationFilterChain.internalDoFilter:193", "org.apache.catalina.core.ApplicationFilterChain.doFilter:166")
	}
	return frames
}

func assertPastedLoop(t *testing.T, pastes map[string]string) {
	t.Helper()
	for name, paste := range pastes {
		t.Run(name, func(t *testing.T) {
			f := onlyFinding(t, paste)
			assert.Equal(t, detect.Overflow, f.Kind)
			require.NotNil(t, f.Loop)
			assert.ElementsMatch(t, pastedMembers, f.Loop.Members)
		})
	}
}

func TestALoopThatIsPastedApartFromItsErrorIsOneOverflow(t *testing.T) {
	words := strings.Repeat("Some words on what was tried.\n", 10)
	pastes := map[string]string{
		"words between":        overflowHeader + pastedTip + "\n" + words + pastedTurns,
		"the loop first":       pastedTurns + "\nand the top is\n" + overflowHeader + pastedTip,
		"the error alone last": pastedTurns + "\nIt ends with this error:\n" + overflowHeader,
		"a prefix on one part": "E/Art: " + overflowHeader + "E/Art: " + at("z.Cache.find:20") + "\nthen repeating:\n\n" + pastedTurns,
	}
	assertPastedLoop(t, pastes)
	f := onlyFinding(t, pastes["words between"])
	assert.Equal(t, 1, f.Count)
	assert.Contains(t, f.Notes, "These frames stand apart from the error, and are taken to be its loop.")
}

func TestFramesFarFromAnErrorAreNotItsLoop(t *testing.T) {
	far := strings.Repeat("10:00:00 INFO tick\n", 200)
	assert.Nil(t, onlyFinding(t, overflowHeader+pastedTip+far+pastedTurns).Loop)
	assert.Nil(t, onlyFinding(t, pastedTurns+far+overflowHeader+pastedTip).Loop)
}

func TestALoopMayBeInAnotherPartOfTheTrace(t *testing.T) {
	turnAndMore, rewrapped := pastedTurn+at("z.Cart.total:41"), "Caused by: z.CartException\n"+pastedTurn+"\t... 1020 more\n"
	assertPastedLoop(t, map[string]string{
		"above its cause":            turnAndMore + "Caused by: " + overflowHeader + pastedTip,
		"in the outer overflow":      overflowHeader + turnAndMore + "\tSuppressed: " + overflowHeader + "\t" + at("z.Stream.close:3"),
		"two turns in a wrapper":     "z.CartException\n" + pastedTurns + "Caused by: " + overflowHeader + pastedTip,
		"one turn in each cause":     rewrapped + rewrapped + rewrapped + "Caused by: " + overflowHeader + pastedTip,
		"below words that name it":   "Exception 'java.lang.StackOverflowError' occurred in thread 'main'\n" + turnAndMore,
		"above the wrapper's frames": "z.CartException\n" + turnAndMore + "Caused by: " + overflowHeader + "\t... 1024 more\n",
		"above a tip that repeats":   "z.CartException\n" + pastedTurns + pastedTurns + "Caused by: " + overflowHeader + at("z.Text.pad:3", "z.Text.pad:3") + "\t... 1022 more\n",
		"after a shorter copy":       overflowHeader + at("java.util.HashMap.hash:339") + "\nIn full:\n" + overflowHeader + pastedTip + turnAndMore,
		"above a report's section":   overflowHeader + pastedTip + pastedTurns + "\n-- Head --\nStacktrace:\n" + pastedTip,
	})
}

func TestHealthyRepetitionIsNotTakenForTheLoop(t *testing.T) {
	views := looping(12, "android.view.ViewGroup.measureChild:5", "android.widget.FrameLayout.onMeasure:1", "android.view.View.measure:9")
	regex := looping(30, "java.util.regex.Pattern$Loop.match:4785", "java.util.regex.Pattern$GroupTail.match:4717") + at("java.util.regex.Matcher.matches:604")
	assertPastedLoop(t, map[string]string{
		"filters below":              overflowHeader + pastedTurns + at("z.Web.get:4") + filterChain(6),
		"a lead-in of new frames":    overflowHeader + pastedTurns + at("z.Web.get:4", "z.Web.serve:5", "z.Pool.work:6", "z.Pool.next:7"),
		"frames that are shared":     "z.InflateException\n" + views + "Caused by: " + overflowHeader + pastedTurns + "\t... 12 more\n",
		"a wrapper's views":          "z.InflateException\n" + views + "Caused by: " + overflowHeader + pastedTurn + at("z.Cart.total:41"),
		"class loading above a gap":  overflowHeader + looping(8, "java.lang.ClassLoader.defineClass:7", "java.lang.ClassLoader.loadClass:4") + "\t...\n" + pastedTurns,
		"a tip's repeat above a gap": overflowHeader + at("z.Config.get:3", "z.Config.get:3", "z.Cache.find:20") + "\t...\n" + pastedTurns,
		"the next thread":            overflowHeader + pastedTurns + "\nmain\n" + views,
		"a regex above":              overflowHeader + regex + pastedTurns,
	})
	wrapper := "z.ServletException: Handler failed; nested exception is " + overflowHeader + at("z.Web.get:4") + filterChain(6)
	assert.Nil(t, onlyFinding(t, wrapper).Loop)
}

func TestFiltersArePartOfALoopThatForwards(t *testing.T) {
	turn := filterChain(1) + at("org.apache.catalina.core.ApplicationDispatcher.forward:312", "z.Web.get:4")
	f := onlyFinding(t, overflowHeader+turn+filterChain(1))
	require.NotNil(t, f.Loop)
	assert.Contains(t, f.Loop.Members, "z.Web.get")
}

func TestAFilterThatCallsItselfIsALoop(t *testing.T) {
	const proxy = "org.springframework.web.filter.DelegatingFilterProxy."
	assert.NotNil(t, onlyFinding(t, overflowHeader+looping(4, proxy+"doFilter:272", proxy+"invokeDelegate:355")).Loop)
}

func TestABridgePrintsTheOverflowsOwnFrames(t *testing.T) {
	frames := at("z.Graph.visit:12", "z.Graph.visit:15")
	for _, header := range []string{"UnityEngine.AndroidJavaException: ", "org.apache.spark.SparkException: Lost task 0.0 in stage 1.0 (TID 1): "} {
		assert.NotNil(t, onlyFinding(t, header+overflowHeader+frames).Loop, header)
	}
	assert.Nil(t, onlyFinding(t, "java.util.concurrent.ExecutionException: "+overflowHeader+frames).Loop)
}
