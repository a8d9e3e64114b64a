// This command decides which of its helpers can run.
package main

import (
	"example.com/fixtures/api"
	"example.com/fixtures/catalog/command/work"
)

func main() { work.Run(&api.Kiln{}) }
