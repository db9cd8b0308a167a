name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  desktop:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, name: linux-x86_64, program: gridwalk }
          - { runner: macos-latest, name: macos-arm64, program: gridwalk }
          - { runner: windows-latest, name: windows-x86_64, program: gridwalk.exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo build --release --locked
      - run: tar czf gridwalk-${{ matrix.name }}.tar.gz LICENSE-MIT LICENSE-APACHE README.md -C target/release ${{ matrix.program }}
      - uses: actions/upload-artifact@v4
        with:
          name: gridwalk-${{ matrix.name }}
          path: gridwalk-*.tar.gz
  publish:
    needs: desktop
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes gridwalk-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
