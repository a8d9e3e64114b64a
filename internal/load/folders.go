package load

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A folder is one that a "..." pattern enters, in whichever module.
type folder struct {
	path string
	// module is the folder of its go.mod, or "".
	module  string
	goFiles []string
}

// foldersFrom yields an absolute folder and those below it, each before its own. One that
// cannot be read has nothing to check; go list reports it if it lies in a module.
func foldersFrom(root string) iter.Seq[folder] {
	return func(yield func(folder) bool) { walk(root, readModule(moduleOf(root)), yield) }
}

// packagesFrom yields those of foldersFrom that have Go files and lie in one module.
func packagesFrom(root, module string) iter.Seq[folder] {
	return func(yield func(folder) bool) {
		foldersFrom(root)(func(f folder) bool { return f.module != module || len(f.goFiles) == 0 || yield(f) })
	}
}

func walk(path string, m module, yield func(folder) bool) bool {
	if path != m.dir && hasGoMod(path) {
		m = readModule(path)
	}
	entries, _ := os.ReadDir(path)
	f, below := folder{path: path, module: m.dir}, []string(nil)
	for _, entry := range entries {
		switch name := filepath.Join(path, entry.Name()); {
		case !entry.IsDir() && strings.HasSuffix(name, ".go"):
			f.goFiles = append(f.goFiles, name)
		case entry.IsDir() && !ignoredFolder(entry.Name()) && !m.ignores(name):
			below = append(below, name)
		}
	}
	return yield(f) && !slices.ContainsFunc(below, func(name string) bool { return !walk(name, m, yield) })
}

// ignoredFolder reports whether "..." passes over folders of this name.
func ignoredFolder(name string) bool {
	return name == "testdata" || name == "vendor" || strings.HasPrefix(name, "_") ||
		strings.HasPrefix(name, ".") && name != "." && name != ".."
}

// moduleOf returns the nearest folder with a go.mod, at or above dir, or "".
func moduleOf(dir string) string {
	for !hasGoMod(dir) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
	return dir
}

func hasGoMod(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, "go.mod"))
	return err == nil && !info.IsDir()
}

// A module is a go.mod's folder and its ignore directives.
type module struct {
	dir     string
	ignored []*modfile.Ignore
}

// readModule leaves it to go to say what is wrong with a go.mod.
func readModule(dir string) module {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	if file, err := modfile.ParseLax("go.mod", text, nil); err == nil && dir != "" {
		return module{dir, file.Ignore}
	}
	return module{dir: dir}
}

// ignores reports whether a directive covers a folder of the module. One that begins with ./ is anchored, and any other holds at every depth.
func (m module) ignores(path string) bool {
	inside := filepath.ToSlash(strings.TrimPrefix(path, m.dir)) + "/"
	return slices.ContainsFunc(m.ignored, func(directive *modfile.Ignore) bool {
		name, anchored := strings.CutPrefix(filepath.ToSlash(directive.Path), "./")
		at := strings.Index(inside, "/"+strings.Trim(name, "/")+"/")
		return at == 0 || at > 0 && !anchored
	})
}

// ignoredModule reports whether a go.mod around a module's folder ignores it.
func ignoredModule(dir string) bool {
	outer := moduleOf(filepath.Dir(dir))
	return outer != "" && outer != dir && (readModule(outer).ignores(dir) || ignoredModule(outer))
}

// modulesBelow returns the modules strictly below dir.
func modulesBelow(dir string) (modules []string) {
	for f := range foldersFrom(dir) {
		if f.path == f.module && f.path != dir {
			modules = append(modules, f.path)
		}
	}
	return modules
}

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
	root, _, recursive := strings.Cut(pattern, "...")
	if recursive {
		root = filepath.Dir(root + "x")
	}
	for f := range foldersFrom(root) {
		if populated := f.module != "" && len(f.goFiles) > 0; populated || !recursive {
			return pattern, populated
		}
	}
	return pattern, false
}

// PackageFolders returns the folders with Go files in the module around an absolute folder, which need not exist.
func PackageFolders(dir string) (folders []string) {
	if module := moduleOf(dir); module != "" {
		for f := range packagesFrom(module, module) {
			folders = append(folders, f.path)
		}
	}
	return folders
}
