//go:build integration

package page

import (
	"archive/zip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func save(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func zipped(t *testing.T, name, text string) string {
	t.Helper()
	var out strings.Builder
	archive := zip.NewWriter(&out)
	member, err := archive.Create(name)
	require.NoError(t, err)
	_, err = io.WriteString(member, text)
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	return out.String()
}

// awaitOnly waits for a result with one finding for each of the classes, and no other.
func (b *tab) awaitOnly(classes ...string) {
	b.t.Helper()
	for _, class := range classes {
		b.await("#result h2", class)
	}
	assert.Len(b.t, b.texts("#result h2"), len(classes))
}

func TestAPasteReplacesTheInputWhereverTheCaretIs(t *testing.T) {
	b := openPastePage(t)
	b.click("#examples button")
	b.await("#status", "1 finding")
	b.click("#trace")
	b.paste(overflow("main", "Cart"))
	b.awaitOnly("Cart")
	b.paste(overflow("main", "Till"))
	b.awaitOnly("Till")
	assert.Equal(t, overflow("main", "Till"), b.pasted())

	b.click("#both")
	b.awaitOnly("Cart", "Till")

	b.click("#trace")
	b.paste("com.acme")
	assert.Greater(t, len(b.pasted()), 1000, "a word is an edit")
	assert.Empty(t, b.texts("#result *, #copy"), "the findings were of the text before the edit")

	b.click("#clear")
	assert.Empty(t, b.pasted())
	assert.Empty(t, b.texts("#clear, #error"))
}

func TestWhateverReplacesAPasteCanBeUndone(t *testing.T) {
	b := openPastePage(t)
	b.paste(overflow("main", "Cart"))
	b.awaitOnly("Cart")
	for _, displace := range []func(){
		func() { b.click("#examples button"); b.await("#result h2", "print") },
		func() { b.click("h1"); b.paste("other text"); b.await("#result", "No Java stack") },
		func() { b.dropFromDisk(save(t, t.TempDir(), "a.log", overflow("main", "Till"))); b.awaitOnly("Till") },
		func() { b.click("#clear") },
	} {
		displace()
		b.click("#undo")
		b.awaitOnly("Cart")
		assert.Equal(t, overflow("main", "Cart"), b.pasted())
	}

	b.paste(overflow("main", "Till"))
	b.awaitOnly("Till")
	b.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.awaitOnly("Cart")
	b.click("#redo")
	b.awaitOnly("Till")
}

func TestFilesFoldersAndArchivesAreReadTogetherAndNamed(t *testing.T) {
	b, dir := openPastePage(t), t.TempDir()
	save(t, dir, "logs/old/b.log", overflow("main", "Till"))
	save(t, dir, "logs/c.zip", zipped(t, "c.log", overflow("main", "Shelf")))
	save(t, dir, "logs/d.xz", "\xfd7zXZ\x00...")
	b.dropFromDisk(save(t, dir, "ä.log", overflow("main", "Cart")), filepath.Join(dir, "logs"))
	b.awaitOnly("Cart", "Till", "Shelf")
	assert.ElementsMatch(t, []string{"ä.log", "b.log", "c.log"}, b.texts(".file code"))
	b.await("#result .notice", "logs/d.xz: this is xz data: unpack it first")
	b.await("#attachments", "logs/, 3 files")

	b.click("#attachments li:last-child button")
	b.await("#status", "1 finding")
	b.awaitOnly("Cart")
	b.click("#attachments button")
	assert.Empty(t, b.texts("#result *, #copy, #status, #error"))
}

func TestALogThatGrowsIsCopiedAsItWasAndAnalysedAsItIs(t *testing.T) {
	b, dir := openPastePage(t), t.TempDir()
	path := save(t, dir, "app.log", overflow("main", "Cart"))
	b.dropFromDisk(path)
	b.awaitOnly("Cart")

	save(t, dir, "app.log", overflow("main", "Cart")+overflow("main", "Till"))
	assert.NotContains(t, b.copied("#copy"), "Till")
	b.click("#analyse")
	b.awaitOnly("Cart", "Till")

	require.NoError(t, os.Remove(path))
	b.click("#analyse")
	b.await("#error", "cannot read app.log: it has changed or moved")
	b.awaitOnly("Cart", "Till")
}

func TestARequestThatHangsCanBeCancelled(t *testing.T) {
	arrived, left := make(chan bool, 1), make(chan bool, 1)
	mux := http.NewServeMux()
	mux.Handle("/", Handler())
	mux.HandleFunc("POST /v1/analyze", func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		arrived <- true
		<-r.Context().Done()
		left <- true
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)

	b := visit(t, server.URL)
	b.paste("my trace")
	<-arrived
	b.click("#cancel")
	<-left
	assert.Equal(t, []string{"Cancelled."}, b.texts("#status, #error, #cancel"))
	assert.Equal(t, "my trace", b.pasted())
}
