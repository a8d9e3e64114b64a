// Package revision writes the tree of a git revision into a temporary folder.
// It only reads the repository: the work tree, the index and the refs stay as they are.
package revision

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/condlint/internal/files"
)

// A Tree is the files of one revision, on disk until Remove.
type Tree struct {
	// Dir corresponds to the folder that Write was given. The revision may lack it.
	Dir string
	// workTree is the repository's top folder, without symbolic links, and root is its copy inside scratch.
	workTree, root, scratch string
}

// Verify returns the error that Write would give for a revision that cannot be had.
func Verify(dir, rev string) error {
	_, _, err := resolve(dir, rev)
	return err
}

func resolve(dir, rev string) (repository git, commit string, err error) {
	top, err := git{dir: dir}.run("rev-parse", "--show-toplevel")
	if err != nil {
		return git{}, "", fmt.Errorf("revision %q needs a git repository around %s: %w", rev, dir, err)
	}
	repository = git{dir: filepath.FromSlash(top)}
	commit, err = repository.commit(rev)
	return repository, commit, err
}

// Write copies a revision of the repository that holds the absolute dir.
func Write(dir, rev string) (*Tree, error) {
	repository, commit, err := resolve(dir, rev)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "condlint-revision-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder for revision %q: %w", rev, err)
	}
	scratch = withoutLinks(scratch)
	t := &Tree{workTree: withoutLinks(repository.dir), root: filepath.Join(scratch, "tree"), scratch: scratch}
	t.Dir = t.Path(dir)
	if err := t.checkOut(repository, commit, t.root); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot read revision %q: %w", rev, err), t.Remove())
	}
	return t, nil
}

// Path returns what corresponds to an absolute path of the work tree. A path outside it stands for itself.
func (t *Tree) Path(path string) string {
	if relative := files.Rel(t.workTree, withoutLinks(path)); filepath.IsLocal(relative) {
		return filepath.Join(t.root, relative)
	}
	return path
}

// Holds reports whether an absolute path lies in the copy.
func (t *Tree) Holds(path string) bool { return files.Within(t.root, path) }

// Original is the inverse of Path.
func (t *Tree) Original(path string) string {
	if relative := files.Rel(t.root, path); filepath.IsLocal(relative) {
		return filepath.Join(t.workTree, relative)
	}
	return path
}

// Remove deletes the copy.
func (t *Tree) Remove() error { return os.RemoveAll(t.scratch) }

// checkOut goes through an index of its own, since git archive would obey export-ignore.
func (t *Tree) checkOut(repository git, commit, target string) error {
	repository.index = filepath.Join(t.scratch, "index-"+commit)
	if err := os.MkdirAll(target, 0o700); err != nil {
		return err
	}
	if _, err := repository.run("read-tree", commit); err != nil {
		return err
	}
	if _, err := repository.run("checkout-index", "--all", "--force", "--prefix="+filepath.ToSlash(target)+"/"); err != nil {
		return err
	}
	entries, err := repository.run("ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(entries, "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		original, copied := filepath.Join(repository.dir, name), filepath.Join(target, name)
		switch mode, object, _ := strings.Cut(strings.TrimSuffix(about, " 0"), " "); {
		case mode == submoduleMode:
			// One that was never fetched stays empty, as in the work tree.
			submodule := git{dir: original}
			if _, missing := submodule.commit(object); missing == nil {
				err = t.checkOut(submodule, object, copied)
			}
		case mode == linkMode:
			err = t.redirectLink(copied)
		case filepath.Base(name) == "go.mod" || filepath.Base(name) == "go.work":
			err = t.redirectModules(copied)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// withoutLinks resolves as much of a path as exists.
func withoutLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(withoutLinks(parent), filepath.Base(path))
	}
	return path
}
