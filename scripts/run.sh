#!/usr/bin/env bash
# Installs what is missing, builds build/carom if needed, and runs it with the arguments given.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_packages "${build_packages[@]}"
build "$root/build" carom
exec "$root/build/carom" "$@"
