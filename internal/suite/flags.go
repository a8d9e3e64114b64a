package suite

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/condlint/internal/rule"
)

// Flags holds the settings given on a command line.
type Flags struct {
	Settings Settings
	set      *flag.FlagSet
}

// Bind adds a flag for each setting, under the setting's name.
func Bind(set *flag.FlagSet) *Flags {
	f := &Flags{Settings{Levels: map[string]string{}}, set}
	s := &f.Settings
	list := func(target *[]string, name, usage string) {
		set.Func(name, usage, func(value string) error {
			*target = append(*target, splitList(value)...)
			return nil
		})
	}
	list(&s.Enable, "enable", "turn on these comma-separated `rules` or analyzers")
	list(&s.Disable, "disable", "turn off these comma-separated `rules` or analyzers, or all")
	list(&s.ExcludePaths, "exclude-paths", "report nothing in files and folders that match these `globs`")
	list(&s.ExcludeTypes, "exclude-types", "do not take these `types` (import/path.Type) for conditions")
	list(&s.CacheSources, "cache-sources", "the results of these `functions` (import/path.Type.Method) are shared with a cache")
	list(&s.Copiers, "copiers", "the results of these `functions` (import/path.Func) are deep copies")
	list(&s.Savers, "savers", "these `functions` (import/path.Func) save the status of the objects that they are given")
	set.BoolVar(&s.Test, "test", false, "also check _test.go files")
	set.BoolVar(&s.UnsafeFixes, "unsafe-fixes", false, "also offer the fixes that change behaviour")
	set.StringVar(&s.FailOn, "fail-on", "", "exit with 1 only for findings of at least this `level`: warning (the default) or error")
	set.StringVar(&s.Baseline, "baseline", "", "report only findings that are not in this `file`")
	set.Func("levels", "give rules other `levels` (rule=error,rule=warning)", func(value string) error {
		for _, entry := range splitList(value) {
			name, level, ok := strings.Cut(entry, "=")
			if !ok {
				return fmt.Errorf("%q is not of the form rule=level", entry)
			}
			s.Levels[name] = level
		}
		return nil
	})
	set.Func("condition-types", "take these `types` (import/path.Type:type=Field:status=Field) for conditions", func(value string) error {
		for _, entry := range splitList(value) {
			c, err := parseConditionType(entry)
			if err != nil {
				return err
			}
			s.ConditionTypes = append(s.ConditionTypes, c)
		}
		return nil
	})
	return f
}

// or returns the flags' settings if the named flag was given, and otherwise the file's.
func (f *Flags) or(name string, file Settings) Settings {
	f.set.Visit(func(given *flag.Flag) {
		if given.Name == name {
			file = f.Settings
		}
	})
	return file
}

// splitList splits at commas, except between a glob's braces.
func splitList(value string) (entries []string) {
	depth := 0
	for _, entry := range strings.Split(value, ",") {
		if depth > 0 {
			entries[len(entries)-1] += "," + entry
		} else if entry := strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
		depth += strings.Count(entry, "{") - strings.Count(entry, "}")
	}
	return entries
}

func parseConditionType(entry string) (ConditionType, error) {
	parts := strings.Split(entry, ":")
	c := ConditionType{Name: parts[0]}
	roles := map[string]*string{"type": &c.Type, "status": &c.Status, "time": &c.Time, "reason": &c.Reason, "message": &c.Message}
	for _, part := range parts[1:] {
		role, field, ok := strings.Cut(part, "=")
		if !ok {
			return c, fmt.Errorf("%q is not of the form role=Field", part)
		}
		if roles[role] == nil {
			return c, errors.New(rule.Unknown("role", role, slices.Sorted(maps.Keys(roles))))
		}
		*roles[role] = field
	}
	return c, nil
}
