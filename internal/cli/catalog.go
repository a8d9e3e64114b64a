package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/cli/revision"
	"example.com/condlint/internal/load"
)

func (p *project) catalog() (exitCode, error) {
	if p.since != "" {
		if err := revision.Verify(p.cwd, p.since); err != nil {
			return unchecked, err
		}
	}
	table, outcome, err := p.readCatalog()
	if err != nil {
		return unchecked, err
	}
	p.describe(outcome)
	if p.since != "" {
		return p.catalogSince(table, outcome)
	}
	switch p.format {
	case output.JSON:
		err = output.WriteJSON(os.Stdout, table)
	case output.Markdown:
		err = show(catalogMarkdown(table))
	default:
		err = show(catalogText(table))
	}
	if len(table.Kinds)+len(table.Unresolved) == 0 {
		say("no code sets, reads or removes a condition")
	}
	return p.conclude(outcome.Problems, clean), err
}

func (p *project) readCatalog() (*catalog.Catalog, *load.Outcome, error) {
	collector := catalog.NewCollector(p.set.Known)
	outcome, err := p.load([]*analysis.Analyzer{collector.Analyzer})
	if err != nil {
		return nil, nil, err
	}
	module, err := joinModule(collector, outcome)
	if err != nil {
		return nil, nil, err
	}
	paths := output.Report{Dir: p.cwd, Modules: outcome.Modules}
	return module.Catalog(func(file string) string {
		if p.excluded(file) {
			return ""
		}
		return paths.Path(file)
	}), outcome, nil
}

// catalogSince compares only whole tables, since what a broken package sets would look added or removed.
func (p *project) catalogSince(table *catalog.Catalog, outcome *load.Outcome) (exitCode, error) {
	if len(outcome.Problems) > 0 {
		return p.conclude(outcome.Problems, unchecked), fmt.Errorf("nothing was compared with %s, because the code could not be read in full", p.since)
	}
	earlier, err := p.catalogAt(p.since)
	if err != nil {
		return unchecked, err
	}
	changes := table.Since(earlier)
	switch p.format {
	case output.JSON:
		err = output.WriteJSON(os.Stdout, struct {
			Changes []catalog.Change `json:"changes"`
		}{changes})
	case output.Markdown:
		err = show(changesText(changes, markdownStyle))
	default:
		err = show(changesText(changes, textStyle))
	}
	if len(changes) == 0 {
		say("no type or reason has changed since %s", p.since)
	}
	if slices.ContainsFunc(changes, catalog.Change.Breaks) {
		return found, err
	}
	return clean, err
}

func (p *project) catalogAt(rev string) (*catalog.Catalog, error) {
	tree, cleanup, err := p.copyOf(rev)
	if err != nil {
		return nil, err
	}
	defer cleanup()
	then, err := p.in(tree)
	if errors.Is(err, errNotInRevision) {
		return &catalog.Catalog{}, nil
	} else if err != nil {
		return nil, err
	}
	table, outcome, err := then.readCatalog()
	if err == nil && len(outcome.Problems) > 0 {
		err = errors.New(outcome.Problems[0])
	}
	if err != nil {
		return nil, fmt.Errorf("nothing was compared with %s, which could not be read in full: %s", rev, then.shorten(err.Error()))
	}
	return table, nil
}
