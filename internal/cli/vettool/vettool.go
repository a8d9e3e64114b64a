// Package vettool is the command as go vet -vettool runs it.
package vettool

import (
	"encoding/json"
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

// Main answers go vet and exits. It reads no configuration file, since vet's cache would not see it change.
func Main() {
	analyzers, err := prepare(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "condlint:", err)
		os.Exit(2)
	}
	// This second binding only makes unitchecker list and accept the flags.
	suite.Bind(flag.CommandLine)
	unitchecker.Main(analyzers...)
}

func prepare(args []string) ([]*analysis.Analyzer, error) {
	s, err := settingsIn(args)
	if err != nil {
		return nil, err
	}
	if last := args[len(args)-1]; !strings.HasPrefix(last, "-") {
		rewrites := slices.Contains(args, "-fix") && !slices.Contains(args, "-diff")
		if !rewrites {
			if err := reportAsDependency(last); err != nil {
				return nil, err
			}
		}
	}
	// vet runs the tool in the package's folder, and does not say where it was itself started.
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if module := suite.FindUp(root, "go.mod"); module != "" {
		root = filepath.Dir(module)
	}
	set, err := suite.Compile(s, root)
	if err != nil {
		return nil, err
	}
	return suite.Analyzers(set), nil
}

// settingsIn picks out our flags, which decide the analyzers that unitchecker must have before it parses.
func settingsIn(args []string) (suite.Settings, error) {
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
	err := set.Parse(ours)
	return flags.Settings, err
}

// reportAsDependency makes a package of the main module report even when vet wants only its facts.
// vet's cache key leaves out that wish, so a silent run as a dependency would be
// replayed when the package is later named, and its findings lost.
func reportAsDependency(configFile string) error {
	data, err := os.ReadFile(configFile)
	if err != nil {
		return err
	}
	var config unitchecker.Config
	// Go 1.26 names the module only in fields that unitchecker has deprecated.
	var module struct{ ModulePath, ModuleVersion string }
	if err := errors.Join(json.Unmarshal(data, &config), json.Unmarshal(data, &module)); err != nil {
		return fmt.Errorf("%s: %w", configFile, err)
	}
	inMain := module.ModulePath != "" && module.ModuleVersion == "" || config.Module != nil && config.Module.Main
	if !config.VetxOnly || !inMain {
		return nil
	}
	// unitchecker reads the file into this same type, so a round trip loses nothing that it uses.
	config.VetxOnly = false
	if data, err = json.Marshal(config); err != nil {
		return err
	}
	return os.WriteFile(configFile, data, 0o666)
}
