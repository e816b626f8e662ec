package attach

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// A status is the rows of /proc/PID/status, by name. It is empty for a process that is gone.
type status map[string][]string

func (p *process) status() status {
	text, _ := os.ReadFile(p.path("status"))
	rows := status{}
	for line := range strings.Lines(string(text)) {
		name, values, _ := strings.Cut(line, ":")
		rows[name] = strings.Fields(values)
	}
	return rows
}

// value returns "" for a value that the row does not have.
func (s status) value(row string, i int) string {
	if i < 0 || i >= len(s[row]) {
		return ""
	}
	return s[row][i]
}

func (p *process) ended() bool {
	return slices.Contains([]string{"", "Z", "X"}, p.status().value("State", 0))
}

// findJVM looks at a process without touching it.
func findJVM(pid int) (*process, error) {
	p := &process{pid: pid, ownPID: pid}
	s := p.status()
	if group := s.value("Tgid", 0); group != "" && group != strconv.Itoa(pid) {
		return nil, fmt.Errorf("%d is a thread of process %s: attach to that", pid, group)
	}
	handle, err := os.FindProcess(pid)
	if err != nil || p.ended() {
		return nil, fmt.Errorf("there is no process %d", pid)
	}
	if own, err := strconv.Atoi(s.value("NSpid", len(s["NSpid"])-1)); err == nil {
		p.ownPID = own
	}
	p.handle = handle
	if err := p.checkHotSpot(); err != nil {
		return nil, errors.Join(err, handle.Release())
	}
	return p, nil
}

func (p *process) checkHotSpot() error {
	s := p.status()
	// The second ID of each row is the effective one. Old JDKs accept no other user or group, not even root.
	if uid := s.value("Uid", 1); uid != strconv.Itoa(os.Geteuid()) {
		name := "'#" + uid + "'"
		if owner, err := user.LookupId(uid); err == nil {
			name = owner.Username
		}
		return fmt.Errorf("process %d belongs to another user. Run: sudo -u %s whyloop attach %d", p.pid, name, p.pid)
	}
	libraries, err := os.ReadFile(p.path("maps"))
	switch {
	case err != nil:
		return fmt.Errorf("cannot tell whether process %d is a JVM, so it was left alone: %w", p.pid, err)
	case bytes.Contains(libraries, []byte("/libj9vm")):
		return fmt.Errorf("JVM %d is OpenJ9, and attach needs HotSpot. Use: jcmd %d Thread.print | whyloop", p.pid, p.pid)
	case !bytes.Contains(libraries, []byte("/libjvm.so")):
		return fmt.Errorf("process %d (%s) is not a JVM, so it was left alone", p.pid, s.value("Name", 0))
	case strings.EqualFold(s.value("State", 0), "T"):
		return fmt.Errorf("JVM %d is stopped, and cannot answer until it is continued", p.pid)
	}
	return nil
}

// checkReady makes sure that SIGQUIT would start the listener. It kills a JVM that has no handler for it yet.
func (p *process) checkReady() error {
	attachable, known := p.attachable()
	caught, _ := strconv.ParseUint(p.status().value("SigCgt", 0), 16, 64)
	switch {
	case known && !attachable, !known && p.hasOption("-XX:+DisableAttachMechanism"):
		return fmt.Errorf("JVM %d runs with -XX:+DisableAttachMechanism. kill -3 %d prints its threads to its own output", p.pid, p.pid)
	case caught&(1<<(syscall.SIGQUIT-1)) == 0, !known && !p.hasThread("Signal Dispatch"):
		return fmt.Errorf("JVM %d does not handle SIGQUIT, so it was left alone. It may still be starting, or run with -Xrs", p.pid)
	}
	return nil
}

// attachable reads the JVM's own word from its performance counters, where it keeps any.
func (p *process) attachable() (attachable, known bool) {
	files, _ := filepath.Glob(fmt.Sprintf("%s/hsperfdata_*/%d", p.tmpPath(), p.ownPID))
	libraries, _ := os.ReadFile(p.path("maps"))
	for _, file := range files {
		if !bytes.Contains(libraries, []byte(strings.TrimPrefix(file, p.tmpPath()))) {
			continue // an earlier process left it
		}
		counters, _ := os.ReadFile(file)
		_, value, _ := bytes.Cut(counters, []byte("sun.rt.jvmCapabilities\x00"))
		if value = bytes.TrimLeft(value, "\x00"); len(value) > 0 {
			return value[0] == '1', true
		}
	}
	return false, false
}

func (p *process) hasOption(option string) bool {
	return slices.ContainsFunc([]string{"cmdline", "environ"}, func(name string) bool {
		text, _ := os.ReadFile(p.path(name))
		return bytes.Contains(text, []byte(option))
	})
}

// hasThread takes the first 15 bytes of a name, which is what the kernel keeps.
func (p *process) hasThread(name string) bool {
	files, _ := filepath.Glob(p.path("task/*/comm"))
	return slices.ContainsFunc(files, func(file string) bool {
		text, _ := os.ReadFile(file)
		return string(text) == name+"\n"
	})
}

// checkPeer refuses a socket that something else has put in the JVM's place.
func (p *process) checkPeer(conn *net.UnixConn) error {
	raw, err := conn.SyscallConn()
	if err != nil {
		return err
	}
	var peer *syscall.Ucred
	controlErr := raw.Control(func(fd uintptr) {
		peer, err = syscall.GetsockoptUcred(int(fd), syscall.SOL_SOCKET, syscall.SO_PEERCRED)
	})
	if err := cmp.Or(controlErr, err); err != nil {
		return err
	}
	if int(peer.Pid) != p.pid {
		return fmt.Errorf("the attach socket of JVM %d belongs to process %d", p.pid, peer.Pid)
	}
	return nil
}
