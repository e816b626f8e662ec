package mcp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/whyloop/whyloop/internal/input"
)

const longestText = 16 << 20

type question struct {
	Text      string   `json:"text,omitempty" jsonschema:"a stack trace, thread dump or log"`
	Paths     []string `json:"paths,omitempty" jsonschema:"log files, test reports, archives or directories of them"`
	Sources   []string `json:"sources,omitempty" jsonschema:"source directories or jars; by default the server's directories"`
	ClassPath []string `json:"classpath,omitempty" jsonschema:"class directories, jars or wars, one to an item; by default the projects' build output"`
	Offset    uint     `json:"offset,omitempty" jsonschema:"how many findings to skip, where an answer said that there are more"`
}

func (s *Server) diagnose(ctx context.Context, _ *sdk.CallToolRequest, q question) (*sdk.CallToolResult, *answer, error) {
	inputs, err := s.inputs(q)
	if err != nil {
		return nil, nil, err
	}
	code, err := s.openProject(q)
	if err != nil {
		return nil, nil, err
	}
	defer code.close()

	reader := input.Reader{Detector: s.detector, Stdin: strings.NewReader(q.Text)}
	report, problems := reader.Read(ctx, inputs)
	if report.Traces == 0 && len(problems) >= max(len(inputs), 1) {
		return nil, nil, errors.New(short(problems[0].Error(), longestSentence))
	}
	a := newAnswer(report, problems, q.Offset, code)
	return textResult(a.String()), a, ctx.Err()
}

func (s *Server) inputs(q question) ([]input.Source, error) {
	switch {
	case q.Text == "" && len(q.Paths) == 0:
		return nil, errors.New("give text or paths")
	case len(q.Text) > longestText:
		return nil, fmt.Errorf("text takes at most %d MiB: save it in a file, and give that in paths", longestText>>20)
	}
	inputs, err := s.dirs.list(q.Paths)
	if q.Text != "" {
		inputs = append(inputs, input.Source{Name: input.Stdin, Size: int64(len(q.Text))})
	}
	return inputs, err
}
