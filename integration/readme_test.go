package integration

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the commands' real output into README.md")

var codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")

// blockWith returns the first code block of a page that holds the text.
func blockWith(t *testing.T, page, text string) string {
	t.Helper()
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		if strings.Contains(block[2], text) {
			return block[2]
		}
	}
	t.Fatalf("no code block holds %q", text)
	return ""
}

// TestReadme runs each command as written: those meant for the reader's
// repository in a copy of the sample operator, and the others in the checkout.
func TestReadme(t *testing.T) {
	ours, theirs, bin := newShell(t), inSample(t), t.TempDir()
	ours.dir = checkout
	theirs.commitAll()
	theirs.run(0, "git", "branch", "-M", "main")
	for _, sh := range []*shell{ours, theirs} {
		sh.setenv("GOBIN", bin)
		sh.setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		// "go test" builds every test but runs none, since .ci/run has just run them.
		sh.setenv("GOFLAGS", strings.TrimSpace(sh.run(0, "go", "env", "GOFLAGS").stdout)+" -run=^$")
	}
	readme, commands := shipped(t, "README.md"), 0
	current := codeBlock.ReplaceAllStringFunc(readme, func(block string) string {
		parts := codeBlock.FindStringSubmatch(block)
		switch language, body := parts[1], parts[2]; language {
		case "console":
			commands++
			prompt, _, _ := strings.Cut(body, "\n")
			return "```console\n" + prompt + "\n" + ours.try("bash", "-c", strings.TrimPrefix(prompt, "$ ")).output() + "```"
		case "sh":
			for line := range strings.Lines(body) {
				commands++
				if !strings.HasPrefix(line, "condlint") {
					ours.run(0, "bash", "-c", line)
				} else if r := theirs.try("bash", "-c", line); r.code > 1 {
					t.Errorf("%s: exit code %d\n%s", line, r.code, r.output())
				}
			}
		}
		return block
	})
	if commands == 0 {
		t.Error("the README has no commands")
	}
	if *update {
		must(t, os.WriteFile(filepath.Join(checkout, "README.md"), []byte(current), 0o666))
	} else if current != readme {
		t.Errorf("the README's output is out of date; run: go test -C integration -run TestReadme . -update\n%s", blockWith(t, current, "$ "))
	}
}

func TestDocumentedConfigurationIsAccepted(t *testing.T) {
	sh := inSample(t)
	sh.write(".condlint.yml", blockWith(t, shipped(t, "docs/configuration.md"), "condition-types:"))
	wantText(t, sh.run(1, condlint(t), "-v").stderr, "settings from .condlint.yml")
}
