// Package importer sees kinds of other packages, core/v1's only through batch/v1.
package importer

import (
	batchv1 "k8s.io/api/batch/v1"

	"example.com/fixtures/listmarkers/kinds"
)

var (
	Job  batchv1.Job
	Kiln kinds.Detached
)
