package detect

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/whyloop/whyloop/detect/internal/fingerprint"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/split"
)

// A Site is a call in the application that entered a loop of library code. Two regexes share
// one loop, and so one fingerprint: their sites tell them apart.
type Site struct {
	ID      string   `json:"id"` // 8 hex digits, from the frame's class, method and line
	Frame   Frame    `json:"frame"`
	Count   int      `json:"count"`
	Seen    Seen     `json:"seen"`
	Finding *Finding `json:"finding,omitempty"` // of this site alone; set where the finding covers other bugs too
}

const (
	siteIDLength = 8
	mostSites    = 200 // of one finding; the traces of further ones count as having none

	hiddenSiteNote = "The loop is all library code and its caller is hidden, so this finding may cover several bugs."
)

// Bugs splits f into a finding for each site, and one for the traces that show none.
// They share memory with f: Clone one before changing it.
func (f *Finding) Bugs() []Finding {
	if f.oneBug() {
		return []Finding{*f}
	}
	bugs := make([]Finding, 0, len(f.Sites)+1)
	for _, site := range f.Sites {
		bugs = append(bugs, *site.Finding)
	}
	if f.Unsited != nil {
		bugs = append(bugs, *f.Unsited)
	}
	return bugs
}

// SiteID names the site of a finding that Bugs returned. It is "" where there is none.
func (f *Finding) SiteID() string {
	if len(f.Sites) == 0 || !f.oneBug() {
		return ""
	}
	return f.Sites[0].ID
}

func (f *Finding) oneBug() bool { return f.Unsited == nil && len(f.Sites) <= 1 }

// bugAt returns the part of f that a trace from a site counts towards, or nil if that would be a new one.
func (f *Finding) bugAt(id string) *Finding {
	if f.oneBug() {
		if f.SiteID() == id {
			return f
		}
		return nil
	}
	if at := slices.IndexFunc(f.Sites, func(s Site) bool { return s.ID == id }); at >= 0 {
		return f.Sites[at].Finding
	}
	if id == "" || len(f.Sites) >= mostSites {
		return f.Unsited
	}
	return nil
}

// siteOf finds the application's nearest call below a loop that has none of its frames.
// The site has no ID where there is no such call.
func (d *Detector) siteOf(stack *split.Stack) Site {
	if stack.End == stack.Len() || !d.allLibrary(stack.Loop) {
		return Site{}
	}
	// A filter that hands the request on is below every loop, and enters none.
	const handOn names.Set = "doFilter proceed"
	for i := stack.End; i < min(stack.Len(), stack.End+excerptFrames); i++ {
		caller := d.owned(stack.Call(i))
		if frame := frameOf(caller); frame.App && caller.Class != "" && !handOn.Has(stack.Call(i-1).Method) {
			// Two calls in one method are two bugs, so the line counts here, though it is no part of a fingerprint.
			name := names.StableClass(caller.Class) + "." + names.StableMethod(caller.Method) + ":" + strconv.Itoa(caller.Line)
			return Site{ID: fingerprint.Of("site", []string{name})[:siteIDLength], Frame: frame}
		}
	}
	return Site{}
}

func (d *Detector) allLibrary(loop *split.Loop) bool {
	if loop == nil {
		return false
	}
	for _, c := range loop.Turn {
		if frameOf(d.owned(c)).App {
			return false
		}
	}
	return true
}

// addSite gives a new finding its site, or says that the cap hides it. A reference chain already tells bugs apart.
func (d *Detector) addSite(f *Finding, s *identification) {
	switch {
	case s.site.ID != "":
		f.Sites = []Site{{ID: s.site.ID, Frame: s.site.Frame, Count: f.Count, Seen: f.Seen}}
	case s.stack.Capped && len(s.properties) == 0 && d.allLibrary(s.stack.Loop):
		f.Notes = append(f.Notes, hiddenSiteNote)
	}
}

// withSiteTotals brings the site of a finding of one bug into line with the finding's totals.
func (f Finding) withSiteTotals() Finding {
	if len(f.Sites) == 1 && f.oneBug() {
		f.Sites = []Site{{ID: f.Sites[0].ID, Frame: f.Sites[0].Frame, Count: f.Count, Seen: f.Seen}}
	}
	return f
}

// counting returns f with more traces, which count has added to the totals of f and of the bug at a site.
func (f Finding) counting(site string, count func(*Finding)) Finding {
	if f.oneBug() {
		count(&f)
		return f.withSiteTotals()
	}
	bugs, known := f.Bugs(), f.bugAt(site)
	at := max(0, slices.IndexFunc(bugs, func(b Finding) bool { return known != nil && b.SiteID() == known.SiteID() }))
	bugs[at] = bugs[at].counting(site, count)
	count(&f)
	return f.madeOf(bugs)
}

// withSitesOf returns the sum of two findings with their sites added up too.
func (f Finding) withSitesOf(earlier, later *Finding) Finding {
	if earlier.oneBug() && later.oneBug() && earlier.sameSite(later) {
		return f.withSiteTotals()
	}
	bugs, sites := earlier.Bugs(), len(earlier.Sites)
	place := func(bug *Finding) int { return slices.IndexFunc(bugs, func(b Finding) bool { return b.sameSite(bug) }) }
	for _, bug := range later.Bugs() {
		if place(&bug) < 0 && sites >= mostSites {
			bug.Sites = []Site{}
		}
		if at := place(&bug); at >= 0 {
			bugs[at] = combine(bugs[at], bug)
		} else {
			bugs, sites = append(bugs, bug), sites+len(bug.Sites)
		}
	}
	return f.madeOf(bugs)
}

// madeOf returns f with the sites of two or more bugs, the most frequent first.
func (f Finding) madeOf(bugs []Finding) Finding {
	f.Sites, f.Unsited = make([]Site, 0, len(bugs)), nil
	for i := range bugs {
		bug := &bugs[i]
		if len(bug.Sites) == 0 {
			f.Unsited = bug
			continue
		}
		site := bug.Sites[0]
		site.Finding = bug
		f.Sites = append(f.Sites, site)
	}
	slices.SortFunc(f.Sites, func(a, b Site) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.ID, b.ID)) })
	return f
}

// cloneSites gives a copy of a finding sites of its own.
func (f *Finding) cloneSites() {
	f.Sites = copied(f.Sites)
	for i := range f.Sites {
		site := &f.Sites[i]
		site.Frame.unshare()
		site.Seen = site.Seen.clone()
		if site.Finding != nil {
			site.Finding = new(site.Finding.Clone())
		}
	}
	if f.Unsited != nil {
		f.Unsited = new(f.Unsited.Clone())
	}
}

// checkSites refuses sites that Bugs could not rely on.
func (f *Finding) checkSites() error {
	if f.oneBug() {
		return nil
	}
	misfiled := func(s Site) bool { return s.Finding == nil || s.ID == "" || s.Finding.SiteID() != s.ID }
	if slices.ContainsFunc(f.Sites, misfiled) || f.Unsited != nil && (len(f.Unsited.Sites) > 0 || !f.Unsited.oneBug()) {
		return errors.New("has a site without its own finding")
	}
	for _, bug := range f.Bugs() {
		if err := bug.check(); err != nil {
			return err
		}
	}
	return nil
}
