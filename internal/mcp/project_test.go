package mcp

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestClassesAreReadOnlyUnderTheDirectories(t *testing.T) {
	jar, err := os.ReadFile("../bytecode/testdata/programs.jar")
	require.NoError(t, err)
	classes, err := zip.NewReader(bytes.NewReader(jar), int64(len(jar)))
	require.NoError(t, err)
	overflow, err := fs.ReadFile(classes, "traces/missingSuper.txt")
	require.NoError(t, err)

	dir, outside := t.TempDir(), t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(outside, "target/classes"), classes))
	require.NoError(t, os.WriteFile(filepath.Join(outside, "pom.xml"), nil, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "pom.xml"), nil, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "programs.jar"), jar, 0o600))
	link(t, filepath.Join(outside, "target"), filepath.Join(dir, "target"))
	writeLauncher(t, filepath.Join(dir, "launcher.jar"), "../"+filepath.Base(outside)+"/target/classes/")

	basis := func(classPath []string, dirs ...string) []string {
		a, _ := connect(t, dirs...).diagnose(arguments{"text": string(overflow), "classpath": classPath})
		require.Len(t, a.Findings, 1)
		return a.Findings[0].Basis
	}
	assert.Contains(t, basis([]string{"programs.jar"}, dir), "classes", "a jar that is named")
	assert.Contains(t, basis(nil, outside), "classes", "a build's output")
	assert.NotContains(t, basis(nil, dir), "classes", "output that is a link to the outside")
	assert.Contains(t, basis([]string{"launcher.jar"}, dir, outside), "classes", "a manifest's class path")
	assert.NotContains(t, basis([]string{"launcher.jar"}, dir), "classes", "a manifest's class path on the outside")
}

func writeLauncher(t *testing.T, name, classPath string) {
	t.Helper()
	var jar bytes.Buffer
	writer := zip.NewWriter(&jar)
	manifest, err := writer.Create("META-INF/MANIFEST.MF")
	require.NoError(t, err)
	_, err = manifest.Write([]byte("Manifest-Version: 1.0\nClass-Path: " + classPath + "\n"))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	require.NoError(t, os.WriteFile(name, jar.Bytes(), 0o600))
}
