package listmarkers

import (
	"slices"

	"example.com/condlint/internal/marker"
)

// A setting is the value that a marker or a tag should have.
type setting struct{ name, value string }

func (s setting) marker() string { return s.name + "=" + s.value }

func isList(m *marker.Marker) bool  { return !m.Name.Patch() }
func isPatch(m *marker.Marker) bool { return m.Name.Patch() }

// settle edits markers so that each setting is said once, where it counts. It keeps a
// right marker, else rewrites a wrong or stray one, and deletes the rest. It returns the
// settings that found no line to take over.
func (c *listCheck) settle(e *editor, markers marker.Markers, stray func(*marker.Marker) bool, settings ...setting) (missing []string) {
	edited := map[*marker.Line]bool{}
	var surplus marker.Markers
	for _, s := range settings {
		var kept, wrong marker.Markers
		for _, m := range markers.Where(func(m *marker.Marker) bool { return string(m.Name) == s.name }) {
			repeats := func(other *marker.Marker) bool { return other.Prefixed == m.Prefixed }
			// A misplaced marker that is harmless now may not be once the fixes are in.
			suspect := m.Fault == marker.Misplaced && (m.Value != s.value || m.Line.Form == marker.Entangled)
			switch {
			case m.Fault == marker.Sound && m.Value == s.value && !slices.ContainsFunc(kept, repeats):
				kept = append(kept, m)
			case m.Fault == marker.Sound, (stray(m) || suspect) && !mayServeOthers(m):
				wrong = append(wrong, m)
			}
		}
		surplus = append(surplus, wrong...)
		if len(kept) > 0 {
			continue
		}
		if i := slices.IndexFunc(wrong, func(m *marker.Marker) bool { return !edited[m.Line] && e.canRewrite(m, c.Generator(m.Name)) }); i >= 0 {
			edited[wrong[i].Line] = true
			e.rewrite(wrong[i].Line, s.marker())
		} else {
			missing = append(missing, s.marker())
		}
	}
	e.removeAll(surplus.Where(func(m *marker.Marker) bool { return !edited[m.Line] }))
	return missing
}

// removeAll deletes markers, of which several may share a line.
func (e *editor) removeAll(markers marker.Markers) {
	removed := map[*marker.Line]bool{}
	for _, m := range markers {
		if !removed[m.Line] {
			removed[m.Line] = true
			e.remove(m.Line)
		}
	}
}

// mayServeOthers reports whether another tool or field may rely on a marker that does nothing for this list.
func mayServeOthers(m *marker.Marker) bool {
	return m.Fault == marker.Gated || m.Place == marker.InTag || m.Place == marker.OnAlias
}
