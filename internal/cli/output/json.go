package output

import "example.com/condlint/internal/rule"

type jsonReport struct {
	Findings []jsonFinding `json:"findings"`
	Problems []string      `json:"problems,omitempty"`
	Coverage Coverage      `json:"coverage"`
}

type jsonFinding struct {
	Analyzer  rule.Family `json:"analyzer"`
	Rule      rule.Name   `json:"rule"`
	Level     rule.Level  `json:"level"`
	File      string      `json:"file"`
	Line      int         `json:"line"`
	Column    int         `json:"column"`
	EndLine   int         `json:"endLine"`
	EndColumn int         `json:"endColumn"`
	Message   string      `json:"message"`
	Related   []jsonStep  `json:"related"`
	Fix       *jsonFix    `json:"fix,omitempty"`
}

type jsonStep struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

type jsonFix struct {
	Title  string `json:"title"`
	Unsafe bool   `json:"unsafe"`
}

func (r *Report) json() jsonReport {
	report := jsonReport{Findings: []jsonFinding{}, Problems: r.Problems, Coverage: Coverage{r.Coverage.Functions, []Partial{}}}
	for _, partial := range r.Coverage.Partial {
		partial.File = r.Path(partial.File)
		report.Coverage.Partial = append(report.Coverage.Partial, partial)
	}
	for _, f := range r.Findings {
		start, end := f.Site.Start, f.Site.End
		finding := jsonFinding{
			Analyzer: f.Rule.Family(), Rule: f.Rule, Level: r.Levels.Of(f.Rule), Message: f.Message(), Related: []jsonStep{},
			File: r.Path(start.Filename), Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column,
		}
		for _, step := range f.Steps {
			finding.Related = append(finding.Related, jsonStep{r.Path(step.At.Filename), step.At.Line, step.Message})
		}
		if f.Fix != nil {
			finding.Fix = &jsonFix{f.Fix.Title, f.Fix.Unsafe}
		}
		report.Findings = append(report.Findings, finding)
	}
	return report
}
