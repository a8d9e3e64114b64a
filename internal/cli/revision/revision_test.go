package revision

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func inGit(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "protocol.file.allow=always"}, args...)...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// commit makes dir a repository if need be, and commits the files.
func commit(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	inGit(t, dir, "init", "-q")
	inGit(t, dir, "add", ".")
	inGit(t, dir, "commit", "-qm", "change")
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestWriteCopiesTheRevisionAndTouchesNothing(t *testing.T) {
	library, dir, scratch := t.TempDir(), withoutLinks(t.TempDir()), t.TempDir()
	commit(t, library, map[string]string{"l.go": "library"})
	commit(t, dir, map[string]string{
		".gitattributes": "*.go export-ignore\n", "sub/a.go": "old",
		"sub/go.mod": "module m\n\nreplace (\n\tin => ../in\n\tout => ../../out\n)\n",
	})
	inGit(t, dir, "submodule", "add", "-q", library, "sub/library")
	commit(t, dir, nil)
	commit(t, dir, map[string]string{"sub/a.go": "new", "sub/b.go": "new"})
	inGit(t, dir, "config", "core.splitIndex", "true")
	before := contents(t, dir)

	t.Setenv("TMPDIR", scratch)
	t.Setenv("GIT_DIR", ".git")
	t.Setenv("GIT_INDEX_FILE", filepath.Join(dir, ".git", "index"))
	tree, err := Write(filepath.Join(dir, "sub"), "HEAD~1")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{
		"a.go": "old", "library/l.go": "library",
		"go.mod": "module m\n\nreplace (\n\tin => ../in\n\tout => " + filepath.Join(filepath.Dir(dir), "out") + "\n)\n",
	}
	if got := contents(t, tree.Dir); !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if !maps.Equal(contents(t, dir), before) {
		t.Error("the repository has changed")
	}
	if err := tree.Remove(); err != nil || len(contents(t, scratch)) > 0 {
		t.Errorf("files are left: %v", err)
	}
}

func TestWriteSaysWhatIsMissing(t *testing.T) {
	dir, shallow, bare := t.TempDir(), t.TempDir(), t.TempDir()
	commit(t, dir, map[string]string{"a.go": "old"})
	commit(t, dir, map[string]string{"a.go": "new"})
	inGit(t, shallow, "clone", "-q", "--depth=1", "file://"+dir, ".")
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(bare))
	for _, test := range []struct{ dir, rev, want string }{
		{dir, "nowhere", `unknown revision "nowhere"`},
		{dir, "--all", `unknown revision "--all"`},
		{dir, "^HEAD", "unknown revision"},
		{dir, "HEAD:a.go", "unknown revision"},
		{dir, "HEAD~1..HEAD", "unknown revision"},
		{shallow, "HEAD~1", "not in this shallow clone"},
		{bare, "HEAD", "needs a git repository"},
	} {
		if _, err := Write(test.dir, test.rev); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %s", test.rev, err, test.want)
		}
	}
}

func TestNoPathOfTheCopyLeadsToTodaysFiles(t *testing.T) {
	parent := withoutLinks(t.TempDir())
	dir, alias := filepath.Join(parent, "repo"), filepath.Join(parent, "alias")
	commit(t, filepath.Join(parent, "beside"), map[string]string{"a.go": "beside"})
	commit(t, dir, map[string]string{
		"real/a.go": "old",
		"go.mod":    "module m\n\nreplace one => " + filepath.Join(dir, "real") + "\n\nreplace two => ../repo/real\n",
		"go.work":   "use " + filepath.Join(dir, "real") + "\n",
	})
	links := map[string]string{
		alias:                          dir,
		filepath.Join(dir, "absolute"): filepath.Join(dir, "real"),
		filepath.Join(dir, "aliased"):  filepath.Join(alias, "real"),
		filepath.Join(dir, "round"):    "../repo/real",
		filepath.Join(dir, "near"):     "real",
		filepath.Join(dir, "outside"):  "../beside",
	}
	for name, target := range links {
		if err := os.Symlink(target, name); err != nil {
			t.Fatal(err)
		}
	}
	commit(t, dir, nil)
	commit(t, dir, map[string]string{"real/a.go": "new"})

	t.Setenv("TMPDIR", t.TempDir())
	tree, err := Write(dir, "HEAD~1")
	if err != nil {
		t.Fatal(err)
	}
	real := filepath.Join(tree.Dir, "real")
	for name, want := range map[string]string{
		"absolute/a.go": "old", "aliased/a.go": "old", "round/a.go": "old", "near/a.go": "old", "outside/a.go": "beside",
		"go.mod": "module m\n\nreplace one => " + real + "\n\nreplace two => " + real + "\n", "go.work": "use " + real + "\n",
	} {
		if got, err := os.ReadFile(filepath.Join(tree.Dir, name)); string(got) != want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
}
