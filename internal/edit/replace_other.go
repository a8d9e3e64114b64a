//go:build !linux

package edit

import "github.com/google/renameio/v2/maybe"

func replace(name string, content []byte) error { return maybe.WriteFile(name, content, 0o666) }
