name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 5 1 * *" # monthly, to meet new releases of the dependencies before students do

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: bash .ci/run
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # To publish, set Pages' source to "GitHub Actions" and the variable PUBLISH_SITE to "true".
  publish:
    if: github.ref == 'refs/heads/main' && vars.PUBLISH_SITE == 'true'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
