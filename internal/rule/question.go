package rule

// A Question is the line that condlint why was asked about.
type Question struct {
	// File is absolute.
	File string
	Line int
	// Dump also asks for the IR and the path states.
	Dump bool
}

// A Withheld is a finding that was not reported. Its Site is filled in.
type Withheld struct {
	Finding
	// Reason is one lower-case line.
	Reason string
}

// Withhold keeps a finding that is not reported, if there is a Question that it may answer.
func (r *Reporter) Withhold(f Finding, reason string) {
	if r.policy.Question != nil && r.fileAt(f.Pos) != nil {
		f.Site = r.siteOf(f.Pos, f.End)
		r.Result.Withheld = append(r.Result.Withheld, Withheld{f, reason})
	}
}
