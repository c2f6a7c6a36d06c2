# Builds a wheel and an archive of the program for each platform, and keeps them with the run.
# It publishes nothing. It has never been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: auto
          args: --release --strip --out dist
      - name: Install and run it
        run: |
          python -m pip install --no-index dist/*.whl
          passgen check defs
          test -f "$(passgen cmake-dir)/Passgen.cmake"
      - name: Archive the same program
        run: |
          python -m zipfile --extract dist/*.whl "$RUNNER_TEMP/wheel"
          mkdir "passgen-$TARGET"
          cp "$RUNNER_TEMP"/wheel/*.data/scripts/passgen* README.md "passgen-$TARGET"
          chmod +x "passgen-$TARGET"/passgen*
          tar -czf "dist/passgen-$TARGET.tar.gz" "passgen-$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
