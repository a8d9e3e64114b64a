package load

import (
	"cmp"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/condlint/internal/files"
)

// A job is one go list call: the patterns that belong to one module or workspace.
type job struct {
	// dir is where go runs, env is added to its environment, and flags are its build flags.
	dir        string
	env, flags []string
	toolchain  goEnv
	// home is the module's folder, or the workspace's go.work file.
	home     string
	patterns []string
	// typed maps a pattern to what the user wrote. The others may match nothing.
	typed map[string]string
	// matched holds, for the folder of each package that the patterns matched, the files
	// that build constraints left out. It is nil until the packages are listed.
	matched map[string][]string
}

// plan turns the command's arguments into jobs.
func (r *run) plan() error {
	cfg := r.cfg
	if len(cfg.Patterns) == 0 {
		folders := modulesBelow(cfg.Dir)
		if moduleOf(cfg.Dir) != "" {
			folders = slices.Insert(folders, 0, cfg.Dir)
		}
		if len(folders) == 0 {
			return fmt.Errorf("no go.mod in, above or below %s", cfg.Dir)
		}
		for _, folder := range folders {
			r.add(folder, filepath.Join(folder, "..."), "")
		}
	}
	for _, arg := range cfg.Patterns {
		switch path := files.Abs(cfg.Dir, arg); {
		case isGoFile(arg, path):
			r.addFile(arg, path)
		case build.IsLocalImport(filepath.ToSlash(arg)) || filepath.IsAbs(arg):
			r.addFolder(arg, path)
		default:
			r.add(cfg.Dir, arg, arg)
		}
	}
	return nil
}

func isGoFile(arg, path string) bool {
	if !strings.HasSuffix(arg, ".go") {
		return false
	}
	info, err := os.Stat(path)
	return err != nil || !info.IsDir()
}

// addFile checks the file's whole module, since a changed helper matters to unchanged callers.
func (r *run) addFile(arg, path string) {
	if folders := strings.Split(filepath.Dir(r.cfg.relative(path)), string(filepath.Separator)); slices.ContainsFunc(folders, ignoredFolder) {
		r.out.notice("files in testdata, vendor, dot and underscore folders are not checked")
		return
	}
	module := moduleOf(filepath.Dir(path))
	if _, err := os.Stat(path); err != nil {
		r.out.problem(arg + " does not exist")
		if module == "" {
			return
		}
	}
	switch {
	case module == "":
		r.out.notice(arg + " is not checked: no go.mod in its folder or above")
		r.out.Scripts = true
	case module != moduleOf(r.cfg.Dir) && ignoredModule(module):
		r.out.notice(arg + " is not checked: a go.mod above it ignores its folder")
		r.out.Scripts = true
	default:
		r.add(module, filepath.Join(module, "..."), "")
	}
}

func (r *run) addFolder(arg, path string) {
	folder := path
	if strings.Contains(arg, "...") {
		// Dots in the working directory's own name are no wildcard.
		own := 0
		if strings.HasPrefix(path, r.cfg.Dir) {
			own = len(r.cfg.Dir)
		}
		below, _, _ := strings.Cut(path[own:], "...")
		prefix := path[:own] + below
		folder = filepath.Dir(prefix + "x")
		for _, module := range modulesBelow(folder) {
			if strings.HasPrefix(module, prefix) {
				r.nested = append(r.nested, module)
			}
		}
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		r.out.problem(arg + ": no such folder")
		return
	}
	r.add(folder, path, arg)
}

// add gives an import path or an absolute pattern to the job that covers folder.
func (r *run) add(folder, pattern, typed string) {
	j := r.jobFor(folder)
	if j == nil {
		return
	}
	if filepath.IsAbs(pattern) {
		pattern = "./" + filepath.ToSlash(files.Rel(j.dir, pattern))
	}
	j.patterns = appendNew(j.patterns, pattern)
	if typed != "" {
		j.typed[pattern] = typed
	}
}

func (r *run) jobFor(folder string) *job {
	module := moduleOf(folder)
	folder = cmp.Or(module, folder)
	if j, ok := r.byModule[folder]; ok {
		return j
	}
	r.byModule[folder] = nil
	j := &job{dir: folder, home: folder, typed: map[string]string{}}
	if r.cfg.Tags != "" {
		j.flags = []string{"-tags=" + r.cfg.Tags}
	}
	var err error
	if j.toolchain, err = j.environment(); err != nil {
		r.failed(j, err)
		return nil
	}
	switch work := j.toolchain.GOWORK; {
	case work == "" || work == "off":
		if module == "" {
			r.out.problem(fmt.Sprintf("no go.mod in or above %s", folder))
			return nil
		}
	case module == "" || inWorkspace(work, module):
		j.home = work
	default:
		// go refuses to list a module that lies below a go.work and is not in it.
		j.env = []string{"GOWORK=off"}
	}
	if i := slices.IndexFunc(r.jobs, func(other *job) bool { return other.home == j.home }); i >= 0 {
		j = r.jobs[i]
	} else {
		r.jobs = append(r.jobs, j)
	}
	r.byModule[folder] = j
	return j
}

// failed records that go could not load a job at all. The file names in its error are relative to the module.
func (r *run) failed(j *job, err error) {
	switch names, message := r.excludedFiles(j.dir), oneLine(r.cfg.shorten(err.Error())); {
	case names != nil && j.home == j.dir:
		r.out.Unread = append(r.out.Unread, names...)
	case j.dir == r.cfg.Dir:
		r.out.problem(message)
	default:
		r.out.problem(fmt.Sprintf("in %s: %s", r.cfg.relative(j.dir), message))
	}
}

// excludedFiles returns the Go files of a module if every one is excluded.
func (r *run) excludedFiles(module string) (names []string) {
	for f := range packagesFrom(module, module) {
		if names = append(names, f.goFiles...); !r.cfg.excludes(f.goFiles) {
			return nil
		}
	}
	if goMod := []string{filepath.Join(module, "go.mod")}; names == nil && r.cfg.excludes(goMod) {
		return goMod
	}
	return names
}

// inWorkspace is true of an unreadable go.work, so that go reports it.
func inWorkspace(work, module string) bool {
	text, err := os.ReadFile(work)
	if err != nil {
		return true
	}
	file, err := modfile.ParseWork(work, text, nil)
	return err != nil || slices.ContainsFunc(file.Use, func(use *modfile.Use) bool { return files.Abs(filepath.Dir(work), use.Path) == module })
}

// noteLeftOut names the nested modules of which no pattern matched anything.
func (r *run) noteLeftOut() {
	var left []string
	for _, module := range r.nested {
		if _, planned := r.byModule[module]; !planned && !slices.Contains(r.out.Modules, module) && r.excludedFiles(module) == nil {
			left = append(left, r.cfg.relative(module))
		}
	}
	if slices.Sort(left); len(left) > 0 {
		r.out.notice(fmt.Sprintf("nested modules left out: %s; run condlint without packages to check every module", strings.Join(slices.Compact(left), ", ")))
	}
}
