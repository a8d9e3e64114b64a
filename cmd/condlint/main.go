// Command condlint checks Kubernetes API types and the code that sets their status conditions.
// It also serves as a tool for go vet -vettool. Run condlint -h for its usage.
package main

import "example.com/condlint/internal/cli"

func main() { cli.Main() }
