package rule

// A Policy says which findings a project wants. The zero value is the default.
type Policy struct {
	// Switches turns single rules on or off.
	Switches map[Name]bool
	// UnsafeFixes also offers the fixes that change behaviour.
	UnsafeFixes bool
	// Tests also reports in _test.go files.
	Tests bool
}

// Enabled reports whether the rule's findings are wanted.
func (p *Policy) Enabled(name Name) bool {
	if name == PatchStrategy && p.Enabled(PatchForbidden) {
		return false
	}
	if on, ok := p.Switches[name]; ok {
		return on
	}
	r, _ := Lookup(name)
	return !r.OptIn
}
