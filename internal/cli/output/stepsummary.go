package output

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// maxStepSummary is the size past which GitHub drops a step's summary altogether.
const maxStepSummary = 1 << 20

// AppendStepSummary adds the findings to the summary file of a step of GitHub Actions.
func (r *Report) AppendStepSummary(name string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil {
		_, err = file.WriteString(r.stepSummary(maxStepSummary - int(info.Size())))
	}
	return errors.Join(err, file.Close())
}

// stepSummary lists the findings in Markdown, errors first, in at most room bytes.
func (r *Report) stepSummary(room int) string {
	var items []string
	for _, problem := range r.Problems {
		items = append(items, "- **not checked** "+CodeSpan(problem)+"\n")
	}
	for _, f := range slices.Concat(r.byLevel()) {
		place := fmt.Sprintf("%s:%d", r.pathFrom(r.Repository, f.Site.Start.Filename), f.Site.Start.Line)
		items = append(items, fmt.Sprintf("- **%s** `%s` %s %s\n", r.Levels.Of(f.Rule), f.Rule, CodeSpan(place), CodeSpan(f.Message())))
	}
	title := "no findings"
	if len(r.Findings) > 0 {
		title = r.tally()
	}
	var out strings.Builder
	fmt.Fprintf(&out, "\n## condlint: %s\n\n", title)
	if gaps := r.Gaps(); gaps != "" {
		out.WriteString(gaps + ".\n\n")
	}
	const lastLine = 50
	if out.Len()+lastLine > room {
		return ""
	}
	for i, item := range items {
		if out.Len()+len(item)+lastLine > room {
			fmt.Fprintf(&out, "\n%d more are in the log.\n", len(items)-i)
			break
		}
		out.WriteString(item)
	}
	return out.String()
}

// CodeSpan is the one form in which GitHub makes no link, mention or markup of text.
func CodeSpan(text string) string {
	if text = Printable(text); text == "" {
		return ""
	}
	longest := 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	if strings.Trim(text, "` ") != text {
		text = " " + text + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + text + fence
}
