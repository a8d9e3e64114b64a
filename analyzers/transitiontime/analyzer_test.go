package transitiontime_test

import "path/filepath"

var fixtureModule = filepath.Join("..", "..", "testdata")
