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
  verify:
    description: A plan to set against the pull request's changes, in place of the review.
    default: ""
  comment:
    description: Whether to keep the result as one comment on the pull request. It needs pull-requests write.
    default: "false"
  token:
    description: The token for verify and comment.
    default: ${{ github.token }}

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
        VERIFY: ${{ inputs.verify }}
        # The token of a pull request from a fork cannot write.
        COMMENT: ${{ inputs.comment == 'true' && github.event.pull_request.head.repo.full_name == github.repository }}
        PULL_REQUEST: ${{ github.repository }}#${{ github.event.pull_request.number }}
        GITHUB_TOKEN: ${{ (inputs.comment == 'true' || inputs.verify != '') && inputs.token || '' }}
      run: |
        options=(--format github)
        if [[ -n "$PROJECT" ]]; then options+=("--project=$PROJECT"); fi
        if [[ "$COMMENT" == true ]]; then options+=("--comment=$PULL_REQUEST"); fi
        if [[ -n "$VERIFY" ]]; then exec planproof verify "${options[@]}" "--pull-request=$PULL_REQUEST" -- "$VERIFY"; fi
        # The first push of a branch has a base of zeros.
        if [[ -n "${BASE//0/}" ]]; then options+=("--changed=$BASE"); fi
        planproof review "${options[@]}" --summary "$GITHUB_STEP_SUMMARY" -- "$PLANS"
