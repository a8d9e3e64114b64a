//go:build unix

package edit

import (
	"os"
	"syscall"
	"testing"

	"example.com/condlint/internal/rule"
)

func TestTheOwnerStays(t *testing.T) {
	change, err := plan(t, source, []rule.Edit{{Start: 14, End: 15, Text: "x"}})
	if err != nil {
		t.Fatal(err)
	}
	const other = 1234
	if err := os.Chown(change.name, other, other); err != nil {
		t.Skip("only the superuser can write another user's file:", err)
	}
	if err := change.Write(); err != nil {
		t.Fatal(err)
	}
	var stat syscall.Stat_t
	if err := syscall.Stat(change.name, &stat); err != nil || stat.Uid != other || stat.Gid != other {
		t.Errorf("the owner is %d:%d, %v", stat.Uid, stat.Gid, err)
	}
}
