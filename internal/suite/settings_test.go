package suite

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

func readText(t *testing.T, text string) (Settings, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("c.yml", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return ReadFile("c.yml")
}

func parseFlags(t *testing.T, args string) *Flags {
	t.Helper()
	set := flag.NewFlagSet("", flag.ContinueOnError)
	flags := Bind(set)
	if err := set.Parse(strings.Fields(args)); err != nil {
		t.Fatal(err)
	}
	return flags
}

func TestEverySourceGivesTheSameSettings(t *testing.T) {
	want := Settings{
		Enable: []string{"map-copy", "any-mutation"}, Disable: []string{"condusage"}, Test: true, UnsafeFixes: true,
		ExcludePaths: []string{"{a,b}/c", "d"}, ExcludeTypes: []string{"x.io/p.T"},
		ConditionTypes: []ConditionType{{"x.io/p.Check", "Name", "State", "At", "Why", "Text"}},
		CacheSources:   []string{"x.io/p.Pool.Get"}, Copiers: []string{"x.io/p.Clone"}, Savers: []string{"x.io/p.Store.Put"},
		Levels: map[string]string{"list-type": "error", "lost-write": "warning"}, FailOn: "error", Baseline: "ok.json",
	}
	const text = `# A comment.
enable: [map-copy, "any-mutation"]
disable:
- condusage   # another
test: true
unsafe-fixes: yes
exclude-paths: ["{a,b}/c", d]
exclude-types: [x.io/p.T]
condition-types:
    - {name: x.io/p.Check, type: Name, status: State, time: At, reason: Why, message: Text}
cache-sources: [x.io/p.Pool.Get]
copiers: [x.io/p.Clone]
savers: [x.io/p.Store.Put]
levels:
  list-type: error
  lost-write: warning
fail-on: error
baseline: ok.json
`
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), "---\n" + text + "---\n"} {
		if got, err := readText(t, saved); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("file %q: %+v, %v", saved, got, err)
		}
	}

	flags := parseFlags(t, `-enable map-copy, -enable any-mutation -disable condusage -test -unsafe-fixes -exclude-paths {a,b}/c,d
		-exclude-types x.io/p.T -cache-sources x.io/p.Pool.Get -copiers x.io/p.Clone -savers x.io/p.Store.Put
		-levels list-type=error,lost-write=warning -fail-on error -baseline ok.json
		-condition-types x.io/p.Check:type=Name:status=State:time=At:reason=Why:message=Text`)
	if got := Merge(Settings{}, flags); !reflect.DeepEqual(got, want) {
		t.Errorf("flags: %+v", got)
	}
	if got := Merge(want, parseFlags(t, "")); !reflect.DeepEqual(got, want) {
		t.Errorf("file under no flags: %+v", got)
	}
	if got := Merge(want, parseFlags(t, "-test=false -unsafe-fixes=false -baseline= -fail-on warning -levels lost-write=error")); got.Test || got.UnsafeFixes ||
		got.Baseline != "" || got.FailOn != "warning" || got.Levels["lost-write"] != "error" || got.Levels["list-type"] != "error" {
		t.Errorf("file under flags: %+v", got)
	}
	for _, key := range keysOf(reflect.TypeOf(want)) {
		if flags.set.Lookup(key) == nil {
			t.Errorf("no flag for %s", key)
		}
	}

	if _, err := Compile(want, "."); err == nil {
		t.Error("a baseline that nobody applies is accepted")
	}
	want.Baseline = ""
	set, err := Compile(want, ".")
	if err != nil {
		t.Fatal(err)
	}
	known := model.Config{
		Custom:   []model.Custom{{Name: "x.io/p.Check", Type: "Name", Status: "State", Time: "At", Reason: "Why", Message: "Text"}},
		Excluded: want.ExcludeTypes, CacheSources: want.CacheSources, Copiers: want.Copiers, Savers: want.Savers,
	}
	if !reflect.DeepEqual(*set.Known, known) {
		t.Errorf("model: %+v", *set.Known)
	}
}

