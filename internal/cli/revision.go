package cli

import (
	"context"
	"errors"
	"go/build"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"example.com/condlint/internal/cli/revision"
	"example.com/condlint/internal/files"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/suite"
)

// errNotInRevision is no failure: all that was asked for is newer than the revision.
var errNotInRevision = errors.New("the revision has none of these packages")

// copyOf writes a revision to a folder that cleanup, or an interrupt, removes.
func (p *project) copyOf(rev string) (tree *revision.Tree, cleanup func(), err error) {
	interrupt, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	if tree, err = revision.Write(p.cwd, rev); err != nil {
		stop()
		return nil, nil, err
	}
	remove := func() {
		if err := tree.Remove(); err != nil {
			say("%v", err)
		}
	}
	disarm := context.AfterFunc(interrupt, func() {
		remove()
		say("interrupted")
		os.Exit(int(unchecked))
	})
	return tree, func() {
		remove()
		disarm()
		stop()
	}, nil
}

// vanishedFrom returns the project for the packages of a revision that the work tree no longer has, or nil.
// Their code may have moved into what is checked. A run on the whole working directory has seen those below it.
func (p *project) vanishedFrom(tree *revision.Tree) *project {
	vanished := *p
	vanished.patterns = nil
	for _, folder := range load.PackageFolders(tree.Dir) {
		seen := p.whole() && files.Within(tree.Dir, folder)
		if _, remains := load.Existing(tree.Original(folder)); !seen && !remains {
			vanished.patterns = append(vanished.patterns, tree.Original(folder))
		}
	}
	if len(vanished.patterns) == 0 {
		return nil
	}
	return &vanished
}

// in returns the project as a revision has it, with today's settings. Packages that
// the revision lacks are left out; if that is all of them, the error is errNotInRevision.
func (p *project) in(tree *revision.Tree) (*project, error) {
	then := *p
	then.cwd, then.patterns = tree.Dir, nil
	for _, pattern := range p.patterns {
		if !build.IsLocalImport(filepath.ToSlash(pattern)) && !filepath.IsAbs(pattern) && !strings.HasSuffix(pattern, ".go") {
			then.patterns = append(then.patterns, pattern)
		} else if pattern, ok := load.Existing(tree.Path(files.Abs(p.cwd, pattern))); ok {
			then.patterns = append(then.patterns, pattern)
		}
	}
	_, populated := load.Existing(filepath.Join(then.cwd, "..."))
	if len(then.patterns) == 0 && (len(p.patterns) > 0 || !populated) {
		return nil, errNotInRevision
	}
	if err := os.MkdirAll(then.cwd, 0o700); err != nil {
		return nil, err
	}
	var err error
	if then.set, err = suite.Compile(p.merged, p.root); err != nil {
		return nil, err
	}
	if excluded := p.set.Policy.Excluded; excluded != nil {
		then.set.Policy.Excluded = func(file string) bool { return excluded(filepath.Join(p.cwd, then.relative(file))) }
	}
	return &then, nil
}
