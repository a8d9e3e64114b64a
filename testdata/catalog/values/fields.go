package values

import "example.com/fixtures/api"

// The methods of a pass are called by code that is not read, so only a field leads from one to the other.
type pass struct {
	kiln   *api.Kiln
	reason string
}

func (p *pass) Close() error {
	set(p.kiln, "Passed", "True", p.reason) // note: Kiln Passed=True/Flushed; Kiln Passed=True/*
	return nil
}

func (p *pass) Flush() error {
	p.reason = "Flushed"
	return nil
}

type wrapper struct{ *pass }

func (p *pass) mark(reason string) { set(p.kiln, "Promoted", "True", reason) }

func Promoted(k *api.Kiln) {
	var marker interface{ mark(string) } = wrapper{&pass{kiln: k}}
	bound := marker.mark
	bound("ThroughEmbedding") // note: Kiln Promoted=True/ThroughEmbedding
}

type settings struct {
	before, after func(*api.Kiln)
}

func Optional(k *api.Kiln) {
	s := settings{before: func(k *api.Kiln) { set(k, "Hooked", "True", "Before") }} // note: Kiln Hooked=True/Before
	if k.Name != "" {
		s.after = func(k *api.Kiln) { set(k, "Hooked", "True", "After") } // note: Kiln Hooked=True/After
	}
	s.before(k)
	if s.after != nil {
		s.after(k)
	}
}

func Jumps(k *api.Kiln, shelves []string) {
	reason := "Empty" // note: Kiln Searched=True/Empty
search:
	for _, shelf := range shelves {
		switch shelf {
		case "":
			continue
		case "top":
			reason = "Top" // note: Kiln Searched=True/Top
			break search
		}
		reason = "Other" // note: Kiln Searched=True/Other
	}
	set(k, "Searched", "True", reason)
}

type plan struct{ steps []func(*api.Kiln) }

func (p *plan) add(wanted bool, step func(*api.Kiln)) {
	if wanted {
		p.steps = append(p.steps, step)
	}
}

// Each optional step doubles the plans that there can be.
func Planned(k *api.Kiln, wanted func() bool) {
	var p plan
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(*api.Kiln) {})
	p.add(wanted(), func(k *api.Kiln) { set(k, "Planned", "True", "Last") }) // note: Kiln Planned=True/Last
	for _, step := range p.steps {
		step(k)
	}
}
