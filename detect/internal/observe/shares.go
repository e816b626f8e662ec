package observe

import (
	"strconv"

	"github.com/whyloop/whyloop/detect/internal/vocabulary"
)

// addShares gives each cause that is not rare its share among the loops that have names like this one's.
func (t *trace) addShares(values map[string]string) {
	const rare = 0.03
	for cause, share := range vocabulary.Shares(vocabulary.Terms(t.turn)) {
		if share >= rare {
			values[cause] = strconv.FormatFloat(share, 'f', 2, 64)
		}
	}
}
