package load

import (
	"regexp"
	"slices"
)

// cgoImports holds what cgo's output imports besides the package's own imports.
var cgoImports = []string{"runtime/cgo", "syscall", "unsafe"}

// commandEcho matches the lines in which go repeats the package and the command that failed.
var commandEcho = regexp.MustCompile(`(?m)^# .*$`)

// runCgo replaces the files of packages with cgo's output, and reports whether it
// replaced any. Where cgo fails, as it does without the C library's headers, the
// package gets that error and the types from C stay invalid.
func (j *job) runCgo(nodes []*node) (changed bool) {
	nodes = slices.DeleteFunc(nodes, func(n *node) bool { return n.Error != nil || n.CompiledGoFiles != nil })
	if len(nodes) == 0 {
		return false
	}
	var paths []string
	for _, n := range nodes {
		paths = append(paths, n.path())
	}
	list, _, err := j.list([]string{"-compiled", "-json=ImportPath,CompiledGoFiles,Error,DepsErrors"}, paths)
	for _, n := range nodes {
		i := slices.IndexFunc(list, func(l *listed) bool { return l.ImportPath == n.path() })
		switch {
		case err != nil:
			n.Error = &listError{Err: err.Error()}
		case i < 0:
			n.Error = &listError{Err: "cgo failed"}
		case list[i].Error != nil || len(list[i].CompiledGoFiles) == 0:
			n.Error = &listError{Err: "cgo failed: " + commandEcho.ReplaceAllString(list[i].cgoFailure(), "")}
		default:
			// A test variant has files of its own, and none of them may use cgo.
			generated := slices.DeleteFunc(slices.Clone(list[i].CompiledGoFiles), func(name string) bool { return slices.Contains(n.GoFiles, name) })
			n.CompiledGoFiles, changed = slices.Concat(n.GoFiles, generated), true
		}
	}
	return changed
}

func (l *listed) cgoFailure() string {
	switch {
	case l.Error != nil:
		return l.Error.Err
	case len(l.DepsErrors) > 0:
		return l.DepsErrors[0].Err // Without a C compiler, the error is on runtime/cgo.
	}
	return "it gave no files"
}
