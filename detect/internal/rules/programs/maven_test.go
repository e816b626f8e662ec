//go:build integration

package programs_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect/internal/rules/programs"
)

const pom = `<project><modelVersion>4.0.0</modelVersion>
<groupId>programs</groupId><artifactId>%s</artifactId><version>1</version><packaging>pom</packaging>
%s</project>`

const dependency = `<dependencies><dependency>
<groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><classifier>%s</classifier>
</dependency></dependencies>`

// A repository is a directory with a Maven module for each artifact, which holds its class path once resolved.
type repository string

func moduleOf(a programs.Artifact) string {
	return strings.ReplaceAll(a.Group+"-"+a.ID+"-"+a.Version, "+", "-")
}

// resolve fetches the artifacts that are not there yet, in one run of Maven.
// That has one thread, since in Maven 3.8 two that download one file can take it from under each other.
func resolve(t *testing.T, artifacts []programs.Artifact) repository {
	t.Helper()
	cache, err := os.UserCacheDir()
	require.NoError(t, err)
	dir := filepath.Join(cache, "whyloop-ci", "class-paths")
	var modules []string
	for _, a := range artifacts {
		module := "<module>" + moduleOf(a) + "</module>"
		if repository(dir).jars(a) == nil && !slices.Contains(modules, module) {
			modules = append(modules, module)
			write(t, filepath.Join(dir, moduleOf(a), "pom.xml"),
				fmt.Sprintf(pom, moduleOf(a), fmt.Sprintf(dependency, a.Group, a.ID, a.Version, a.Classifier)))
		}
	}
	if len(modules) > 0 {
		write(t, filepath.Join(dir, "pom.xml"), fmt.Sprintf(pom, "all", "<modules>"+strings.Join(modules, "")+"</modules>"))
		maven := exec.CommandContext(t.Context(), "mvn", "--batch-mode", "--quiet", "--fail-at-end",
			"org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath", "-Dmdep.outputFile=class-path", "-DincludeScope=runtime")
		maven.Dir, maven.Env = dir, append(os.Environ(), "MAVEN_OPTS="+strings.Join(quickStart, " ")+" "+os.Getenv("MAVEN_OPTS"))
		if output, err := maven.CombinedOutput(); err != nil {
			t.Errorf("mvn: %v\n%s", err, output)
		}
	}
	return repository(dir)
}

// jars returns an artifact's jar and then those of its dependencies, or nil where one is missing.
func (r repository) jars(a programs.Artifact) []string {
	if a.ID == "gradle" { // Maven Central does not have it
		return []string{filepath.Join(os.Getenv("GRADLE_HOME"), "lib", "gradle-gradle-cli-main-"+a.Version+".jar")}
	}
	text, err := os.ReadFile(filepath.Join(string(r), moduleOf(a), "class-path"))
	if err != nil {
		return nil
	}
	jars := filepath.SplitList(string(text))
	if slices.ContainsFunc(jars, func(jar string) bool { return !exists(jar) }) {
		return nil
	}
	return jars
}

// classPath puts the artifacts before their dependencies, so that the versions named are those that run.
func (r repository) classPath(first string, artifacts []programs.Artifact) string {
	named, needed := []string{first}, []string{}
	for _, a := range artifacts {
		if jars := r.jars(a); jars != nil {
			named, needed = append(named, jars[0]), append(needed, jars[1:]...)
		}
	}
	return strings.Join(append(named, needed...), string(filepath.ListSeparator))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
