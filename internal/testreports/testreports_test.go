package testreports

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

func write(t *testing.T, path string, age time.Duration) string {
	path = filepath.FromSlash(path)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
	return path
}

func TestOnlyTheReportsOfThisRunAreListed(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "shop/pom.xml", time.Hour)
	write(t, "shop/a/target/surefire-reports/TEST-Old.xml", time.Hour)
	write(t, "shop/a/target/surefire-reports/TEST-Again.xml", time.Hour)
	maven, java := Before([]string{"./mvnw", "-f", "shop/pom.xml", "test"}), Before([]string{"java", "-jar", "app.jar"})

	want := []string{write(t, "shop/a/target/surefire-reports/TEST-Again.xml", 0), write(t, "shop/b/target/failsafe-reports/TEST-New.xml", 0)}
	write(t, "shop/a/target/surefire-reports/Again.txt", 0)
	write(t, "shop/a/target/test-classes/TEST-Fixture.xml", 0)
	write(t, "other/target/surefire-reports/TEST-Other.xml", 0)
	assert.Equal(t, want, maven.Written())
	assert.Empty(t, java.Written(), "outside a project, nothing is searched")
}

func TestABugInBothAccountsCountsOnce(t *testing.T) {
	bug := func(fingerprint string, count int, tests ...string) detect.Finding {
		return detect.Finding{Kind: detect.Overflow, Fingerprint: fingerprint, Count: count, Tests: tests, Loop: &detect.Loop{}}
	}
	console := &detect.Report{Findings: []detect.Finding{bug("a", 1, "A cart.adds"), bug("logged", 2), bug("console", 1)}}
	Merge(console, &detect.Report{Findings: []detect.Finding{bug("a", 1, "shop.CartTest.adds"), bug("logged", 2), bug("report", 1)}})
	assert.Equal(t, []detect.Finding{bug("logged", 2), bug("a", 1, "shop.CartTest.adds"), bug("console", 1), bug("report", 1)}, console.Findings)
}
