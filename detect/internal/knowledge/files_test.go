package knowledge

import (
	"flag"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "write compiled.txt")

func TestCompiledFilesAreCurrent(t *testing.T) {
	var want strings.Builder
	require.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := files.ReadFile(name)
		require.NoError(t, err)
		text, err := compile(source)
		require.NoError(t, err, name)
		want.WriteString(label(name, source) + text)
		return nil
	}))
	if *update {
		require.NoError(t, os.WriteFile("compiled.txt", []byte(want.String()), 0o644))
	} else if want.String() != compiled {
		t.Fatal("compiled.txt is out of date: run go generate ./detect/...")
	}
}
