// Package specimen reads the cases of the corpus and runs their programs on real JVMs.
package specimen

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

const (
	labelFile = "expected.json"
	traceFile = "trace.txt"
	sourceDir = "src"
	fixedDir  = "fixed"
)

// A Case is one directory of the corpus.
type Case struct {
	Name string `json:"-"`
	Dir  string `json:"-"`

	About      string    `json:"about"`
	LabelledBy string    `json:"labelled_by"`
	Credit     string    `json:"credit"`  // where a trace without a program comes from
	Program    *Program  `json:"program"` // nil where the trace cannot be remade
	Findings   []Finding `json:"findings"`
}

// A Program says how to build and run the sources of a Case.
type Program struct {
	JDK    int      `json:"jdk"`
	Main   string   `json:"main"`
	Jars   []string `json:"jars"`    // in class path order, named as Debian names them, without ".jar"
	Flags  []string `json:"flags"`   // for the JVM
	Agent  *Agent   `json:"agent"`   // set where some of the sources are a Java agent
	DumpOn string   `json:"dump_on"` // the line of output on which jstack takes the trace

	// These replace Jars and Flags in the fixed twin, where the fix is not in the code.
	FixedJars  []string `json:"fixed_jars"`
	FixedFlags []string `json:"fixed_flags"`
}

// An Agent is the part of a Program that starts before its main class.
type Agent struct {
	Premain     string `json:"premain"`
	BootPackage string `json:"boot_package"` // goes on the boot class path, where woven JDK classes can see it
}

// A Finding is what a right diagnosis says, going by how the program is built.
type Finding struct {
	Kind       string   `json:"kind"`
	Causes     []string `json:"causes"`     // any one is right; several only where the frames cannot tell them apart
	Reason     string   `json:"reason"`     // why the program does not stop, whether or not the trace shows it
	Confidence string   `json:"confidence"` // the level that the trace alone supports
	Members    []string `json:"members"`    // the methods of the loop
	Period     *int     `json:"period"`     // nil where the turns differ
	Blame      []string `json:"blame"`      // the frames to change; any one is right as the first; empty where none helps
	Chain      []string `json:"chain"`      // the throwables under construction, outermost first
	Threads    []string `json:"threads"`    // the members of a deadlock

	// DependsOnTip names the measures whose right value depends on where the stack ran out.
	// Their labels are those of the stored trace, and a fresh trace is not held to them.
	DependsOnTip []string `json:"depends_on_tip"`
}

// LoadAll reads every case below root, in the order of their names.
func LoadAll(root string) ([]Case, error) {
	labels, err := filepath.Glob(filepath.Join(root, "*", labelFile))
	if err != nil {
		return nil, err
	}
	if len(labels) == 0 {
		return nil, fmt.Errorf("no cases in %s", root)
	}
	cases := make([]Case, len(labels))
	for i, label := range labels {
		if cases[i], err = Load(filepath.Dir(label)); err != nil {
			return nil, err
		}
	}
	return cases, nil
}

// Load reads the case in dir. A misspelt field is an error, or it would turn a check off.
func Load(dir string) (Case, error) {
	path := filepath.Join(dir, labelFile)
	label, err := os.ReadFile(path)
	if err != nil {
		return Case{}, err
	}
	c := Case{Name: filepath.Base(dir), Dir: dir}
	decoder := json.NewDecoder(bytes.NewReader(label))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c); err != nil {
		return Case{}, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// TracePath is the file that holds what the JVM printed.
func (c Case) TracePath() string { return filepath.Join(c.Dir, traceFile) }

// HasTwin reports whether the case has a fixed version of its program.
func (c Case) HasTwin() bool {
	if c.Program == nil {
		return false
	}
	_, err := os.Stat(filepath.Join(c.Dir, fixedDir))
	return err == nil || c.Program.FixedJars != nil || c.Program.FixedFlags != nil
}
