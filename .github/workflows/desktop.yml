# This workflow has never been run: Lacuna was built where GitHub, and so Electron's binary, can't be reached.
name: Desktop

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
          cache: npm
      - run: npm ci --ignore-scripts
      - name: Download Electron, so that the suite drives it and not the stand-in
        run: npx --no install-electron
      - run: npx tsx scripts/install-browser.ts
      - run: npm run build

      - name: End-to-end suite on real Electron (Linux)
        if: runner.os == 'Linux'
        run: |
          # Ubuntu withholds the user namespaces that Chromium's sandbox needs.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24' npm run test:e2e
      - name: End-to-end suite on real Electron
        if: runner.os != 'Linux'
        run: npm run test:e2e
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ runner.os }}
          path: test-results

      - run: npm run check:package
        if: runner.os == 'Linux'

      - name: Build the installers, without a certificate
        run: npm run installers
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: false
      - uses: actions/upload-artifact@v4
        with:
          name: lacuna-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.exe
            dist/*.dmg
            dist/*.AppImage
