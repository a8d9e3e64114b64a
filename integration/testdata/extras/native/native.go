// Package native reaches go vet and golangci-lint only as cgo's translation, which looks generated.
package native

// static int zero(void) { return 0; }
import "C"

// Zero has an ignore comment that is not needed.
func Zero() int {
	return int(C.zero()) //condlint:ignore lost-write nothing is written
}
