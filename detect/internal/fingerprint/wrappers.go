package fingerprint

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// RequestWrappers reports whether a turn only passes one call down through a servlet container's wrappers.
// Fingerprints depend on the answer, so it may only change with their version.
func RequestWrappers(turn []call.Call) bool {
	const wrappers names.Set = `ServletRequestWrapper HttpServletRequestWrapper ServletResponseWrapper HttpServletResponseWrapper
		ApplicationHttpRequest ApplicationRequest ApplicationHttpResponse`
	return !slices.ContainsFunc(turn, func(c call.Call) bool { return c.Method != turn[0].Method }) &&
		slices.ContainsFunc(turn, func(c call.Call) bool { return wrappers.Has(c.Simple()) })
}
