name: Test and package

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal -c clippy -c rustfmt -t wasm32-unknown-unknown && rustup default 1.95
      - run: scripts/package dist
      - if: runner.os == 'Linux'
        run: CABINET_TEST_RELEASE=$PWD/target/release/cabinet .ci/run
      # The end-to-end tests need X11, and the picture tests OpenGL 3.3. These runners have neither.
      - if: runner.os != 'Linux'
        run: |
          cargo test --locked --workspace --lib --bins --test carry --test driver --test media --test mixing --test rollback
          cabinet=$PWD/target/release/cabinet
          export CABINET_HOME=$RUNNER_TEMP/home
          cd "$RUNNER_TEMP"
          for game in racer undersea maze shooter; do
            "$cabinet" run "$game" --autopilot --ticks 3000 --record run.replay
            "$cabinet" run "$game" --replay run.replay
          done
          "$cabinet" test starter
          "$cabinet" new my-game
          "$cabinet" pack my-game --output my-game.cabinet
          "$cabinet" install my-game.cabinet --yes
          mv my-game source
          "$cabinet" export source --out exported.cabinet
          "$cabinet" run exported.cabinet --input source/tests/first-coin.play
          "$cabinet" run my-game --input source/tests/first-coin.play
      - uses: actions/upload-artifact@v4
        with:
          name: cabinet-${{ runner.os }}
          path: dist/
