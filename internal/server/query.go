package server

import (
	"cmp"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/whyloop/whyloop/internal/render/words"
	"github.com/whyloop/whyloop/internal/store"
)

const maxSearch = 200 // bytes

// queryOf reads the filters and the page that a request asks for. An empty parameter counts as none.
func queryOf(r *http.Request, usualLimit, mostLimit int) (store.Query, error) {
	given := r.URL.Query()
	q := store.Query{Status: store.Status(given.Get("status")), Order: given.Get("sort"), Search: given.Get("q")}
	if service := given.Get("service"); service != "" {
		q.Service = &service
	}
	if id := cmp.Or(r.PathValue("fingerprint"), given.Get("id")); id != "" {
		fingerprint, site, isBug := words.SplitBugID(id)
		if !isBug {
			return q, refuse(http.StatusNotFound, "%.60q is neither a fingerprint of 16 hex digits nor FINGERPRINT.SITE", id)
		}
		if q.Fingerprint = fingerprint; site != "" {
			q.Site = &site
		}
	}
	switch _, knownOrder := store.Orders[q.Order]; {
	case q.Status != "" && !slices.Contains(store.Statuses, q.Status):
		return q, unknownStatus(string(q.Status))
	case !knownOrder:
		return q, refuse(http.StatusBadRequest, "unknown sort %.60q: want newest, first or count", q.Order)
	case len(q.Search) > maxSearch:
		return q, refuse(http.StatusBadRequest, "q is over the limit of %d bytes", maxSearch)
	}
	var errs [3]error
	q.Since, errs[0] = sinceOf(given.Get("since"))
	q.Limit, errs[1] = numberOf(given, "limit", usualLimit, 1, mostLimit)
	q.Offset, errs[2] = numberOf(given, "offset", 0, 0, math.MaxInt32)
	return q, cmp.Or(errs[:]...)
}

func unknownStatus(status string) error {
	return refuse(http.StatusBadRequest, "unknown status %.60q: want open, muted or resolved", status)
}

// numberOf lowers a number that is too large, as a page may be shorter than was asked for.
func numberOf(given url.Values, name string, usual, least, most int) (int, error) {
	if given.Get(name) == "" {
		return usual, nil
	}
	number, err := strconv.Atoi(given.Get(name))
	if err != nil || number < least {
		return 0, refuse(http.StatusBadRequest, "%s: want a whole number of at least %d", name, least)
	}
	return min(number, most), nil
}

// sinceOf reads a time, a day of UTC, or an age such as 90m or 7d.
func sinceOf(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if since, err := time.Parse(layout, strings.ReplaceAll(text, " ", "+")); err == nil { // an offset's + is seldom escaped
			return since, nil
		}
	}
	if age, err := time.ParseDuration(text); err == nil && age >= 0 {
		return time.Now().Add(-age), nil
	}
	if days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil && strings.HasSuffix(text, "d") {
		return time.Now().AddDate(0, 0, -int(days)), nil
	}
	return time.Time{}, refuse(http.StatusBadRequest, "since: want a time such as 2026-03-01T09:30:00Z, or an age such as 90m or 7d")
}
