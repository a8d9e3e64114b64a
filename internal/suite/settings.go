package suite

import (
	"errors"
	"fmt"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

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
func Compile(s Settings, root string) (*check.Engine, error) {
	if bad := s.validate(); bad != nil {
		return nil, bad
	}
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	policy := &rule.Policy{Switches: s.switches(), UnsafeFixes: s.UnsafeFixes, Tests: s.Test, Excluded: excluder(root, s.ExcludePaths)}
	if !slices.ContainsFunc(rule.All(), func(r rule.Rule) bool { return policy.Enabled(r.Name) }) {
		return nil, errors.New("every rule is turned off, so nothing would be checked")
	}
	known := &model.Config{Excluded: s.ExcludeTypes, CacheSources: s.CacheSources, Copiers: s.Copiers}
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
	merged := Settings{
		Enable:       append(without(file.Enable, over.Disable), over.Enable...),
		Disable:      append(without(file.Disable, over.Enable), over.Disable...),
		Test:         file.Test,
		UnsafeFixes:  file.UnsafeFixes,
		ExcludePaths: slices.Concat(file.ExcludePaths, over.ExcludePaths),
		ExcludeTypes: slices.Concat(file.ExcludeTypes, over.ExcludeTypes),
		// The first declaration of a type counts.
		ConditionTypes: slices.Concat(over.ConditionTypes, file.ConditionTypes),
		CacheSources:   slices.Concat(file.CacheSources, over.CacheSources),
		Copiers:        slices.Concat(file.Copiers, over.Copiers),
	}
	if flags.given("test") {
		merged.Test = over.Test
	}
	if flags.given("unsafe-fixes") {
		merged.UnsafeFixes = over.UnsafeFixes
	}
	return merged
}

// A badEntry is a fault in one entry of a list, which a file can turn into a line number.
type badEntry struct {
	key     string
	index   int
	problem string
}

func (e *badEntry) Error() string { return e.key + ": " + e.problem }

var qualifiedName = regexp.MustCompile(`^[\w.~/+-]+\.[\pL_][\pL\pN_]*$`)

func (s *Settings) validate() *badEntry {
	qualified := func(form string) func(string) string {
		return func(name string) string {
			if qualifiedName.MatchString(name) {
				return ""
			}
			return fmt.Sprintf("%q is not of the form %s", name, form)
		}
	}
	typeName, funcName := qualified("import/path.Type"), qualified("import/path.Func or import/path.Type.Method")
	lists := []struct {
		key     string
		entries []string
		problem func(string) string
	}{
		{"disable", s.Disable, switchProblem},
		{"enable", s.Enable, s.enableProblem},
		{"exclude-paths", s.ExcludePaths, globProblem},
		{"exclude-types", s.ExcludeTypes, typeName},
		{"cache-sources", s.CacheSources, funcName},
		{"copiers", s.Copiers, funcName},
	}
	for _, list := range lists {
		for i, entry := range list.entries {
			if problem := list.problem(entry); problem != "" {
				return &badEntry{list.key, i, problem}
			}
		}
	}
	for i, c := range s.ConditionTypes {
		if problem := typeName(c.Name); problem != "" {
			return &badEntry{"condition-types", i, "the name " + problem}
		}
		for _, field := range []string{c.Type, c.Status, c.Time, c.Reason, c.Message} {
			// A JSON name such as "type" is a keyword in Go.
			if field != "" && !token.IsIdentifier(field) && !token.IsKeyword(field) {
				return &badEntry{"condition-types", i, fmt.Sprintf("%q is not a field's name", field)}
			}
		}
	}
	return nil
}

func (s *Settings) enableProblem(name string) string {
	switch {
	case name == everyRule:
		return `"all" can only be disabled, since some opt-in rules contradict others; name the rules`
	case slices.Contains(s.Disable, name):
		return name + " is also disabled"
	}
	return switchProblem(name)
}

func switchProblem(name string) string {
	valid := rule.Names()
	for _, r := range rule.All() {
		valid = append(valid, string(r.Family))
	}
	if name == everyRule || slices.Contains(valid, name) {
		return ""
	}
	return rule.Unknown("rule", name, valid)
}

func globProblem(glob string) string {
	if glob == "" || !doublestar.ValidatePattern(glob) {
		return fmt.Sprintf("%q is not a valid glob", glob)
	}
	return ""
}
