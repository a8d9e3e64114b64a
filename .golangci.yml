# For condlint's own code. Users want .golangci.example.yml.
version: "2"

linters:
  default: standard

formatters:
  enable:
    - gofmt

issues:
  max-same-issues: 0
  max-issues-per-linter: 0
