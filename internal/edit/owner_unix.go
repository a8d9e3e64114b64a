//go:build unix

package edit

import (
	"io/fs"
	"os"
	"syscall"
)

// restoreOwner matters to the superuser, as in a container, whose new file the owner could not edit.
func restoreOwner(name string, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(name, int(stat.Uid), int(stat.Gid)) // Other users may not give a file away.
	}
}
