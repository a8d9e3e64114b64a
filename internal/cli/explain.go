package cli

import (
	"errors"
	"fmt"
	"strings"

	"example.com/condlint/internal/rule"
)

func explain(args []string) error {
	if len(args) == 0 {
		return show(listRules(rule.All()))
	}
	if len(args) > 1 {
		return errors.New("explain takes one rule")
	}
	name := strings.Trim(args[0], "[]") // as copied from a finding
	if rules := rule.Family(name).Rules(); len(rules) > 0 {
		return show(listRules(rules))
	}
	r, ok := rule.Lookup(rule.Name(name))
	if !ok {
		return errors.New(rule.Unknown("rule", name, rule.Names()))
	}
	state := "on by default"
	if r.OptIn {
		state = "off unless enabled"
	}
	return show(fmt.Sprintf("%s\nThis rule of the %s analyzer is %s, at level %s.\n", r.Name.Page(), r.Family, state, r.Level))
}

func listRules(rules []rule.Rule) string {
	var out strings.Builder
	for i, r := range rules {
		if i == 0 || rules[i-1].Family != r.Family {
			fmt.Fprintf(&out, "%s\n", r.Family)
		}
		optIn := ""
		if r.OptIn {
			optIn = "(opt-in) "
		}
		fmt.Fprintf(&out, "  %-20s %-7s %s%s\n", r.Name, r.Level, optIn, r.Name.Summary())
	}
	return out.String()
}
