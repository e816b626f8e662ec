package launch

import (
	"errors"
	"io"
	"time"
)

// What is still read after the command has exited. A daemon that it started may hold the pipe for ever.
const (
	lingerTime  = time.Second // spent waiting for the pipe; a slow reader of our output does not count
	lingerBytes = 4 << 20     // more than a pipe holds
)

type relayResult struct {
	abandoned bool
	err       error
}

// relay copies a pipe to w, and closes both. If w fails, the command meets a broken pipe,
// as it would without us.
func relay(w io.WriteCloser, pipe io.ReadCloser, exited <-chan struct{}) relayResult {
	defer pipe.Close()
	_, err := io.Copy(w, &lingeringReader{pipe: pipe, exited: exited})
	if errors.Is(err, errAbandoned) {
		return relayResult{abandoned: true, err: w.Close()}
	}
	return relayResult{err: errors.Join(err, w.Close())}
}

var errAbandoned = errors.New("the output outlived the command")

// A lingeringReader reads a pipe, and gives up soon after the command has exited.
// It must not be read again after an error.
type lingeringReader struct {
	pipe   io.Reader
	exited <-chan struct{}
	buffer [64 << 10]byte // an abandoned read must not fill the caller's
	waited time.Duration
	late   int
}

func (r *lingeringReader) Read(p []byte) (int, error) {
	if r.late > lingerBytes {
		return 0, errAbandoned
	}
	var n int
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		n, err = r.pipe.Read(r.buffer[:min(len(p), len(r.buffer))])
	}()
	select {
	case <-done:
	case <-r.exited:
		began := time.Now()
		select {
		case <-done:
		case <-time.After(lingerTime - r.waited):
			return 0, errAbandoned
		}
		r.waited += time.Since(began)
		r.late += n
	}
	return copy(p, r.buffer[:n]), err
}
