//go:build !unix

package edit

import "io/fs"

// restoreOwner has nothing to do on Windows, where the file is written in place.
func restoreOwner(string, fs.FileInfo) {}
