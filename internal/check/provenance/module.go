package provenance

import (
	"bytes"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// usesKubernetes reports whether the package's module depends on Kubernetes, or may. The imports alone cannot
// say no: the loader prunes them, and a helper for text imports nothing of the sort.
func usesKubernetes(pass *analysis.Pass, filename string) bool {
	if slices.ContainsFunc(pass.Pkg.Imports(), func(p *types.Package) bool { return strings.Contains(p.Path(), "k8s.io/") }) {
		return true
	}
	for dir := filepath.Dir(filename); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return bytes.Contains(text, []byte("k8s.io/"))
		}
	}
	return true
}
