package integration

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

const sampleFinding = "api/types.go:30:2: warning: GreenhouseStatus.Conditions"

func TestInstallFromAClone(t *testing.T) {
	sh, bin := newShell(t), t.TempDir()
	sh.setenv("GOBIN", bin)
	sh.run(0, "git", "clone", "--quiet", "file://"+inSnapshot(t).dir, ".")
	sh.run(0, "go", "install", "./cmd/condlint")
	wantText(t, inSample(t).run(1, filepath.Join(bin, "condlint")).stdout, sampleFinding)
}

// useFileProxy offers v0.1.0 as a module zip. The shell gets a module cache of its own, so that the
// made-up version never enters the real one, which serves as the proxy for the dependencies.
func (sh *shell) useFileProxy() {
	proxy, snapshot := newShell(sh.t), inSnapshot(sh.t)
	const versions = "example.com/condlint/@v/"
	proxy.write(versions+"list", "v0.1.0\n")
	proxy.write(versions+"v0.1.0.info", `{"Version":"v0.1.0"}`)
	proxy.write(versions+"v0.1.0.mod", snapshot.read("go.mod"))
	// A module's zip holds no nested module.
	archive := []string{"archive", "--format=zip", "--prefix=example.com/condlint@v0.1.0/", "--output=" + filepath.Join(proxy.dir, versions, "v0.1.0.zip"), "HEAD"}
	for file := range strings.FieldsSeq(snapshot.run(0, "git", "ls-files", "*/go.mod").stdout) {
		archive = append(archive, ":!"+filepath.Dir(file))
	}
	snapshot.run(0, "git", archive...)

	// With no proxy but these two, go cannot go looking for example.com. So the real
	// cache must first hold all that the sample operator and condlint need together.
	both := inSample(sh.t)
	both.run(0, "go", "mod", "edit", "-require=example.com/condlint@v0.0.0", "-replace=example.com/condlint="+checkout, "-tool=example.com/condlint/cmd/condlint")
	both.run(0, "go", "mod", "tidy")
	snapshot.run(0, "go", "mod", "download")

	var env struct{ GOMODCACHE, GOFLAGS string }
	must(sh.t, json.Unmarshal([]byte(sh.run(0, "go", "env", "-json").stdout), &env))
	sh.setenv("GOPROXY", "file://"+proxy.dir+",file://"+filepath.Join(env.GOMODCACHE, "cache", "download"))
	sh.setenv("GOSUMDB", "off")
	sh.setenv("GOMODCACHE", sh.t.TempDir())
	// Without -trimpath, each new module cache would make go compile every dependency again.
	sh.setenv("GOFLAGS", env.GOFLAGS+" -modcacherw -trimpath")
}

func TestInstallFromAModuleProxy(t *testing.T) {
	sh, bin := inSample(t), t.TempDir()
	sh.useFileProxy()
	sh.setenv("GOBIN", bin)
	sh.run(0, "go", "install", "example.com/condlint/cmd/condlint@v0.1.0")
	wantText(t, sh.run(0, filepath.Join(bin, "condlint"), "-version").stdout, "condlint v0.1.0,")
	wantText(t, sh.run(1, filepath.Join(bin, "condlint")).stdout, sampleFinding)

	// The documented recipes for go get -tool and make.
	page := shipped(t, "docs/integrations.md")
	recipe := blockWith(t, page, "go get -tool")
	wantText(t, sh.run(1, "bash", "-ec", recipe).stdout, sampleFinding)
	sh.write("Makefile", blockWith(t, page, ".PHONY"))
	sh.run(0, "make", "condlint-accept")
	wantText(t, sh.run(0, "make", "condlint").stderr, "accepts")
}
