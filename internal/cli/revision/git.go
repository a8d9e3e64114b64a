package revision

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// The modes of entries in git's index.
const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// A git runs the git command in one folder.
type git struct {
	dir string
	// index, if set, is the file that stands in for the repository's index.
	index string
}

// isolation turns off what would write into the repository, run its hooks, or leave files out.
var isolation = []string{
	"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "index.sparse=false",
	"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull, "-c", "submodule.recurse=false",
}

func (g git) run(args ...string) (string, error) {
	cmd := exec.Command("git", slices.Concat(isolation, args)...)
	cmd.Dir = g.dir
	// git sets these for a hook, and they hold only in the folder where the hook starts.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	cmd.Env = append(cmd.Env, "GIT_LFS_SKIP_SMUDGE=1")
	if g.index != "" {
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+g.index)
	}
	out, err := cmd.Output()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && len(exit.Stderr) > 0 {
		first, _, _ := strings.Cut(string(exit.Stderr), "\n")
		err = errors.New("git: " + strings.TrimPrefix(first, "fatal: "))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// commit returns the hash of the commit that rev names, or of the empty tree.
func (g git) commit(rev string) (string, error) {
	resolve := func(name string) (string, bool) {
		hash, err := g.run("rev-parse", "--verify", "--quiet", "--end-of-options", name)
		return hash, err == nil && !strings.HasPrefix(hash, "^")
	}
	// A suffix would become part of the text in a revision such as ":/text", so this takes two steps.
	if object, ok := resolve(rev); ok {
		if commit, ok := resolve(object + "^{commit}"); ok {
			return commit, nil
		}
	}
	// Before a branch's first commit, its name stands for no files at all.
	if branch, err := g.run("symbolic-ref", "--quiet", "HEAD"); err == nil && slices.Contains([]string{"HEAD", "@", branch, strings.TrimPrefix(branch, "refs/heads/")}, rev) {
		return g.run("hash-object", "-t", "tree", "--stdin")
	}
	if shallow, _ := g.run("rev-parse", "--is-shallow-repository"); shallow == "true" {
		return "", fmt.Errorf("revision %q is not in this shallow clone; fetch it, as git fetch --unshallow or fetch-depth: 0 does", rev)
	}
	return "", fmt.Errorf("unknown revision %q: git knows no such commit", rev)
}
