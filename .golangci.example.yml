# For a golangci-lint that was built with condlint: see .custom-gcl.yml.
version: "2"

linters:
  enable:
    - condlint
  settings:
    custom:
      condlint:
        type: module
        description: Checks Kubernetes status conditions.
        # The keys are those of .condlint.yml, which golangci-lint does not read.
        settings:
          # Opt-in rules, such as any-mutation, long-message, observed-generation or unlocked-patch.
          enable: []
          # On by default, among others: lost-before-save, unsaved-return, status-flap,
          # volatile-message, never-equal and status-not-saved. "condlint explain" lists all.
          # A project that has only CRDs can turn off patch-strategy here.
          disable: []

# By default golangci-lint shows one issue a line, and three with the same text.
issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
