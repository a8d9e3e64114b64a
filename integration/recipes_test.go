package integration

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// withCondlintOnPath puts the binary where the recipes expect it.
func (sh *shell) withCondlintOnPath() *shell {
	sh.setenv("PATH", filepath.Dir(condlint(sh.t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	return sh
}

func TestCatalogueRecipe(t *testing.T) {
	r := newRunner(inSample(t))
	r.run(0, "go", "mod", "edit", "-require=example.com/condlint@v0.0.0", "-replace=example.com/condlint="+checkout, "-tool=example.com/condlint/cmd/condlint")
	r.run(0, "go", "mod", "tidy")
	r.commitAll()
	const recipe, page = "condlint catalog", "docs/conditions.md"
	propose := func() {
		r.write("docs/index.md", r.head())
		r.commitAll()
	}
	generate := func() string { return r.run(0, condlint(t), "catalog", "-format", "markdown").stdout }

	propose()
	wantText(t, r.job(recipe).want(t, 2), page)

	r.write(page, strings.ReplaceAll(generate(), "\n", "\r\n"))
	propose()
	r.job(recipe).want(t, 0)

	r.write("controller/reconcile.go", replaced(t, r.read("controller/reconcile.go"), `"Ready"`, `"Prepared"`))
	propose()
	wantText(t, r.job(recipe).want(t, 1), "+| `Prepared`")

	r.write(page, generate())
	r.run(0, "git", "commit", "--quiet", "--all", "--amend", "--no-edit")
	r.job(recipe).want(t, 1)
	wantText(t, readFile(t, r.summary), "`Ready`")
}

func TestVetRecipe(t *testing.T) {
	r := inHouse(t)
	r.withCondlintOnPath().dir = filepath.Join(r.dir, "my house")
	r.write(".condlint.yml", "unsafe-fixes: true\n")
	check, fix, _ := strings.Cut(blockWith(t, shipped(t, "docs/integrations.md"), "go vet -vettool"), "\n")
	wantText(t, r.run(1, "bash", "-ec", check).stderr, "[list-type]")
	r.run(0, "bash", "-ec", fix)
	wantText(t, r.read("api/Old.go"), "+listType=map")
}

func TestNewFindingsRecipe(t *testing.T) {
	r := inHouse(t)
	r.run(0, "git", "branch", "-M", "main")
	r.withCondlintOnPath()
	r.checkOut()
	recipe := blockWith(t, shipped(t, "docs/configuration.md"), "git merge-base")
	r.run(0, "bash", "-ec", recipe)
	r.commitList("Proposed")
	if out := r.run(1, "bash", "-ec", recipe).stdout; !strings.Contains(out, "ProposedStatus") || strings.Contains(out, "OldStatus") {
		t.Errorf("want only the branch's findings:\n%s", out)
	}
}
