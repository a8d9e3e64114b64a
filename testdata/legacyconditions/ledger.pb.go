package legacyconditions

import "context"

// Ledger stands for a library's client. By the name of this file, its body is not read.
type Ledger struct{ Entries []any }

// PatchObject saves an object.
func (l *Ledger) PatchObject(_ context.Context, object any) error {
	l.Entries = append(l.Entries, object)
	return nil
}
