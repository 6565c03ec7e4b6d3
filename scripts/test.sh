#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test that needs no browser.
#
#   scripts/test.sh [FOLDER [CMAKE_OPTION...]]    builds in FOLDER, not in build/
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

folder=$(realpath -m "${1:-$root/build}")
need_packages "${build_packages[@]}" "${test_packages[@]}"
# An option makes CMake configure again, and so find what has just been installed.
build "$folder" "all test_programs" -UCMOCKA_LIBRARY "${@:2}"

cd "$folder"
rm -rf Testing
status=0
CMOCKA_MESSAGE_OUTPUT=TAP ctest --parallel "$jobs" --output-on-failure --no-tests=error --timeout 900 || status=1

# CTest counts programs. The tests in them are in its log: as TAP, or as the last line of `carom test`.
# A program that died without reporting a failure still counts as one.
awk '
    /^[0-9]+\/[0-9]+ Testing: / { reported = 0 }
    /^ok [0-9]+.* # SKIP/ { next }
    /^ok [0-9]+/ { passed++ }
    /^not ok [0-9]+/ { failed++; reported++ }
    /^[0-9]+ passed, [0-9]+ failed/ { passed += $1; failed += $3; reported += $3 }
    /^Test Failed\.$/ && !reported { failed++ }
    END { printf "%d passed, %d failed\n", passed, failed }
' Testing/Temporary/LastTest.log
exit "$status"
