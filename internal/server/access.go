package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// TokenVariable names the environment variable that holds the bearer token.
const TokenVariable = "WHYLOOP_TOKEN"

// Access says who may use a Server.
type Access struct {
	Token string   // where set, the API asks for it
	Hosts []string // the names that the server goes by, beside localhost
}

// Listen binds an address. It refuses one that other machines can reach, unless there is a token.
func (a Access) Listen(address string) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("want HOST:PORT: %w", err)
	}
	if !resolved.IP.IsLoopback() && a.Token == "" {
		return nil, fmt.Errorf("%q is not a loopback address, so it needs a bearer token: set %s", address, TokenVariable)
	}
	return net.ListenTCP("tcp", resolved)
}

// checkHost stops DNS rebinding, where a web page makes its own name resolve to this server.
func (a Access) checkHost(r *http.Request) error {
	host := strings.TrimSuffix((&url.URL{Host: r.Host}).Hostname(), ".")
	named := func(name string) bool { return strings.EqualFold(name, host) }
	address, err := netip.ParseAddr(host)
	if named("localhost") || slices.ContainsFunc(a.Hosts, named) || err == nil && (address.IsLoopback() || a.Token != "") {
		return nil
	}
	return refuse(http.StatusForbidden, "this server does not go by the name %q: start it with --allow-host to add one", host)
}

// checkCaller keeps the pages of other sites, and callers without the token, away from the API.
func (a Access) checkCaller(r *http.Request) error {
	if crossOrigin(r) {
		return refuse(http.StatusForbidden, "requests from another origin are refused")
	}
	if a.Token == "" {
		return nil
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	given, want := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(a.Token)) // hashes hide the length too
	if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare(given[:], want[:]) == 0 {
		return refuse(http.StatusUnauthorized, "send the token from the server's %s in the header Authorization: Bearer", TokenVariable)
	}
	return nil
}

// crossOrigin is stricter than http.CrossOriginProtection, which lets every GET through.
func crossOrigin(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site == "cross-site" || site == "same-site" {
		return true
	}
	header := r.Header.Get("Origin")
	origin, err := url.Parse(header)
	return header != "" && (err != nil || !strings.EqualFold(origin.Host, r.Host))
}
