package output

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// A lineHash is the primaryLocationLineHash by which code scanning tracks an alert. GitHub's upload
// action computes it too, and warns if the two differ, so this follows that action's definition.
type lineHash struct {
	sum uint64
	// occurrence numbers the lines of a file that have the same sum.
	occurrence int
}

func (h lineHash) String() string { return fmt.Sprintf("%x:%d", h.sum, h.occurrence) }

// lineHashes hashes, for each line, the 100 UTF-16 units from its start on, not counting blanks and tabs.
func lineHashes(source string) (hashes []lineHash) {
	const window, base, endOfFile = 100, 37, 0xffff
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(source)
	units := append(utf16.Encode([]rune(text)), endOfFile)
	padded := append(units, make([]uint16, window)...)
	seen := map[uint64]int{}
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var sum uint64
		for _, unit := range padded[start : start+window] {
			sum = sum*base + uint64(unit)
		}
		seen[sum]++
		hashes = append(hashes, lineHash{sum, seen[sum]})
	}
	return hashes
}
