package vettool

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/files"
	"example.com/condlint/internal/suite"
)

// A config is the settings of one module: those that the command would read in the module's folder.
type config struct {
	suite.Settings
	// file is empty if there is none. The paths in the settings are relative to root.
	file, root string
}

func configOf(module string) (c config, err error) {
	c.root = module
	if c.file = suite.Find(module); c.file == "" {
		return c, nil
	}
	c.root = filepath.Dir(c.file)
	c.Settings, err = suite.ReadFile(c.file)
	if c.Baseline != "" {
		c.Baseline = files.Abs(c.root, c.Baseline)
	}
	return c, err
}

// identify answers -V=full, which vet asks once, in its own folder, and makes part of each cache
// key. So the answer covers the files that decide the findings, as well as the program.
func identify(w io.Writer) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	sums := fmt.Sprintf("%x", sha256.Sum256(program))
	// Where go finds no main module it prints an empty line, and vet can still be given files.
	modules, _ := exec.Command("go", "list", "-m", "-e", "-f", "{{.Dir}}").Output()
	for module := range strings.Lines(string(modules)) {
		// An error is for the run on each package to report.
		module, _ = filepath.Abs(strings.TrimRight(module, "\r\n"))
		c, err := configOf(module)
		if c.file == "" {
			continue
		}
		sums += fmt.Sprintf("%#v %v", c, err)
		if c.Baseline != "" {
			entries, err := baseline.Read(c.Baseline)
			sums += fmt.Sprintf("%q %v", entries, err)
		}
	}
	_, err = fmt.Fprintf(w, "condlint version devel buildID=%x\n", sha256.Sum256([]byte(sums)))
	return err
}

// unheeded says which settings vet cannot apply to a package in a folder.
func (c *config) unheeded(dir string, u *unit) (notices []string) {
	if nearer := suite.Find(dir); u.inMain && nearer != c.file {
		notices = append(notices, nearer+" does not apply; under go vet a module has the one configuration at or above its go.mod")
	}
	for _, custom := range c.ConditionTypes {
		path := strings.TrimSuffix(custom.Name, filepath.Ext(custom.Name))
		if u.ImportMap[path] != "" && !strings.HasPrefix(path+"/", u.ModulePath+"/") {
			notices = append(notices, fmt.Sprintf("go vet does not apply %s to other modules, so their setters of %s are not followed; pass -condition-types", c.file, custom.Name))
		}
	}
	return notices
}
