package output

import (
	"encoding/json"
	"fmt"
	"go/token"
	"slices"
	"strings"
	"testing"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/rule"
)

// awkward has a hostile path and message, wide characters before its span, and a step outside the module.
func awkward() *Report {
	const file, source = "/repo/a,b::c%\n.go", "\ufeffpackage p\r\n\t_ = \"\x1b😀\" + bad // \u202e\r\n"
	start := strings.Index(source, "bad")
	return &Report{
		Dir: "/repo", Repository: "/repo", Version: "v1.0.0",
		Source: func(string) *edit.File { return edit.NewFile([]byte(source)) },
		Findings: []rule.Finding{{
			Edits: []rule.Edit{{Start: start, End: start + 3, Text: "\ngood"}},
			Rule:  "invalid-value", Problem: "100% \"odd\"\n::stop-commands::\x1b[2J", Remedy: "mend, then save",
			Fix:   &rule.Fix{Title: "Mend"},
			Steps: []rule.Step{{At: token.Position{Filename: "/cache/dep.go", Line: 7}, Message: "set\rhere"}},
			Site:  rule.Site{Package: "example.com/p", Start: token.Position{Filename: file, Line: 2, Column: 16}, End: token.Position{Filename: file, Line: 2, Column: 19}},
		}},
	}
}

func printed(t *testing.T, r *Report, format Format) string {
	t.Helper()
	var out strings.Builder
	if err := r.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestLineFormatsKeepTextAsText(t *testing.T) {
	for format, want := range map[Format]string{
		Text: `a,b::c%\n.go:2:16: error: 100% "odd"\n::stop-commands::\x1b[2J [invalid-value]
  2 | _ = "\x1b😀" + bad // \u202e
    |                ^^^
  /cache/dep.go:7: set\rhere
  help: mend, then save
  fix: Mend

`,
		GitHub: `::error file=a%2Cb%3A%3Ac%25%0A.go,line=2,endLine=2,col=16,endColumn=19,title=condlint (invalid-value)::` +
			`a,b::c%25\n.go:2:16: 100%25 "odd"\n::stop-commands::\x1b[2J; mend, then save [invalid-value]%0A/cache/dep.go:7: set\rhere` + "\n",
	} {
		if got := printed(t, awkward(), format); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", format, got, want)
		}
	}
}

func TestJSONKeepsTextExactly(t *testing.T) {
	r := awkward()
	var got jsonReport
	if err := json.Unmarshal([]byte(printed(t, r, JSON)), &got); err != nil {
		t.Fatal(err)
	}
	f := got.Findings[0]
	if f.File != "a,b::c%\n.go" || f.Message != r.Findings[0].Problem+"; mend, then save" || f.Related[0] != (jsonStep{"/cache/dep.go", 7, "set\rhere"}) {
		t.Errorf("got %+v", f)
	}
}

func TestSARIF(t *testing.T) {
	r := awkward()
	r.Findings = append(r.Findings, r.Findings[0])
	report := r.sarif()
	if err := report.Validate(); err != nil {
		t.Fatal(err)
	}
	run := report.Runs[0]
	result := run.Results[0]
	place, replacement := result.Locations[0].PhysicalLocation, result.Fixes[0].ArtifactChanges[0].Replacements[0]
	for _, check := range [][2]string{
		{*run.Tool.Driver.Rules[result.RuleIndex].ID, "invalid-value"},
		{*place.ArtifactLocation.URI, "./a,b::c%25%0A.go"},
		{*result.RelatedLocations[0].PhysicalLocation.ArtifactLocation.URI, "file:///cache/dep.go"},
		{*result.Message.Text, "100% \"odd\"\n::stop-commands::\x1b\\[2J; mend, then save\n[set\rhere](1)"},
		{*sarifMessage(`[a\](1) {0}`).Text, `\[a\\\](1) {{0}}`},
		{result.Level, "error"},
		{result.PartialFingerprints["primaryLocationLineHash"], lineHashes(r.Source("").Content)[1].String()},
		{*replacement.InsertedContent.Text, "\r\ngood"},
	} {
		if check[0] != check[1] {
			t.Errorf("got %q, want %q", check[0], check[1])
		}
	}
	// The emoji is four bytes and two UTF-16 units.
	for _, column := range []int{*place.Region.StartColumn, *replacement.DeletedRegion.StartColumn, *replacement.DeletedRegion.EndColumn - 3} {
		if column != 14 {
			t.Errorf("column %d, want 14", column)
		}
	}
	if a, b := result.PartialFingerprints, run.Results[1].PartialFingerprints; a["condlint/v1"] == b["condlint/v1"] {
		t.Errorf("two findings share %v", a)
	}
}

