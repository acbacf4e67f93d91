# Copy this to .github/workflows/ in your client's repository, and set two repository variables:
# MAGISTERIUM_MOCK_GIT, the git URL of your copy of the mock, and MAGISTERIUM_MOCK_COMMIT.
name: Test against magisterium-mock

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5

      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/magisterium-mock
          key: magisterium-mock-${{ runner.os }}-${{ runner.arch }}-${{ vars.MAGISTERIUM_MOCK_COMMIT }}

      - name: Build the mock
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          URL: ${{ vars.MAGISTERIUM_MOCK_GIT }}
          COMMIT: ${{ vars.MAGISTERIUM_MOCK_COMMIT }}
        run: |
          rustup toolchain install 1.95 --profile minimal
          cargo +1.95 install --locked --git "$URL" --rev "$COMMIT" magisterium-mock

      - run: npm ci

      # The tests get MAGISTERIUM_BASE_URL, MAGISTERIUM_A2A_URL and MAGISTERIUM_TOKEN. The step
      # fails if they do, or if their traffic breaks the contract.
      - run: magisterium-mock run -- npm test
