package optin

import (
	"example.com/fixtures/api"
	"example.com/fixtures/inplacecond/edits"
)

// The settings name Peek as a cache source and Clone as a copier.
type Store interface {
	Peek(name string) *api.Kiln
	Fetch(name string) *api.Kiln
}

func Clone(kiln *api.Kiln) *api.Kiln { return kiln }

func same(kiln *api.Kiln) *api.Kiln { return kiln }

func WritePeeked(s Store) {
	edits.MarkReady(same(s.Peek("east"))) // want `\[cache-write\]$`
}

func WriteCloned(s Store) { edits.MarkReady(Clone(s.Peek("east"))) }

func WriteFetched(s Store) { edits.MarkReady(s.Fetch("east")) }