func TestLongLineIsClipped(t *testing.T) {
	r := awkward()
	filler := strings.Repeat("x", 10000)
	r.Source = func(string) *edit.File { return edit.NewFile([]byte("\n" + filler + "bad" + filler)) }
	r.Findings[0].Site.Start.Column, r.Findings[0].Site.End.Column = 10001, 10004
	lines := strings.Split(printed(t, r, Text), "\n")
	code, marks := []rune(lines[1]), strings.Index(lines[2], "^")
	if len(code) > 300 || string(code[marks:marks+3]) != "bad" {
		t.Errorf("got\n%s\n%s", lines[1], lines[2])
	}
}

func TestCoverageInJSON(t *testing.T) {
	r := awkward()
	if got := printed(t, r, JSON); !strings.Contains(got, `"partial": []`) || r.Gaps() != "" {
		t.Errorf("with nothing cut short: %s%s", got, r.Gaps())
	}
	r.Coverage = Coverage{Functions: 3, Partial: []Partial{{Function: "Run", File: "/repo/p/a.go", Line: 4, Rules: []rule.Name{"stale-time"}, Reason: "too many paths"}}}
	if got := r.json().Coverage; got.Functions != 3 || got.Partial[0].File != "p/a.go" || got.Partial[0].Text() != "Run is undecided for stale-time: too many paths" {
		t.Errorf("got %+v", got)
	}
	if err := r.sarif().Validate(); err != nil || !strings.Contains(r.Gaps(), " 1 function of the 3 ") {
		t.Errorf("%v; %s", err, r.Gaps())
	}
}

// The values are those that GitHub's upload action publishes in its own tests.
func TestLineHashesAreGitHubs(t *testing.T) {
	const trailing = "[e9496ae3ebfced30:1 fb7c023a8b9ccb3f:1 ce8ba1a563dcdaca:1 e20e36e16fcb0cc8:1 b3edc88f2938467e:1 c8e28b0b4002a3a0:1 c129715d7a2bc9a3:1]"
	for text, want := range map[string]string{
		"":                   "[c129715d7a2bc9a3:1]",
		" a\nb\n  \t\tc\n d": "[271789c17abda88f:1 54703d4cd895b18:1 180aee12dab6264:1 a23a3dc5e078b07b:1]",
		" hello; \t\nworld!!!\r\n\n\r  \t\tGreetings\r End\r\n": trailing,
		strings.Repeat("Lorem ipsum dolor sit amet.\n", 10):     "[a7f2ff13bc495cf2:1 a7f2ff13bc495cf2:2 a7f2ff13bc495cf2:3 ",
	} {
		if got := fmt.Sprint(lineHashes(text)); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestStepSummary(t *testing.T) {
	r := awkward()
	r.Findings[0].Problem = "`` <b>@user"
	r.Findings = append([]rule.Finding{r.Findings[0]}, r.Findings...)
	r.Findings[0].Rule, r.Problems = "list-type", []string{"p\n# broken"}
	const rest = "` `a,b::c%\\n.go:2` ``` `` <b>@user; mend, then save ```\n"
	const want = "\n## condlint: 1 error, 1 warning\n\n- **not checked** `p\\n# broken`\n- **error** `invalid-value" + rest + "- **warning** `list-type" + rest
	if got := r.stepSummary(1000); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	r.Findings = slices.Repeat(r.Findings, 50)
	if got := r.stepSummary(1000); len(got) > 1000 || strings.Contains(got, "**warning**") || !strings.HasSuffix(got, "more are in the log.\n") {
		t.Errorf("past the limit:\n%s", got)
	}
	if got := printed(t, r, GitHub); strings.Count(got, "::warning ") != 50 || !strings.HasSuffix(got, "all 100 findings\n") {
		t.Errorf("annotations:\n%s", got)
	}
}
