# For a tag such as v1.2.3: once the tests pass, drafts a release with the command, the npm package and the site.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  command:
    needs: test
    strategy:
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: dist
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo xtask archive
        env:
          # `planproof init` writes this into a workflow.
          PLANPROOF_ACTION: ${{ github.repository }}@${{ github.ref_name }}
      - name: Try the archive outside the checkout
        run: |
          cd "$RUNNER_TEMP"
          cp "$GITHUB_WORKSPACE"/build/planproof-*.tar.gz archive.tar.gz
          tar -xzf archive.tar.gz --strip-components=1
          ./planproof review "$GITHUB_WORKSPACE/samples/sound.json"
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.os }}
          path: build/planproof-*.tar.gz

  draft:
    needs: command
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: assets
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: site
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tar -czf assets/planproof-site.tar.gz -C site .
          cp site/planproof.html assets/
          (cd assets && sha256sum -- planproof* > SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" assets/* --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes
