package load

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Existing reports whether an absolute pattern has anything to check, and returns the
// pattern to check it by: a file stands for its module, whether or not the file is there.
func Existing(pattern string) (string, bool) {
	if isGoFile(pattern, pattern) {
		module := moduleOf(filepath.Dir(pattern))
		if module == "" {
			return "", false
		}
		pattern = filepath.Join(module, "...")
	}
	prefix, _, recursive := strings.Cut(pattern, "...")
	folder := pattern
	if recursive {
		folder = filepath.Dir(prefix + "x")
	}
	found := false
	// A folder that cannot be read has nothing to check.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
		case entry.IsDir() && (!recursive || ignoredFolder(entry.Name())):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && moduleOf(filepath.Join(folder, filepath.Dir(path))) != "":
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return pattern, found
}

// PackageFolders returns the folders with Go files in the module around an absolute folder, which need not exist.
func PackageFolders(dir string) (folders []string) {
	module := moduleOf(dir)
	if module == "" {
		return nil
	}
	// A folder that cannot be read has nothing to check.
	_ = filepath.WalkDir(module, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		if path != module && (ignoredFolder(entry.Name()) || moduleOf(path) != module) {
			return fs.SkipDir
		}
		if _, populated := Existing(path); populated {
			folders = append(folders, path)
		}
		return nil
	})
	return folders
}
