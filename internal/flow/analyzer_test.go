package flow

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/trial"
)

// analyzeSource runs the engines on a package of the declarations, with imported for its dependencies' sketches.
func analyzeSource(t *testing.T, decls string, imported func(*types.Func) []*code.Func) (result *Result) {
	m, model := trial.New(t), &cond.Model{}
	m.Write("near/near.go", decls)
	markers := marker.New(model)
	m.Lint(&analysis.Analyzer{
		Name: "probe", Doc: "probe", Requires: []*analysis.Analyzer{markers}, ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			result = analyze(pass, code.Options{Model: model, Markers: pass.ResultOf[markers].(*marker.Index), Imported: imported})
			return &rule.Result{}, nil
		},
	}, "./near")
	return result
}

const lostWrite = `
func Quiet(k *api.Kiln) {
	for _, c := range k.Status.Conditions {
		c.Message = ""
	}
}`

func TestPanicLosesOneFunction(t *testing.T) {
	damaged := &code.Func{Name: "damaged", Traits: code.Writes, Blocks: []code.Block{{End: code.Instr{Op: code.OpJump}}}}
	result := analyzeSource(t, "func Clear(k *api.Kiln) { k.SetConditions(nil) }"+lostWrite, func(fn *types.Func) []*code.Func {
		if fn.Name() == "SetConditions" {
			return []*code.Func{damaged}
		}
		return nil
	})
	if len(result.Failures) != 1 || !strings.Contains(result.Failures[0], "near.Clear was not checked") {
		t.Errorf("failures: %q", result.Failures)
	}
	if len(result.Faults) != 1 || result.Faults[0].Rule != rule.LostWrite {
		t.Errorf("faults: %+v", result.Faults)
	}
}

func TestDroppedPathsAreSaid(t *testing.T) {
	step := `if kind := next(); kind != "" { meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: "True", Reason: "Seen"}) }` + "\n"
	result := analyzeSource(t, "func Many(k *api.Kiln, next func() string) {\n"+strings.Repeat(step, 12)+"}"+lostWrite, func(*types.Func) []*code.Func { return nil })
	if !slices.Equal(result.Partial, []string{"example.com/fixtures/near.Many"}) || len(result.Faults) == 0 {
		t.Errorf("partial: %q; faults: %+v", result.Partial, result.Faults)
	}
}
