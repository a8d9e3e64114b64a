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
    description: On a pull request or in a merge queue, report only the findings that the base does not have. Has no effect with sarif-file.
    default: "true"
  sarif-file:
    description: Write SARIF to this file, named from the workspace, instead of annotating. Findings then do not fail the step.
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
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
      run: |
        set -f
        if [ -n "$SARIF_FILE" ]; then
          # The file is opened apart, since a failed redirection has the exit code that findings have.
          mkdir -p -- "$(dirname -- "$SARIF_FILE")"
          exec 3>"$SARIF_FILE"
          "$RUNNER_TEMP/condlint" -C "$FOLDER" $ARGS -format sarif >&3 || code=$?
          [ "${code:-0}" -le 1 ] || exit "$code"
          exit 0
        fi
        BASE=${BASE:-$QUEUE_BASE}
        if [ "$ONLY_NEW" = true ] && [ -n "$BASE" ]; then
          if commit=$(git -C "$FOLDER" cat-file commit HEAD); then
            # What is checked out is usually the pull request merged into a base that is newer than the event's.
            parents=($(sed -n '1,/^$/s/^parent //p' <<<"$commit"))
            if [ -n "$PROPOSED" ] && [ "${parents[1]}" = "$PROPOSED" ]; then
              BASE=${parents[0]}
            fi
            if ! git -C "$FOLDER" cat-file -e "$BASE" 2>/dev/null; then
              # A depth would make a full clone shallow. If the fetch fails, condlint says what to do.
              [ "$(git -C "$FOLDER" rev-parse --is-shallow-repository)" = false ] || depth=--depth=1
              git -C "$FOLDER" fetch --quiet --no-tags $depth origin "$BASE" || true
            fi
            ARGS="-new-from-rev $BASE $ARGS"
          else
            echo "::warning title=condlint::git cannot read the checkout, so old findings are reported too." \
              "Install git before actions/checkout, which otherwise leaves no .git." \
              "If the checkout has another owner, as in a container job, run the job as that user or name the folder in git's safe.directory." \
              "Or set only-new: false, and accept old findings with a baseline."
          fi
        fi
        "$RUNNER_TEMP/condlint" -C "$FOLDER" -format github $ARGS
