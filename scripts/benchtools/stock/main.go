// Stock runs condlint's default analyzers under the stock multichecker.
package main

import (
	"log"

	"golang.org/x/tools/go/analysis/multichecker"

	"example.com/condlint"
)

func main() {
	analyzers, err := condlint.Analyzers(condlint.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	multichecker.Main(analyzers...)
}
