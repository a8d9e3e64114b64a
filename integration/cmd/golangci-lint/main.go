// Command golangci-lint is golangci-lint with the condlint plugin, built from modules alone.
package main

import (
	"fmt"
	"os"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "example.com/condlint/plugin"
)

func main() {
	// With any other version, golangci-lint would serve a rebuilt plugin its old cached results.
	if err := commands.Execute(commands.BuildInfo{Version: "(devel)"}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
