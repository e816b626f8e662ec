package detect_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect/internal/rules"
)

func TestEveryRuleClaimsItsExampleAndLeavesItsNearMiss(t *testing.T) {
	catalogue, err := rules.Load()
	require.NoError(t, err)
	for _, rule := range catalogue.Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			cause := onlyFinding(t, traceOfSample(rule.Example)).Cause
			assert.Equal(t, rule.ID, cause.Rule)
			assert.Equal(t, rule.Cause, cause.ID)

			for _, finding := range analyzed(t, traceOfSample(rule.NearMiss)).Findings {
				assert.NotEqual(t, rule.ID, finding.Cause.Rule, "the near miss")
			}
		})
	}
}

func TestARuleLeavesALoopThatOnlyPassesThroughItsLibrary(t *testing.T) {
	const future, guava = "java.util.concurrent.CompletableFuture.uniWhenCompleteStage ", "com.google.common.util.concurrent.AbstractFuture.addListener "
	for _, c := range []struct{ rule, claimed, other string }{
		{"completable-future-chain", future + "z.Link.next", "z.Link.handleConnectException"},
		{"completable-future-chain", future + "z.Link.next", "z.RetryPolicy.run"},
		{"listenable-future-chain", guava + "z.Link.next", "z.Link$1.onFailure"},
		{"reactor-chain", "reactor.core.publisher.MonoDefer.subscribe", "org.springframework.context.support.AbstractApplicationContext.publishEvent"},
		{"compiler-depth", "dotty.tools.dotc.typer.Typer.typed", "dotty.tools.dotc.printing.PlainPrinter.toText"},
		{"java-serialization-depth", "java.io.ObjectOutputStream.writeObject0", "z.SwappingStream.replaceObject"},
	} {
		kindsOf := func(turn string) (kinds []string) {
			for _, fact := range onlyFinding(t, traceOfSample(&rules.Sample{Loop: turn})).Facts {
				kinds = append(kinds, fact.Kind)
			}
			return kinds
		}
		assert.Contains(t, kindsOf(c.claimed), "rule:"+c.rule)
		assert.NotContains(t, kindsOf(c.claimed+" "+c.other), "rule:"+c.rule, c.other)
	}
}

// traceOfSample prints a sample as the overflow that it stands for.
func traceOfSample(sample *rules.Sample) string {
	turn := rowsOf(sample.Loop)
	var frames []string
	random := rand.New(rand.NewPCG(1, 2))
	for len(turn) > 0 && len(frames) < 300 {
		for _, frame := range turn {
			if !sample.Irregular || random.IntN(3) > 0 {
				frames = append(frames, frame)
			}
		}
	}
	return cmp.Or(sample.Message, "java.lang.StackOverflowError") + "\n" + strings.Join(append(frames, rowsOf(sample.LeadIn)...), "")
}

// rowsOf prints each frame with a line of its own, and with a Java file unless it names another.
func rowsOf(frames string) []string {
	rows := strings.Fields(frames)
	for i, frame := range rows {
		if named, ok := strings.CutSuffix(frame, ")"); ok {
			rows[i] = fmt.Sprintf("\tat %s:%d)\n", named, 10+i)
		} else {
			rows[i] = at(fmt.Sprintf("%s:%d", frame, 10+i))
		}
	}
	return rows
}

func TestRulesWriteTheUsersNames(t *testing.T) {
	catalogue, err := rules.Load()
	require.NoError(t, err)
	samples := map[string]*rules.Sample{}
	for _, rule := range catalogue.Rules() {
		samples[rule.ID] = rule.Example
	}
	for id, want := range map[string]struct{ summary, blame string }{
		"servlet-forward":      {"Front.doGet forwards the request", "shop.Front.doGet"},
		"mockito-answer":       {"the answer in a lambda in PricesTest.rounds", "shop.PricesTest.lambda$rounds$0"},
		"fastjson-cycle":       {"Invoice", "com.alibaba.fastjson.serializer.ASMSerializer_"},
		"mixin-reentry":        {"the mod nametags", "net.minecraft.world.Entity.handler$"},
		"swing-table-listener": {"Sheet.tableChanged changes", "shop.Sheet.tableChanged"},
	} {
		finding := onlyFinding(t, traceOfSample(samples[id]))
		assert.Contains(t, finding.Cause.Summary, want.summary)
		assert.Contains(t, firstBlamed(finding), want.blame)
	}
}

func TestRulesKnowDistinctiveClassesWithoutTheirPackages(t *testing.T) {
	turn := `com.google.gson.internal.bind.TypeAdapterRuntimeTypeWrapper.write
		com.google.gson.internal.bind.ReflectiveTypeAdapterFactory$1.write
		com.google.gson.internal.bind.ReflectiveTypeAdapterFactory$Adapter.write`
	rows := regexp.MustCompile(`\s*\S+\.(\S+\.write)`).ReplaceAllString(turn, "\t${1}(JsonWriter, Object) line: 69\n")
	finding := onlyFinding(t, "Thread [main] (Suspended (exception StackOverflowError))\n"+strings.Repeat(rows, 50))
	assert.Equal(t, "gson-cycle", finding.Cause.Rule)
}
