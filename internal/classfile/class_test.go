package classfile_test

import (
	"archive/zip"
	"io/fs"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
)

// compiled returns a class of the programs in internal/bytecode/testdata/src.
func compiled(t testing.TB, name string) []byte {
	jar, err := zip.OpenReader("../bytecode/testdata/programs.jar")
	require.NoError(t, err)
	defer jar.Close()
	data, err := fs.ReadFile(jar, "com/acme/"+name+".class")
	require.NoError(t, err)
	return data
}

func TestParse(t *testing.T) {
	class, err := classfile.Parse(compiled(t, "targets/ByChannel"))
	require.NoError(t, err)
	assert.Equal(t, "com.acme.targets.ByChannel", class.Name)
	assert.Equal(t, "com.acme.targets.Order", class.Super)
	assert.Equal(t, "Targets.java", class.SourceFile)
	assert.Equal(t, 17, class.Release)
	assert.True(t, class.Method("compare", "(Ljava/lang/Object;Ljava/lang/Object;)I").Access.Has(classfile.Bridge))
	written := class.Method("compare", "(Ljava/lang/String;Ljava/lang/String;)I")
	assert.Equal(t, "b", written.ParameterName(2))
	assert.Equal(t, written.LineAt(0)+2, written.LineAt(len(written.Code)-1))
}

func TestEveryCutOfAClassIsAnError(t *testing.T) {
	data := compiled(t, "lazies/Themes")
	for size := range len(data) {
		_, err := classfile.Parse(data[:size])
		require.Error(t, err, size)
	}
}

func TestANewerClassIsRefused(t *testing.T) {
	data := compiled(t, "targets/Pool")
	data[7] = 44 + classfile.NewestRelease + 1
	_, err := classfile.Parse(data)
	assert.ErrorContains(t, err, "compiled for Java 26")
}

func TestModifiedUTF8(t *testing.T) {
	text := []byte{'a', 0xC0, 0x80, 0xC3, 0xA9, 0xED, 0xA0, 0xBD, 0xED, 0xB8, 0x80}
	pool, err := classfile.ParsePool(3, slices.Concat([]byte{8, 0, 2, 1, 0, byte(len(text))}, text))
	require.NoError(t, err)
	assert.Equal(t, "a\x00é😀", pool.Constant(1))
}

func TestSignature(t *testing.T) {
	parameters, result := classfile.Signature("(J[[Ljava/lang/String;I)[D")
	assert.Equal(t, []classfile.Type{"J", "[[Ljava/lang/String;", "I"}, parameters)
	assert.Equal(t, "java.lang.String[][]", parameters[1].String())
	assert.Equal(t, "double[]", result.String())
	for _, malformed := range []string{"", "I", "(", "([", "(Ljava", "(I"} {
		_, result := classfile.Signature(malformed)
		assert.Empty(t, result, malformed)
	}
}

// callIn analyses a method, and returns its last call of a name.
func callIn(t *testing.T, class, method, callee string) (*flow.Graph, *flow.Node) {
	parsed, err := classfile.Parse(compiled(t, class))
	require.NoError(t, err)
	g, err := flow.Analyse(parsed.Methods[slices.IndexFunc(parsed.Methods, func(m *classfile.Method) bool { return m.Name == method })], parsed.Pool)
	require.NoError(t, err)
	for _, n := range slices.Backward(g.Nodes) {
		if n.Kind == flow.Call && n.Member.Name == callee {
			return g, n
		}
	}
	require.Fail(t, "no call of "+callee)
	return nil, nil
}

func TestOperandsAndGuards(t *testing.T) {
	g, call := callIn(t, "walks/Node", "path", "path")
	assert.Equal(t, "parent", call.Args[0].Member.Name)
	assert.Same(t, g.Parameters[0], call.Args[0].Args[0])
	require.Len(t, g.Guards(call), 1)
	assert.Equal(t, classfile.Ifnonnull, g.Guards(call)[0].Op)
	assert.True(t, g.Guards(call)[0].Jumps)
	assert.False(t, g.IsTail(call))

	g, call = callIn(t, "walks/Counters", "triangle", "triangle")
	assert.Equal(t, classfile.Lsub, call.Args[0].Op)
	assert.Equal(t, []any{g.Parameters[0], int64(1)}, []any{call.Args[0].Args[0], call.Args[0].Args[1].Constant})
}

func TestTailCallsAndHandlers(t *testing.T) {
	g, call := callIn(t, "walks/Aliases", "resolve", "resolve")
	assert.True(t, g.IsTail(call))
	_, handling := g.Catches(call)
	assert.False(t, handling)

	g, call = callIn(t, "walks/Counters", "send", "send")
	caught, _ := g.Catches(call)
	assert.Equal(t, "java.lang.NumberFormatException", caught)
	assert.Same(t, g.Parameters[0], call.Args[0], "attempt++ passes the old value")
	assert.Equal(t, g.Method.Handlers[0].Target, flow.GuessHandlers(g.Method.Code)[0].Target)
}

func TestAMethodPastTheLimitIsRefused(t *testing.T) {
	// The highest local variable makes each state large, and each jump copies one.
	code := slices.Concat([]byte{0x03, 0xC4, 0x36, 0xFF, 0xFE}, slices.Repeat([]byte{0xA7, 0, 3}, 20_000), []byte{0xB1})
	_, err := flow.Analyse(&classfile.Method{Member: classfile.Member{Descriptor: "()V"}, Code: code}, &classfile.Pool{})
	assert.ErrorIs(t, err, flow.ErrTooComplex)
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"walks/Counters", "lazies/Depot", "lazies/Themes", "records/Member", "sc/Config"} {
		f.Add(compiled(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		class, err := classfile.Parse(data)
		if err != nil {
			return
		}
		for _, m := range class.Methods {
			g, err := flow.Analyse(m, class.Pool)
			if err != nil {
				continue
			}
			for _, n := range g.Nodes[:min(len(g.Nodes), 100)] {
				assert.False(t, slices.Contains(n.Args, nil))
				for _, guard := range g.Guards(n) {
					assert.Equal(t, flow.Branch, guard.Kind)
				}
				g.Catches(n)
				g.IsTail(n)
			}
		}
	})
}
