package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// useHook makes the shell's folder a git repository whose pre-commit hook is condlint, from a git URL.
func (sh *shell) useHook(option string) {
	sh.write(".pre-commit-config.yaml", fmt.Sprintf("repos:\n- repo: file://%s\n  rev: v0.1.0\n  hooks:\n  - id: condlint\n    %s\n", inSnapshot(sh.t).dir, option))
	sh.commitAll()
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
