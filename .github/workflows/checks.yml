name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    # .ci/run is written for Debian, as root. The version of Rust is fixed, since each new Clippy has new warnings.
    container:
      image: rust:1.95-bookworm
      options: --shm-size 2g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          apt-get update -qq
          apt-get install -y -qq python3-venv python3-dev
          rustup component add clippy rustfmt
      # Firefox refuses to run as root in the home of another user.
      - run: HOME=/root .ci/run

  # The other tests need the tools of Debian, or would only repeat what does not depend on the system.
  systems:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo test --locked --package loshu-cli --test corpus --test released --test systems --test ctrl_c
