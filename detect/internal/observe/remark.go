package observe

import (
	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/knowledge"
)

// Remark says what is remarkable about one call of a loop, or is "". A kind with a note marks each call that it is about.
func Remark(caller, callee call.Call) string {
	from, to := knowledge.NewFrame(caller), knowledge.NewFrame(callee)
	for _, kind := range knowledge.Kinds("frames") {
		if kind.Note != nil && kind.Calls.Matches(from, to) {
			return kind.Note.Fill(map[string]string{"from": caller.Short()})
		}
	}
	return ""
}
