package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A workspace is a copy of a checkout.
type workspace struct {
	binary, root string
	// clean holds the findings of each package before any fault.
	clean map[string][]finding
}

// A finding can be compared across an edit, since edits keep the numbers of lines.
type finding struct {
	Rule, File string
	Line       int
}

func newWorkspace(binary, checkout string) (*workspace, error) {
	if _, err := os.Stat(filepath.Join(checkout, "go.mod")); err != nil {
		return nil, err
	}
	root, err := os.MkdirTemp("", "plant")
	if err != nil {
		return nil, err
	}
	w := &workspace{binary: binary, root: root, clean: map[string][]finding{}}
	// The go command names files by their real path.
	if root, err = filepath.EvalSymlinks(root); err == nil {
		w.root = root
		err = copyTree(root, os.DirFS(checkout))
	}
	if err != nil {
		w.remove()
		return nil, err
	}
	return w, nil
}

// copyTree copies what a link to a file names, so that no edit reaches the checkout through it.
func copyTree(root string, tree fs.FS) error {
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(root, name), 0o700)
		}
		if info, err := fs.Stat(tree, name); err != nil || !info.Mode().IsRegular() {
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(root, name), text, 0o600)
	})
}

func (w *workspace) remove() {
	if err := os.RemoveAll(w.root); err != nil {
		log.Print(err)
	}
}

type outcome struct {
	// rule is that of the new finding, and empty for a miss.
	rule string
	why  string
}

// plant lints the package of a site with its fault in place, and takes the fault out again.
func (w *workspace) plant(s site, explain bool) (result outcome, err error) {
	pkg, file := "./"+filepath.ToSlash(filepath.Dir(s.file)), filepath.Join(w.root, s.file)
	if _, linted := w.clean[pkg]; !linted {
		if w.clean[pkg], err = w.lint(pkg); err != nil {
			return result, err
		}
	}
	if err := os.WriteFile(file, s.faulty, 0o600); err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, os.WriteFile(file, s.original, 0o600)) }()
	findings, err := w.lint(pkg)
	if err != nil {
		return result, err
	}
	for _, f := range findings {
		if slices.Contains(s.kind.rules, f.Rule) && !slices.Contains(w.clean[pkg], f) {
			return outcome{rule: f.Rule}, nil
		}
	}
	if explain {
		// A binary that cannot answer says so in its output.
		answer, _ := w.command("why", s.place()).CombinedOutput()
		result.why = strings.ReplaceAll("\n"+strings.TrimSpace(string(answer)), "\n", "\n    ")
	}
	return result, nil
}

func (w *workspace) command(args ...string) *exec.Cmd {
	cmd := exec.Command(w.binary, args...)
	cmd.Dir = w.root
	return cmd
}

func (w *workspace) lint(pkg string) ([]finding, error) {
	var problems bytes.Buffer
	cmd := w.command("-format", "json", pkg)
	cmd.Stderr = &problems
	out, err := cmd.Output()
	// A package that was not checked must not count as a miss.
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		return nil, fmt.Errorf("condlint %s: %w\n%s", pkg, err, &problems)
	}
	var report struct{ Findings []finding }
	if err := json.Unmarshal(out, &report); err != nil {
		return nil, fmt.Errorf("condlint %s: %w", pkg, err)
	}
	return report.Findings, nil
}
