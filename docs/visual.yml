# Checks tests/suite.toml on pull requests. Copy it to .github/workflows; visual-regression.md explains it.
name: Visual regression
on:
  pull_request:
  workflow_dispatch:
    inputs:
      accept:
        description: Accept the pictures of the run with this ID, or leave empty to check
      filter:
        description: The shots to accept
        default: "*"
      prune:
        description: Also remove the baselines that have lost their shot
        type: boolean

permissions:
  contents: read

env:
  SUITE: tests/suite.toml
  KAZAMI_VERSION: latest # pin it, so that pictures change only when you choose

jobs:
  build:
    runs-on: ubuntu-24.04
    container: golang:1.26-bookworm
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends libgl1-mesa-dev
      - run: GOTOOLCHAIN=auto GOBIN="$PWD/bin" go install -tags headless "github.com/kazami/kazami@$KAZAMI_VERSION"
      - uses: actions/upload-artifact@v4
        with: { name: kazami, path: bin/kazami }

  check:
    if: ${{ !inputs.accept }}
    needs: build
    runs-on: ubuntu-24.04
    container: debian:12 # fixes the version of Mesa
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git git-lfs libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri
      - uses: actions/checkout@v4
        with: { lfs: true }
      - uses: actions/download-artifact@v4
        with: { name: kazami, path: .bin }
      - uses: actions/cache@v4
        with:
          path: .kazami-cache
          key: kazami-${{ matrix.shard }}-${{ github.run_id }}
          restore-keys: kazami-${{ matrix.shard }}-
      - name: Check a shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          chmod +x .bin/kazami
          # The report job gives the verdict, and fails if a shard left no report.
          .bin/kazami check "$SUITE" --shard "$SHARD" --cache .kazami-cache --report shard/ || true
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard
          overwrite: true
          if-no-files-found: error
          retention-days: 1

  report:
    if: ${{ !cancelled() && !inputs.accept }}
    needs: check
    runs-on: ubuntu-24.04
    permissions:
      pull-requests: write
      statuses: write
    steps:
      - run: sudo apt-get update && sudo apt-get install -y libgl1
      - uses: actions/download-artifact@v4
        with: { name: kazami, path: .bin }
      - uses: actions/download-artifact@v4
        with: { pattern: shard-*, path: shards }
      - name: Merge
        run: chmod +x .bin/kazami && .bin/kazami report shards -o kazami-report
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: { name: kazami-report, path: kazami-report, overwrite: true }
      - name: Summarise
        if: ${{ !cancelled() }}
        run: |
          printf '\n[Download the report](%s) of run %s.\n' \
            "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID#artifacts" "$GITHUB_RUN_ID" >> kazami-report/summary.md
          cat kazami-report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Comment
        if: ${{ failure() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --repo "$GITHUB_REPOSITORY" --body-file kazami-report/summary.md
      - name: Post a commit status, since a pull request does not count the jobs of a dispatched run
        if: ${{ !cancelled() && github.event_name == 'workflow_dispatch' }}
        env:
          GH_TOKEN: ${{ github.token }}
          STATE: ${{ job.status }}
        run: >
          gh api "repos/$GITHUB_REPOSITORY/statuses/$GITHUB_SHA" -f context=report -f state="$STATE"
          -f target_url="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID"

  accept:
    if: ${{ inputs.accept }}
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      actions: write
    steps:
      - run: sudo apt-get update && sudo apt-get install -y libgl1
      - uses: actions/checkout@v4
        with: { lfs: true }
      - uses: actions/download-artifact@v4
        with: { name: kazami, path: .bin }
      - uses: actions/download-artifact@v4
        with:
          name: kazami-report
          path: kazami-report
          run-id: ${{ inputs.accept }}
          github-token: ${{ github.token }}
      - name: Accept and commit
        env:
          FILTER: ${{ inputs.filter }}
          PRUNE: ${{ inputs.prune }}
        run: |
          chmod +x .bin/kazami
          .bin/kazami accept "$SUITE" --from kazami-report --filter="$FILTER" --prune="$PRUNE"
          git add "$(dirname "$SUITE")/baselines"
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" commit -m "Accept new baselines"
          git push
      - name: Check again, since a workflow's own push starts no run
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh workflow run visual.yml --ref "$GITHUB_REF_NAME"