func TestEmptyFilesAreTheDefault(t *testing.T) {
	for _, text := range []string{"", "\ufeff", "\r\n", "# nothing yet\n", "---\n", "enable:\n# - map-copy\n"} {
		if got, err := readText(t, text); err != nil || !reflect.DeepEqual(got, Settings{}) {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
}

func TestBadFilesNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nDisable: []": `c.yml:2: unknown key "Disable"; the nearest is "disable"`,
		"condition-types:\n- name: a.B\n  staus: S":         `c.yml:3: unknown key "staus"; the nearest is "status"`,
		"condition-types:\n- type: Name":                    `c.yml:2: condition-types: the name "" is not of the form import/path.Type`,
		"condition-types:\n- {name: a.B, type: my field}":   `c.yml:2: condition-types: "my field" is not a field's name`,
		"condition-types:\n- a.B":                           `c.yml:2: each entry of condition-types must be a mapping with keys such as "name"`,
		"disable: list-type":                                "c.yml:1: disable must be a list, such as [a, b]",
		"disable:\n- list-type\n-\n- nope":                  "c.yml:3: disable has an empty entry",
		"disable:\n- list-type: true":                       "c.yml:2: each entry of disable must be a single value",
		"fail-on: errors":                                   `c.yml:1: fail-on: unknown level "errors"; the nearest is "error"`,
		"levels:\n  lost-write: error\n  list-typ: error":   `c.yml:3: levels: unknown rule "list-typ"`,
		"levels:\n  list-type: off":                         `c.yml:2: levels: unknown level "off"`,
		"levels:\n  list-type:":                             `c.yml:2: levels: unknown level ""`,
		"levels: [list-type]":                               "c.yml:1: levels must be a mapping",
		"levels:\n  list-type: error\n  list-type: warning": "c.yml:3: list-type is already set on line 2",
		"baseline: [a.json]":                                "c.yml:1: baseline must be a single value",
		"exclude-paths:\n- !api":                            "c.yml:2: exclude-paths has an entry that begins with !",
		"test: maybe":                                       "c.yml:1: test must be true or false",
		"enable: []\nenable: [map-copy]":                    "c.yml:2: enable is already set on line 1",
		"disable: &off [map-copy]\nenable: *off":            "c.yml:1: enable: map-copy is also disabled",
		"enable: [all]":                                     `c.yml:1: enable: "all" can only be disabled`,
		"exclude-paths: ['[a']":                             `c.yml:1: exclude-paths: "[a" is not a valid glob`,
		"copiers:\n- Clone":                                 `c.yml:2: copiers: "Clone" is not of the form`,
		"- list-type":                                       "c.yml:1: the configuration must be a mapping",
		"enable: []\n---\ndisable: [list-type]":             "c.yml:2: a second YAML document",
		"enable: []\n---\n---\ndisable: [list-type]":        "c.yml:3: a second YAML document",
		"levels:\n  \tlist-type: error":                     `c.yml: not valid YAML: line 2: found character that cannot start any token; line 2 has "\t"`,
		"test: true\nfail-on:\u00a0error\nenable: []":       `c.yml: not valid YAML: line 2: could not find expected ':'; line 2 has "\u00a0"`,
		"```yaml\ntest: true\n```":                          "c.yml: not valid YAML: found character that cannot start any token; line 1 has \"```\"",
		"disable:\n\t- list-type":                           "c.yml: not valid YAML: line 2",
		"exclude-paths:\n  - hack\n  - **/zz_generated.go":  "c.yml: not valid YAML: line 3",
	} {
		if _, err := readText(t, text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestValueFromGolangci(t *testing.T) {
	if got, err := FromValue(nil); err != nil || !reflect.DeepEqual(got, Settings{}) {
		t.Errorf("no settings: %+v, %v", got, err)
	}
	if got, err := FromValue(map[string]any{"enable": []any{"map-copy"}}); err != nil || len(got.Enable) != 1 {
		t.Errorf("good settings: %+v, %v", got, err)
	}
	if _, err := FromValue(map[string]any{"enabled": []any{}}); err == nil || err.Error() != `unknown key "enabled"; the nearest is "enable"` {
		t.Errorf("bad key: %v", err)
	}
}

func TestWhichRulesAreOn(t *testing.T) {
	probes := []rule.Name{"list-type", "patch-strategy", "field-first", "lost-write"}
	for _, test := range []struct{ file, flags, want string }{
		{"", "", "list-type patch-strategy lost-write"},
		{"", "-enable listmarkers", "list-type patch-strategy lost-write"},
		{"", "-disable listmarkers -enable field-first", "field-first lost-write"},
		{"", "-disable all -enable listmarkers", "list-type patch-strategy"},
		{"", "-enable listmarkers -disable list-type", "patch-strategy lost-write"},
		{"", "-enable patch-forbidden", "list-type lost-write"},
		{"-disable list-type,inplacecond", "-enable list-type", "list-type patch-strategy"},
		{"-disable list-type", "-enable listmarkers", "list-type patch-strategy lost-write"},
		{"-enable field-first", "-disable listmarkers", "lost-write"},
		{"-enable field-first", "-disable all -enable lost-write", "lost-write"},
	} {
		set, err := Compile(Merge(parseFlags(t, test.file).Settings, parseFlags(t, test.flags)), ".")
		if err != nil {
			t.Fatal(err)
		}
		var on []string
		for _, name := range probes {
			if set.Policy.Enabled(name) {
				on = append(on, string(name))
			}
		}
		if got := strings.Join(on, " "); got != test.want {
			t.Errorf("file %q, flags %q: %s; want %s", test.file, test.flags, got, test.want)
		}
	}
}

func TestExcludedPaths(t *testing.T) {
	root := filepath.FromSlash("/home/test/repo")
	file := filepath.Join(root, "api", "v1alpha1", "zz_types.go")
	for glob, want := range map[string]bool{
		"api": true, "api/": true, "./api": true, "/api": true, "v1alpha1": true, "zz_*.go": true, "api/*/zz_types.go": true,
		"**/v1alpha1/**": true, "api/{v1,v1alpha1}": true, "./api/...": true, "./api/": true, "./...": true, ".": true, "/home/test/repo/api": true, "/home/test/repo/api/...": true,
		"test": false, "repo": false, "/v1alpha1": false, "./v1alpha1": false, "api/v1": false, "api/*.go": false, "types.go": false,
	} {
		if got := excluder(root, []string{glob})(file); got != want {
			t.Errorf("%s: excluded is %v", glob, got)
		}
	}
}

func TestLaterGlobTakesFilesBack(t *testing.T) {
	root := filepath.FromSlash("/repo")
	for globs, want := range map[string]bool{"api !api/v1": false, "api !api/v2": true, "!api/v1 api": true, "!api": false, "api !v1 *.go": true} {
		if got := excluder(root, strings.Fields(globs))(filepath.Join(root, "api", "v1", "a.go")); got != want {
			t.Errorf("%s: excluded is %v", globs, got)
		}
	}
	rebased := Rebase([]string{".", "!v1", "/repo/hack"}, filepath.Join(root, "api"), root)
	if want := []string{"/api/**", "!/api/**/v1", "/repo/hack"}; !reflect.DeepEqual(rebased, want) {
		t.Errorf("rebased: %q", rebased)
	}
}

func TestOversizedSettingsGetAShortRefusal(t *testing.T) {
	long := strings.Repeat("a", 100_000)
	for text, want := range map[string]string{
		"exclude-paths:\n" + strings.Repeat("- a\n", 100_000):    "larger than 256 KiB",
		"exclude-paths:\n" + strings.Repeat("- a\n", 2000):       "more than 1000 entries",
		"levels:\n" + strings.Repeat("  a: b\n", 2000):           "more than 1000 keys",
		"enable: [" + long + "]":                                 "longer than 500 bytes",
		"baseline: " + long:                                      "longer than 500 bytes",
		"condition-types: [{name: a.B, type: " + long + "}]":     "longer than 500 bytes",
		"? " + long + "\n: 1":                                    "unknown key",
		"enable: *" + long:                                       "not valid YAML",
		"exclude-paths: ['" + strings.Repeat("{,}", 40) + "']":   "more than 256 alternatives",
		"exclude-paths: ['" + strings.Repeat("**/*/", 40) + "']": "more than 4 times",
	} {
		if _, err := readText(t, text); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "c.yml") || len(err.Error()) > 600 {
			t.Errorf("%.30q: got %.700v, want %s", text, err, want)
		}
	}
}
