# Copy to .github/workflows/, and set SUITE. The runner needs a GPU, and gpubench and gh on its PATH.
name: benchmark

on: pull_request

permissions:
  contents: read
  pull-requests: write

env:
  SUITE: bench/suite.json

jobs:
  compare:
    # A fork's kernels would run on your machine, and its token cannot comment.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: [self-hosted, linux]
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: new
          persist-credentials: false

      # The sides take turns, so that whatever else happens to the machine falls on both.
      # Exit code 1 means that a case failed; the comparison says whether that is news.
      - name: Measure
        run: |
          for repeat in 1 2 3; do
            for side in base new; do
              gpubench run --suite "$side/$SUITE" --out "$RUNNER_TEMP/runs/$side/$repeat.json" ||
                [ $? -eq 1 ]
            done
          done

      # Exit code 1 is a regression, and 4 a likely one that more repeats would decide.
      - name: Compare
        working-directory: ${{ runner.temp }}/runs
        run: gpubench compare base new --format markdown > comment.md

      - name: Comment
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          PULL_REQUEST: ${{ github.event.number }}
        run: |
          comment=$RUNNER_TEMP/runs/comment.md
          [ -s "$comment" ] || exit 0
          cat "$comment" >> "$GITHUB_STEP_SUMMARY"
          gh pr comment "$PULL_REQUEST" --body-file "$comment" --edit-last --create-if-none

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: gpubench-runs
          path: ${{ runner.temp }}/runs
