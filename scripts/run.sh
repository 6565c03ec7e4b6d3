#!/usr/bin/env bash
# Installs what is missing, builds the executable and the module if needed, and runs build/carom with these arguments.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_packages "${build_packages[@]}"
build "$root/build" all
exec "$root/build/carom" "$@"
