package classpath_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/internal/classpath"
)

const (
	pool     = "com.acme.targets.Pool"
	poolFile = "com/acme/targets/Pool.class"
)

type files map[string]string

// compiledPool must be called before a test changes its directory.
func compiledPool(t *testing.T) string {
	jar, err := zip.OpenReader("../bytecode/testdata/programs.jar")
	require.NoError(t, err)
	defer jar.Close()
	data, err := fs.ReadFile(jar, poolFile)
	require.NoError(t, err)
	return string(data)
}

func zipped(t *testing.T, method uint16, entries files) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		require.NoError(t, err)
		_, err = entry.Write([]byte(entries[name]))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return out.String()
}

// workIn moves the test to a new directory that holds some files.
func workIn(t *testing.T, tree files) string {
	dir := t.TempDir()
	t.Chdir(dir)
	for name, content := range tree {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	}
	return dir
}

func filesOf(classes iter.Seq[classpath.Class]) (names []string) {
	for class := range classes {
		names = append(names, filepath.ToSlash(class.File))
	}
	return names
}

func TestEachFormOfEntry(t *testing.T) {
	class := compiledPool(t)
	jar := zipped(t, zip.Deflate, files{poolFile: class})
	war := zipped(t, zip.Deflate, files{"WEB-INF/lib/pools-1.2.jar": jar})
	boot := zipped(t, zip.Store, files{"BOOT-INF/classes/" + poolFile: class, "BOOT-INF/lib/pools-1.2.jar": jar})
	multi := zipped(t, zip.Deflate, files{poolFile: class, "META-INF/versions/9/" + poolFile: class, "META-INF/versions/17/" + poolFile: class})
	thin := zipped(t, zip.Deflate, files{"META-INF/MANIFEST.MF": "Class-Path: thin.jar absent.jar lib/poo\r\n ls-1.2.jar\r\n"})
	workIn(t, files{
		"classes/" + poolFile:                  class,
		"lib/pools-1.2.jar":                    jar,
		"lib/notes.txt":                        "not a jar",
		"shop.war":                             war,
		"shop.ear":                             zipped(t, zip.Deflate, files{"shop.war": war}),
		"boot.jar":                             "#!/bin/sh\n" + boot,
		"unpacked/WEB-INF/classes/" + poolFile: class,
		"unpacked/WEB-INF/lib/pools-1.2.jar":   jar,
		"multi.jar":                            multi,
		"thin.jar":                             thin,
	})
	for entry, want := range map[string][]string{
		"classes":   {"classes/"},
		"lib/*":     {"lib/pools-1.2.jar!/"},
		"shop.war":  {"shop.war!/WEB-INF/lib/pools-1.2.jar!/"},
		"shop.ear":  {"shop.ear!/shop.war!/WEB-INF/lib/pools-1.2.jar!/"},
		"boot.jar":  {"boot.jar!/BOOT-INF/classes/", "boot.jar!/BOOT-INF/lib/pools-1.2.jar!/"},
		"unpacked":  {"unpacked/WEB-INF/classes/", "unpacked/WEB-INF/lib/pools-1.2.jar!/"},
		"multi.jar": {"multi.jar!/META-INF/versions/17/", "multi.jar!/META-INF/versions/9/", "multi.jar!/"},
		"thin.jar":  {"lib/pools-1.2.jar!/"},
		strings.Join([]string{"lib/pools-1.2.jar", "", "classes"}, string(filepath.ListSeparator)): {"lib/pools-1.2.jar!/", "classes/"},
	} {
		path := classpath.New([]string{entry}, func(warning string) { t.Error(warning) })
		for i := range want {
			want[i] += poolFile
		}
		assert.Equal(t, want, filesOf(path.Find(pool)), entry)
		assert.Empty(t, filesOf(path.Find("com.acme.targets.Absent")), entry)
		assert.Empty(t, filesOf(path.Find("../classes/"+pool+"\x00")), entry)
		path.Close()
	}
}

func TestBadInputGivesOneWarningAndTheRestIsRead(t *testing.T) {
	class := compiledPool(t)
	jar := zipped(t, zip.Deflate, files{poolFile: class})
	war := zipped(t, zip.Store, files{"WEB-INF/lib/deep.jar": zipped(t, zip.Store, files{"WEB-INF/lib/deeper.jar": jar})})
	long := files{}
	for i := range 600 {
		long[strings.Repeat("n", 60_000+i)] = ""
	}
	workIn(t, files{
		"good.jar":          jar,
		"cut.jar":           jar[:len(jar)/2],
		"flipped.jar":       strings.Replace(zipped(t, zip.Store, files{poolFile: class}), "flush", "flash", 1),
		"huge.jar":          zipped(t, zip.Deflate, files{poolFile: strings.Repeat("\x00", 16<<20+1)}),
		"long.jar":          zipped(t, zip.Store, long),
		"nested.ear":        zipped(t, zip.Store, files{"shop.war": war}),
		"cut/" + poolFile:   class[:100],
		"newer/" + poolFile: class[:7] + "\x63" + class[8:],
		"text/" + poolFile:  "class Pool {}",
	})
	for entry, want := range map[string]string{
		"absent.jar":  "absent.jar: ",
		"absent/*":    "absent/*: ",
		"cut.jar":     "cut.jar: not a jar, or one that is damaged or cut short",
		"flipped.jar": "Pool.class: damaged",
		"huge.jar":    "Pool.class: larger than the limit of 16 MiB",
		"long.jar":    "long.jar: its list of entries is larger than the limit of 32 MiB",
		"nested.ear":  "deeper.jar: nested more than 2 deep",
		"cut":         "Pool.class: cut short",
		"newer":       "Pool.class: compiled for Java 55",
		"text":        "Pool.class: not a class file",
	} {
		var warnings []string
		path := classpath.New([]string{entry, "good.jar"}, func(warning string) { warnings = append(warnings, warning) })
		assert.Empty(t, warnings, "nothing is opened before a class is asked for")
		for range 2 {
			assert.Equal(t, []string{"good.jar!/" + poolFile}, filesOf(path.Find(pool)), entry)
		}
		require.Len(t, warnings, 1, entry)
		assert.Contains(t, warnings[0], want)
		path.Close()
	}
}

