//go:build fixturedeps

// Package fixtures keeps the libraries that generated programs and rule pages
// import in go.mod, whether or not a committed fixture uses them.
package fixtures

import (
	_ "example.com/legacyconditions"
	_ "github.com/google/go-cmp/cmp"
	_ "k8s.io/api/batch/v1"
	_ "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	_ "k8s.io/client-go/kubernetes"
	_ "k8s.io/client-go/listers/core/v1"
	_ "k8s.io/client-go/util/retry"
	_ "k8s.io/utils/clock"
	_ "k8s.io/utils/ptr"
	_ "sigs.k8s.io/controller-runtime/pkg/client"
	_ "sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	_ "sigs.k8s.io/controller-runtime/pkg/predicate"
)
