package edit

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/google/renameio/v2/maybe"
	"golang.org/x/sys/unix"
)

// replace writes into a file without a name, which the kernel removes if the process is killed.
// The file has a temporary name only between two system calls, and since that name is
// always the same, the next attempt clears away what a kill at that instant has left.
func replace(name string, content []byte) (err error) {
	file, err := os.OpenFile(filepath.Dir(name), unix.O_TMPFILE|os.O_WRONLY, 0o666)
	if err != nil {
		return maybe.WriteFile(name, content, 0o666) // not every file system has such files
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if old, err := os.Stat(name); err == nil {
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := file.Write(content); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	temporary := temporaryName(name)
	if err := os.Remove(temporary); err != nil && !errors.Is(err, fs.ErrNotExist) ||
		unix.Linkat(unix.AT_FDCWD, "/proc/self/fd/"+strconv.Itoa(int(file.Fd())), unix.AT_FDCWD, temporary, unix.AT_SYMLINK_FOLLOW) != nil {
		return maybe.WriteFile(name, content, 0o666)
	}
	if err := os.Rename(temporary, name); err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	return nil
}

func temporaryName(name string) string {
	return filepath.Join(filepath.Dir(name), "."+filepath.Base(name)+".condlint-fix")
}
