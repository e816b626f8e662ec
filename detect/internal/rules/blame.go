package rules

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/whyloop/whyloop/detect/internal/call"
)

// A pointer picks frames to blame. It is written as frames, "caller of" frames or "callee of" frames.
type pointer struct {
	frames frameSet
	step   int // 0: the frames themselves; 1 or -1: the nearest application frame outward or inward
}

func (p *pointer) UnmarshalYAML(node *yaml.Node) error { return parseScalar(node, p, parsePointer) }

func parsePointer(text string) (p pointer, err error) {
	if rest, ok := strings.CutPrefix(text, "caller of "); ok {
		text, p.step = rest, 1
	} else if rest, ok := strings.CutPrefix(text, "callee of "); ok {
		text, p.step = rest, -1
	}
	p.frames, err = parseFrameSet(text)
	return p, err
}

// blame returns the frames that the rule points at, best first.
func (r *Rule) blame(s *call.Excerpt) []call.Call {
	const most = 3
	var blamed []call.Call
	for _, p := range r.Blame {
		for _, c := range p.pick(s) {
			if len(blamed) < most && !slices.ContainsFunc(blamed, func(b call.Call) bool { return b.Name() == c.Name() }) {
				blamed = append(blamed, c)
			}
		}
	}
	return blamed
}

func (p pointer) pick(s *call.Excerpt) (picked []call.Call) {
	for i, c := range s.Loop {
		if !p.frames.matches(c) {
			continue
		}
		if p.step == 0 {
			picked = append(picked, c)
		} else if near, ok := nearestInApp(s.Loop, i, p.step); ok {
			picked = append(picked, near)
		} else if caller, ok := entryPoint(s); ok && p.step > 0 {
			return []call.Call{caller}
		}
	}
	return picked
}

// nearestInApp walks round one turn, starting beside the given frame.
func nearestInApp(turn []call.Call, from, step int) (call.Call, bool) {
	for distance := 1; distance <= len(turn); distance++ {
		if c := turn[(from+len(turn)+step*distance)%len(turn)]; inApp(c) {
			return c, true
		}
	}
	return call.Call{}, false
}

// entryPoint returns the application frame nearest the loop in the lead-in.
func entryPoint(s *call.Excerpt) (call.Call, bool) {
	if i := slices.IndexFunc(s.LeadIn, inApp); i >= 0 {
		return s.LeadIn[i], true
	}
	return call.Call{}, false
}
