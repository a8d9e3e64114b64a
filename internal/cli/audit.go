package cli

import (
	"os"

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
	var lists []audit.List
	for _, pkg := range outcome.Packages {
		found, _ := pkg.Results[analyzer].([]audit.List) // without a result, the loader has named the cause
		for _, list := range found {
			if p.excluded(list.File) {
				continue
			}
			if list.File = paths.Path(list.File); p.format == output.Text {
				list.File = output.Printable(list.File)
			}
			lists = append(lists, list)
		}
	}
	write := audit.WriteText
	if p.format == output.JSON {
		write = audit.WriteJSON
	}
	err = write(os.Stdout, lists)
	return p.conclude(outcome.Problems, clean), err
}
