package attach

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
)

// logOptions have the JVM itself keep the log to two files of this size, so the bound holds even if whyloop is killed.
const logOptions = "filecount=1,filesize=32M"

// An exceptionLog is an output of the JVM's own logging, which whyloop has added and follows.
type exceptionLog struct {
	jvm     *JVM
	dir     string // in the JVM's /tmp. It is private, as exceptions' messages may hold secrets
	file    *os.File
	partial []byte // of a line

	// turnOff removes the output. It may be called at any time, and more than once.
	turnOff func() error
}

func (l *exceptionLog) name() string { return l.dir + "/exceptions.log" }

func (l *exceptionLog) command(settings string) string {
	return fmt.Sprintf("VM.log output=/tmp/%s %s", l.name(), settings)
}

// configure cannot be interrupted, which would leave it unknown whether the log is on.
func (l *exceptionLog) configure(settings string) error {
	output, err := l.jvm.jcmd(context.Background(), l.command(settings))
	if err == nil && len(bytes.TrimSpace(output)) > 0 { // VM.log complains with a status of 0
		return refusal(output)
	}
	return err
}

func (j *JVM) startExceptionLog() (*exceptionLog, error) {
	l := &exceptionLog{jvm: j, dir: "whyloop-" + rand.Text()}
	l.turnOff = sync.OnceValue(func() error {
		const off = "what=all=off" // the JVM closes and forgets an output that has nothing to log
		if err := l.configure(off); err != nil && !j.endsSoon() {
			return fmt.Errorf("the exception log may still be on: %w. To turn it off: jcmd %d %s", err, j.pid, l.command(off))
		}
		return nil
	})
	if err := j.tmp.Mkdir(l.dir, 0o700); err != nil {
		return nil, err
	}
	err := l.configure("what=exceptions=info decorators=utctime output_options=" + logOptions)
	if errors.Is(err, errRefused) {
		return nil, errors.Join(err, j.tmp.RemoveAll(l.dir))
	}
	if err == nil {
		l.file, err = j.tmp.Open(l.name())
	}
	if err != nil {
		return nil, errors.Join(err, l.turnOff(), j.tmp.RemoveAll(l.dir))
	}
	return l, nil
}

// copyTo passes on the whole lines that were logged since the last call.
func (l *exceptionLog) copyTo(out io.Writer) error {
	// The JVM rotates the log by renaming it. Looking first ensures that the old file is read to its real end.
	latest, err := l.jvm.tmp.Open(l.name())
	if errors.Is(err, fs.ErrNotExist) {
		return l.copyRest(out)
	} else if err != nil {
		return err
	}
	if sameFile(latest, l.file) {
		return errors.Join(latest.Close(), l.copyRest(out))
	}
	err = errors.Join(l.copyRest(out), l.file.Close())
	l.file, l.partial = latest, nil
	return errors.Join(err, l.copyRest(out))
}

func sameFile(a, b *os.File) bool {
	first, errFirst := a.Stat()
	second, errSecond := b.Stat()
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func (l *exceptionLog) copyRest(out io.Writer) error {
	const chunk = 1 << 20
	for {
		more, err := io.ReadAll(io.LimitReader(l.file, chunk))
		if err != nil || len(more) == 0 {
			return err
		}
		text := append(l.partial, more...)
		end := bytes.LastIndexByte(text, '\n') + 1
		l.partial = text[end:]
		if _, err := out.Write(text[:end]); err != nil {
			return err
		}
	}
}

// close turns the log off, passes on its last lines, and deletes it.
func (l *exceptionLog) close(out io.Writer) error {
	offErr := l.turnOff()
	copyErr := l.copyTo(out)
	if errors.Is(copyErr, io.ErrClosedPipe) {
		copyErr = nil
	}
	return errors.Join(offErr, copyErr, l.file.Close(), l.jvm.tmp.RemoveAll(l.dir))
}
