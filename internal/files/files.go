// Package files names, finds and reads files, the same way for the settings, the loader and the command.
package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Abs returns a name that was written in dir as an absolute one.
func Abs(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// Rel names a file from dir, or as it is if there is no way from one to the other.
func Rel(dir, name string) string {
	if relative, err := filepath.Rel(dir, name); err == nil {
		return relative
	}
	return name
}

// Within reports whether an absolute name is dir or lies below it.
func Within(dir, name string) bool { return filepath.IsLocal(Rel(dir, name)) }

// FindUp returns the nearest entry with one of the names at or above the absolute dir, or "".
func FindUp(dir string, names ...string) string {
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return filepath.Join(dir, name)
		}
	}
	if dir == filepath.Dir(dir) {
		return ""
	}
	return FindUp(filepath.Dir(dir), names...)
}

// Read refuses a file of more than limit bytes, which is a whole number of KiB or MiB.
func Read(name string, limit int) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		size := fmt.Sprint(limit>>10, " KiB")
		if limit >= 1<<20 {
			size = fmt.Sprint(limit>>20, " MiB")
		}
		err = fmt.Errorf("%s: the file is larger than %s", name, size)
	}
	return data, errors.Join(err, file.Close())
}
