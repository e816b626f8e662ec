package words

import "github.com/whyloop/whyloop/detect"

// ProofLabel names what a live JVM showed. Only what is proved is called a proof.
func ProofLabel(p *detect.Proof) string {
	if p.Proved {
		return "Proof"
	}
	return "Observed"
}
