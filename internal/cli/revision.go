package cli

import (
	"errors"
	"go/build"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"example.com/condlint/internal/cli/revision"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/suite"
)

// errNotInRevision is no failure: all that was asked for is newer than the revision.
var errNotInRevision = errors.New("the revision has none of these packages")

// atRevision returns the project as a git revision has it, with today's settings, in a folder
// that lasts until cleanup. Packages that the revision lacks are left out; if that is all
// of them, the error is errNotInRevision.
func (p *project) atRevision(rev string) (then *project, cleanup func(), err error) {
	tree, cleanup, err := p.copyOf(rev)
	if err != nil {
		return nil, nil, err
	}
	if then, err = p.in(tree); err != nil {
		cleanup()
		return nil, nil, err
	}
	return then, cleanup, nil
}

// copyOf writes a revision to a folder that cleanup, or an interrupt, removes.
func (p *project) copyOf(rev string) (tree *revision.Tree, cleanup func(), err error) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	tree, err = revision.Write(p.cwd, rev)
	if err != nil {
		signal.Stop(interrupts)
		return nil, nil, err
	}
	remove := func() {
		if err := tree.Remove(); err != nil {
			say("%v", err)
		}
	}
	go func() {
		if _, interrupted := <-interrupts; interrupted {
			remove()
			say("interrupted")
			os.Exit(int(unchecked))
		}
	}()
	return tree, func() {
		remove()
		signal.Stop(interrupts)
		close(interrupts)
	}, nil
}

// vanishedFrom returns the project for the packages of a revision that the work tree no longer has, or nil.
// Their code may have moved into what is checked. A run on the whole working directory has seen those below it.
func (p *project) vanishedFrom(tree *revision.Tree) *project {
	opts, vanished := *p.options, *p
	vanished.options, opts.patterns = &opts, nil
	for _, folder := range load.PackageFolders(tree.Dir) {
		relative, err := filepath.Rel(tree.Dir, folder)
		seen := p.whole() && err == nil && filepath.IsLocal(relative)
		if _, remains := load.Existing(tree.Original(folder)); !seen && !remains {
			opts.patterns = append(opts.patterns, tree.Original(folder))
		}
	}
	if len(opts.patterns) == 0 {
		return nil
	}
	return &vanished
}

func (p *project) in(tree *revision.Tree) (*project, error) {
	opts, then := *p.options, *p
	then.options, then.cwd, opts.patterns = &opts, tree.Dir, nil
	for _, pattern := range p.patterns {
		if !build.IsLocalImport(filepath.ToSlash(pattern)) && !filepath.IsAbs(pattern) && !strings.HasSuffix(pattern, ".go") {
			opts.patterns = append(opts.patterns, pattern)
			continue
		}
		if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(p.cwd, pattern)
		}
		if pattern, ok := load.Existing(tree.Path(pattern)); ok {
			opts.patterns = append(opts.patterns, pattern)
		}
	}
	_, populated := load.Existing(filepath.Join(then.cwd, "..."))
	if len(opts.patterns) == 0 && (len(p.patterns) > 0 || !populated) {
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
