package audit

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/condlint/internal/model"
)

var (
	kiln = List{
		Package: "example.com/api", Struct: "KilnStatus", Field: "Conditions", JSONName: "conditions", File: "api/kiln.go", Line: 33,
		Kinds:   []Kind{{"Kiln", "pottery.example.com", "v1"}},
		Element: model.StandardName, API: CRD, Apply: Treatment{Outcome: Merge, Keys: []string{"type"}}, Patch: Treatment{Outcome: Unsupported},
	}
	shelf = List{
		Package: "example.com/store", Struct: "Shelf", Field: "Checks", JSONName: "checks", File: "store/types.go", Line: 8,
		Element: "example.com/store.Check", API: BuiltIn, Apply: Treatment{Outcome: Replace}, Patch: Treatment{Outcome: Replace},
	}
)

func TestWriteText(t *testing.T) {
	for want, lists := range map[string][]List{
		"no condition lists\n": nil,
		`LIST                   KIND  VERSION  ELEMENT           API       SERVER-SIDE APPLY  STRATEGIC MERGE PATCH  POSITION
KilnStatus.Conditions  Kiln  v1       metav1.Condition  crd       merge by type      unsupported            api/kiln.go:33
Shelf.Checks           -     -        Check             built-in  replace            replace                store/types.go:8

condition lists: 2
server-side apply: 1 merge, 1 replace
strategic merge patch: 1 replace, 1 unsupported
`: {shelf, kiln, shelf},
	} {
		var got strings.Builder
		if err := WriteText(&got, lists); err != nil || got.String() != want {
			t.Errorf("got %v and\n%s\nwant\n%s", err, &got, want)
		}
	}
}

func TestWriteJSON(t *testing.T) {
	for want, lists := range map[string][]List{
		`{"lists":[],"totals":{"lists":0,"serverSideApply":{"invalid":0,"merge":0,"replace":0},` +
			`"strategicMergePatch":{"invalid":0,"merge":0,"replace":0,"unsupported":0}}}`: nil,
		`{"lists":[{"package":"example.com/api","struct":"KilnStatus","field":"Conditions","jsonName":"conditions",` +
			`"file":"api/kiln.go","line":33,"kinds":[{"kind":"Kiln","group":"pottery.example.com","version":"v1"}],"element":"k8s.io/apimachinery/pkg/apis/meta/v1.Condition","api":"crd",` +
			`"serverSideApply":{"outcome":"merge","keys":["type"]},"strategicMergePatch":{"outcome":"unsupported"}}],` +
			`"totals":{"lists":1,"serverSideApply":{"invalid":0,"merge":1,"replace":0},` +
			`"strategicMergePatch":{"invalid":0,"merge":0,"replace":0,"unsupported":1}}}`: {kiln},
	} {
		var out strings.Builder
		if err := WriteJSON(&out, lists); err != nil {
			t.Fatal(err)
		}
		if got, err := json.Marshal(json.RawMessage(out.String())); err != nil || string(got) != want {
			t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
		}
	}
}
