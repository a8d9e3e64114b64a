package output

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/token"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/rule"
)

func (r *Report) sarif() *sarif.Report {
	driver := sarif.NewToolComponent().WithName("condlint").WithVersion(r.Version)
	for _, name := range rule.Names() {
		name := rule.Name(name)
		summary := sarif.NewMultiformatMessageString().WithText(strings.ReplaceAll(name.Summary(), "`", ""))
		driver.Rules = append(driver.Rules, sarif.NewReportingDescriptor().WithID(string(name)).
			WithShortDescription(summary).WithFullDescription(summary).
			WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(string(r.Levels.Of(name)))).
			WithHelp(sarif.NewMultiformatMessageString().WithText(name.Page()).WithMarkdown(name.Page())))
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(r.Problems) == 0)
	for _, problem := range r.Problems {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel("error").WithMessage(sarifMessage(problem)))
	}
	for _, partial := range r.Coverage.Partial {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel("note").
			WithMessage(sarifMessage(partial.Text())).
			AddLocation(r.sarifLocation(partial.File, sarif.NewRegion().WithStartLine(max(partial.Line, 1)))))
	}
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("utf16CodeUnits").AddInvocation(invocation)
	occurrences, hashes := map[baseline.Entry]int{}, map[string][]lineHash{}
	for _, f := range r.Findings {
		occurrences[baseline.Of(&f)]++
		result := r.sarifResult(&f)
		result.PartialFingerprints = map[string]string{
			"condlint/v1": fmt.Sprintf("%.16x:%d", sha256.Sum256([]byte(baseline.Of(&f).String())), occurrences[baseline.Of(&f)]),
		}
		start := f.Site.Start
		if source := r.Source(start.Filename).Content; source != "" && hashes[start.Filename] == nil {
			hashes[start.Filename] = lineHashes(source)
		}
		if lines := hashes[start.Filename]; 0 < start.Line && start.Line <= len(lines) {
			result.PartialFingerprints["primaryLocationLineHash"] = lines[start.Line-1].String()
		}
		run.Results = append(run.Results, result)
	}
	return sarif.NewReport().AddRun(run)
}

func (r *Report) sarifResult(f *rule.Finding) *sarif.Result {
	start, end := f.Site.Start, f.Site.End
	source := r.Source(start.Filename)
	// Code scanning shows a related location only where the message links to it.
	message := sarifText.Replace(f.Message())
	for i, step := range f.Steps {
		message += fmt.Sprintf("\n[%s](%d)", sarifText.Replace(cmp.Or(step.Message, "see also")), i+1)
	}
	result := sarif.NewResult().WithRuleID(string(f.Rule)).WithRuleIndex(slices.Index(rule.Names(), string(f.Rule))).
		WithLevel(string(r.Levels.Of(f.Rule))).WithMessage(sarif.NewMessage().WithText(message)).
		AddLocation(r.sarifLocation(start.Filename, sarifRegion(source, start, end)))
	for i, step := range f.Steps {
		region := sarif.NewRegion().WithStartLine(max(step.At.Line, 1))
		result.AddRelatedLocation(r.sarifLocation(step.At.Filename, region).WithID(i + 1).WithMessage(sarifMessage(step.Message)))
	}
	if !f.Fixable(r.UnsafeFixes) || source.Content == "" {
		return result
	}
	change := sarif.NewArtifactChange().WithArtifactLocation(r.sarifArtifact(start.Filename))
	for _, e := range f.Edits {
		change.AddReplacement(sarif.NewReplacement().
			WithDeletedRegion(sarifRegion(source, source.Place(e.Start), source.Place(e.End))).
			WithInsertedContent(sarif.NewArtifactContent().WithText(source.Adapt(e))))
	}
	return result.AddFixe(sarif.NewFix().WithDescription(sarifMessage(f.Fix.Title)).AddArtifactChange(change))
}

// sarifText keeps text from being read as a link or a placeholder (SARIF 2.1.0, 3.11.5 and 3.11.6).
var sarifText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(text string) *sarif.Message {
	return sarif.NewMessage().WithText(sarifText.Replace(text))
}

func (r *Report) sarifLocation(file string, region *sarif.Region) *sarif.Location {
	return sarif.NewLocation().WithPhysicalLocation(sarif.NewPhysicalLocation().WithArtifactLocation(r.sarifArtifact(file)).WithRegion(region))
}

func (r *Report) sarifArtifact(file string) *sarif.ArtifactLocation {
	uri := url.URL{Path: r.pathFrom(r.Repository, file)}
	if filepath.IsAbs(uri.Path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
		return sarif.NewArtifactLocation().WithURI(uri.String())
	}
	return sarif.NewArtifactLocation().WithURI(uri.String()).WithURIBaseID("%SRCROOT%")
}

// sarifRegion turns Go's columns, which count bytes, into SARIF's, which count UTF-16 units.
func sarifRegion(source *edit.File, start, end token.Position) *sarif.Region {
	column := func(at token.Position) int {
		if before, _, ok := splitLine(source, at); ok {
			return 1 + len(utf16.Encode([]rune(before)))
		}
		return max(at.Column, 1)
	}
	return sarif.NewRegion().WithStartLine(start.Line).WithStartColumn(column(start)).WithEndLine(end.Line).WithEndColumn(column(end))
}
