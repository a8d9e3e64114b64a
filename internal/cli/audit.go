package cli

import (
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/cli/audit"
	"example.com/condlint/internal/cli/output"
)

func (p *project) audit() (exitCode, error) {
	analyzer := audit.New(p.set)
	outcome, err := p.load([]*analysis.Analyzer{analyzer})
	if err != nil {
		return unchecked, err
	}
	p.describe(outcome)
	paths := output.Report{Dir: p.cwd, Modules: outcome.Modules}
	var results []*audit.Result
	for _, pkg := range outcome.Packages {
		// Without a result, the loader has named the cause.
		if result, ok := pkg.Results[analyzer].(*audit.Result); ok {
			results = append(results, result)
		}
	}
	lists := slices.DeleteFunc(audit.Join(results), func(list audit.List) bool { return p.excluded(list.File) })
	for i := range lists {
		if lists[i].File = paths.Path(lists[i].File); p.format == output.Text {
			lists[i].File = output.Printable(lists[i].File)
		}
	}
	write := audit.WriteText
	if p.format == output.JSON {
		write = audit.WriteJSON
	}
	err = write(os.Stdout, lists)
	return p.conclude(outcome.Problems, clean), err
}
