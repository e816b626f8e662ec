// Package findingspage serves the list of a server's bugs, and the page of each. Both are one static document,
// which holds no finding and so needs no token: its script asks the API.
package findingspage

import (
	"embed"
	"io"
	"net/http"
	"strings"

	"github.com/whyloop/whyloop/internal/page"
)

//go:embed assets
var assets embed.FS

//go:embed findings.html
var document string

// Handler serves /findings and /findings/ID, and leaves the rest to the paste page, whose assets they share.
func Handler(paste http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", paste)
	mux.Handle("GET /findings", serveDocument("./"))
	mux.Handle("GET /findings/{id}", serveDocument("../"))
	mux.HandleFunc("GET /findings/{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "../findings") // http.Redirect would make it absolute, and lose a proxy's prefix
		w.WriteHeader(http.StatusFound)
	})
	files, _ := assets.ReadDir("assets") // it is embedded
	for _, file := range files {
		mux.Handle("GET /assets/"+file.Name(), page.Protect(http.FileServerFS(assets)))
	}
	return mux
}

// serveDocument makes the links relative to root, so that a proxy may serve the pages under a prefix.
func serveDocument(root string) http.Handler {
	placed := strings.NewReplacer("{root}", root, "{brand}", page.Part("brand"), "{login}", page.Part("login")).Replace(document)
	return page.Protect(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, placed) // fails only when the client has gone
	}))
}
