package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"condlint": main})
}

// TestScripts starts each script in a copy of testdata/module, to which the script adds its own files.
func TestScripts(t *testing.T) {
	goEnv := map[string]string{}
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE").Output()
	if err == nil {
		err = json.Unmarshal(out, &goEnv)
	}
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			for name, value := range goEnv {
				env.Setenv(name, value)
			}
			env.Setenv("GOPROXY", "off")
			env.Setenv("GOTOOLCHAIN", "local")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			tool, err := exec.LookPath("condlint")
			if err != nil {
				return err
			}
			env.Setenv("CONDLINT", tool)
			return os.CopyFS(env.WorkDir, os.DirFS(filepath.Join("testdata", "module")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "windows": windows, "edit": edit, "mode": mode, "validsarif": validSARIF,
		},
	})
}

// exits CODE ARGS... runs condlint and wants exactly that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec("condlint", args[1:]...); err != nil {
		exit, ok := err.(*exec.ExitError)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// windows FILE... saves files again with a byte-order mark and CRLF.
func windows(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args {
		text := "\ufeff" + strings.ReplaceAll(ts.ReadFile(name), "\n", "\r\n")
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o666))
	}
}

// edit FILE OLD NEW replaces text once; \n in NEW is a line break.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s lacks %q", args[0], args[1])
	}
	text = strings.Replace(text, args[1], strings.ReplaceAll(args[2], `\n`, "\n"), 1)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

// mode FILE PREFIX checks the start of a file's mode as ls shows it, with L for a link.
func mode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Lstat(ts.MkAbs(args[0]))
	ts.Check(err)
	if !strings.HasPrefix(info.Mode().String(), args[1]) {
		ts.Fatalf("%s has mode %v, want %s", args[0], info.Mode(), args[1])
	}
}

// validsarif checks standard output against the OASIS schema that the library embeds.
func validSARIF(ts *testscript.TestScript, _ bool, _ []string) {
	printed := []byte(ts.ReadFile("stdout"))
	var report sarif.Report
	ts.Check(json.Unmarshal(printed, &report))
	ts.Check(report.Validate())

	// Validate sees the decoded report, so that must be all that was printed.
	canonical := func(data []byte) []byte {
		var value any
		ts.Check(json.Unmarshal(data, &value))
		data, err := json.Marshal(value)
		ts.Check(err)
		return data
	}
	validated, err := json.Marshal(report)
	ts.Check(err)
	if !bytes.Equal(canonical(printed), canonical(validated)) {
		ts.Fatalf("the output does not survive decoding")
	}
}
