name: condlint
description: Check Kubernetes API types and the code that sets their status conditions. Needs Go on the PATH.
branding:
  icon: check-circle
  color: blue

inputs:
  args:
    description: Flags and packages, split at white space. With no packages, every module is checked.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .
  sarif-file:
    description: Write SARIF to this file instead of annotating. Findings then do not fail the step.
    default: ""

runs:
  using: composite
  steps:
    - name: Build condlint
      shell: bash
      # The job's own settings, such as -mod=vendor or a target system, are not meant for this build.
      run: env -u GOOS -u GOARCH GOFLAGS=-buildvcs=false GOWORK=off go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/condlint" ./cmd/condlint
    - name: Run condlint
      shell: bash
      # Inputs pass through the environment, so that the shell never takes them for code.
      env:
        ARGS: ${{ inputs.args }}
        FOLDER: ${{ inputs.working-directory }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        set -f
        if [ -z "$SARIF_FILE" ]; then
          "$RUNNER_TEMP/condlint" -C "$FOLDER" -format github $ARGS
        else
          "$RUNNER_TEMP/condlint" -C "$FOLDER" -format sarif $ARGS >"$SARIF_FILE" || code=$?
          [ "${code:-0}" -le 1 ] || exit "$code"
        fi
