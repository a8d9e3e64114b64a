package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/suite"
)

type command string

const (
	lintCommand    command = ""
	auditCommand   command = "audit"
	catalogCommand command = "catalog"
	whyCommand     command = "why"
	explainCommand command = "explain"
)

type options struct {
	flags    *flag.FlagSet
	command  command
	patterns []string
	settings *suite.Flags
	format   output.Format

	dir, config, baseline, writeBaseline, newFromRev, tags, since string
	fix, diff, verbose, version, dump                             bool
}

const synopsis = `condlint checks Kubernetes API types and the code that sets their status conditions.

Usage:
  condlint [flags] [packages or .go files]   with none: every module at or below this folder
  condlint audit [packages]                  list every condition list and how it merges
  condlint catalog [packages]                list every condition that the code sets, reads or removes
  condlint why FILE:LINE                     say what was analysed at a line, and why it gave a finding or none
  condlint explain [rule]                    show one rule's page, or list the rules

Exit codes: 0 clean, 1 findings at or above -fail-on, 2 something could not be checked.

Flags:
`

func parseArgs(args []string) (*options, error) {
	flags := flag.NewFlagSet("condlint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o := &options{flags: flags, settings: suite.Bind(flags), format: output.Text}
	flags.StringVar(&o.dir, "C", "", "change to this `folder` first")
	flags.StringVar(&o.config, "config", "", "read this `file` instead of the nearest .condlint.yml")
	flags.Func("new-from-rev", "report only findings that this git `revision` did not have", setRevision(&o.newFromRev))
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "accept today's findings by writing them to this `file`")
	flags.StringVar(&o.tags, "tags", "", "comma-separated build `tags`")
	flags.Var(&o.format, "format", "the `format` of findings: text, json, sarif or github; of catalog: text, json or markdown")
	flags.Func("since", "with catalog: print what changed since this git `revision`", setRevision(&o.since))
	flags.BoolVar(&o.dump, "dump", false, "with why: also print the IR and the path states")
	flags.BoolVar(&o.fix, "fix", false, "apply the fixes, then report what is left")
	flags.BoolVar(&o.diff, "diff", false, "print the fixes as a patch and change nothing")
	flags.BoolVar(&o.verbose, "v", false, "say which modules, condition types and setters were recognised, and name the undecided functions")
	flags.BoolVar(&o.version, "version", false, "print the version")

	// Flags may follow patterns, as pre-commit and Makefiles tend to put them.
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return o, o.reword(err)
		}
		if args = flags.Args(); len(args) > 0 {
			o.patterns, args = append(o.patterns, args[0]), args[1:]
		}
	}
	if len(o.patterns) > 0 {
		switch first := command(o.patterns[0]); first {
		case auditCommand, catalogCommand, explainCommand, whyCommand:
			o.command, o.patterns = first, o.patterns[1:]
		case "help":
			return o, flag.ErrHelp
		case "version":
			o.version = true
		}
	}
	o.baseline = o.settings.Settings.Baseline
	return o, o.validate()
}

// setRevision refuses an empty revision, since an unset variable in a script must not change what is checked.
func setRevision(into *string) func(string) error {
	return func(rev string) error {
		if *into = rev; rev == "" {
			return errors.New("the revision is empty")
		}
		return nil
	}
}

func (o *options) reword(err error) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: ")
	if !unknown {
		return err
	}
	var valid []string
	o.flags.VisitAll(func(f *flag.Flag) { valid = append(valid, "-"+f.Name) })
	return errors.New(rule.Unknown("flag", name, valid))
}

func (o *options) validate() error {
	switch {
	case (o.command == auditCommand || o.command == catalogCommand) && (o.fix || o.diff || o.baseline != "" || o.writeBaseline != ""):
		return fmt.Errorf("%s only lists; it takes neither fixes nor a baseline", o.command)
	case o.command == catalogCommand && !slices.Contains([]output.Format{output.Text, output.JSON, output.Markdown}, o.format):
		return fmt.Errorf("catalog prints text, json or markdown, not %s", o.format)
	case o.command != catalogCommand && (o.since != "" || o.format == output.Markdown):
		return errors.New("-since and -format markdown belong to condlint catalog")
	case o.command == whyCommand && (o.fix || o.diff || o.writeBaseline != "" || o.format != output.Text):
		return errors.New("why only explains, in text; it neither fixes nor writes a baseline")
	case o.command != whyCommand && o.dump:
		return errors.New("-dump belongs to condlint why")
	case o.command == auditCommand && !slices.Contains([]output.Format{output.Text, output.JSON}, o.format):
		return fmt.Errorf("audit prints text or json, not %s", o.format)
	case o.newFromRev != "" && (o.command != lintCommand || o.writeBaseline != ""):
		return errors.New("-new-from-rev only narrows what is reported; it goes with no subcommand, and not with -write-baseline")
	case o.diff && o.format != output.Text:
		return fmt.Errorf("-diff prints a patch, so it cannot be used with -format %s", o.format)
	case o.writeBaseline != "" && (o.diff || o.baseline != ""):
		return errors.New("-write-baseline cannot be used with -baseline or -diff")
	}
	return nil
}

func (o *options) usage() string {
	var out strings.Builder
	o.flags.SetOutput(&out)
	o.flags.PrintDefaults()
	return synopsis + out.String()
}
