package load

import (
	"context"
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
	goCommand
	toolchain goEnv
	// home is the module's folder, or the workspace's go.work file.
	home     string
	patterns []string
	// typed maps a pattern to what the user wrote. The others may match nothing.
	typed map[string]string
	// matched holds, for the folder of each package that the patterns matched, the files
	// that build constraints left out. It is nil until the packages are listed.
	matched map[string][]string
}

// A plan turns the command's arguments into jobs.
type plan struct {
	cfg  *Config
	out  *Outcome
	jobs []*job
	// byModule holds nil for a module in which go does not run.
	byModule map[string]*job
	// nested holds the modules below a "..." pattern.
	nested []string
}

func newPlan(ctx context.Context, cfg *Config, out *Outcome) (*plan, error) {
	p := &plan{cfg: cfg, out: out, byModule: map[string]*job{}}
	if len(cfg.Patterns) == 0 {
		folders := modulesBelow(cfg.Dir)
		if moduleOf(cfg.Dir) != "" {
			folders = slices.Insert(folders, 0, cfg.Dir)
		}
		if len(folders) == 0 {
			return nil, fmt.Errorf("no go.mod in, above or below %s", cfg.Dir)
		}
		for _, folder := range folders {
			p.add(ctx, folder, filepath.Join(folder, "..."), "")
		}
	}
	for _, arg := range cfg.Patterns {
		switch path := files.Abs(cfg.Dir, arg); {
		case isGoFile(arg, path):
			p.addFile(ctx, arg, path)
		case build.IsLocalImport(filepath.ToSlash(arg)) || filepath.IsAbs(arg):
			p.addFolder(ctx, arg, path)
		default:
			p.add(ctx, cfg.Dir, arg, arg)
		}
	}
	return p, nil
}

func isGoFile(arg, path string) bool {
	if !strings.HasSuffix(arg, ".go") {
		return false
	}
	info, err := os.Stat(path)
	return err != nil || !info.IsDir()
}

// addFile checks the file's whole module, since a changed helper matters to unchanged callers.
func (p *plan) addFile(ctx context.Context, arg, path string) {
	if folders := strings.Split(filepath.Dir(p.cfg.relative(path)), string(filepath.Separator)); slices.ContainsFunc(folders, ignoredFolder) {
		p.out.notice("files in testdata, vendor, dot and underscore folders are not checked")
		return
	}
	module := moduleOf(filepath.Dir(path))
	if _, err := os.Stat(path); err != nil {
		p.out.problem(arg + " does not exist")
		if module == "" {
			return
		}
	}
	if module == "" {
		p.out.notice(arg + " is not checked: no go.mod in its folder or above")
		p.out.Scripts = true
		return
	}
	if module != moduleOf(p.cfg.Dir) && ignoredModule(module) {
		p.out.notice(arg + " is not checked: a go.mod above it ignores its folder")
		p.out.Scripts = true
		return
	}
	p.add(ctx, module, filepath.Join(module, "..."), "")
}

func (p *plan) addFolder(ctx context.Context, arg, path string) {
	folder := path
	if strings.Contains(arg, "...") {
		// Dots in the working directory's own name are no wildcard.
		own := 0
		if strings.HasPrefix(path, p.cfg.Dir) {
			own = len(p.cfg.Dir)
		}
		below, _, _ := strings.Cut(path[own:], "...")
		prefix := path[:own] + below
		folder = filepath.Dir(prefix + "x")
		for _, module := range modulesBelow(folder) {
			if strings.HasPrefix(module, prefix) {
				p.nested = append(p.nested, module)
			}
		}
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		p.out.problem(arg + ": no such folder")
		return
	}
	p.add(ctx, folder, path, arg)
}

// add gives an import path or an absolute pattern to the job that covers folder.
func (p *plan) add(ctx context.Context, folder, pattern, typed string) {
	j := p.jobFor(ctx, folder)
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

func (p *plan) jobFor(ctx context.Context, folder string) *job {
	module := moduleOf(folder)
	if module != "" {
		folder = module
	}
	if j, ok := p.byModule[folder]; ok {
		return j
	}
	p.byModule[folder] = nil
	j := &job{goCommand: goCommand{dir: folder}, home: folder, typed: map[string]string{}}
	if p.cfg.Tags != "" {
		j.flags = []string{"-tags=" + p.cfg.Tags}
	}
	var err error
	if j.toolchain, err = j.environment(ctx); err != nil {
		p.failed(j, err)
		return nil
	}
	switch work := j.toolchain.GOWORK; {
	case work == "" || work == "off":
		if module == "" {
			p.out.problem(fmt.Sprintf("no go.mod in or above %s", folder))
			return nil
		}
	case module == "" || inWorkspace(work, module):
		j.home = work
	default:
		// go refuses to list a module that lies below a go.work and is not in it.
		j.env = []string{"GOWORK=off"}
	}
	if i := slices.IndexFunc(p.jobs, func(other *job) bool { return other.home == j.home }); i >= 0 {
		j = p.jobs[i]
	} else {
		p.jobs = append(p.jobs, j)
	}
	p.byModule[folder] = j
	return j
}

// failed records that go could not load a job at all.
func (p *plan) failed(j *job, err error) {
	if names := p.excludedFiles(j.dir); names != nil && j.home == j.dir {
		p.out.Unread = append(p.out.Unread, names...)
	} else {
		p.out.problem(p.cfg.inModule(j.dir, err))
	}
}

// excludedFiles returns the Go files of a module if every one is excluded.
func (p *plan) excludedFiles(module string) (names []string) {
	for f := range foldersFrom(module) {
		if f.module != module {
			continue
		}
		if names = append(names, f.goFiles...); len(f.goFiles) > 0 && !p.cfg.excludes(f.goFiles) {
			return nil
		}
	}
	if goMod := []string{filepath.Join(module, "go.mod")}; names == nil && p.cfg.excludes(goMod) {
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
func (p *plan) noteLeftOut() {
	var left []string
	for _, module := range p.nested {
		if _, planned := p.byModule[module]; !planned && !slices.Contains(p.out.Modules, module) && p.excludedFiles(module) == nil {
			left = append(left, p.cfg.relative(module))
		}
	}
	if slices.Sort(left); len(left) > 0 {
		p.out.notice(fmt.Sprintf("nested modules left out: %s; run condlint without packages to check every module", strings.Join(slices.Compact(left), ", ")))
	}
}
