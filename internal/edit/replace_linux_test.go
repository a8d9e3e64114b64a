package edit

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/sys/unix"
)

// A kill can leave only what has a name, so the file must be whole before it gets one.
func TestReplacementIsNamedOnlyOnceWhole(t *testing.T) {
	dir := t.TempDir()
	unnamed, err := os.OpenFile(dir, unix.O_TMPFILE|os.O_WRONLY, 0o666)
	if err != nil {
		t.Skipf("this file system has no files without a name: %v", err)
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(unnamed.Close())
	name := filepath.Join(dir, "a.go")
	check(os.WriteFile(name, []byte("old"), 0o640))
	check(os.WriteFile(temporaryName(name), []byte("left by a kill"), 0o666))
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK)
	check(err)
	watch := os.NewFile(uintptr(fd), "inotify")
	_, err = unix.InotifyAddWatch(fd, dir, unix.IN_CREATE|unix.IN_MODIFY|unix.IN_MOVED_TO)
	check(err)

	check(WriteFile(name, []byte("new")))

	buffer := make([]byte, 4096)
	n, err := watch.Read(buffer)
	check(err)
	check(watch.Close())
	var events []uint32
	for rest := buffer[:n]; len(rest) > 0; rest = rest[unix.SizeofInotifyEvent+binary.NativeEndian.Uint32(rest[12:]):] {
		events = append(events, binary.NativeEndian.Uint32(rest[4:]))
	}
	if events = slices.DeleteFunc(events[slices.Index(events, unix.IN_CREATE)+1:], func(e uint32) bool { return e == unix.IN_MOVED_TO }); len(events) > 0 {
		t.Errorf("between naming and renaming came the events %x", events)
	}
	entries, err := os.ReadDir(dir)
	check(err)
	if text, _ := os.ReadFile(name); len(entries) != 1 || string(text) != "new" {
		t.Errorf("the folder holds %v, and the file %q", entries, text)
	}
}
