package edit

import (
	"bytes"
	"sort"
)

// Lines is a file's text with the offset of each line. Lines and columns count from 1, and columns count bytes.
type Lines struct {
	Text   []byte
	starts []int
}

// IndexLines reads the text once.
func IndexLines(text []byte) *Lines {
	l := &Lines{Text: text, starts: []int{0}}
	at := 0
	for line := range bytes.Lines(text) {
		if at += len(line); line[len(line)-1] == '\n' {
			l.starts = append(l.starts, at)
		}
	}
	return l
}

// Start returns the offset of a line, or false if there is no such line.
func (l *Lines) Start(line int) (int, bool) {
	if line < 1 || line > len(l.starts) {
		return 0, false
	}
	return l.starts[line-1], true
}

// Line returns a line without its end, or false if there is no such line.
func (l *Lines) Line(line int) ([]byte, bool) {
	start, ok := l.Start(line)
	if !ok || len(l.Text) == 0 {
		return nil, false
	}
	end, ok := l.Start(line + 1)
	if !ok {
		end = len(l.Text)
	}
	return bytes.TrimRight(l.Text[start:end], "\r\n"), true
}

// Place returns the line and column of an offset.
func (l *Lines) Place(offset int) (line, column int) {
	line = sort.SearchInts(l.starts, offset+1)
	return line, offset - l.starts[line-1] + 1
}
