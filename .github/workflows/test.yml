name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { node: "24", rust: "1.96.0", steps: --full }
          # The oldest that the project supports. Lints differ between versions of Rust, so they are left out.
          - { node: "20.19", rust: "1.95.0", steps: build rust kernels package install }
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
        with:
          node: ${{ matrix.node }}
          rust: ${{ matrix.rust }}
      # The runner comes with Chrome, Firefox and conda.
      - name: Install WebKit, Korean fonts, Valgrind and actionlint
        if: matrix.steps == '--full'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends webkit2gtk-driver xvfb xauth fonts-noto-cjk valgrind
          "$CONDA/bin/conda" create -q -y -p "$RUNNER_TEMP/actionlint" --override-channels -c conda-forge actionlint
          echo "$RUNNER_TEMP/actionlint/bin" >> "$GITHUB_PATH"
      - run: npm test -- ${{ matrix.steps }}
        env:
          CHROMIUM: /usr/bin/google-chrome
