package attach

import (
	"fmt"
	"os"
)

// A process is a HotSpot JVM of this user's.
type process struct {
	pid    int
	ownPID int         // in its container
	handle *os.Process // never reaches a later process with the same ID
}

func (p *process) path(name string) string { return fmt.Sprintf("/proc/%d/%s", p.pid, name) }

// tmpPath leads to the process's own /tmp, which in a container or a systemd service is not ours.
func (p *process) tmpPath() string { return p.path("root/tmp") }
