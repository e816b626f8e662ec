package text

import (
	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// sites lists where a loop of library code was entered. A single trace shows that in its picture.
func (p *printer) sites(f *detect.Finding) {
	if len(f.Sites) == 0 || f.Count == 1 {
		return
	}
	label := "sites"
	for _, site := range f.Sites {
		p.labelled(label, p.alarm("at "+site.Frame.String()))
		p.field("", p.plain, words.Count(site.Count, "trace")+", as "+words.BugID(f.Fingerprint, site.ID))
		label = ""
	}
	if f.Unsited != nil {
		p.field("", p.plain, words.Count(f.Unsited.Count, "trace")+" where "+words.HiddenCaller)
	}
}
