package markers

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"sigs.k8s.io/yaml"
)

// A verdict is what becomes of a list under server-side apply.
type verdict string

const (
	invalid verdict = "invalid"
	replace verdict = "replace"
	keyed   verdict = "merge by type"
)

func mergeBy(keys []string) verdict { return verdict("merge by " + strings.Join(keys, ",")) }

const (
	controllerGen = "sigs.k8s.io/controller-tools/cmd/controller-gen"
	kind          = `
type Kiln struct {
	metav1.TypeMeta   ~json:",inline"~
	metav1.ObjectMeta ~json:"metadata,omitempty"~
	Status            Status ~json:"status"~
}
`
)

func TestCRDs(t *testing.T) {
	m := newModule(t, crdForms, "// +groupName=NAME.example.com\n", kind)
	generator := install(t, controllerGen, "v0.23.0")
	before := m.generateCRDs(t, generator)
	m.agree(t, before)
	if merged := m.strategicMerge(t); len(merged) > 0 {
		t.Errorf("without patch tags, strategicpatch merges %v", merged)
	}

	m.fix(t)
	after := m.generateCRDs(t, generator)
	m.agree(t, after)
	m.improved(t, before, after)
	merged := m.strategicMerge(t)
	for _, f := range m.forms {
		if f.fixable && !slices.Contains(merged, f.name) {
			t.Errorf("%s: strategicpatch loses a writer's condition after -fix:\n%s", f.name, m.source(t, f))
		}
	}

	for _, version := range []string{"v0.21.0", "v0.22.0"} {
		t.Run(version, func(t *testing.T) {
			older := m.generateCRDs(t, install(t, controllerGen, version))
			for _, f := range m.forms {
				if f.fixable && older[f.name] != keyed {
					t.Errorf("%s: %s after -fix:\n%s", f.name, older[f.name], m.source(t, f))
				}
			}
		})
	}

	// The fixes that need v0.23, replace a working key, or key a list of another element type.
	m.fix(t, "-unsafe-fixes")
	last := m.generateCRDs(t, generator)
	m.agree(t, last)
	for _, name := range []string{"importedbare", "importednokey", "namedderived", "otherkey", "embedded", "pod", "ownbare", "required", "onelement"} {
		if last[name] != keyed {
			t.Errorf("%s: %s after -unsafe-fixes", name, last[name])
		}
	}
}

func TestBuiltInAPIs(t *testing.T) {
	m := newModule(t, builtInForms, "// +k8s:openapi-gen=true\n// +k8s:protobuf-gen=package\n", "")
	generator := install(t, "k8s.io/kube-openapi/cmd/openapi-gen", "v0.0.0-20260721132016-d427ff9ee9ad")
	before := m.generateOpenAPI(t, generator)
	m.agree(t, before)
	m.fix(t, "-unsafe-fixes")
	after := m.generateOpenAPI(t, generator)
	m.agree(t, after)
	m.improved(t, before, after)
}

// agree checks that the audit says what the tools do, and that the list rules speak
// exactly where the tools do not key the list by type.
func (m *module) agree(t *testing.T, tools map[string]verdict) {
	t.Helper()
	audit, findings := m.audit(t), m.findings(t)
	for _, f := range m.forms {
		reported := slices.ContainsFunc(findings[f.name], func(rule string) bool { return strings.HasPrefix(rule, "list-") })
		if audit[f.name] != tools[f.name] || reported == (tools[f.name] == keyed) {
			t.Errorf("%s: the tools say %q; condlint says %q and reports %v:\n%s", f.name, tools[f.name], audit[f.name], findings[f.name], m.source(t, f))
		}
	}
}

// improved checks that -fix keyed the lists that it should, and left the others as they were.
func (m *module) improved(t *testing.T, before, after map[string]verdict) {
	t.Helper()
	for _, f := range m.forms {
		want := before[f.name]
		if f.fixable {
			want = keyed
		}
		if after[f.name] != want || f.fixable && before[f.name] == keyed {
			t.Errorf("%s: -fix turned %q into %q:\n%s", f.name, before[f.name], after[f.name], m.source(t, f))
		}
	}
}

