// Package mcp serves diagnoses to coding assistants over the Model Context Protocol.
// It reads only under the directories that it is given, and runs no command.
package mcp

import (
	"context"
	"io"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/whyloop/whyloop/detect"
)

const diagnoseHelp = `Say what loops in a Java, Kotlin or other JVM stack, why, and which line to fix. Use it on a StackOverflowError, ` +
	`a thread dump (runaway threads, deadlocks) or a stack copied from a debugger, alone or inside a log. ` +
	`Prefer paths to text: a trace has a thousand frames, and you need not read them. Each distinct bug comes once, with its count.`

// A Server answers an assistant's calls.
type Server struct {
	detector *detect.Detector
	dirs     directories
}

// New returns a server that may read under dirs. With none, it takes only text.
func New(detector *detect.Detector, dirs []string) (*Server, error) {
	allowed, err := newDirectories(dirs)
	if err != nil {
		return nil, err
	}
	return &Server{detector: detector, dirs: allowed}, nil
}

// Serve speaks the protocol until the input or ctx ends.
func (s *Server) Serve(ctx context.Context, version string, in io.Reader, out io.Writer) error {
	return s.protocol(version).Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: keptOpen{out}, MaxLineLength: longestMessage})
}

// longestMessage leaves room to refuse a text that is too long. The SDK ends the connection at a longer message.
const longestMessage = 4 * longestText

func (s *Server) protocol(version string) *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "whyloop", Version: version}, nil)
	harmless := &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)}
	reach := " This server was started with no directory, so it takes only text."
	if len(s.dirs) > 0 {
		reach = " It reads only under " + strings.Join(s.dirs, ", ") + ", and a relative path starts at the first."
	}
	sdk.AddTool(server, &sdk.Tool{
		Name: "diagnose", Title: "Diagnose a JVM stack", Description: diagnoseHelp + reach, Annotations: harmless,
	}, s.diagnose)
	sdk.AddTool(server, &sdk.Tool{
		Name: "explain", Title: "Explain a cause", Annotations: harmless,
		Description: "Explain a cause or a rule that diagnose named, with broken and fixed code. Without an id, list the causes.",
	}, s.explain)
	return server
}

func textResult(text string) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}
}

// keptOpen leaves the output to its owner.
type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }
