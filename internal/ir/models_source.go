//go:build ignore

// Package library models library functions in Go. It is never compiled: it is
// lowered like a user's code. A model shows what a caller can observe, with
// as few branches as will do, since each branch doubles the paths.
package library

// Condition stands in for metav1.Condition.
type Condition struct {
	Type, Status, Reason, Message string
	LastTransitionTime            string
	ObservedGeneration            int64
}

// These are operations of the executor.
func now() string
func same(a, b any) bool
func fetch(object any)
func save(object any) error
func saveStatus(object any) error
func handOff(object any)
func cached() any
func reorder(list any)
func IsConflict(err error) bool
func timeout() error
func conditionsOf(object any) *[]AnyCondition
func addUnnamed()

// The executor does not know a slice's capacity.
func hasRoom() bool

func readClock() string { return now() }

func setStatusCondition(list *[]Condition, c Condition) bool {
	for i := range *list {
		if stored := &(*list)[i]; stored.Type == c.Type {
			before := *stored
			if stored.Status != c.Status {
				stored.Status, stored.LastTransitionTime = c.Status, timeOf(c)
			}
			stored.Reason, stored.Message, stored.ObservedGeneration = c.Reason, c.Message, c.ObservedGeneration
			return !same(before, *stored)
		}
	}
	c.LastTransitionTime = timeOf(c)
	*list = append(*list, c)
	return true
}

func timeOf(c Condition) string {
	if c.LastTransitionTime == "" {
		return now()
	}
	return c.LastTransitionTime
}

func removeStatusCondition(list *[]Condition, kind string) bool {
	if len(*list) == 0 {
		return false
	}
	rest, removed := []Condition{}, false
	for _, c := range *list {
		if c.Type == kind {
			removed = true
		} else {
			rest = append(rest, c)
		}
	}
	*list = rest
	return removed
}

func findStatusCondition(list []Condition, kind string) *Condition {
	for i := range list {
		if list[i].Type == kind {
			return &list[i]
		}
	}
	return nil
}

func hasStatus(list []Condition, kind, status string) bool {
	for i := range list {
		if list[i].Type == kind {
			return list[i].Status == status
		}
	}
	return false
}

func isTrue(list []Condition, kind string) bool  { return hasStatus(list, kind, "True") }
func isFalse(list []Condition, kind string) bool { return hasStatus(list, kind, "False") }

// AnyCondition stands in for a condition of whatever Go type Wrangler is given.
type AnyCondition struct{ Type, Status, Reason, Message, LastTransitionTime string }

// Wrangler keeps no transition time, which its callers cannot mend, so the models leave that unknown.
func unknownTime() string

func reflectStatus(object any, kind, status string) {
	if c := findOrAdd(object, kind); c.Status != status {
		c.Status, c.LastTransitionTime = status, unknownTime()
	}
}

func reflected(object any, kind string) AnyCondition {
	for _, c := range *conditionsOf(object) {
		if c.Type == kind {
			return c
		}
	}
	return AnyCondition{}
}

func findOrAdd(object any, kind string) *AnyCondition {
	list := conditionsOf(object)
	for i := range *list {
		if (*list)[i].Type == kind {
			return &(*list)[i]
		}
	}
	*list = append(*list, AnyCondition{Type: kind, Status: "Unknown", LastTransitionTime: unknownTime()})
	return &(*list)[len(*list)-1]
}

func reflectReason(kind string, object any, reason string) { findOrAdd(object, kind).Reason = reason }
func reflectMessage(kind string, object any, message string) {
	findOrAdd(object, kind).Message = message
}
func reflectedStatus(object any, kind string) string  { return reflected(object, kind).Status }
func reflectedReason(kind string, object any) string  { return reflected(object, kind).Reason }
func reflectedMessage(kind string, object any) string { return reflected(object, kind).Message }

// A set of operatorpkg first adds the types that it depends on, which its caller does not name.
type conditionSet struct{ ConditionTypes, object any }

func conditionSetFor(types, object any) conditionSet {
	addUnnamed()
	return conditionSet{types, object}
}

func clone[E any](s []E) []E { return append([]E(nil), s...) }

func concat[E any](parts ...[]E) (joined []E) {
	for _, part := range parts {
		joined = append(joined, part...)
	}
	return joined
}

func index[E comparable](s []E, v E) int {
	for i := range s {
		if s[i] == v {
			return i
		}
	}
	return -1
}

func indexFunc[E any](s []E, match func(E) bool) int {
	for i := range s {
		if match(s[i]) {
			return i
		}
	}
	return -1
}

func contains[E comparable](s []E, v E) bool             { return index(s, v) >= 0 }
func containsFunc[E any](s []E, match func(E) bool) bool { return indexFunc(s, match) >= 0 }

func equalFunc[E any](a, b []E, equal func(E, E) bool) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if !equal(a[i], b[i]) {
			return false
		}
	}
	return true
}

// The removals shift and clear the elements of the array that they are given.
func deleteRange[E any](s []E, i, j int) []E {
	if i == j {
		return s
	}
	copy(s[i:], s[j:])
	return shrink(s, len(s)-(j-i))
}

func deleteFunc[E any](s []E, drop func(E) bool) []E {
	// What it drops may be among the rest.
	reorder(s)
	kept := 0
	for i := range s {
		if !drop(s[i]) {
			copy(s[kept:i], s[i:i+1])
			kept++
		}
	}
	return shrink(s, kept)
}

func shrink[E any](s []E, length int) []E {
	var cleared E
	for i := length; i < len(s); i++ {
		s[i] = cleared
	}
	return s[:length]
}

func insert[E any](s []E, i int, added ...E) []E {
	return expand(s, i, append(append(clone(s[:i]), added...), s[i:]...))
}

// expand shifts the elements from i on in the old array, if that has room.
func expand[E any](s []E, i int, grown []E) []E {
	if i < len(s) && hasRoom() {
		reorder(s)
		copy(s, grown)
	}
	return grown
}

func grow[E any](s []E, _ int) []E {
	if hasRoom() {
		return s
	}
	return clone(s)
}

func replace[E any](s []E, i, j int, added ...E) []E {
	if len(added) > j-i {
		return expand(s, i, append(append(clone(s[:i]), added...), s[j:]...))
	}
	copy(s[i:], added)
	if len(added) == j-i {
		return s
	}
	return deleteRange(s, i+len(added), j)
}

func appendEach[E any](list *[]E, added []*E) {
	for _, e := range added {
		*list = append(*list, *e)
	}
}

func assignIf(target *any, value any, ok bool) bool {
	if ok {
		*target = value
	}
	return ok
}

type unstructured struct{ Object any }

func setContent(u *unstructured, content any) { u.Object = content }

func saveLater(object any) { handOff(object) }

func listAll(_, _ any, visit func(any)) error {
	visit(cached())
	return nil
}

func listAllByNamespace(_, _, _ any, visit func(any)) error { return listAll(nil, nil, visit) }

func all[E any](s []E) func(func(int, E) bool) {
	return func(yield func(int, E) bool) {
		for i := range s {
			if !yield(i, s[i]) {
				return
			}
		}
	}
}

func backward[E any](s []E) func(func(int, E) bool) {
	return func(yield func(int, E) bool) {
		for i := len(s) - 1; i >= 0 && yield(i, s[i]); i-- {
		}
	}
}

func values[E any](s []E) func(func(E) bool) {
	return func(yield func(E) bool) {
		for i := range s {
			if !yield(s[i]) {
				return
			}
		}
	}
}

func collect[E any](seq func(func(E) bool)) (s []E) {
	seq(func(e E) bool {
		s = append(s, e)
		return true
	})
	return s
}

func mapValues[K comparable, V any](m map[K]V) func(func(V) bool) {
	return func(yield func(V) bool) {
		for _, v := range m {
			if !yield(v) {
				return
			}
		}
	}
}

func cloneMap[K comparable, V any](m map[K]V) map[K]V {
	copied := map[K]V{}
	for k, v := range m {
		copied[k] = v
	}
	return copied
}

func pointerTo[T any](v T) *T { return &v }

func deref[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

func pointersEqual[T comparable](a, b *T) bool {
	if a == nil || b == nil {
		return a == b
	}
	return *a == *b
}

func firstSet[T comparable](candidates ...T) (zero T) {
	for _, c := range candidates {
		if c != zero {
			return c
		}
	}
	return zero
}

// The epoch is not the zero time.
func fromEpoch(count int64) int64 {
	if count == 0 {
		return 1
	}
	return count
}

// The faults of a retry are in its second attempt.
func retryOnError(_ any, retriable func(error) bool, attempt func() error) error {
	if err := attempt(); err == nil || !retriable(err) {
		return err
	}
	return attempt()
}

func retryOnConflict(_ any, attempt func() error) error {
	if err := attempt(); !IsConflict(err) {
		return err
	}
	return attempt()
}

// A poll tries once, and then runs out of time.
func polled(done bool, err error) error {
	if err == nil && !done {
		return timeout()
	}
	return err
}

type (
	condition        func() (bool, error)
	contextCondition func(ctx any) (bool, error)
)

func poll(_ any, try condition) error                                 { return polled(try()) }
func pollTimeout(_, _ any, try condition) error                       { return polled(try()) }
func pollContext(ctx, _ any, try contextCondition) error              { return polled(try(ctx)) }
func pollContextCancel(ctx, _, _ any, try contextCondition) error     { return polled(try(ctx)) }
func pollContextTimeout(ctx, _, _, _ any, try contextCondition) error { return polled(try(ctx)) }

type once struct{ done bool }

func doOnce(o *once, f func()) {
	if !o.done {
		o.done = true
		f()
	}
}

// The members of a group run at once, one after the other, which is one way in which they can.
type group struct{ err error }

func goAndWait(_ any, f func())      { f() }
func newGroup(ctx any) (*group, any) { return &group{}, ctx }
func setLimit(*group)                {}
func waitForGroup(g *group) error    { return g.err }

func goInGroup(g *group, f func() error) {
	if err := f(); g.err == nil {
		g.err = err
	}
}

func createOrUpdate(_, _, object any, mutate func() error) (result string, err error) {
	fetch(object)
	if err := run(mutate); err != nil {
		return outcome(), err
	}
	return outcome(), save(object)
}

func createOrPatch(_, _, object any, mutate func() error) (result string, err error) {
	fetch(object)
	if err := run(mutate); err != nil {
		return outcome(), err
	}
	return outcome(), saveStatus(object)
}

func run(mutate func() error) error {
	if mutate == nil {
		return nil
	}
	return mutate()
}

func outcome() string
