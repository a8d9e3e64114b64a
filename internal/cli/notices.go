package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/condlint/internal/files"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/suite"
)

// leftOut names the code that build constraints hide, unless the settings exclude it anyway.
func (p *project) leftOut(outcome *load.Outcome) []string {
	var names []string
	for _, name := range outcome.Constrained {
		if !p.excluded(name) {
			names = append(names, p.relative(name))
		}
	}
	if len(names) == 0 {
		return nil
	}
	const shown = 5
	if more := len(names) - shown; more > 0 && !p.verbose {
		names = append(names[:shown], fmt.Sprintf("and %d more that -v names", more))
	}
	return []string{"build constraints leave out " + strings.Join(names, ", ") + "; check with -tags or GOOS, or add to exclude-paths"}
}

// idleSettings names the settings that have no effect. They are only notices,
// since what they name may exist under other build tags or on another branch.
func (p *project) idleSettings(outcome *load.Outcome) []string {
	notices := slices.Concat(p.otherConfigs(outcome), p.unknownNames(outcome))
	for _, glob := range suite.Unmatched(p.merged.ExcludePaths, p.root) {
		notices = append(notices, fmt.Sprintf("exclude-paths: %s matches no file or folder", glob))
	}
	return notices
}

// otherConfigs names the configuration files that lie nearer to a checked package than the run's own.
func (p *project) otherConfigs(outcome *load.Outcome) (notices []string) {
	own, named := suite.Find(p.cwd), files.Abs(p.cwd, p.config)
	for _, pkg := range outcome.Packages {
		if pkg.Module == nil || !pkg.Module.Main {
			continue
		}
		if other := suite.Find(pkg.Dir); other != "" && other != own && other != named {
			notices = append(notices, fmt.Sprintf("%s does not apply, since a run reads one configuration; to use it, run condlint -C %s",
				p.relative(other), p.relative(filepath.Dir(other))))
		}
	}
	if twin := suite.Twin(own); twin != "" && p.config == "" {
		notices = append(notices, fmt.Sprintf("%s does not apply, since %s is read instead", p.relative(twin), p.relative(own)))
	}
	return distinct(notices)
}

func (p *project) unknownNames(outcome *load.Outcome) (notices []string) {
	var custom []string
	for _, c := range p.merged.ConditionTypes {
		custom = append(custom, c.Name)
	}
	declared := declarations{}
	// Only a run over all that the settings are meant for can tell that a package is never used.
	complete := p.whole() && p.cwd == p.root && len(outcome.Problems) == 0
	for _, setting := range []struct {
		key, noun string
		names     []string
		found     func(scope, string) bool
	}{
		{"condition-types", "type", custom, scope.hasType},
		{"exclude-types", "type", p.merged.ExcludeTypes, scope.hasType},
		{"cache-sources", "function", p.merged.CacheSources, scope.mayHaveFunc},
		{"copiers", "function", p.merged.Copiers, scope.mayHaveFunc},
		{"savers", "function", p.merged.Savers, scope.mayHaveFunc},
	} {
		for _, qualified := range setting.names {
			switch path, name, loaded := splitQualified(qualified, outcome); {
			case loaded && !setting.found(declared.in(outcome, path), name):
				notices = append(notices, fmt.Sprintf("%s: %s has no %s %s", setting.key, path, setting.noun, name))
			case !loaded && complete:
				notices = append(notices, fmt.Sprintf("%s: the checked code does not use the package of %s", setting.key, qualified))
			}
		}
	}
	return notices
}

// splitQualified tries each dot from the last, since an import path may end as gopkg.in/yaml.v3 does.
func splitQualified(qualified string, outcome *load.Outcome) (path, name string, loaded bool) {
	for path = qualified; filepath.Ext(path) != ""; {
		path = strings.TrimSuffix(path, filepath.Ext(path))
		if len(outcome.Files[path]) > 0 {
			return path, qualified[len(path)+1:], true
		}
	}
	return "", "", false
}
