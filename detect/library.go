package detect

// A Library is a jar that holds code of a loop.
type Library struct {
	Name    string `json:"name"`
	Version string `json:"version"` // empty where the jar does not say
	Path    string `json:"path"`
	Guessed bool   `json:"guessed,omitempty"` // found in a cache by its lines alone, which other versions may share
}
