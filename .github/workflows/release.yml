name: Release

on:
  workflow_run:
    workflows: [CI]
    branches: [main]
    types: [completed]

concurrency: release

permissions:
  contents: write
  pull-requests: write
  # npm's trusted publishing exchanges this token for the right to publish, so no npm token is stored.
  id-token: write

jobs:
  release:
    # Only for a push to this repository whose checks passed, and only while it is the head of main.
    if: >-
      github.event.workflow_run.conclusion == 'success' &&
      github.event.workflow_run.event == 'push' &&
      github.event.workflow_run.head_sha == github.sha
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          # Trusted publishing needs npm 11.5.1 or later, which comes with Node 24.
          node-version: 24
          package-manager-cache: false
      - run: npm run setup
      - name: Name this repository in each package, as provenance requires
        run: >-
          npx pnpm --filter './packages/*' --filter './apps/*' exec
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          "homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY#readme" "bugs.url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/issues"
      - uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: npm run release:publish
          title: Release
          commit: Release
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
