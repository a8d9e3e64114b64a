package integration

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

const sampleFinding = "api/types.go:30:2: warning: GreenhouseStatus.Conditions"

func TestInstallFromAClone(t *testing.T) {
	sh, bin := newShell(t), t.TempDir()
	sh.setenv("GOBIN", bin)
	sh.run(0, "git", "clone", "--quiet", "file://"+inSnapshot(t).dir, ".")
	sh.run(0, "go", "install", "./cmd/condlint")
	wantText(t, inSample(t).run(1, filepath.Join(bin, "condlint")).stdout, sampleFinding)
}

// useFileProxy offers v0.1.0 as a module zip. The shell gets a module cache of its own, so that the
// made-up version never enters the real one, which serves as the proxy for the dependencies.
func (sh *shell) useFileProxy() {
	proxy, snapshot := newShell(sh.t), inSnapshot(sh.t)
	const versions = "example.com/condlint/@v/"
	proxy.write(versions+"list", "v0.1.0\n")
	proxy.write(versions+"v0.1.0.info", `{"Version":"v0.1.0"}`)
	proxy.write(versions+"v0.1.0.mod", snapshot.read("go.mod"))
	// A module's zip holds no nested module.
	archive := []string{"archive", "--format=zip", "--prefix=example.com/condlint@v0.1.0/", "--output=" + filepath.Join(proxy.dir, versions, "v0.1.0.zip"), "HEAD"}
	for file := range strings.FieldsSeq(snapshot.run(0, "git", "ls-files", "*/go.mod").stdout) {
		archive = append(archive, ":!"+filepath.Dir(file))
	}
	snapshot.run(0, "git", archive...)

	// With no proxy but these two, go cannot go looking for example.com. So the real
	// cache must first hold all that the sample operator and condlint need together.
	both := inSample(sh.t)
	both.run(0, "go", "mod", "edit", "-require=example.com/condlint@v0.0.0", "-replace=example.com/condlint="+checkout, "-tool=example.com/condlint/cmd/condlint")
	both.run(0, "go", "mod", "tidy")
	snapshot.run(0, "go", "mod", "download")

	var env struct{ GOMODCACHE, GOFLAGS string }
	must(sh.t, json.Unmarshal([]byte(sh.run(0, "go", "env", "-json").stdout), &env))
	sh.setenv("GOPROXY", "file://"+proxy.dir+",file://"+filepath.Join(env.GOMODCACHE, "cache", "download"))
	sh.setenv("GOSUMDB", "off")
	sh.setenv("GOMODCACHE", sh.t.TempDir())
	// Without -trimpath, each new module cache would make go compile every dependency again.
	sh.setenv("GOFLAGS", env.GOFLAGS+" -modcacherw -trimpath")
}

func TestInstallFromAModuleProxy(t *testing.T) {
	sh, bin := inSample(t), t.TempDir()
	sh.useFileProxy()
	sh.setenv("GOBIN", bin)
	sh.run(0, "go", "install", "example.com/condlint/cmd/condlint@v0.1.0")
	wantText(t, sh.run(0, filepath.Join(bin, "condlint"), "-version").stdout, "condlint v0.1.0,")
	wantText(t, sh.run(1, filepath.Join(bin, "condlint")).stdout, sampleFinding)

	// The documented recipes for go get -tool and make.
	page := shipped(t, "docs/integrations.md")
	recipe := blockWith(t, page, "go get -tool")
	wantText(t, sh.run(1, "bash", "-ec", recipe).stdout, sampleFinding)
	sh.write("Makefile", blockWith(t, page, ".PHONY"))
	sh.run(0, "make", "condlint-accept")
	wantText(t, sh.run(0, "make", "condlint").stderr, "accepts")
}

// TestAction runs the action's scripts as the runner would.
func TestAction(t *testing.T) {
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	must(t, yaml.Unmarshal([]byte(shipped(t, "action.yml")), &action))
	sh := newShell(t)
	must(t, os.CopyFS(filepath.Join(sh.dir, "my operator"), os.DirFS(filepath.Join(checkout, "examples", "operator"))))
	sh.commitAll()
	sh.setenv("GITHUB_ACTION_PATH", checkout)
	sh.setenv("RUNNER_TEMP", t.TempDir())
	summary := filepath.Join(t.TempDir(), "summary.md")
	sh.setenv("GITHUB_STEP_SUMMARY", summary)
	use := func(wantCode int, with map[string]string) (last result) {
		for _, step := range action.Runs.Steps {
			for name, expression := range step.Env {
				input := strings.TrimPrefix(strings.Trim(expression, "${ }"), "inputs.")
				value, given := with[input]
				if !given {
					value = action.Inputs[input].Default
				}
				sh.setenv(name, value)
			}
			if last = sh.try("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run); last.code != 0 {
				break
			}
		}
		if last.code != wantCode {
			t.Fatalf("with %v: exit code %d, want %d\n%s", with, last.code, wantCode, last.output())
		}
		return last
	}

	wantText(t, use(1, nil).stdout, "::warning file=my operator/api/types.go,line=30,")
	use(0, map[string]string{"working-directory": "my operator", "args": "-disable list-type ./api"})
	use(0, map[string]string{"working-directory": "my operator", "sarif-file": "out.sarif"})
	wantText(t, sh.read("out.sarif"), `"uri": "my%20operator/api/types.go"`)
	use(2, map[string]string{"args": "./nowhere", "sarif-file": "out.sarif"})
	wantText(t, sh.run(0, "cat", summary).stdout, "`my operator/api/types.go:30`")

	// A pull request is checked out as a shallow merge into a base that has moved on since the event.
	head := func() string { return strings.TrimSpace(sh.run(0, "git", "rev-parse", "HEAD").stdout) }
	addList := func(name string) string {
		sh.write("my operator/api/"+name+".go", "package api\n\nimport metav1 \"k8s.io/apimachinery/pkg/apis/meta/v1\"\n\n"+
			"type "+name+"Status struct {\n\tConditions []metav1.Condition `json:\"conditions\"`\n}\n")
		sh.commitAll()
		return head()
	}
	event := map[string]string{"github.event.pull_request.base.sha": head()}
	event["github.event.pull_request.head.sha"] = addList("Proposed")
	sh.run(0, "git", "checkout", "--quiet", "-b", "merged", "HEAD~1")
	addList("Landed")
	sh.run(0, "git", "merge", "--quiet", "--no-edit", event["github.event.pull_request.head.sha"])
	clone := t.TempDir()
	sh.run(0, "git", "clone", "--quiet", "--depth=1", "file://"+sh.dir, clone)
	sh.dir = clone
	if out := use(1, event).stdout; !strings.Contains(out, "ProposedStatus") || strings.Contains(out, "LandedStatus") || strings.Contains(out, "types.go") {
		t.Errorf("want only the pull request's findings:\n%s", out)
	}
	event["only-new"] = "false"
	wantText(t, use(1, event).stdout, "LandedStatus")
}
