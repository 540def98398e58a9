# A tag such as v0.2.0 builds everything and publishes it. Started by hand, this builds everything and publishes nothing.
# CONTRIBUTING.md says what the repository needs before its first release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  notes:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: .ci/notes "$TAG" >notes.md
        env:
          TAG: ${{ github.event_name == 'push' && github.ref_name || '' }}
      - uses: actions/upload-artifact@v7
        with:
          name: notes
          path: notes.md

  # Each system builds for itself, so that what it built is run before it is published.
  binaries:
    strategy:
      fail-fast: false
      matrix:
        include:
          # These images have glibc 2.28, which is as old as that of most clusters.
          - { name: linux-x86_64, runner: ubuntu-24.04, image: "quay.io/pypa/manylinux_2_28_x86_64" }
          - { name: linux-aarch64, runner: ubuntu-24.04-arm, image: "quay.io/pypa/manylinux_2_28_aarch64" }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: macos-aarch64, runner: macos-15 }
          - { name: windows-x86_64, runner: windows-2025 }
          - { name: windows-aarch64, runner: windows-11-arm }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.image }}
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - if: ${{ !matrix.image }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: ${{ matrix.image }}
        run: echo /opt/python/cp312-cp312/bin >>"$GITHUB_PATH"
      - run: .ci/addresses
      - run: .ci/package
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.name }}
          path: target/packages/archive
      - uses: actions/upload-artifact@v7
        with:
          name: python-${{ matrix.name }}
          path: target/packages/python

  sources:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: .ci/addresses
      - run: cargo publish --workspace --locked --allow-dirty --dry-run
      - run: pipx run maturin sdist --out target/sdist
      - uses: actions/upload-artifact@v7
        with:
          name: python-source
          path: target/sdist

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - run: |
          cargo web
          mkdir target/site
          cp target/web/loshu.html target/site/index.html
      - uses: actions/upload-artifact@v7
        with:
          name: archive-page
          path: target/web/loshu.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  # Nothing is published until everything is built. After this job, each place can fail and be tried again by itself.
  publish-archives:
    if: ${{ github.event_name == 'push' }}
    needs: [checks, notes, binaries, sources, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: notes
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
          path: archives
      - run: gh release create "$GITHUB_REF_NAME" archives/* --verify-tag --notes-file notes.md
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  publish-wheels:
    needs: publish-archives
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: python-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  publish-crates:
    needs: publish-archives
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: .ci/addresses
      # A crate that an earlier try has published is passed over.
      - run: |
          for crate in loshu loshu-gpu loshu-cli; do
            cargo info --quiet --registry crates-io "$crate@${GITHUB_REF_NAME#v}" ||
              cargo publish --locked --allow-dirty --package "$crate"
          done
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}

  publish-page:
    needs: publish-archives
    runs-on: ubuntu-24.04
    environment:
      name: github-pages
      url: ${{ steps.site.outputs.page_url }}
    permissions:
      id-token: write
      pages: write
    steps:
      - id: site
        uses: actions/deploy-pages@v4
