package page

import (
	"io"
	"net/http"
	"strings"
)

// An example is a trace in examples/ that the paste page offers.
type example struct{ File, Title string }

var examples = []example{
	{"entities.txt", "Entities that print each other"},
	{"agent.txt", "An agent's hook, from Eclipse"},
	{"regex.txt", "A regular expression"},
	{"nesting.txt", "A deeply nested document"},
	{"deadlock.txt", "A deadlock"},
}

// Handler serves the paste page at /, with its script, style and examples under /assets/ and /examples/.
// The page calls /v1/analyze on the same server.
func Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = templates().ExecuteTemplate(w, "paste.html", examples) // fails only when the client has gone
	})
	mux.HandleFunc("GET /assets/report.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
		_, _ = io.WriteString(w, stylesheet) // likewise
	})
	mux.HandleFunc("GET /assets/{name}", serveFile)
	mux.HandleFunc("GET /examples/{name}", serveFile)
	return Protect(mux)
}

// Part returns markup that the server's other page shares: "brand" or "login".
func Part(name string) string {
	var markup strings.Builder
	_ = templates().ExecuteTemplate(&markup, name, nil) // fails only for another name
	return markup.String()
}

// Protect adds the headers that let a page load and run this server's own files alone.
func Protect(pages http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy",
			policy()+" 'self'; script-src 'self'; connect-src 'self'; img-src 'self'; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-cache")
		pages.ServeHTTP(w, r)
	})
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, files, r.URL.Path)
}
