module example.com/condlint

go 1.25.0

require golang.org/x/tools v0.49.0
