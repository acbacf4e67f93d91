# A tag such as v0.1.0 makes a draft release. A manual run only builds the files.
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
  binary:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: pip install --constraint python/requirements.txt maturin pytest

      # Static, so that the wheel does not need a C library as new as the runner's.
      - if: runner.os == 'Linux'
        env:
          RUSTFLAGS: -C target-feature=+crt-static
        run: maturin build --target "$TARGET" --out dist --compatibility manylinux2014
      - if: runner.os == 'macOS'
        run: maturin build --target "$TARGET" --out dist

      - name: Test the wheel
        run: |
          pip install dist/*.whl
          pytest examples/pytest
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: test "$(magisterium-mock --version)" = "magisterium-mock ${GITHUB_REF_NAME#v}"
      - name: Pack the wheel's binary
        run: |
          cp "$(command -v magisterium-mock)" .
          tar -czf "dist/magisterium-mock-$TARGET.tar.gz" magisterium-mock README.md LICENSE-*
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  image:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, arch: amd64 }
          - { runner: ubuntu-24.04-arm, arch: arm64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: docker build --tag magisterium-mock .
      - name: Test the image
        run: docker compose --file examples/compose/compose.yaml run --rm verdict
      - run: docker save magisterium-mock | gzip > magisterium-mock-image-${{ matrix.arch }}.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: image-${{ matrix.arch }}
          path: magisterium-mock-image-*.tar.gz

  draft:
    if: github.ref_type == 'tag'
    needs: [binary, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum magisterium* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes magisterium* SHA256SUMS
