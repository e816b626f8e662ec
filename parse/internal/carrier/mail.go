package carrier

import (
	"bytes"
	"io"
	"mime/quotedprintable"

	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

// isQuotedPrintable recognises a frame in the source of a mail, by its encoded tab or its soft line break.
func isQuotedPrintable(line []byte) bool {
	if len(line) < len("=09at") || line[0] != '=' && line[len(line)-1] != '=' {
		return false
	}
	return text.HasAnyPrefix(line, "=09", "=20") || text.HasPrefix(text.TrimLeft(line), "at ") && text.HasSuffix(line, "=")
}

// joinMail joins the lines of a quoted-printable line, and passes it on decoded.
func (u *Unwrapper) joinMail(t *token.Token) {
	if !u.mayJoin() {
		return
	}
	piece, goesOn := bytes.CutSuffix(t.Text, []byte("="))
	if len(u.mail.Text) == 0 {
		u.mail = t.With(nil)
	}
	const longestLine = 4096
	u.mail.Text = append(u.mail.Text, piece...)
	if !goesOn || len(u.mail.Text) > longestLine {
		u.flushMail()
	}
}

func (u *Unwrapper) flushMail() {
	joined := u.mail
	u.mail = token.Token{}
	if len(joined.Text) == 0 {
		return
	}
	if decoded, err := io.ReadAll(quotedprintable.NewReader(bytes.NewReader(joined.Text))); err == nil {
		joined.Text = decoded
	}
	joined.Text = text.Clean(joined.Text)
	u.emit(&joined)
}
