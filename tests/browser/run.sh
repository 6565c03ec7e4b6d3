#!/bin/sh
# Lints the replay page's JavaScript and tests the page in headless Chromium. It installs its own npm
# packages, and uses $CAROM (default: build/carom) and $CHROMIUM (default: chromium on the PATH).
set -eu
cd "$(dirname "$0")/../.."

npm ci --prefix tests/browser --silent --no-audit --no-fund

tools=tests/browser/node_modules/.bin
"$tools/prettier" --log-level warn --print-width 110 --check src/web tests/browser/*.js
"$tools/eslint" --config tests/browser/eslint.config.js src/web tests/browser/*.js
node --test tests/browser/replay.test.js
