name: Planproof
description: Reviews the implementation plans that a change touches, with annotations and a job summary.

inputs:
  path:
    description: The folder to search for plans.
    default: "."
  base:
    description: Only plans that changed since this commit are reviewed. With an empty one, all are.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  project:
    description: A folder to check the plans against. Leave it empty where a plan and its work come in one change.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      name: Name this version of the command
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        version=$(find Cargo.* cli samples skills src style -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "version=$version" >> "$GITHUB_OUTPUT"
    - uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/planproof
        key: planproof-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.version }}
    - name: Build the command, unless it is there
      shell: bash
      run: |
        export PATH="$PATH:$RUNNER_TEMP/planproof/bin"
        if ! command -v planproof; then
          cargo install --locked --path "$GITHUB_ACTION_PATH/cli" --root "$RUNNER_TEMP/planproof"
        fi
        echo "$RUNNER_TEMP/planproof/bin" >> "$GITHUB_PATH"
    - name: Review the plans
      shell: bash
      env:
        PLANS: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
        PROJECT: ${{ inputs.project }}
      run: |
        options=(--format github --summary "$GITHUB_STEP_SUMMARY")
        # The first push of a branch has a base of zeros.
        if [[ -n "${BASE//0/}" ]]; then options+=("--changed=$BASE"); fi
        if [[ -n "$PROJECT" ]]; then options+=("--project=$PROJECT"); fi
        planproof review "${options[@]}" -- "$PLANS"
