// Package cli is the condlint command.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"

	"golang.org/x/term"

	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/cli/vettool"
	"example.com/condlint/internal/load"
)

type exitCode int

const (
	clean     exitCode = 0
	found     exitCode = 1
	unchecked exitCode = 2
)

// go vet starts a process for each package, several at a time.
const (
	packageHeadroom = 32 << 20
	projectHeadroom = 176 << 20
)

// Main runs the command with the process's arguments and exits.
func Main() {
	if vettool.Invoked(os.Args[1:]) {
		load.TuneGC(packageHeadroom)
		vettool.Main()
	}
	load.TuneGC(projectHeadroom)
	code, err := run(os.Args[1:])
	if err != nil {
		say("%v", err)
		code = unchecked
	}
	os.Exit(int(code))
}

func run(args []string) (exitCode, error) {
	opts, err := parseArgs(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return clean, show(opts.usage())
	case err != nil:
		return unchecked, err
	case opts.version:
		return clean, show(fmt.Sprintf("condlint %s, built with %s\n", version(), runtime.Version()))
	case opts.command == explainCommand:
		return clean, explain(opts.patterns)
	}
	p, err := openProject(opts)
	if err != nil {
		return unchecked, err
	}
	switch opts.command {
	case auditCommand:
		return p.audit()
	case catalogCommand:
		return p.catalog()
	case whyCommand:
		return p.why()
	}
	return p.lint()
}

func show(text string) error {
	_, err := io.WriteString(os.Stdout, text)
	return err
}

// say writes one line to standard error.
func say(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "condlint:", output.Printable(fmt.Sprintf(format, args...)))
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
