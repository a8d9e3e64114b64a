package output

import (
	"fmt"
	"strings"
)

// The runner undoes exactly these escapes in a workflow command.
var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// maxAnnotations is how many of one level GitHub shows for a step.
const maxAnnotations = 10

func (r *Report) github() string {
	var out strings.Builder
	for _, f := range r.Findings {
		start, end := f.Site.Start, f.Site.End
		file := Printable(githubProperty.Replace(r.pathFrom(r.Repository, start.Filename)))
		fmt.Fprintf(&out, "::%s file=%s,line=%d,endLine=%d", r.Levels.Of(f.Rule), file, start.Line, end.Line)
		// GitHub refuses columns on an annotation of several lines.
		if start.Line == end.Line {
			fmt.Fprintf(&out, ",col=%d,endColumn=%d", start.Column, end.Column)
		}
		// The log shows the message alone, so it repeats the place.
		lines := []string{Printable(fmt.Sprintf("%s:%d:%d: %s [%s]", r.pathFrom(r.Repository, start.Filename), start.Line, start.Column, f.Message(), f.Rule))}
		for _, step := range f.Steps {
			lines = append(lines, Printable(fmt.Sprintf("%s:%d: %s", r.pathFrom(r.Repository, step.At.Filename), step.At.Line, step.Message)))
		}
		fmt.Fprintf(&out, ",title=condlint (%s)::%s\n", f.Rule, githubMessage.Replace(strings.Join(lines, "\n")))
	}
	if errors, warnings := r.byLevel(); max(len(errors), len(warnings)) > maxAnnotations {
		fmt.Fprintf(&out, "::notice title=condlint::GitHub shows %d annotations of each level; the log and the summary list all %d findings\n", maxAnnotations, len(r.Findings))
	}
	return out.String()
}
