//go:build integration

package programs_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/whyloop/whyloop/detect/internal/rules/programs"
)

var quickStart = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"}

const javaPreamble = "package shop; import java.io.*; import java.util.*; import java.util.concurrent.*; import java.util.function.*; "

// A language says how to compile the files of one extension.
type language struct {
	compiler string // a name of artifacts.txt, or "" for the JDK's
	preamble string // goes before a file that names no package
	flags    []string
}

var languages = map[string]language{
	".java":  {"", javaPreamble, []string{"-proc:none", "-nowarn", "-parameters", "--release", "17", "-sourcepath", "testdata/support"}},
	".aj":    {"aspectjtools", javaPreamble, []string{"-17"}},
	".kt":    {"kotlin-compiler-embeddable", "package shop; ", []string{"-no-stdlib", "-no-reflect", "-nowarn"}},
	".scala": {"scala-compiler", "package shop; ", []string{"-nowarn"}},
}

// A build is one variant of a program, unpacked into a directory that is also its class path.
type build struct {
	programs.Program
	variant programs.Variant
	dir     string
}

// jarName is how a setting names the jar of an artifact.
var jarName = regexp.MustCompile(`\$\{([^}]+)\}`)

func (b build) files() []txtar.File { return txtar.Parse([]byte(b.Archive(b.variant))).Files }

// extension gives the language of the first file. Scripts have none that is compiled.
func (b build) extension() string { return filepath.Ext(b.files()[0].Name) }

// artifacts returns all that is needed to compile and run the build.
func (b build) artifacts() []programs.Artifact {
	artifacts := b.Libraries(b.variant)
	if compiler := languages[b.extension()].compiler; compiler != "" {
		artifacts = append(artifacts, programs.Named(compiler))
	}
	flags := strings.Join(slices.Concat(b.Setting(b.variant, "compile"), b.Setting(b.variant, "jvm")), " ")
	for _, name := range jarName.FindAllStringSubmatch(flags, -1) {
		artifacts = append(artifacts, programs.Named(name[1]))
	}
	return artifacts
}

func (b build) flags(r repository, key string) []string {
	flags := b.Setting(b.variant, key)
	for i := range flags {
		flags[i] = os.Expand(flags[i], func(name string) string { return append(r.jars(programs.Named(name)), "")[0] })
	}
	return flags
}

// unpack writes the files, the compiler's arguments, and a jar that makes shop.Agent an agent.
func (b build) unpack(t *testing.T, r repository) {
	t.Helper()
	lang := languages[b.extension()]
	arguments := slices.Concat(lang.flags, b.flags(r, "compile"), []string{"-d", b.dir, "-classpath", r.classPath(b.dir, b.Libraries(b.variant))})
	for _, file := range b.files() {
		path, text := filepath.Join(b.dir, file.Name), string(file.Data)
		if filepath.Ext(path) == b.extension() {
			arguments = append(arguments, path)
			if !strings.HasPrefix(text, "package ") {
				text = lang.preamble + text
			}
		}
		write(t, path, text)
	}
	write(t, filepath.Join(b.dir, "compile.args"), strings.Join(arguments, "\n"))

	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	manifest, err := archive.Create("META-INF/MANIFEST.MF")
	require.NoError(t, err)
	_, err = io.WriteString(manifest, "Premain-Class: shop.Agent\nCan-Retransform-Classes: true\n")
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	write(t, filepath.Join(b.dir, "agent.jar"), jar.String())
}

// compile starts one JVM for each language.
func compile(t *testing.T, r repository, builds []build) {
	t.Helper()
	var compilers errgroup.Group
	for extension, lang := range languages {
		var dirs []string
		for _, b := range builds {
			if b.extension() == extension {
				dirs = append(dirs, b.dir)
			}
		}
		if len(dirs) == 0 {
			continue
		}
		classPath := r.classPath("testdata", []programs.Artifact{programs.Named(lang.compiler)})
		arguments := slices.Concat(quickStart, []string{"-cp", classPath, "testdata/Compile.java", extension}, dirs)
		command := exec.CommandContext(t.Context(), java(t, "25"), arguments...)
		compilers.Go(func() error {
			if output, err := command.CombinedOutput(); err != nil {
				return fmt.Errorf("compile %s files: %w\n%s", extension, err, output)
			}
			return nil
		})
	}
	require.NoError(t, compilers.Wait())
}

// run returns all that the build prints, and the error of one that does not end normally.
func (b build) run(t *testing.T, r repository, more ...string) (string, error) {
	t.Helper()
	if log, err := os.ReadFile(filepath.Join(b.dir, "compile.log")); err == nil {
		t.Fatalf("the %c variant does not compile:\n%s", b.variant, log)
	}
	main := b.Setting(b.variant, "main")
	if main == nil {
		main = []string{"shop.Main"}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	defer cancel()
	// With -Xbatch methods are compiled at the same moment in each run, so the stack runs out at the same place.
	options := []string{"-Xbatch", "-Xmx1g", "-Djava.awt.headless=true", "-Duser.language=en", "-cp", r.classPath(".", b.Libraries(b.variant))}
	command := exec.CommandContext(ctx, java(t, b.JDK(b.variant)), slices.Concat(quickStart, options, more, b.flags(r, "jvm"), main)...)
	command.Dir = b.dir
	output, err := command.CombinedOutput()
	return string(output), err
}

func java(t *testing.T, version string) string {
	t.Helper()
	home := os.Getenv("JAVA" + version + "_HOME")
	require.NotEmpty(t, home, "JAVA%s_HOME is not set; .ci/steps/rules.sh sets it", version)
	return filepath.Join(home, "bin", "java")
}

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
}
