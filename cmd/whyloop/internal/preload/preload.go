// Package preload is imported to have the engine's knowledge decoded while the program's other packages initialise.
// That takes about as long, so a single trace need not wait for it.
package preload

import "github.com/whyloop/whyloop/detect"

func init() {
	_, _ = detect.New() // the first starts the decoding; without options it cannot fail
}
