package flow

import (
	"slices"

	"example.com/condlint/internal/model"
)

// A phase is a field of a status with a value: some text, true, or any time.
type phase struct {
	field *field
	text  string
}

// In place of text, somePhase is one that is not constant, and everyPhase stands for each.
const (
	somePhase  = "?"
	everyPhase = "*"
)

// markFinal finds the statements that go with the store of a phase which the code of a pass also tests.
// They are those of the same block, up to the nearest statements that may return.
func (l *linker) markFinal() {
	var bodies []*node
	tested := map[phase]bool{}
	for _, d := range l.decls {
		if d.live && (d.relevant || d.pkg.local && slices.ContainsFunc(d.callers, func(caller *decl) bool { return caller.relevant })) {
			for _, fn := range d.functions() {
				if fn.body.walk(func(n *node) { l.noteTests(n, tested) }); d.relevant {
					bodies = append(bodies, fn.body)
				}
			}
		}
	}
	stores := func(n *node) bool {
		if n.op != opAssign || len(n.kids) != 2 {
			return false
		}
		p := l.phaseOf(n.kids[0], n.kids[1])
		return p.field != nil && (tested[p] || p.text != somePhase && tested[phase{p.field, everyPhase}])
	}
	for _, body := range bodies {
		body.walk(func(block *node) {
			if block.op != opBlock || !slices.ContainsFunc(block.kids, stores) {
				return
			}
			for rest := block.kids; len(rest) > 0; {
				end := slices.IndexFunc(rest, mayReturnEarly)
				if end < 0 {
					end = len(rest)
				}
				final := slices.ContainsFunc(rest[:end], stores)
				for _, n := range rest[:end] {
					n.final = final
				}
				rest = rest[min(end+1, len(rest)):]
			}
		})
	}
}

func mayReturnEarly(n *node) bool {
	return n.op != opReturn && n.contains(func(n *node) bool { return n.op == opReturn })
}

// noteTests adds the phases that n compares, or takes as a truth value. Text that is put in a variable may be compared with anything.
func (l *linker) noteTests(n *node, tested map[phase]bool) {
	for i, kid := range n.kids {
		switch p := l.phaseOf(kid, nil); {
		case p.field == nil || n.op == opAssign && i < int(n.slot):
		case p.field.typ.class == classText && n.op == opEqual:
			// Text that is never compared with a constant is data, such as a version.
			if named := l.phaseOf(kid, n.kids[1-i]); named.text != somePhase && named.text != "" {
				tested[named], tested[p] = true, true
			}
		case p.field.typ.class == classText:
			if n.op == opAssign {
				tested[phase{p.field, everyPhase}] = true
			}
		case p.field.typ.class == classBool || n.op == opEqual:
			tested[p] = true
		}
	}
}

// phaseOf returns the phase that a field of a status has with a value, or the zero phase if that is none.
func (l *linker) phaseOf(target, v *node) phase {
	if !target.is(opField) {
		return phase{}
	}
	owner := l.types.of(target.typ)
	field := l.types.fieldsOf(owner)[target.slot]
	for v.is(opConvert) {
		v = v.kids[0]
	}
	switch {
	case !field.served || owner.kind || !l.types.holds(owner) || v.is(opZero):
	case field.typ.class == classText && v.is(opConstant):
		return phase{field, v.text}
	case field.typ.class == classText && v.is(opGlobal):
		return phase{field, v.obj.Name()}
	case field.typ.class == classText || model.IsTime(field.Type()) || field.typ.class == classBool && (v == nil || v.text != "false"):
		return phase{field, somePhase}
	}
	return phase{}
}
