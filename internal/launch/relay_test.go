package launch

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

type slowWriter struct {
	text  bytes.Buffer
	delay time.Duration
}

func (w *slowWriter) Write(p []byte) (int, error) {
	time.Sleep(w.delay)
	return w.text.Write(p)
}

func (*slowWriter) Close() error { return nil }

func alreadyExited() <-chan struct{} {
	exited := make(chan struct{})
	close(exited)
	return exited
}

func TestSlowPagerLosesNoOutput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pager := &slowWriter{delay: time.Minute}
		pipe := io.NopCloser(iotest.OneByteReader(strings.NewReader("last words")))
		assert.Equal(t, relayResult{}, relay(pager, pipe, alreadyExited()))
		assert.Equal(t, "last words", pager.text.String())
	})
}

func TestChattyDaemonDoesNotKeepUsWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pipe, daemon := io.Pipe()
		stopped := make(chan struct{})
		go func() {
			defer close(stopped)
			for err := error(nil); err == nil; time.Sleep(300 * time.Millisecond) {
				_, err = io.WriteString(daemon, ".")
			}
		}()
		var out slowWriter
		assert.Equal(t, relayResult{abandoned: true}, relay(&out, pipe, alreadyExited()))
		assert.Equal(t, "....", out.text.String())
		<-stopped
	})
}