// generateCRDs runs controller-gen, which names the files that it fails on and goes on with the rest.
func (m *module) generateCRDs(t *testing.T, generator string) map[string]verdict {
	t.Helper()
	out := t.TempDir()
	_, failures, _ := run(t, m.dir, generator, "crd", "paths=./forms/...", "output:crd:dir="+out)
	verdicts := map[string]verdict{}
	for _, f := range m.forms {
		if strings.Contains(failures, f.file()) {
			verdicts[f.name] = invalid
			continue
		}
		text, err := os.ReadFile(filepath.Join(out, f.name+".example.com_kilns.yaml"))
		if err != nil {
			t.Fatalf("%v\n%s", err, failures)
		}
		verdicts[f.name] = readCRD(t, text)
	}
	return verdicts
}

func readCRD(t *testing.T, text []byte) verdict {
	t.Helper()
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.UnmarshalStrict(text, &crd); err != nil {
		t.Fatal(err)
	}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(&crd)
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&crd, &internal, nil); err != nil {
		t.Fatal(err)
	}
	if len(validation.ValidateCustomResourceDefinition(t.Context(), &internal)) > 0 {
		return invalid
	}
	list := crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["status"].Properties["conditions"]
	if list.XListType != nil && *list.XListType == "map" {
		return mergeBy(list.XListMapKeys)
	}
	return replace
}

var (
	openAPIListType = regexp.MustCompile(`"x-kubernetes-list-type":\s*"(.*)",`)
	openAPIKey      = regexp.MustCompile(`"x-kubernetes-list-map-keys": \[\]interface\{\}\{\s*"(.*)",\s*\}`)
)

// generateOpenAPI runs openapi-gen once for each form, since it stops at the first failure.
func (m *module) generateOpenAPI(t *testing.T, generator string) map[string]verdict {
	t.Helper()
	verdicts := map[string]verdict{}
	for _, f := range m.forms {
		out := t.TempDir()
		_, _, code := run(t, m.dir, generator, "--output-dir", out, "--output-pkg", modulePath+"/openapi", "--output-file", "schema.go", "./forms/"+f.name)
		verdicts[f.name] = invalid
		if code != 0 {
			continue
		}
		schema := read(t, filepath.Join(out, "schema.go"))
		listType, keys := openAPIListType.FindStringSubmatch(schema), openAPIKey.FindStringSubmatch(schema)
		switch {
		case listType == nil || listType[1] == "atomic":
			verdicts[f.name] = replace
		case listType[1] == "map" && keys != nil:
			verdicts[f.name] = mergeBy(keys[1:])
		}
	}
	return verdicts
}

const mergeProgram = `package main

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/strategicpatch"
%s)

func try(name string, kind any) {
	merged, err := strategicpatch.StrategicMergePatch(
		[]byte("{\"status\":{\"conditions\":[{\"type\":\"Fired\"}]}}"),
		[]byte("{\"status\":{\"conditions\":[{\"type\":\"Glazed\"}]}}"), kind)
	if err == nil && strings.Contains(string(merged), "Fired") && strings.Contains(string(merged), "Glazed") {
		fmt.Println(name)
	}
}

func main() {
%s}
`

// strategicMerge compiles the forms, and returns those in which a second writer's patch keeps the first writer's condition.
func (m *module) strategicMerge(t *testing.T) []string {
	t.Helper()
	var importLines, calls string
	for i, f := range m.forms {
		importLines += fmt.Sprintf("\tform%d \"%s/forms/%s\"\n", i, modulePath, f.name)
		calls += fmt.Sprintf("\ttry(%q, form%d.Kiln{})\n", f.name, i)
	}
	m.write(t, "merge/main.go", fmt.Sprintf(mergeProgram, importLines, calls))
	return strings.Fields(succeed(t, m.dir, "go", "run", "./merge"))
}
