#!/usr/bin/env bash
# Tests the page in headless browsers. It installs its own npm packages, and uses $CAROM (default:
# build/carom), $CHROMIUM and $FIREFOX (default: chromium and firefox-esr on the PATH).
#
#   tests/browser/run.sh [BROWSER...]    chromium or firefox; by default, both
set -euo pipefail
# shellcheck source=.ci/tools.sh
source "$(dirname "$0")/../../.ci/tools.sh"
cd "$root"

need_web_tools
[ $# -gt 0 ] || set -- chromium firefox
for browser in "$@"; do
    echo "-- $browser"
    CAROM_BROWSER=$browser node --test --test-concurrency 1 --test-reporter spec tests/browser/*.test.js
done
