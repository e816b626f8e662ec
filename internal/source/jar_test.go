package source

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

func TestSourcesJars(t *testing.T) {
	jar, damaged := filepath.Join(t.TempDir(), "shop-1.0-sources.jar"), filepath.Join(t.TempDir(), "cut-sources.jar")
	require.NoError(t, os.WriteFile(damaged, []byte("PK"), 0o600))
	file, err := os.Create(jar)
	require.NoError(t, err)
	w := zip.NewWriter(file)
	code := "package shop;\nclass Cart {\n  int total() { return total(); }\n}\n"
	require.NoError(t, w.AddFS(fstest.MapFS{"shop/Cart.java": {Data: []byte(code)}}))
	require.NoError(t, w.Close())
	require.NoError(t, file.Close())

	detector, err := detect.New()
	require.NoError(t, err)
	report, err := detector.Analyze(strings.NewReader("java.lang.StackOverflowError\n" + strings.Repeat("\tat shop.Cart.total(Cart.java:3)\n", 9)))
	require.NoError(t, err)
	tree, err := Open(damaged, jar, jar)
	require.NoError(t, err)
	defer tree.Close()
	f := report.Findings[0]
	tree.Observe(&f)

	assert.Equal(t, &detect.Source{Path: jar + "!/shop/Cart.java", Line: 3, Text: "int total() { return total(); }"}, f.Loop.Frames[0].Source)
	assert.Contains(t, f.Notes, "The sources in "+damaged+" were not read: not a jar, or one that is damaged or cut short.")
}
