package integration

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// useHook makes the shell's folder a git repository whose pre-commit hook is condlint, from a git URL.
func (sh *shell) useHook(option string) {
	sh.configureHook(option)
	sh.commitAll()
	sh.installHook()
}

// configureHook writes the documented configuration, with another option in place of its args.
func (sh *shell) configureHook(option string) {
	config := blockWith(sh.t, shipped(sh.t, "docs/integrations.md"), "id: condlint")
	config = replaced(sh.t, config, "https://github.com/OWNER/condlint", "file://"+inSnapshot(sh.t).dir)
	sh.write(".pre-commit-config.yaml", replaced(sh.t, replaced(sh.t, config, "VERSION", "v0.1.0"), "args: [-fix]", option))
}

func (sh *shell) installHook() {
	// pre-commit gives each hook a GOPATH of its own, and so would download every module again.
	sh.setenv("GOMODCACHE", strings.TrimSpace(sh.run(0, "go", "env", "GOMODCACHE").stdout))
	sh.setenv("PRE_COMMIT_HOME", sh.t.TempDir())
	sh.run(0, "pre-commit", "install")
}

func TestHookInARepositoryWithTwoModules(t *testing.T) {
	sh := newShell(t)
	must(t, os.CopyFS(filepath.Join(sh.dir, "operator"), os.DirFS(filepath.Join(checkout, "examples", "operator"))))
	faulty := sh.read("operator/api/types.go")
	must(t, os.RemoveAll(filepath.Join(sh.dir, "operator", "controller")))
	sh.write("operator/api/types.go", "package api\n")
	sh.write("go.mod", "module example.com/tools\n\ngo 1.25.0\n")
	sh.write("tools.go", "package tools\n")
	sh.useHook("")
	commit := func(wantCode int) string {
		sh.run(0, "git", "add", "--all")
		return sh.run(wantCode, "git", "commit", "--message", "Change").output()
	}

	sh.write("operator/api/types.go", faulty)
	sh.write("tools.go", "package tools\n\n//condlint:ignore list-type\nvar Name string\n")
	blocked := commit(1)
	wantText(t, blocked, "\noperator/api/types.go:30:2: warning: GreenhouseStatus.Conditions")
	wantText(t, blocked, "\ntools.go:3:1: ")

	sh.run(0, condlint(t), "-fix", "operator/api/types.go")
	sh.write("tools.go", "package tools\n\nvar Name string\n")
	wantText(t, commit(0), "Passed")

	sh.write("_scratch/notes.go", "package notes\n")
	wantText(t, commit(0), "Skipped")
	wantText(t, sh.run(0, "git", "rev-list", "--count", "HEAD").stdout, "3")
}

func TestHookOnTheFirstCommit(t *testing.T) {
	sh := inSample(t)
	const onlyNew = "args: [-new-from-rev, HEAD]"
	wantText(t, shipped(t, "docs/integrations.md"), onlyNew)
	sh.configureHook(onlyNew)
	sh.run(0, "git", "init", "--quiet")
	sh.installHook()
	sh.run(0, "git", "add", "--all")
	wantText(t, sh.run(1, "git", "commit", "--message", "Start").output(), sampleFinding)

	sh.run(0, "git", "commit", "--no-verify", "--message", "Start")
	sh.write("api/doc.go", "package api\n")
	sh.run(0, "git", "add", "--all")
	wantText(t, sh.run(0, "git", "commit", "--message", "Change").output(), "Passed")
}
