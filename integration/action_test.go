package integration

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// inHouse returns a runner in a repository whose one commit has a faulty list, OldStatus, in a module that imports nothing.
func inHouse(t *testing.T) *runner {
	r := newRunner(newShell(t))
	must(t, os.CopyFS(filepath.Join(r.dir, "my house"), os.DirFS(filepath.Join(checkout, "cmd", "condlint", "testdata", "module"))))
	r.commitList("Old")
	return r
}

// commitList commits a faulty list, and returns the commit.
func (r *runner) commitList(name string) string {
	r.write("my house/api/"+name+".go", "package api\n\ntype "+name+"Status struct {\n\tConditions []Condition `json:\"conditions\"`\n}\n")
	r.commitAll()
	return r.head()
}

func (r *runner) head() string { return strings.TrimSpace(r.run(0, "git", "rev-parse", "HEAD").stdout) }

// checkOut moves the runner to a shallow clone, as actions/checkout makes one.
func (r *runner) checkOut() {
	clone := r.t.TempDir()
	r.run(0, "git", "clone", "--quiet", "--depth=1", "file://"+r.dir, clone)
	r.dir = clone
}

func inPullRequest(t *testing.T) *runner {
	r := inHouse(t)
	r.event["github.event.pull_request.base.sha"] = r.head()
	r.event["github.event.pull_request.head.sha"] = r.commitList("Proposed")
	return r
}

func wantAnnotated(t *testing.T, out string, want ...string) {
	t.Helper()
	var got []string
	for _, match := range regexp.MustCompile(`(?m)^::warning file=my house/api/(\w+)\.go,`).FindAllStringSubmatch(out, -1) {
		got = append(got, match[1])
	}
	if got = slices.Compact(got); !slices.Equal(got, want) {
		t.Errorf("annotations on %q, want %q:\n%s", got, want, out)
	}
}

func TestActionBuildsAndAnnotates(t *testing.T) {
	r := inHouse(t)
	r.build = true
	r.setenv("GOOS", "plan9")
	wantAnnotated(t, r.job("OWNER/condlint@VERSION").want(t, 1), "Old")
	wantText(t, readFile(t, r.summary), "`my house/api/Old.go:4`")
	r.build = false
	r.action(map[string]string{"working-directory": "my house", "args": "-disable listmarkers\n./api"}).want(t, 0)
}

func TestActionWritesSARIF(t *testing.T) {
	r := inHouse(t)
	const uri = `"uri": "my%20house/api/Old.go"`
	wantText(t, r.job("upload-sarif").want(t, 0), uri)
	for _, name := range []string{"new folder/below/out.sarif", "-dash/out.sarif"} {
		r.action(map[string]string{"working-directory": "my house", "args": "-format text", "sarif-file": name}).want(t, 0)
		wantText(t, r.read(name), uri)
	}
	for _, name := range []string{"my house", "my house/go.mod/out.sarif"} {
		wantText(t, r.action(map[string]string{"sarif-file": name}).want(t, 1), "my house")
	}
	r.action(map[string]string{"args": "./nowhere", "sarif-file": "out.sarif"}).want(t, 2)
	r.action(map[string]string{"working-directory": "nowhere", "sarif-file": "out.sarif"}).want(t, 2)
}

// A pull request is checked out as a shallow merge into a base that has moved on since the event.
func TestActionOnAPullRequest(t *testing.T) {
	r := inPullRequest(t)
	r.run(0, "git", "checkout", "--quiet", "-b", "merged", "HEAD~1")
	r.commitList("Landed")
	r.run(0, "git", "merge", "--quiet", "--no-edit", r.event["github.event.pull_request.head.sha"])
	r.checkOut()
	wantAnnotated(t, r.action(nil).want(t, 1), "Proposed")
	wantAnnotated(t, r.action(map[string]string{"only-new": "false"}).want(t, 1), "Landed", "Old", "Proposed")
}

func TestActionInAMergeQueue(t *testing.T) {
	r := inHouse(t)
	r.event["github.event.merge_group.base_sha"] = r.head()
	r.run(0, "git", "commit", "--quiet", "--allow-empty", "--message", "Harmless")
	r.action(nil).want(t, 0)
	// A queue that rebases has several commits, and no merge.
	r.commitList("First")
	r.commitList("Second")
	r.checkOut()
	wantAnnotated(t, r.action(nil).want(t, 1), "First", "Second")
}

func TestActionWhereGitCannotReadTheCheckout(t *testing.T) {
	for name, spoil := range map[string]func(*runner){
		"no .git": func(r *runner) { must(r.t, os.RemoveAll(filepath.Join(r.dir, ".git"))) },
		// git's own switch for this, since only root can give a folder away.
		"another owner": func(r *runner) { r.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1") },
		"no git": func(r *runner) {
			bin := r.t.TempDir()
			goCommand, err := exec.LookPath("go")
			must(r.t, err)
			must(r.t, os.Symlink(goCommand, filepath.Join(bin, "go")))
			r.setenv("PATH", bin)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, config := inPullRequest(t), filepath.Join(t.TempDir(), "gitconfig")
			r.setenv("GIT_CONFIG_GLOBAL", config)
			spoil(r)
			out := r.action(nil).want(t, 1)
			wantText(t, out, "::warning title=condlint::git cannot read the checkout")
			wantAnnotated(t, out, "Old", "Proposed")
			r.action(map[string]string{"args": "-disable listmarkers"}).want(t, 0)
			if _, err := os.Stat(config); err == nil {
				t.Error("the action wrote git's configuration")
			}
		})
	}
}

func TestActionInAContainerJob(t *testing.T) {
	r := inPullRequest(t)
	r.setenv("GIT_CONFIG_GLOBAL", filepath.Join(t.TempDir(), "gitconfig"))
	r.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	wantAnnotated(t, r.job("safe.directory").want(t, 1), "Proposed")
}
