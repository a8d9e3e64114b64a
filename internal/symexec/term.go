package symexec

import (
	"slices"
	"strconv"

	"example.com/condlint/internal/ir"
)

// A Term is a symbolic value. Terms are immutable but for their type and
// traits, and two terms are the same value when their hashes agree.
type Term struct {
	kind   kind
	traits Traits
	// newest is the id of the latest join of which the term holds a choice, or 0.
	newest int32
	// param counts from 1 for a parameter of the entry function.
	param int32
	hash  uint64
	// parent is what is selected from, addressed into, overridden or sliced.
	parent *Term
	// name is a field, a literal, a template, a function, or the type of a cell or struct that went into an interface.
	name string
	// n is an integer, or the length of a slice that starts at offset.
	n      int
	offset int32
	// size counts the values that a choice holds.
	size int32
	// parts holds the operands of a formula, the elements of a tuple, what a
	// closure captured, the guard of a slice that may be empty, or the error of the read that gave a symbol.
	parts  []*Term
	fields []field
	// child begins the list, linked by sibling, of what has been selected from a symbol, so that each keeps its type,
	// and of the addresses taken in it. The list grows at its head, so a copy of the term can share it.
	child, sibling *Term
	typ            *ir.Type
	// place is where a literal was written, a clock read, a look-up made, or an unknown value given.
	place *Place
	// join is where a choice, or a symbol that stands for two values, was made.
	join   *join
	extras *extras
}

// extras holds what few terms have. Terms are most of what a run allocates, so they are kept small.
type extras struct {
	methods []ir.Method
	// candidates holds what a function or an interface from outside may be.
	candidates []*Term
	// shorter is the slice that an append made this one from.
	shorter *Term
	// about is the object or the conditions from which an unknown value was computed, if there is just one.
	about *ir.Type
}

var noExtras extras

// extra returns the term's extras for reading.
func (t *Term) extra() *extras {
	if t.extras == nil {
		return &noExtras
	}
	return t.extras
}

// ownExtra returns them for writing: copies of a term share them until then.
func (t *Term) ownExtra() *extras {
	own := *t.extra()
	t.extras = &own
	return &own
}

// takeMethods gives a term the method table of another.
func (t *Term) takeMethods(from *Term) *Term {
	if methods := from.extra().methods; len(methods)+len(t.extra().methods) > 0 {
		t.ownExtra().methods = methods
	}
	return t
}

func (t *Term) adopt(child *Term) { child.sibling, t.child = t.child, child }

type field struct {
	name  string
	value *Term
}

type kind uint8

const (
	zeroKind kind = iota
	constant
	symbol   // a parameter, a global or the result of something opaque
	selected // a field of a symbol, or what it first pointed to
	allocated
	address // of a field or an element
	record  // a struct or an array: a base with some fields overridden
	sliceKind
	tuple
	closure
	clock
	text
	errorText
	choice // one of two values, as the path went before a join
	equal
	not
	every
	less
	length
	arithmetic // an integer operation of which one operand is a constant
)

// Traits say where a term comes from.
type Traits uint32

// The traits. Those up to Rest pass from a symbol to what is selected from it.
const (
	// Stored data is a caller's or the server's, so it has a past.
	Stored Traits = 1 << iota
	Cached
	// Listed data is, or lies in, a condition that the function was given.
	Listed
	// OpaqueResult is an opaque function of Listed data: a test of it may be a guard that is not understood.
	OpaqueResult
	// OpaqueTypeTest is the OpaqueResult that may tell which types a list has.
	OpaqueTypeTest
	// Havocked data was left by code that is not followed.
	Havocked
	// Rest data lies in a condition of a type that the pass does not track.
	Rest
	// Proxy is a field beside a list, such as a phase, or the test for a finalizer. It may stand for a condition's status.
	Proxy
	// inexact marks a value that the executor could have known, but gave up in joining paths or in passing over a call.
	inexact
	nonZero
	boundFirst
	// hasRoom marks a slice that was cut short of elements which others may still see.
	hasRoom
	// pointsToCell marks a term from which an allocated cell can be reached.
	pointsToCell
	grewRest
	// unlocked marks the base of a merge patch that has no optimistic lock.
	unlocked
	// anonymous marks a step of a table that is not known, to which the candidates of its fields do not apply.
	anonymous
	// unordered marks a step of a table whose order is not known.
	unordered
	// pooled marks a field of some struct that a parameter leads to. Its candidates are those of every struct of that type.
	pooled
	// decisive marks a test of a Type or a Status.
	decisive
	// global marks the address of a package's variable.
	global

	heritable = anonymous | Stored | Cached | Listed | OpaqueResult | OpaqueTypeTest | Havocked | Rest | inexact
)

// Zero is false, 0, "", nil, the zero time and every zero struct at once.
var (
	Zero     = &Term{kind: zeroKind}
	trueTerm = &Term{kind: constant, name: "true", hash: mix(uint64(constant), 1)}
)

func mix(a, b uint64) uint64 {
	h := (a^b<<32^b>>32)*0x9E3779B97F4A7C15 + b + 0x632BE59BD9B4E019
	h = (h ^ h>>29) * 0xBF58476D1CE4E5B9
	return h ^ h>>32
}

func hashText(s string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * 1099511628211
	}
	return h
}

// Same reports whether two terms are one value on every path.
func Same(a, b *Term) bool { return a.hash == b.hash }

// Key identifies the value within one run.
func (t *Term) Key() uint64 { return t.hash }

// Has reports whether the term has any of the traits.
func (t *Term) Has(traits Traits) bool { return t.traits&traits != 0 }

// Type returns what is known of the conditions that the value holds, or nil.
func (t *Term) Type() *ir.Type { return t.typ }

// Place returns where a literal was written, a clock read or a look-up made, or nil.
func (t *Term) Place() *Place { return t.place }

// IsZero reports whether the term is a zero value on every path.
func (t *Term) IsZero() bool { return t.kind == zeroKind }

// IsClock reports whether the term is a reading of a clock.
func (t *Term) IsClock() bool { return t.kind == clock }

// IsSymbolic reports whether the term comes from outside and has not been changed.
func (t *Term) IsSymbolic() bool { return t.kind == symbol || t.kind == selected }

// IsCell reports whether the term points to a cell that this run made.
func (t *Term) IsCell() bool { return t.kind == allocated }

// Literal returns the text of a string that is known in full.
func (t *Term) Literal() (string, bool) {
	return t.name, t.kind == constant && t.n == 0 || t.kind == zeroKind
}

// mark records a term's type. The first type stands, so that an object keeps its own behind an interface.
func (t *Term) mark(typ *ir.Type) *Term {
	if typ == nil || t.typ != nil || t.kind == zeroKind || t.kind == constant {
		return t
	}
	t.typ = typ
	if t.IsSymbolic() && !t.Has(Rest) && (typ.IsValue(ir.List) || typ.IsPointer(ir.Condition)) {
		t.traits |= Listed
	}
	return t
}

// newTerm returns a symbol, a cell or a clock reading with the given identity.
func newTerm(k kind, traits Traits, identity uint64) *Term {
	if k == allocated {
		traits |= pointsToCell
	}
	return &Term{kind: k, traits: traits, hash: mix(identity, uint64(k))}
}

func boolean(b bool) *Term {
	if b {
		return trueTerm
	}
	return Zero
}

func integer(n int) *Term {
	if n == 0 {
		return Zero
	}
	// A small seed would give some integer the hash of a parameter, which is mixed from its number.
	return &Term{kind: constant, n: n, hash: mix(hashText("integer"), uint64(n))}
}

func (t *Term) integer() (int, bool) {
	if t.kind != constant {
		return 0, t.kind == zeroKind
	}
	return t.n, t.n != 0
}

func literal(s string, place *Place) *Term {
	if s == "" {
		return &Term{kind: zeroKind, place: place}
	}
	return &Term{kind: constant, name: s, hash: mix(uint64(constant)+2, hashText(s)), place: place}
}

// compound makes a term whose identity is its kind, name and parts.
func compound(k kind, name string, parts ...*Term) *Term {
	t := &Term{kind: k, name: name, parts: parts, hash: mix(uint64(k), hashText(name))}
	for _, part := range parts {
		t.hash, t.newest = mix(t.hash, part.hash), max(t.newest, part.newest)
		t.traits |= part.traits & (pointsToCell | Listed | OpaqueResult | OpaqueTypeTest | inexact)
	}
	return t
}

// Select returns a field of a struct.
func (t *Term) Select(field string) *Term { return t.get(field) }

// get returns a field of a struct, an element of an array, or what a symbol first pointed to.
func (t *Term) get(name string) *Term {
	if t.kind == record {
		for _, f := range t.fields {
			if f.name == name {
				return f.value
			}
		}
		t = t.parent
	}
	if t.kind == zeroKind || t.kind == constant {
		return Zero
	}
	if t.kind == choice {
		return t.getEither(name)
	}
	for child := t.child; child != nil; child = child.sibling {
		if child.name == name && child.kind == selected {
			return child
		}
	}
	child := &Term{kind: selected, parent: t, name: name, traits: t.traits & heritable, hash: mix(t.hash, hashText(name))}
	if name == ir.DerefStep && t.typ != nil && t.typ.Pointer {
		child.mark(t.typ.Elem)
	}
	t.adopt(child)
	return child
}

// with returns the struct with one field set. Setting a field back to what it was gives the first struct's hash.
func (t *Term) with(name string, value *Term) *Term { return t.withAll(field{name, value}) }

func (t *Term) withAll(set ...field) *Term {
	fields := make([]field, 0, len(t.fields)+len(set))
	for _, f := range t.fields {
		if !hasField(set, f.name) {
			fields = append(fields, f)
		}
	}
	return newRecord(t.Base(), append(fields, set...), t)
}

func hasField(fields []field, name string) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.name == name })
}

// newRecord overrides fields of base, and takes its type from like.
func newRecord(base *Term, fields []field, like *Term) *Term {
	r := &Term{kind: record, parent: base, hash: base.hash, newest: base.newest, fields: fields, typ: like.typ, traits: base.traits & (pointsToCell | Listed)}
	for _, f := range fields {
		nameHash := hashText(f.name)
		if base.kind == zeroKind && f.value.hash != Zero.hash || base.kind != zeroKind && f.value.hash != mix(base.hash, nameHash) {
			r.hash += mix(nameHash, f.value.hash)
		}
		r.traits, r.newest = r.traits|f.value.traits&pointsToCell, max(r.newest, f.value.newest)
	}
	return r.takeMethods(like)
}

// at returns the address of a field. It keeps the look-up that the pointer came from.
func (t *Term) at(name string) *Term {
	for child := t.child; child != nil; child = child.sibling {
		if child.kind == address && child.parent == t && child.name == name {
			return child
		}
	}
	addr := &Term{kind: address, parent: t, name: name, hash: mix(t.hash+1, hashText(name)), traits: t.traits & (pointsToCell | heritable), place: t.LookUp()}
	// Zero is shared between executions, and a choice keeps only what is selected from it.
	if !t.isValue() && t.kind != choice {
		t.adopt(addr)
	}
	return addr
}

// foundAt returns the same pointer, or the same nil, as the result of a look-up.
func (t *Term) foundAt(place *Place) *Term {
	found := t.twin()
	found.place = place
	return found
}

// notFound reports whether a term is the nil that a look-up returned.
func (t *Term) notFound() bool { return t.IsZero() && t.place != nil }

var indexNames = func() (names [maxLength + 1]string) {
	for i := range names {
		names[i] = "#" + strconv.Itoa(i)
	}
	return names
}()

func indexName(i int) string {
	if i >= 0 && i < len(indexNames) {
		return indexNames[i]
	}
	return "#" + strconv.Itoa(i)
}
