package detect

// A Proof is what the values in a live JVM showed of a loop.
// Its Text alone quotes such values, cut short. They may be secrets, so alerts and stores leave it out.
type Proof struct {
	Text   string   `json:"text"`
	Proved bool     `json:"proved"` // false for a mere observation
	Fields []string `json:"fields"` // those that lead from one turn to the next, as pkg.Class.field
}

func (p *Proof) clone() *Proof {
	if p == nil {
		return nil
	}
	return &Proof{p.Text, p.Proved, copied(p.Fields)}
}

// or picks a proof over an observation, and else the first that there is.
func (p *Proof) or(other *Proof) *Proof {
	if p == nil || other != nil && other.Proved && !p.Proved {
		return other
	}
	return p
}
