# Builds the wheels and the binaries of a release, and keeps them as the run's artifacts.
# It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"

      - name: Build the wheels for Linux
        if: runner.os == 'Linux'
        run: |
          rustup target add aarch64-unknown-linux-gnu
          scripts/build-wheels release
      - name: Build the wheel for this machine
        if: runner.os != 'Linux'
        run: python -m pip wheel --no-deps --wheel-dir release .

      - name: Build the binary
        run: cargo install --locked --path . --root installed

      - name: Try both outside the checkout
        run: |
          python -m pip install --no-index --find-links release peglab
          cd "$RUNNER_TEMP"
          "$GITHUB_WORKSPACE/installed/bin/peglab" evolve english --seed 42 --out command
          python -c "import peglab; peglab.evolve('english', seed=42).save('module')"
          cmp command/game.json module/game.json
          cmp command/game.gif module/game.gif

      # An artifact would lose the binary's permission to run.
      - name: Pack the binary
        run: |
          cp LICENSE LICENSE-FONT installed/bin
          tar -czf "release/peglab-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C installed/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: peglab-${{ matrix.os }}
          path: release
