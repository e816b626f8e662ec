package specimen

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const debianJars = "/usr/share/java"

// A build is a Program compiled in a scratch directory.
// Its tools run in that directory, so that no path of it reaches a trace.
type build struct {
	Program
	javaHome string
	dir      string
}

// compile builds the sources below roots. A file replaces its namesake in an earlier root.
func compile(ctx context.Context, program Program, dir string, roots ...string) (*build, error) {
	variable := fmt.Sprintf("JAVA%d_HOME", program.JDK)
	b := &build{Program: program, javaHome: os.Getenv(variable), dir: dir}
	if b.javaHome == "" {
		return nil, fmt.Errorf("set %s to the directory of a JDK %d", variable, program.JDK)
	}
	sources, err := overlay(roots)
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(filepath.Join(dir, "classes"), 0o755); err != nil {
		return nil, err
	}
	options := []string{"-J-XX:TieredStopAtLevel=1", "-proc:none", "-encoding", "UTF-8", "-d", "classes", "-cp", b.classPath()}
	if _, err := b.output(ctx, "javac", append(options, sources...)...); err != nil {
		return nil, err
	}
	if b.Agent != nil {
		return b, b.packageAgent(ctx)
	}
	return b, nil
}

// overlay lists the files below roots by absolute path, the last of each name.
func overlay(roots []string) ([]string, error) {
	files := map[string]string{}
	for _, root := range roots {
		err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[name], err = filepath.Abs(filepath.Join(root, name))
			}
			return err
		})
		if err != nil && !os.IsNotExist(err) {
			return nil, err
		}
	}
	return slices.Sorted(maps.Values(files)), nil
}

// packageAgent makes agent.jar, which needs only a manifest: the agent's classes are on the class path.
func (b *build) packageAgent(ctx context.Context) error {
	manifest := "Premain-Class: " + b.Agent.Premain + "\nCan-Retransform-Classes: true\n"
	if b.Agent.BootPackage != "" {
		manifest += "Boot-Class-Path: boot/\n"
		if err := b.moveToBoot(strings.ReplaceAll(b.Agent.BootPackage, ".", "/")); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(b.dir, "manifest"), []byte(manifest), 0o644); err != nil {
		return err
	}
	b.Flags = append(slices.Clone(b.Flags), "-javaagent:agent.jar")
	_, err := b.output(ctx, "jar", "cfm", "agent.jar", "manifest")
	return err
}

func (b *build) moveToBoot(packageDir string) error {
	target := filepath.Join(b.dir, "boot", packageDir)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	return os.Rename(filepath.Join(b.dir, "classes", packageDir), target)
}

func (b *build) classPath() string {
	entries := []string{"classes"}
	for _, jar := range b.Jars {
		entries = append(entries, filepath.Join(cmp.Or(os.Getenv("CORPUS_JARS"), debianJars), jar+".jar"))
	}
	return strings.Join(entries, string(filepath.ListSeparator))
}

func (b *build) command(ctx context.Context, tool string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, filepath.Join(b.javaHome, "bin", tool), args...)
	command.Dir = b.dir
	// The JVM would announce these options at the top of the trace.
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "JAVA_TOOL_OPTIONS=")
	})
	return command
}

// output runs a tool of the JDK that is expected to succeed.
func (b *build) output(ctx context.Context, tool string, args ...string) ([]byte, error) {
	output, err := b.command(ctx, tool, args...).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", tool, err, output)
	}
	return output, nil
}
