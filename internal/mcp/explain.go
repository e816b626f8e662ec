package mcp

import (
	"context"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/whyloop/whyloop/internal/render/words"
)

const longestPage = 8000

type topicQuestion struct {
	ID string `json:"id,omitempty" jsonschema:"a cause such as tostring-cycle, a rule, or deadlock"`
}

func (s *Server) explain(_ context.Context, _ *sdk.CallToolRequest, q topicQuestion) (*sdk.CallToolResult, any, error) {
	var causes strings.Builder
	for _, topic := range s.detector.Topics() {
		if strings.EqualFold(topic.ID, q.ID) {
			page := fmt.Sprintf("# %s: %s\n\n%s", topic.ID, topic.Title, topic.Text)
			return textResult(words.CleanLines(words.Shorten(page, longestPage))), nil, nil
		}
		if topic.Cause == "" || topic.Cause == topic.ID {
			fmt.Fprintf(&causes, "%s: %s\n", topic.ID, topic.Title)
		}
	}
	if q.ID != "" {
		return nil, nil, fmt.Errorf("unknown cause or rule %q: call explain without an id for the list", short(q.ID, longestName))
	}
	return textResult(causes.String()), nil, nil
}
