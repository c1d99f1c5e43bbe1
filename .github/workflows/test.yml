# Runs every check, and keeps what they have built and tried: the site and the npm package.
name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian has Chromium and Firefox as ordinary packages, which the tests install.
    container: node:22-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - name: Install Rust and Python
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          apt-get update && apt-get install -y python3-venv
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs -o /tmp/rustup.sh
          sh /tmp/rustup.sh -y --default-toolchain 1.95.0 --target wasm32-unknown-unknown
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: release-npm
          path: build/planproof-*.tgz
