package suite

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// Settings has one field for each key of .condlint.yml. The zero value is the default.
type Settings struct {
	// Enable and Disable hold rules and analyzers, and Disable may hold "all". An analyzer
	// stands for its default rules in Enable. The more specific name wins.
	Enable  []string `yaml:"enable"`
	Disable []string `yaml:"disable"`
	// Test also reports in _test.go files.
	Test bool `yaml:"test"`
	// UnsafeFixes also offers the fixes that change behaviour.
	UnsafeFixes bool `yaml:"unsafe-fixes"`
	// ExcludePaths holds globs for files and folders in which nothing is reported.
	ExcludePaths []string `yaml:"exclude-paths"`
	// ExcludeTypes holds the "import/path.Type" of structs that only look like conditions.
	ExcludeTypes []string `yaml:"exclude-types"`
	// ConditionTypes declares condition types that are not recognised by their structure.
	ConditionTypes []ConditionType `yaml:"condition-types"`
	// CacheSources holds functions, as "import/path.Func" or "import/path.Type.Method",
	// whose results are shared with a cache.
	CacheSources []string `yaml:"cache-sources"`
	// Copiers holds functions, named in the same way, whose results are deep copies.
	Copiers []string `yaml:"copiers"`
	// Savers holds functions, named in the same way, that save the status of the objects that they are given.
	Savers []string `yaml:"savers"`
	// Levels gives rules the level "error" or "warning" in place of their own.
	Levels map[string]string `yaml:"levels"`
	// FailOn is the least level that fails a run: "warning", the default, or "error". Since an
	// analysis driver fails on every diagnostic, "error" keeps warnings from being reported to it.
	FailOn string `yaml:"fail-on"`
	// Baseline names a file of accepted findings. Only the condlint command can apply it.
	Baseline string `yaml:"baseline"`
}

// A ConditionType declares a condition type whose fields have unusual names.
type ConditionType struct {
	// Name is "import/path.Type".
	Name string `yaml:"name"`
	// The others name the fields that play each role. An empty one keeps the usual name.
	Type    string `yaml:"type"`
	Status  string `yaml:"status"`
	Time    string `yaml:"time"`
	Reason  string `yaml:"reason"`
	Message string `yaml:"message"`
}

const everyRule = "all"

// Compile checks the settings. Excluded paths are relative to root.
// A caller that applies the baseline takes it out of the settings first.
func Compile(s Settings, root string) (*check.Engine, error) {
	if bad := s.validate(); bad != nil {
		return nil, bad
	}
	if s.Baseline != "" {
		return nil, errors.New("baseline: only the condlint command reads a baseline; under golangci-lint, use its --new-from-rev")
	}
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	policy := &rule.Policy{Switches: s.switches(), UnsafeFixes: s.UnsafeFixes, Tests: s.Test, Excluded: excluder(root, s.ExcludePaths)}
	policy.FailOn, policy.Levels = rule.Level(s.FailOn), rule.Levels{}
	for name, level := range s.Levels {
		policy.Levels[rule.Name(name)] = rule.Level(level)
	}
	if !slices.ContainsFunc(rule.All(), func(r rule.Rule) bool { return policy.Enabled(r.Name) }) {
		return nil, errors.New("every rule is turned off, so nothing would be checked")
	}
	known := &model.Config{Excluded: s.ExcludeTypes, CacheSources: s.CacheSources, Copiers: s.Copiers, Savers: s.Savers}
	for _, c := range s.ConditionTypes {
		known.Custom = append(known.Custom, model.Custom(c))
	}
	return check.NewEngine(policy, known), nil
}

func (s *Settings) switches() map[rule.Name]bool {
	switches := map[rule.Name]bool{}
	for _, r := range rule.All() {
		name, family := string(r.Name), string(r.Family)
		switch {
		case slices.Contains(s.Enable, name):
			switches[r.Name] = true
		case slices.Contains(s.Disable, name):
			switches[r.Name] = false
		case slices.Contains(s.Enable, family):
		case slices.Contains(s.Disable, family), slices.Contains(s.Disable, everyRule):
			switches[r.Name] = false
		}
	}
	return switches
}

// Merge lays flags over a file's settings. Lists add up, and flags win where the two disagree.
func Merge(file Settings, flags *Flags) Settings {
	over := flags.Settings
	without := func(names, overridden []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return slices.ContainsFunc(overridden, func(o string) bool {
				return o == name || o == everyRule || o == string(rule.Name(name).Family())
			})
		})
	}
	levels := map[string]string{}
	maps.Copy(levels, file.Levels)
	maps.Copy(levels, over.Levels)
	return Settings{
		Enable:       append(without(file.Enable, over.Disable), over.Enable...),
		Disable:      append(without(file.Disable, over.Enable), over.Disable...),
		Test:         flags.or("test", file).Test,
		UnsafeFixes:  flags.or("unsafe-fixes", file).UnsafeFixes,
		ExcludePaths: slices.Concat(file.ExcludePaths, over.ExcludePaths),
		ExcludeTypes: slices.Concat(file.ExcludeTypes, over.ExcludeTypes),
		// The first declaration of a type counts.
		ConditionTypes: slices.Concat(over.ConditionTypes, file.ConditionTypes),
		CacheSources:   slices.Concat(file.CacheSources, over.CacheSources),
		Copiers:        slices.Concat(file.Copiers, over.Copiers),
		Savers:         slices.Concat(file.Savers, over.Savers),
		Levels:         levels,
		FailOn:         cmp.Or(over.FailOn, file.FailOn),
		Baseline:       flags.or("baseline", file).Baseline,
	}
}
