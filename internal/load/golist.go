package load

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/files"
)

// A listed is a package as go list describes it.
type listed struct {
	// ImportPath ends in " [p.test]" for a package that is compiled for p's tests.
	ImportPath, Name, Dir, ForTest                              string
	GoFiles, CgoFiles, CompiledGoFiles, IgnoredGoFiles, Imports []string
	ImportMap                                                   map[string]string
	Module                                                      *analysis.Module
	Standard, DepOnly                                           bool
	Error                                                       *listError
	DepsErrors                                                  []*listError

	overlay map[string][]byte
}

type listError struct{ Pos, Err string }

// listFields leaves out what makes go list slow, and go:embed files, which then need not exist.
const listFields = "-json=ImportPath,Name,Dir,ForTest,GoFiles,CgoFiles,IgnoredGoFiles,Imports,ImportMap,Module,Standard,DepOnly,Error"

func (l *listed) path() string {
	path, _, _ := strings.Cut(l.ImportPath, " ")
	return path
}

// goFiles returns the user's files, with those that import C.
func (l *listed) goFiles() []string { return l.absolute(slices.Concat(l.GoFiles, l.CgoFiles)) }

func (l *listed) absolute(names []string) (paths []string) {
	for _, name := range names {
		paths = append(paths, files.Abs(l.Dir, name))
	}
	return paths
}

var downloading = regexp.MustCompile(`(?m)^go: downloading .*\n`)

func (j *job) run(args ...string) (stdout []byte, stderr string, err error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = j.dir
	cmd.Env = append(cmd.Environ(), j.env...)
	if !userTunesGC() {
		// go list makes much garbage on a small heap when it indexes modules.
		cmd.Env = append(cmd.Env, "GOGC=400")
	}
	var messages bytes.Buffer
	cmd.Stderr = &messages
	stdout, err = cmd.Output()
	stderr = downloading.ReplaceAllString(messages.String(), "")
	if err != nil && stderr != "" {
		err = errors.New(oneLine(stderr))
	}
	return stdout, stderr, err
}

// list also returns the patterns that matched nothing.
func (j *job) list(options, patterns []string) (list []*listed, unmatched []string, err error) {
	args := append(append([]string{"list", "-e", "-pgo=off", "-buildvcs=false"}, j.flags...), options...)
	stdout, stderr, err := j.run(append(append(args, "--"), patterns...)...)
	if err != nil {
		return nil, nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(stdout)); decoder.More(); {
		pkg := new(listed)
		if err := decoder.Decode(pkg); err != nil {
			return nil, nil, fmt.Errorf("reading go list's output: %w", err)
		}
		if pkg.Error != nil && pkg.Error.Pos != "" && strings.HasPrefix(pkg.Error.Err, "pattern ") {
			pkg.Error = nil // With -test, go looks for the go:embed files of tests whichever fields are asked for.
		}
		list = append(list, pkg)
	}
	for _, pattern := range patterns {
		if strings.Contains(stderr, fmt.Sprintf("%q matched no packages", pattern)) {
			unmatched = append(unmatched, pattern)
		}
	}
	return list, unmatched, nil
}

// A goEnv is the part of go's environment that loading depends on.
type goEnv struct{ GOARCH, GOFLAGS, GOVERSION, GOWORK string }

var overlayFlag = regexp.MustCompile(`(^|\s)["']?--?overlay=[^\s"']`)

func (j *job) environment() (env goEnv, err error) {
	stdout, _, err := j.run("env", "-json", "GOARCH", "GOFLAGS", "GOVERSION", "GOWORK")
	if err != nil {
		return env, err
	}
	if err = json.Unmarshal(stdout, &env); overlayFlag.MatchString(env.GOFLAGS) {
		err = errors.New("GOFLAGS has -overlay, but condlint checks and fixes the files on disk; run it without that flag")
	}
	return env, err
}

// maxLine keeps a Problem readable where go lists every inconsistent module, say.
const maxLine = 400

// oneLine joins a message's lines. If it is long, it keeps the cause at its start and the advice at its end.
func oneLine(message string) string {
	line := []rune(strings.Join(strings.Fields(message), " "))
	if len(line) > maxLine {
		return string(line[:maxLine*3/4]) + " ... " + string(line[len(line)-maxLine/4:])
	}
	return string(line)
}
