package suite

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/condlint/internal/rule"
)

// Each entry is compared with every file or call, so their number and size bound the cost of a run.
const (
	maxEntries = 1000
	maxEntry   = 500
)

// A badEntry is a fault in one setting, which a file can turn into a line number.
type badEntry struct {
	key string
	// index is the entry's place in a list, and name its key in a mapping.
	index   int
	name    string
	problem string
}

func (e *badEntry) Error() string { return e.key + ": " + e.problem }

// clip keeps a message short that quotes the user's text.
func clip(text string) string {
	const limit = 200
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

func (s *Settings) validate() *badEntry {
	funcName := qualified("", "import/path.Func or import/path.Type.Method")
	var declared []string
	for _, c := range s.ConditionTypes {
		declared = append(declared, c.Name)
	}
	lists := []struct {
		key     string
		entries []string
		problem func(string) string
	}{
		{"disable", s.Disable, switchProblem},
		{"enable", s.Enable, s.enableProblem},
		{"exclude-paths", s.ExcludePaths, globProblem},
		{"exclude-types", s.ExcludeTypes, qualified("", "import/path.Type")},
		{"cache-sources", s.CacheSources, funcName},
		{"copiers", s.Copiers, funcName},
		{"savers", s.Savers, funcName},
		{"condition-types", declared, qualified("the name ", "import/path.Type")},
		{"fail-on", []string{cmp.Or(s.FailOn, string(rule.Warning))}, levelProblem},
		{"baseline", []string{s.Baseline}, func(string) string { return "" }},
	}
	for _, list := range lists {
		if len(list.entries) > maxEntries {
			return &badEntry{key: list.key, index: maxEntries, problem: fmt.Sprintf("the list has more than %d entries", maxEntries)}
		}
		for i, entry := range list.entries {
			if problem := bounded(list.problem, entry); problem != "" {
				return &badEntry{key: list.key, index: i, problem: problem}
			}
		}
	}
	for i, c := range s.ConditionTypes {
		for _, field := range []string{c.Type, c.Status, c.Time, c.Reason, c.Message} {
			if problem := bounded(fieldProblem, field); problem != "" {
				return &badEntry{key: "condition-types", index: i, problem: problem}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Levels)) {
		problem := levelProblem(s.Levels[name])
		if _, known := rule.Lookup(rule.Name(name)); !known {
			problem = rule.Unknown("rule", name, rule.Names())
		}
		if problem != "" {
			return &badEntry{key: "levels", name: name, problem: problem}
		}
	}
	return nil
}

// bounded asks about an entry only if it is short enough to examine and to quote.
func bounded(problem func(string) string, entry string) string {
	if len(entry) > maxEntry {
		return fmt.Sprintf("%q is longer than %d bytes", clip(entry), maxEntry)
	}
	return problem(entry)
}

var qualifiedName = regexp.MustCompile(`^[\w.~/+-]+\.[\pL_][\pL\pN_]*$`)

func qualified(subject, form string) func(string) string {
	return func(name string) string {
		if qualifiedName.MatchString(name) {
			return ""
		}
		return fmt.Sprintf("%s%q is not of the form %s", subject, name, form)
	}
}

func fieldProblem(field string) string {
	// A JSON name such as "type" is a keyword in Go.
	if field != "" && !token.IsIdentifier(field) && !token.IsKeyword(field) {
		return fmt.Sprintf("%q is not a field's name", field)
	}
	return ""
}

func levelProblem(level string) string {
	levels := []string{string(rule.Error), string(rule.Warning)}
	if slices.Contains(levels, level) {
		return ""
	}
	return rule.Unknown("level", level, levels)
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
