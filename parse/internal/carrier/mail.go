package carrier

import (
	"bytes"
	"io"
	"mime/quotedprintable"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// isQuotedPrintable recognises a frame in the source of a mail, by its encoded tab or its soft line break.
func isQuotedPrintable(line []byte) bool {
	if len(line) < len("=09at") || line[0] != '=' && line[len(line)-1] != '=' {
		return false
	}
	return text.HasAnyPrefix(line, "=09", "=20") || text.HasPrefix(text.TrimLeft(line), "at ") && text.HasSuffix(line, "=")
}

// joinMail joins the lines of a quoted-printable row, and passes it on decoded.
func (u *Unwrapper) joinMail(r *Row) {
	piece, goesOn := bytes.CutSuffix(r.Text, []byte("="))
	if len(u.mail.Text) == 0 {
		u.mail = Row{Span: r.Span.Blurred(), Stream: bytes.Clone(r.Stream), depth: r.depth}
	}
	const longestRow = 4096
	if u.mail.Text = append(u.mail.Text, piece...); !goesOn || len(u.mail.Text) > longestRow {
		u.flushMail()
	}
}

func (u *Unwrapper) flushMail() {
	joined := u.mail
	if u.mail = (Row{}); len(joined.Text) == 0 {
		return
	}
	if decoded, err := io.ReadAll(quotedprintable.NewReader(bytes.NewReader(joined.Text))); err == nil {
		joined.Text = decoded
	}
	joined.Text = text.Clean(joined.Text)
	u.sink.Row(&joined)
}
