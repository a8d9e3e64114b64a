package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/files"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/suite"
)

// A project is the working directory with the settings that apply there.
type project struct {
	options
	cwd string
	set *check.Engine
	// merged holds the settings of the file and the flags. Its paths are relative to root.
	merged suite.Settings
	root   string
	// overlay holds the files of a trial, as its fixes would leave them.
	overlay map[string][]byte
}

func openProject(opts *options) (*project, error) {
	if opts.dir != "" {
		if err := os.Chdir(opts.dir); err != nil {
			return nil, err
		}
	}
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	p := &project{options: *opts, cwd: cwd}

	// A file that -config names may be kept anywhere, so its paths are relative to the working directory.
	config, root := opts.config, cwd
	if nearest := suite.Find(cwd); config == "" && nearest != "" {
		config, root = p.relative(nearest), filepath.Dir(nearest)
	}
	var file suite.Settings
	if config != "" {
		if file, err = suite.ReadFile(config); err != nil {
			return nil, err
		}
		p.detail("settings from %s", config)
	}
	opts.settings.Settings.ExcludePaths = suite.Rebase(opts.settings.Settings.ExcludePaths, cwd, root)
	p.merged, p.root = suite.Merge(file, opts.settings), root
	if p.baseline == "" && p.writeBaseline == "" {
		if p.baseline = p.merged.Baseline; p.baseline != "" && !filepath.IsAbs(p.baseline) {
			p.baseline = p.relative(filepath.Join(root, p.baseline))
		}
	}
	p.merged.Baseline = ""
	p.set, err = suite.Compile(p.merged, root)
	return p, err
}

func (p *project) load(analyzers []*analysis.Analyzer) (*load.Outcome, error) {
	config := load.Config{
		Dir: p.cwd, Patterns: p.patterns, Tags: p.tags, Tests: p.set.Policy.Tests,
		Overlay: p.overlay, Full: os.Getenv("CONDLINT_LOADER") == "full",
	}
	// Someone who asks why wants to know that an excluded file does not compile.
	if p.command != whyCommand {
		config.Excluded = p.set.Policy.Excluded
	}
	if isTerminal(os.Stderr) {
		update, stop := startProgress(os.Stderr)
		defer stop()
		config.Progress = update
	}
	outcome, err := load.Run(config, analyzers)
	if err == nil && len(outcome.Packages)+len(outcome.Problems)+len(outcome.Unread) == 0 && !outcome.Scripts {
		return nil, errors.New(strings.Join(append([]string{"nothing was checked"}, outcome.Notices...), ": "))
	}
	return outcome, err
}

// describe says what the loader has to say, short of its problems.
func (p *project) describe(outcome *load.Outcome) {
	for _, module := range outcome.Modules {
		p.detail("module in %s", p.relative(module))
	}
	p.detail("checked %s", output.Count(len(outcome.Packages), "package"))
	if len(outcome.Unread) > 0 {
		p.detail("%s in exclude-paths could not be read", output.Count(len(outcome.Unread), "file"))
	}
	for _, notice := range slices.Concat(outcome.Notices, p.leftOut(outcome), p.idleSettings(outcome)) {
		say("%s", p.shorten(notice))
	}
}

// conclude says the problems, which decide the exit code whatever else was found.
func (p *project) conclude(problems []string, otherwise exitCode) exitCode {
	for _, problem := range problems {
		say("%s", p.shorten(problem))
	}
	if len(problems) > 0 {
		return unchecked
	}
	return otherwise
}

// whole reports whether the run covers all below the working directory.
func (p *project) whole() bool { return len(p.patterns) == 0 || slices.Contains(p.patterns, "./...") }

func (p *project) excluded(file string) bool { return p.set.Policy.Excludes(file) }

func (p *project) detail(format string, args ...any) {
	if p.verbose {
		say(format, args...)
	}
}

func (p *project) relative(name string) string { return files.Rel(p.cwd, name) }

// shorten drops the working directory from the file names in a line.
func (p *project) shorten(line string) string {
	return strings.ReplaceAll(" "+line, " "+p.cwd+string(filepath.Separator), " ")[1:]
}
