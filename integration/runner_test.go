package integration

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// A step is one step of a workflow or of a composite action.
type step struct {
	Run, Uses string
	With, Env map[string]string
}

// A runner starts steps as a runner of GitHub Actions does.
type runner struct {
	*shell
	// event holds the values of expressions such as github.event.pull_request.base.sha.
	event         map[string]string
	temp, summary string
	// build also runs the action's first step. Without it, the binary that the tests share stands in.
	build bool
}

func newRunner(sh *shell) *runner {
	r := &runner{shell: sh, event: map[string]string{}, temp: sh.t.TempDir(), summary: filepath.Join(sh.t.TempDir(), "summary.md")}
	sh.setenv("GITHUB_ACTION_PATH", checkout)
	sh.setenv("RUNNER_TEMP", r.temp)
	sh.setenv("GITHUB_STEP_SUMMARY", r.summary)
	return r
}

// script runs a step's text from a file. Only a step that names its shell gets pipefail.
func (r *runner) script(text string, options ...string) result {
	file := filepath.Join(r.t.TempDir(), "step.sh")
	must(r.t, os.WriteFile(file, []byte(text), 0o666))
	r.setenv("GITHUB_WORKSPACE", r.dir)
	return r.try("bash", append(options, file)...)
}

// action runs the steps of action.yml up to the first that fails.
func (r *runner) action(with map[string]string) (last result) {
	r.t.Helper()
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []step }
	}
	must(r.t, yaml.Unmarshal([]byte(shipped(r.t, "action.yml")), &action))
	values := maps.Clone(r.event)
	for name, input := range action.Inputs {
		values["inputs."+name] = input.Default
	}
	for name, value := range with {
		if _, known := action.Inputs[name]; !known {
			r.t.Fatalf("the action has no input %s", name)
		}
		values["inputs."+name] = value
	}
	steps := action.Runs.Steps
	if binary := filepath.Join(r.temp, "condlint"); !r.build {
		must(r.t, os.RemoveAll(binary))
		must(r.t, os.Symlink(condlint(r.t), binary))
		steps = steps[1:]
	}
	for _, step := range steps {
		for name, expression := range step.Env {
			r.setenv(name, values[strings.Trim(expression, "${ }")])
		}
		if last = r.script(step.Run, "--noprofile", "--norc", "-eo", "pipefail"); last.code != 0 {
			break
		}
	}
	return last
}

// job runs the recipe of docs/integrations.md that holds the text, in a workspace that is checked out and has Go.
func (r *runner) job(text string) (last result) {
	r.t.Helper()
	var job struct{ Steps []step }
	must(r.t, yaml.Unmarshal([]byte(blockWith(r.t, shipped(r.t, "docs/integrations.md"), text)), &job))
	for _, step := range job.Steps {
		switch action, _, _ := strings.Cut(step.Uses, "@"); action {
		case "actions/checkout", "actions/setup-go":
		case "":
			last = r.script(step.Run, "-e")
		case "OWNER/condlint":
			last = r.action(step.With)
		case "github/codeql-action/upload-sarif":
			last.stdout = r.read(step.With["sarif_file"])
		default:
			r.t.Fatalf("nothing stands in for %s", step.Uses)
		}
		if last.code != 0 {
			break
		}
	}
	return last
}

// want checks a result's exit code, and returns all that was printed.
func (r result) want(t *testing.T, code int) string {
	t.Helper()
	if r.code != code {
		t.Fatalf("exit code %d, want %d\n%s", r.code, code, r.output())
	}
	return r.output()
}
