name: Publish the games

# Under Settings, Pages, choose GitHub Actions as the source.
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  export:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal -t wasm32-unknown-unknown && rustup default 1.95
      - run: scripts/setup
      - run: cargo run --locked --package cabinet -- export racer undersea maze shooter --web --out site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    needs: export
    runs-on: ubuntu-22.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
