package detect_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

// FuzzStacks spells a stack in bytes, since random text seldom gets past the parser.
func FuzzStacks(f *testing.F) {
	rows := []string{"\t...\n", "(repeats)\n", "Caused by: " + overflowHeader, "\t... 3 more\n", overflowHeader, threadOf("t", "runnable", "RUNNABLE", "")}
	for _, frame := range strings.Fields(`z.A.a:1 z.A.a:2 z.A.toString:3 z.B.hashCode:1 z.B.<init>:1 z.B.<clinit>:1 z.A.lambda$a$0:1 z.A.access$000:1 z.A.woven
		java.lang.Throwable.<init>:1 java.lang.Error.<init>:1 java.lang.reflect.Method.invoke:1 sun.reflect.GeneratedMethodAccessor1.invoke:?
		jdk.proxy1.$Proxy1.a java.util.logging.Logger.log:1 java.io.PrintStream.write:1 java.lang.ClassLoader.loadClass:1 z.L.loadClass:1
		java.lang.SecurityManager.checkPermission:1 java.util.concurrent.CompletableFuture.postComplete:1 java.util.regex.Pattern$Loop.match:1
		z.Router.forward:1 z.Model.fireChanged:1 z.Link.retry:1 z.Parser.parse:1 z.LazyThing.a:1 z.Hook.onError:1 y.Advice.enter:1 java.lang.Thread.run:1
		z.Mapper.toDto:1 z.Box.resolve:1 java.util.Collections$UnmodifiableList.get:1 javax.servlet.ServletRequestWrapper.get:1 z.A$auxiliary$x.call:?`) {
		rows = append(rows, at(frame))
	}
	for i := range rows {
		f.Add([]byte{4, byte(i), 6, byte(i), 6, byte(i), 0, 34})
		f.Add([]byte{4, byte(i), byte(i), byte(i)})
	}
	f.Fuzz(func(t *testing.T, picks []byte) {
		var input strings.Builder
		for _, pick := range picks {
			input.WriteString(rows[int(pick)%len(rows)])
		}
		report := analyzed(t, input.String())
		for _, finding := range report.Findings {
			require.Equal(t, finding.Stack.Depth, finding.Stack.TipDepth+finding.Stack.LoopDepth+finding.Stack.LeadInDepth)
			require.NotEmpty(t, finding.Cause.Summary)
			require.NotEmpty(t, finding.Cause.Fix)
			require.NotEmpty(t, finding.Cause.Evidence)
		}
		text, err := json.Marshal(report)
		require.NoError(t, err)
		_, err = detect.ReadReport(bytes.NewReader(text))
		require.NoError(t, err)

		parser := parse.NewParser(func(trace *parse.Trace) {
			for _, fold := range detect.Folds(trace.Stacks()[0]) {
				require.True(t, fold.Period <= fold.From && fold.From < fold.To && fold.To <= trace.Stacks()[0].Len())
			}
		})
		_, err = parser.Write([]byte(input.String()))
		require.NoError(t, err)
		require.NoError(t, parser.Close())
	})
}
