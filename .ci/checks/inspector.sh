#!/usr/bin/env bash
# The inspector and the consent page work in Chromium.
source .ci/lib.sh

apt_install chromium curl
npm_install tests/inspector
npm test --prefix tests/inspector
