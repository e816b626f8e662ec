package jdwp

import (
	"encoding/binary"
	"io"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func packetOf(id int, flags, a, b byte, body []byte) []byte {
	return append(append(arguments{}.int(headerSize+len(body)).int(id), flags, a, b), body...)
}

func replyOf(id int, body []byte) []byte { return packetOf(id, replyFlag, 0, 0, body) }
func eventOf(body []byte) []byte         { return packetOf(0, 0, 64, 100, body) }

// A script is a peer that says its piece whatever it is asked, and then hangs up.
type script struct {
	net.Conn
	unread, written []byte
}

func (s *script) Read(p []byte) (int, error) {
	if len(s.unread) == 0 {
		return 0, io.EOF
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *script) Write(p []byte) (int, error) {
	s.written = append(s.written, p...)
	return len(p), nil
}

func (*script) SetDeadline(time.Time) error { return nil }

// opened has ids of four bytes. The first command after it has the number 2.
func opened(t testing.TB, packets ...[]byte) (*Conn, *script) {
	peer := &script{unread: []byte(handshake)}
	for _, p := range append([][]byte{eventOf([]byte{2}), replyOf(1, arguments{}.int(4).int(4).int(4).int(4).int(4))}, packets...) {
		peer.unread = append(peer.unread, p...)
	}
	conn, err := Open(peer)
	require.NoError(t, err)
	peer.written = nil
	return conn, peer
}

func TestValuesAreReadWithThePeersSizes(t *testing.T) {
	body := append(arguments{}.int(3), 'S', 0xff, 0xfe, 's', 0, 0, 0, 9, '[', 0, 0, 0, 0)
	conn, peer := opened(t, replyOf(2, body))
	values, err := conn.FieldValues(7, 1, 2, 3)
	require.NoError(t, err)
	assert.Equal(t, packetOf(2, 0, 9, 2, arguments{}.int(7).int(3).int(1).int(2).int(3)), peer.written)
	assert.Equal(t, int64(-2), values[0].Int())
	assert.Equal(t, []Value{{String, 9}, {Object, 0}}, values[1:])
}

func TestThrowThatComesDuringACommandIsKept(t *testing.T) {
	location := func(method int) []byte { return arguments{1}.int(5).int(method).int(0).int(12) }
	event := append(arguments{suspendThread}.int(1), exceptionEvent).int(1).int(33)
	event = append(append(append(event, location(6)...), 'L').int(44), location(8)...)
	conn, _ := opened(t, eventOf(event), replyOf(2, arguments{}.int(100)))

	depth, err := conn.Depth(1)
	require.NoError(t, err)
	assert.Equal(t, 100, depth)
	throw, err := conn.NextThrow(time.Time{})
	require.NoError(t, err)
	assert.Equal(t, Throw{Thread: 33, Throwable: 44, Handler: Location{5, 8, 12}}, throw)
	_, err = conn.NextThrow(time.Time{})
	assert.ErrorIs(t, err, io.EOF)
}

func TestRefusalLeavesTheConnectionGood(t *testing.T) {
	conn, _ := opened(t, packetOf(2, replyFlag, 0, 101, nil))
	_, err := conn.SourceFile(1)
	assert.Equal(t, Refusal(101), err)
	assert.NoError(t, conn.Err())
}

func TestRepliesAreNotTrusted(t *testing.T) {
	huge := replyOf(2, nil)
	binary.BigEndian.PutUint32(huge, 1<<31)
	tests := map[string][]byte{
		"a length of gigabytes":     huge,
		"a length under the header": append(arguments{}.int(3), make([]byte, 20)...),
		"another command's reply":   replyOf(9, arguments{}.int(0)),
		"a count beyond the body":   replyOf(2, arguments{}.int(1<<30).int(1)),
		"fewer frames than asked":   replyOf(2, arguments{}.int(0)),
	}
	for name, reply := range tests {
		conn, _ := opened(t, reply)
		_, err := conn.Frames(1, 0, 1)
		assert.ErrorIs(t, err, errMalformed, name)
	}
}

func TestOpenRefusesWhatIsNoJVM(t *testing.T) {
	_, err := Open(&script{unread: []byte("GET / HTTP/1.1\r\n\r\n")})
	assert.ErrorContains(t, err, "no JDWP handshake")
}

func FuzzReplies(f *testing.F) {
	f.Add([]byte(append(arguments{}.int(1), 'L').int(7)))
	f.Add([]byte(arguments{'I'}.int(1).int(7)))
	f.Fuzz(func(t *testing.T, body []byte) {
		conn, _ := opened(t, replyOf(2, body), replyOf(3, body), replyOf(4, body), eventOf(body))
		if values, err := conn.Elements(1, 1); err == nil {
			assert.Len(t, values, 1)
		}
		methods, _ := conn.Methods(1)
		variables, _ := conn.Variables(1, 1)
		assert.LessOrEqual(t, len(methods)+len(variables), len(body))
		_, _ = conn.NextThrow(time.Time{})
	})
}
