//go:build integration

package classfile_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
)

const javapSample = 300

func TestEveryClassOfAJDK(t *testing.T) {
	dir := t.TempDir()
	out, err := exec.Command(tool(t, "jimage"), "extract", "--dir", dir, filepath.Join(os.Getenv("JAVA25_HOME"), "lib", "modules")).CombinedOutput()
	require.NoError(t, err, "%s", out)
	checkAll(t, os.DirFS(dir), 20_000)
}

func TestEveryClassOfASpringBootApplication(t *testing.T) {
	jar, err := zip.OpenReader(os.Getenv("BOOT_JAR"))
	require.NoError(t, err, "BOOT_JAR is set by .ci/steps/classes.sh")
	defer jar.Close()
	checkAll(t, jar, 10_000)
}

// The compilers' own jars are the output of kotlinc, scalac and Clojure. The oldest jars have subroutines.
func TestEveryClassOfOtherCompilers(t *testing.T) {
	require.DirExists(t, os.Getenv("COMPILER_JARS"), "COMPILER_JARS is set by .ci/steps/classes.sh")
	checkAll(t, os.DirFS(os.Getenv("COMPILER_JARS")), 10_000)
}

func tool(t *testing.T, name string) string {
	home := os.Getenv("JAVA25_HOME")
	require.NotEmpty(t, home, "JAVA25_HOME")
	return filepath.Join(home, "bin", name)
}

// checkAll analyses every method of every class, and compares a seeded sample of the classes with javap.
func checkAll(t *testing.T, files fs.FS, atLeast int) {
	random := rand.New(rand.NewPCG(11, 25))
	sample := map[int][]byte{}
	classes, methods, tooComplex := 0, 0, 0
	eachClass(t, files, func(name string, data []byte) {
		class, err := classfile.Parse(data)
		require.NoError(t, err, name)
		for _, m := range class.Methods {
			if m.Code != nil {
				_, err := flow.Analyse(m, class.Pool)
				methods++
				if errors.Is(err, flow.ErrTooComplex) {
					tooComplex++
					continue
				}
				require.NoError(t, err, name)
			}
		}
		classes++
		if at := random.IntN(max(classes, javapSample)); at < javapSample {
			sample[at] = data
		}
	})
	require.GreaterOrEqual(t, classes, atLeast)
	require.Less(t, tooComplex, methods/10_000, "only the tables of generated parsers should pass the limit")
	compareWithJavap(t, sample)
	t.Logf("%d classes, %d methods with code, %d of them too complex", classes, methods, tooComplex)
}

func eachClass(t *testing.T, files fs.FS, visit func(name string, data []byte)) {
	require.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) != ".class" && path.Ext(name) != ".jar" {
			return err
		}
		data, err := fs.ReadFile(files, name)
		require.NoError(t, err)
		if path.Ext(name) == ".class" {
			visit(name, data)
			return nil
		}
		jar, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		require.NoError(t, err, name)
		eachClass(t, jar, visit)
		return nil
	}))
}

func compareWithJavap(t *testing.T, sample map[int][]byte) {
	dir := t.TempDir()
	args := []string{"-J-XX:TieredStopAtLevel=1", "-J-Dstdout.encoding=UTF-8", "-p", "-c", "-l", "-s"}
	var ours []string
	for _, i := range slices.Sorted(maps.Keys(sample)) {
		file := filepath.Join(dir, fmt.Sprintf("%d.class", i))
		require.NoError(t, os.WriteFile(file, sample[i], 0o600))
		args, ours = append(args, file), append(ours, listing(t, sample[i])...)
	}
	out, err := exec.Command(tool(t, "javap"), args...).Output()
	require.NoError(t, err)
	theirs := javapListing(string(out))
	for i := range min(len(ours), len(theirs)) {
		require.Equal(t, theirs[i], ours[i], "after %q", ours[max(0, i-5):i])
	}
	require.Equal(t, len(theirs), len(ours))
}

// listing has a line for each descriptor, instruction, handler and line number, in javap's order.
func listing(t *testing.T, data []byte) []string {
	class, err := classfile.Parse(data)
	require.NoError(t, err)
	var lines []string
	for _, f := range class.Fields {
		lines = append(lines, "descriptor: "+f.Descriptor)
	}
	for _, m := range class.Methods {
		lines = append(lines, "descriptor: "+m.Descriptor)
		instructions, err := classfile.Decode(m.Code)
		require.NoError(t, err)
		for _, in := range instructions {
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%d: %s %s", in.PC, in.Op, operand(in, class.Pool))))
		}
		for _, h := range m.Handlers {
			lines = append(lines, fmt.Sprint(h.Start, h.End, h.Target))
		}
		for _, l := range m.Lines {
			lines = append(lines, fmt.Sprintf("line %d: %d", l.Number, l.PC))
		}
	}
	return lines
}

func operand(in classfile.Instruction, pool *classfile.Pool) string {
	switch {
	case in.Op == classfile.Jsr, in.Op == classfile.Ret:
		return "" // javap 25 leaves these operands out
	case in.Op.In(classfile.Getstatic, classfile.Invokeinterface):
		return pool.Member(in.Index).Name + ":" + pool.Member(in.Index).Descriptor
	case in.Op == classfile.Invokedynamic:
		return pool.CallSite(in.Index).Name + ":" + pool.CallSite(in.Index).Descriptor
	case in.Op == classfile.Iinc:
		return fmt.Sprintf("%d, %d", in.Index, in.Value)
	case in.Op == classfile.Bipush, in.Op == classfile.Sipush:
		return fmt.Sprint(in.Value)
	case in.Op.In(classfile.Iload, classfile.Iload0-1), in.Op.In(classfile.Istore, classfile.Istore0-1):
		return fmt.Sprint(in.Index)
	case len(in.Targets) > 0 && !in.Op.In(classfile.Tableswitch, classfile.Lookupswitch):
		return fmt.Sprint(in.Targets[0])
	}
	return ""
}

var (
	javapInstruction = regexp.MustCompile(`^(\d+): ([a-z][a-z0-9_]*) *(-?\d+(?:, -?\d+)?)?`)
	javapMember      = regexp.MustCompile(`^\d+: (?:get|put|invoke)\w+ .*// \w+ (?:#\d+:|.*\.)?"?([^.]*?)"?(:[^:]*)$`)
	javapHandler     = regexp.MustCompile(`^(\d+ \d+ \d+) (any|Class \S+)$`)
	javapWide        = regexp.MustCompile(`^(iinc|.load|.store|ret)_w$`)
)

func javapListing(out string) []string {
	var lines []string
	for line := range strings.Lines(out) {
		line = strings.Join(strings.Fields(line), " ")
		instruction, handler := javapInstruction.FindStringSubmatch(line), javapHandler.FindStringSubmatch(line)
		switch {
		case strings.HasPrefix(line, "descriptor: "), strings.HasPrefix(line, "line "):
			lines = append(lines, line)
		case handler != nil:
			lines = append(lines, handler[1])
		case instruction != nil:
			operand := instruction[3]
			if member := javapMember.FindStringSubmatch(line); member != nil {
				operand = member[1] + member[2]
			}
			lines = append(lines, strings.TrimSpace(instruction[1]+": "+javapWide.ReplaceAllString(instruction[2], "$1")+" "+operand))
		}
	}
	return lines
}
