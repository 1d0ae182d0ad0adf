name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: '20.19'
          cache: npm
      # Puts micromamba on PATH, so that npm test can fetch code-server.
      - uses: mamba-org/setup-micromamba@v2
      # Ubuntu's AppArmor would keep it from making namespaces. The last line fails if the sandbox's tests would be skipped.
      - name: Install bubblewrap
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev true
      - run: npm test
      - name: Test commands without a sandbox
        run: npm run test:unit -- extension/features/terminal
        env:
          OUTRIGGER_BWRAP: /bin/false
      - uses: actions/upload-artifact@v4
        with:
          name: outrigger.vsix
          path: dist/outrigger.vsix
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results
          path: test-results
