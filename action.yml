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
  only-new:
    description: On a pull request, report only the findings that its base does not have. Has no effect with sarif-file.
    default: "true"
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
        ONLY_NEW: ${{ inputs.only-new }}
        BASE: ${{ github.event.pull_request.base.sha }}
        PROPOSED: ${{ github.event.pull_request.head.sha }}
      run: |
        set -f
        if [ -z "$SARIF_FILE" ]; then
          if [ "$ONLY_NEW" = true ] && [ -n "$BASE" ]; then
            # What is checked out is usually the pull request merged into a base that is newer than the event's.
            parents=($(git -C "$FOLDER" cat-file commit HEAD | sed -n '1,/^$/s/^parent //p'))
            if [ "${parents[1]}" = "$PROPOSED" ]; then
              BASE=${parents[0]}
            fi
            if ! git -C "$FOLDER" cat-file -e "$BASE" 2>/dev/null; then
              # A depth would make a full clone shallow. If the fetch fails, condlint says what to do.
              [ "$(git -C "$FOLDER" rev-parse --is-shallow-repository)" = false ] || depth=--depth=1
              git -C "$FOLDER" fetch --quiet --no-tags $depth origin "$BASE" || true
            fi
            ARGS="-new-from-rev $BASE $ARGS"
          fi
          "$RUNNER_TEMP/condlint" -C "$FOLDER" -format github $ARGS
        else
          "$RUNNER_TEMP/condlint" -C "$FOLDER" -format sarif $ARGS >"$SARIF_FILE" || code=$?
          [ "${code:-0}" -le 1 ] || exit "$code"
        fi
