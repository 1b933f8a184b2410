name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # Godot comes from Debian's archive.
    container: rust:bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: Swatinem/rust-cache@v2
      - run: apt-get update
      - run: .ci/run
      - name: A bot plays each example for an hour
        if: startsWith(github.ref, 'refs/tags/')
        run: cargo test --release --lib a_bot_with_random_input -- --nocapture
        env:
          SWIMLAB_BOT_SECONDS: "3600"

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, platform: linux-x86_64, rustflags: "" }
          - { os: macos-latest, platform: macos-arm64, rustflags: "" }
          # With the C runtime inside, so that there is nothing to install.
          - { os: windows-latest, platform: windows-x86_64, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libudev-dev
      - run: cargo test --locked --release --features gamepad
      - run: cargo build --locked --release --features gamepad
      - run: rustup target add wasm32-unknown-unknown && env -u RUSTFLAGS cargo web --locked
      - run: .ci/package "${{ matrix.platform }}"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: swimlab-*

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [checks, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes swimlab-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