func TestLibrary(t *testing.T) {
	class := compiledPool(t)
	pom := func(artifact, version string) string { return "artifactId=" + artifact + "\nversion=" + version + "\n" }
	for file, c := range map[string]struct {
		entries files
		want    string
	}{
		"log4j-1.2-api-2.24.3.jar":  {files{}, "log4j-1.2-api 2.24.3"},
		"guava-33.4.0-jre.jar":      {files{}, "guava 33.4.0-jre"},
		"cats-core_2.13-2.12.0.jar": {files{}, "cats-core_2.13 2.12.0"},
		"org.eclipse.ui_3.1.0.jar":  {files{}, "org.eclipse.ui 3.1.0"},
		"catalina.jar":              {files{"META-INF/MANIFEST.MF": "Implementation-Version: 9.0.1\r\n"}, "catalina 9.0.1"},
		"shaded-5.0.jar": {files{
			"META-INF/maven/com.acme/targets/pom.properties":  pom("targets", "1.4"),
			"META-INF/maven/com.acme/shaded/pom.properties":   pom("shaded", "5.0"),
			"META-INF/maven/org.other/targets/pom.properties": pom("other", "2.0"),
		}, "targets 1.4"},
	} {
		c.entries[poolFile] = class
		name := filepath.Join(t.TempDir(), file)
		require.NoError(t, os.WriteFile(name, []byte(zipped(t, zip.Deflate, c.entries)), 0o600))
		path := classpath.New([]string{name}, func(warning string) { t.Error(warning) })
		library, version := slices.Collect(path.Find(pool))[0].Library()
		assert.Equal(t, c.want, library+" "+version)
		path.Close()
	}
}

func TestAProjectsOutputAndCaches(t *testing.T) {
	class := compiledPool(t)
	jar := zipped(t, zip.Deflate, files{poolFile: class})
	const maven, gradle = "home/.m2/repository/com/acme/", "home/.gradle/caches/modules-2/files-2.1/com.acme/"
	dir := workIn(t, files{
		"shop/pom.xml":                                          "<artifactId>targets</artifactId><version>1.1</version>",
		"shop/core/target/classes/" + poolFile:                  class,
		"shop/services/web/build/classes/java/main/" + poolFile: class,
		maven + "targets/1.0/targets-1.0.jar":                   jar,
		maven + "targets/1.1/targets-1.1.jar":                   jar,
		maven + "targets/1.1/targets-1.1-sources.jar":           "never opened",
		maven + "targets/1.10/targets-1.10.jar":                 jar,
		gradle + "everything/2.0/0a1b/everything-2.0.jar":       jar,
		"home/.m2/repository/org/other/other/1.0/other-1.0.jar": "never opened",
	})
	require.NoError(t, os.Chtimes(maven+"targets/1.0/targets-1.0.jar", time.Time{}, time.Now().Add(-time.Hour)))
	for _, variable := range []string{"HOME", "USERPROFILE"} {
		t.Setenv(variable, filepath.Join(dir, "home"))
	}
	t.Setenv("GRADLE_USER_HOME", "")
	warn := func(warning string) { t.Error(warning) }
	assert.Nil(t, classpath.Discover(nil, []string{"."}, warn))

	path := classpath.Discover([]string{"absent.jar"}, []string{"shop"}, warn)
	defer path.Close()
	assert.Equal(t, []string{"shop/core/target/classes/" + poolFile, "shop/services/web/build/classes/java/main/" + poolFile}, filesOf(path.Find(pool)))
	versions := func(named string) (found []string) {
		for class := range path.Cached(pool, named) {
			_, version := class.Library()
			found = append(found, version+map[bool]string{true: "?"}[class.Location.Guessed])
		}
		return found
	}
	assert.Equal(t, []string{"1.1", "1.10?", "1.0?", "2.0?"}, versions(""))
	assert.Equal(t, []string{"2.0", "1.1", "1.10?", "1.0?"}, versions("everything-2.0.jar"))

	path = classpath.Discover(nil, []string{"shop"}, warn)
	path.Allow = func(name string) bool { return strings.HasPrefix(filepath.ToSlash(name), "shop/core") }
	assert.Len(t, filesOf(path.Find(pool)), 1)
	assert.Empty(t, versions(""))
}

func TestOfCommand(t *testing.T) {
	workIn(t, files{"options": "# a comment\n-Xss1m -cp \"my classes\"\n", "mods/shop.jar": ""})
	t.Setenv("CLASSPATH", "")
	t.Setenv("JDK_JAVA_OPTIONS", "")
	for command, want := range map[string][]string{
		"java Main -cp other":                         {"."},
		"/opt/bin/java -Xss1m -cp lib/* Main":         {"lib/*"},
		"java --add-opens a/b=c --class-path=out App": {"out"},
		"java -cp ignored -jar app.jar -cp other":     {"app.jar"},
		"java @options Main":                          {"my classes"},
		"java -p mods -m shop/shop.Main":              {".", "mods", filepath.Join("mods", "shop.jar")},
		"mvn test":                                    nil,
	} {
		assert.Equal(t, want, classpath.OfCommand(strings.Fields(command)), command)
	}
}
