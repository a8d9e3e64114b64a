package listmarkers_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/checker"

	"example.com/condlint/internal/rule"
)

var commentPool = []string{
	"// +listType=map", "// +listMapKey=type", "// +patchStrategy=merge", "// +patchMergeKey=type",
	"// +listType=map", "// +listMapKey=type", "//+listType=map", "//\t+listMapKey=type", "// +k8s:listType=map",
	"// +listType=atomic", "// +listtype=map", "// +listType=Map", `// +listType="map"`, "// listType=map",
	"// +listMapKey=Type", "// +listMapKey=reason", "// +listMapKeys=type", "// +listType=map +listMapKey=type",
	"// +listType=map // KEEP", "// +optional +listMapKey=type", "/* +listType=map */", "/* KEEP */",
	"// +patchStrategy=replace", "// +patchmergekey=type // KEEP", "// +listType=map +patchStrategy=merge",
	"// +optional", "// KEEP", "// KEEP", "//tool:KEEP", "", "", "",
}

var tagPool = []string{
	"", "", ` patchStrategy:"merge"`, ` patchStrategy:"merge" patchMergeKey:"type"`, ` patchmergekey:"name" yaml:"KEEP"`,
	` protobuf:"bytes,9,rep,name=KEEP"`,
}

// randomAPI writes a file with a named slice type and two lists, among comments from the pool.
func randomAPI(random *rand.Rand, id int) string {
	pick := func(pool ...string) string { return pool[random.IntN(len(pool))] }
	comments := func(most int) (text string) {
		for range random.IntN(most + 1) {
			text += pick(commentPool...) + "\n"
		}
		return text
	}
	field := func(name string) string {
		return fmt.Sprintf("%s%s %s `json:\"%s,omitempty\"%s` %s\n", comments(4), name,
			pick("[]Condition", "[]Condition", fmt.Sprint("List", id)), name, pick(tagPool...), pick("", "", "", pick(commentPool...)))
	}
	return fmt.Sprintf("package v1\n\n%stype List%d []Condition\n\ntype Status%[2]d struct {\n%s%s%s}\n",
		comments(2), id, field("First"), field("Second"), comments(1))
}

const randomCondition = "package v1\n\ntype Condition struct {\n" +
	"Type string `json:\"type\"`\nStatus string `json:\"status\"`\nReason string `json:\"reason\"`\n}\n"

var untouchable = regexp.MustCompile(`KEEP|json:"\w+,omitempty"|bytes,9,|listType=atomic`)

// TestFixesOnRandomComments checks that any run's fixes apply together, lose nothing,
// leave no finding that they came with, and leave nothing for a second run.
func TestFixesOnRandomComments(t *testing.T) {
	const files = 400
	for seed, test := range []struct {
		name, header string
		switches     map[rule.Name]bool
	}{
		{"crd", "", nil},
		{"built-in", "// +k8s:protobuf-gen=package\n", nil},
		{"opt-in", "", map[rule.Name]bool{"patch-forbidden": true, "field-optional": true, "field-protobuf": true}},
		{"marker-ignored alone", "", map[rule.Name]bool{"list-type": false, "patch-strategy": false}},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir, random := t.TempDir(), rand.New(rand.NewPCG(uint64(seed), 0))
			write(t, filepath.Join(dir, "go.mod"), "module example.com/random\n\ngo 1.25\n")
			write(t, filepath.Join(dir, "doc.go"), test.header+randomCondition)
			before := map[string]string{}
			for id := range files {
				file := filepath.Join(dir, fmt.Sprintf("types%d.go", id))
				before[file] = randomAPI(random, id)
				write(t, file, before[file])
			}
			run := func() *checker.Action {
				return analyse(t, load(t, dir, "."), suite{switches: test.switches}.analyzer("", true))[0]
			}

			first, fixed := run(), map[string]bool{}
			for file, text := range before {
				after := applyFixes(t, first, file)
				write(t, file, after)
				if !slices.Equal(sortedMatches(text), sortedMatches(after)) {
					t.Errorf("something was lost from\n%s\nin\n%s", text, after)
				}
			}
			subject := func(category, message string) string { return category + strings.Fields(message)[0] }
			for _, d := range first.Diagnostics {
				// marker-ignored may name markers of both pairs, and fix one pair.
				fixed[subject(d.Category, d.Message)] = len(d.SuggestedFixes) > 0 && d.Category != string("marker-ignored")
			}
			if len(fixed) < files {
				t.Fatalf("only %d findings", len(fixed))
			}
			second := run()
			for _, d := range second.Diagnostics {
				if len(d.SuggestedFixes) > 0 || fixed[subject(d.Category, d.Message)] {
					file := second.Package.Fset.File(d.Pos).Name()
					t.Errorf("%s\nafter fixing\n%s\nto\n%s", d.Message, before[file], read(t, file))
				}
			}
		})
	}
}

func sortedMatches(text string) []string {
	return slices.Sorted(slices.Values(untouchable.FindAllString(text, -1)))
}
