package paste

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/atotto/clipboard"
)

const promptInstead = "run whyloop without --clipboard and paste at the prompt"

// Clipboard returns the text on the system's clipboard. Its errors say what to do instead.
func Clipboard() (string, error) {
	if clipboard.Unsupported {
		return "", errors.New("cannot read the clipboard: install wl-clipboard (Wayland), or xclip or xsel (X11); or " + promptInstead)
	}
	text, err := clipboard.ReadAll()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		// The tool's own words name the cause, such as a missing display.
		err = fmt.Errorf("%q", bytes.TrimSpace(exit.Stderr))
	}
	if err != nil {
		return "", fmt.Errorf("cannot read the clipboard (%w): copy the trace again, or %s", err, promptInstead)
	}
	if strings.TrimSpace(text) == "" {
		return "", errors.New("the clipboard holds no text: copy the trace first")
	}
	return text, nil
}
