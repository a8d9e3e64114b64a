package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/condlint/internal/cli/output"
)

// BenchmarkLargeFile checks, prints and fixes one file of many faulty lists. The time for each list should not grow with their number.
func BenchmarkLargeFile(b *testing.B) {
	const head = "package v1\n\ntype Latch struct {\n\tType string `json:\"type\"`\n\tStatus, Reason string\n}\n"
	const ignore = "\t//condlint:ignore patch-strategy not wanted\n"
	for name, shape := range map[string]struct{ before, each, after string }{
		"types":  {"", "type S%d struct {\n" + ignore + "\tConditions []Latch `json:\"conditions\"`\n}\n", ""},
		"named":  {"type Latches []Latch\ntype (\n", "S%d struct {\n\tConditions Latches `json:\"conditions\"`\n}\n", ")\n"},
		"fields": {"type S struct {\n", ignore + "\tC%[1]d []Latch `json:\"c%[1]d\"`\n", "}\n"},
	} {
		for _, count := range []int{1500, 15000} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				var source strings.Builder
				source.WriteString(head + shape.before)
				for i := range count {
					fmt.Fprintf(&source, shape.each, i)
				}
				dir := b.TempDir()
				for name, text := range map[string]string{"go.mod": "module m\n\ngo 1.25\n", "a.go": source.String() + shape.after} {
					if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
						b.Fatal(err)
					}
				}
				b.Chdir(dir)
				for b.Loop() {
					if err := checkPrintAndPlan(count); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/list")
			})
		}
	}
}

func checkPrintAndPlan(lists int) error {
	opts, err := parseArgs(nil)
	if err != nil {
		return err
	}
	p, err := openProject(opts)
	if err != nil {
		return err
	}
	c, err := p.check()
	if err != nil {
		return err
	}
	if len(c.findings) < lists {
		return fmt.Errorf("%d findings for %d lists; problems: %q", len(c.findings), lists, c.problems)
	}
	for _, format := range []output.Format{output.Text, output.JSON, output.SARIF, output.GitHub} {
		if err := p.report(c, c.findings).Write(io.Discard, format); err != nil {
			return err
		}
	}
	p.set.Policy.UnsafeFixes = true
	if batches := p.newFixer().plan(c, c.findings); len(batches) == 0 || batches[0].Diff("a.go") == "" {
		return errors.New("nothing would be fixed")
	}
	return nil
}
