- id: condlint
  name: condlint
  description: Check Kubernetes API types and the code that sets their status conditions.
  entry: condlint
  language: golang
  types: [go]
  # The folders that go passes over.
  exclude: (^|/)(vendor|testdata|[._][^/]*)/
  # One process loads each module once, and is itself parallel.
  require_serial: true
