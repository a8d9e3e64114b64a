# "golangci-lint custom" reads this file and builds ./custom-gcl, which has condlint in it.
version: v2.15.0
plugins:
  - module: example.com/condlint
    import: example.com/condlint/plugin
    # In your own repository, give the path of a condlint checkout, or a version instead.
    path: .
