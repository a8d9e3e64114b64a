package vettool

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis/unitchecker"
)

// A unit is vet's description of one package.
type unit struct {
	unitchecker.Config
	// Go 1.26 names the module only in these fields, which unitchecker has deprecated.
	ModulePath, ModuleVersion string

	file   string
	inMain bool
}

// readUnit takes the folders of the package and of its module.
func readUnit(file, dir, module string) (*unit, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	u := &unit{file: file}
	if err := json.Unmarshal(data, u); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	u.inMain = u.ModulePath != "" && u.ModuleVersion == ""
	if u.Module != nil && u.Module.Main {
		u.ModulePath, u.inMain = u.Module.Path, true
	}
	// Files that are named on vet's command line come without their module or their
	// import path, by which settings and baselines know them.
	if suffix, files := strings.CutPrefix(u.ImportPath, "command-line-arguments"); files {
		goMod, _ := os.ReadFile(filepath.Join(module, "go.mod")) // A file may lie outside every module.
		u.ModulePath, u.inMain = modfile.ModulePath(goMod), true
		// A script may import the package of its own folder.
		if own := path.Join(u.ModulePath, filepath.ToSlash(strings.TrimPrefix(dir, module))) + suffix; u.ModulePath != "" && u.ImportMap[own] == "" {
			u.ImportPath = own
		}
	}
	return u, nil
}

// adjust rewrites the unit's file for unitchecker. vet's cache key does not say whether a package was named or only
// imported, so what it gave in one role is replayed in the other, and a silent run would later hide its findings.
func (u *unit) adjust(fix, diff bool) error {
	const inFolder = "facts"
	switch {
	case diff && u.inMain:
		// A patch is only for the packages named, so nothing may be replayed. vet cannot cache a folder, but hands it on.
		if err := os.MkdirAll(u.VetxOutput, 0o777); err != nil {
			return err
		}
		u.VetxOutput = filepath.Join(u.VetxOutput, inFolder)
	case diff:
		// -fix would leave another module alone.
		u.VetxOnly = true
	case u.inMain && !fix:
		u.VetxOnly = false
	}
	for imported, facts := range u.PackageVetx {
		if info, err := os.Stat(facts); err == nil && info.IsDir() {
			u.PackageVetx[imported] = filepath.Join(facts, inFolder)
		}
	}
	// unitchecker reads the file into the embedded type, so a round trip loses nothing that it uses.
	data, err := json.Marshal(u)
	if err != nil {
		return err
	}
	return os.WriteFile(u.file, data, 0o666)
}
