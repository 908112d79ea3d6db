name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: make test

  package:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}
      - run: make dist
      - run: make compose
      - uses: actions/upload-artifact@v4
        with:
          name: laglab
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip

  macos:
    runs-on: macos-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}
      - run: make demo
      - run: make install PREFIX="$RUNNER_TEMP/local" && "$RUNNER_TEMP/local/bin/laglab" --version

  windows:
    needs: package
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17}
      - uses: actions/download-artifact@v4
        with: {name: laglab}
      - run: |
          Expand-Archive (Get-Item laglab-*.zip) unpacked
          & (Get-Item unpacked/*/bin/laglab.cmd).FullName profiles
