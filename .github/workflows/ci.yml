name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        node: [20, 22, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      - name: Install bubblewrap and tmux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap tmux
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          bwrap --ro-bind / / --unshare-all true
      - name: Install tmux
        if: runner.os == 'macOS'
        run: brew install tmux
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Linux'
      - name: Install llama.cpp and Ollama
        if: runner.os == 'Linux'
        run: |
          for server in llama.cpp=9222 ollama=0.24.0; do
            micromamba create -y -q -p "$RUNNER_TEMP/${server%=*}" -c conda-forge "$server=cpu*"
            echo "$RUNNER_TEMP/${server%=*}/bin" >> "$GITHUB_PATH"
          done
      - run: npm test

  package:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm run setup && npm run build
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run check:packages
      - run: npm run check:install
      - run: npm run check:released
      - run: npm run release:rehearse
