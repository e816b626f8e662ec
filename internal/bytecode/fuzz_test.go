package bytecode_test

import (
	"archive/zip"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/bytecode"
	"github.com/whyloop/whyloop/internal/classpath"
)

// A damager changes bytes in the classes of the programs' loops, and has them observed.
type damager struct {
	dir      string
	findings []detect.Finding
}

func newDamager(t testing.TB) damager {
	jar, err := zip.OpenReader(programsJar)
	require.NoError(t, err)
	defer jar.Close()
	classes, err := fs.Sub(jar, "com")
	require.NoError(t, err)
	d := damager{dir: t.TempDir()}
	require.NoError(t, os.CopyFS(filepath.Join(d.dir, "com"), classes))
	for _, name := range slices.Sorted(maps.Keys(programs)) {
		d.findings = append(d.findings, findingOf(t, traceIn(t, programsJar, name)))
	}
	return d
}

// observe takes edits in threes: two bytes of an offset from the end of the file, where the code is, and the new byte.
func (d damager) observe(t *testing.T, program uint8, edits []byte) {
	f := d.findings[int(program)%len(d.findings)].Clone()
	frame := f.Loop.Frames[slices.IndexFunc(f.Loop.Frames, func(f detect.Frame) bool { return strings.HasPrefix(f.Class, "com.acme") })]
	file := filepath.Join(d.dir, strings.ReplaceAll(frame.Class, ".", "/")+".class")
	whole, err := os.ReadFile(file)
	require.NoError(t, err)
	damaged := slices.Clone(whole)
	for edit := range slices.Chunk(edits[:len(edits)/3*3], 3) {
		damaged[len(damaged)-1-(int(edit[0])<<8|int(edit[1]))%len(damaged)] = edit[2]
	}
	require.NoError(t, os.WriteFile(file, damaged, 0o600))
	defer func() { require.NoError(t, os.WriteFile(file, whole, 0o600)) }()

	var warnings []string
	provider := bytecode.NewProvider(classpath.New([]string{d.dir}, func(warning string) { warnings = append(warnings, warning) }))
	defer provider.Close()
	provider.Observe(&f)
	require.LessOrEqual(t, len(warnings), 1)
	for _, warning := range warnings {
		require.Contains(t, warning, file)
	}
}

func TestDamagedClassesGiveOneWarningAtMost(t *testing.T) {
	d, random := newDamager(t), rand.New(rand.NewPCG(1, 2))
	for range 500 {
		d.observe(t, uint8(random.UintN(256)), []byte{byte(random.UintN(2)), byte(random.UintN(256)), byte(random.UintN(202))})
	}
}

func FuzzObserve(f *testing.F) {
	d := newDamager(f)
	for program := range len(d.findings) {
		f.Add(uint8(program), []byte{0, 90, 0})
	}
	f.Fuzz(d.observe)
}
