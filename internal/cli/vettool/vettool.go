// Package vettool is the command as go vet -vettool runs it.
package vettool

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/files"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/suite"
)

// Invoked reports whether the arguments are go vet's rather than a user's.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return len(args) == 1 && (last == "-V=full" || last == "-flags") || filepath.Base(last) == "vet.cfg"
}

// Main answers go vet and exits.
func Main() {
	if os.Args[1] == "-V=full" {
		exitOn(identify(os.Stdout))
		os.Exit(0)
	}
	analyzers, err := prepare(os.Args[1:])
	exitOn(err)
	// This second binding only makes unitchecker list and accept the flags.
	suite.Bind(flag.CommandLine)
	unitchecker.Main(analyzers...)
}

func exitOn(err error) {
	if err != nil {
		say(err.Error())
		os.Exit(2)
	}
}

func say(line string) { fmt.Fprintln(os.Stderr, "condlint:", output.Printable(line)) }

func prepare(args []string) ([]*analysis.Analyzer, error) {
	flags, err := settingsIn(args)
	if err != nil {
		return nil, err
	}
	if flags.Settings.Baseline != "" {
		return nil, errors.New("under go vet, name the baseline in .condlint.yml; vet's cache would not see a file that a flag names change")
	}
	// vet runs the tool in the package's folder, and does not say where it was itself started.
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	module := dir
	if file := files.FindUp(dir, "go.mod"); file != "" {
		module = filepath.Dir(file)
	}
	c := config{root: module}
	if last := args[len(args)-1]; !strings.HasPrefix(last, "-") {
		u, err := readUnit(last, dir, module)
		if err == nil {
			err = u.adjust(slices.Contains(args, "-fix"), slices.Contains(args, "-diff"))
		}
		// A dependency's own configuration is for those who work on it.
		if err == nil && u.inMain {
			c, err = configOf(module)
		}
		if err != nil {
			return nil, err
		}
		for _, notice := range c.unheeded(dir, u) {
			say(notice)
		}
	}
	flags.Settings.ExcludePaths = suite.Rebase(flags.Settings.ExcludePaths, module, c.root)
	return analyzersFor(suite.Merge(c.Settings, flags), c.root)
}

func analyzersFor(s suite.Settings, root string) ([]*analysis.Analyzer, error) {
	accepted := s.Baseline
	s.Baseline = ""
	set, err := suite.Compile(s, root)
	if err != nil {
		return nil, err
	}
	if accepted != "" {
		entries, err := baseline.Read(accepted)
		if err != nil {
			return nil, err
		}
		set.Policy.Unaccepted = func(findings []rule.Finding) []rule.Finding { return unaccepted(entries, findings) }
	}
	return suite.Analyzers(set), nil
}

func unaccepted(entries []baseline.Entry, findings []rule.Finding) (rest []rule.Finding) {
	// An entry goes to the earliest finding, as in the command.
	findings = slices.SortedStableFunc(slices.Values(findings), func(a, b rule.Finding) int { return int(a.Pos - b.Pos) })
	accepted, _ := baseline.Match(entries, findings)
	for i, f := range findings {
		if !accepted[i] {
			rest = append(rest, f)
		}
	}
	return rest
}

// settingsIn picks out our flags, which decide the analyzers that unitchecker must have before it parses.
func settingsIn(args []string) (*suite.Flags, error) {
	set := flag.NewFlagSet("condlint", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	flags := suite.Bind(set)
	var ours []string
	for i, arg := range args {
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		f := set.Lookup(name)
		if f == nil || !strings.HasPrefix(arg, "-") {
			continue
		}
		ours = append(ours, arg)
		if valueName, _ := flag.UnquoteUsage(f); valueName != "" && !hasValue && i+1 < len(args) {
			ours = append(ours, args[i+1])
		}
	}
	return flags, set.Parse(ours)
}
