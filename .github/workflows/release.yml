name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  DENO_VERSION: 2.9.6
  NO_COLOR: "1"

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - name: The tag is the program's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - run: deno task compile
      - run: deno task archive
      - run: deno task registry-entry "$GITHUB_REPOSITORY"
      - name: Write the tool changes since the last release
        run: |
          if previous=$(git describe --tags --abbrev=0 --match 'v*' "$GITHUB_SHA^"); then
            git archive "$previous" tests/snapshots | tar -x -C "$RUNNER_TEMP"
          fi
          deno task -q surface-diff "$RUNNER_TEMP/tests/snapshots" tests/snapshots > dist/release/tool-changes.md
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release
          if-no-files-found: error

  end-to-end:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, file: linux-x64 }
          - { os: ubuntu-24.04-arm, file: linux-arm64 }
          - { os: macos-15-intel, file: macos-x64 }
          - { os: macos-15, file: macos-arm64 }
          - { os: windows-2025, file: windows-x64.exe }
          - { os: windows-11-arm, file: windows-arm64.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: ${{ runner.temp }}/release
      - name: Run the end-to-end tests against the binary
        env:
          FILE: ${{ matrix.file }}
        run: |
          export SEVDESK_MCP_BIN="$RUNNER_TEMP/release/sevdesk-mcp-${GITHUB_REF_NAME#v}-$FILE"
          chmod +x "$SEVDESK_MCP_BIN"
          deno task test:e2e

  publish:
    needs: [ci, end-to-end]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
      - run: sha256sum --check SHA256SUMS
      - uses: actions/attest-build-provenance@v3
        with:
          subject-checksums: SHA256SUMS
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes \
            --notes-file tool-changes.md sevdesk-mcp-* SHA256SUMS server.json
