#!/usr/bin/env bash
# The benchmark: builds carom, finds or installs the peers that the run needs, and compares them. Try --help.
# $PYTHON names a Python that has pymunk 7. Without one, pymunk is installed under build/.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/../../scripts/setup.sh"
cd "$root"

has_pymunk() {
    "$1" -c 'import pymunk; pymunk.Space.on_collision' 2>/dev/null
}

need_pymunk() {
    local folder=$root/build/pymunk
    has_pymunk "${PYTHON:=python3}" && return
    PYTHON=$folder/bin/python
    has_pymunk "$PYTHON" && return
    echo "Installing pymunk 7.1 in build/pymunk/" >&2
    if command -v micromamba >/dev/null; then
        quietly micromamba create --yes --prefix "$folder" --channel conda-forge 'pymunk=7.1'
    else
        need_packages python3-venv
        quietly python3 -m venv "$folder"
        quietly "$PYTHON" -m pip install 'pymunk==7.1.*'
    fi
}

need_packages "${build_packages[@]}"
build "$root/build" "all bench_stopwatch"
export CAROM=$root/build/carom PYTHON

engines=$(lua5.4 tests/bench/main.lua --list-engines "$@")
echo "$(sed -n 's/^model name\s*: //p;T;q' /proc/cpuinfo), $(nproc) cores"
echo "$("$CAROM" --version), $(sed -n 's/^CMAKE_BUILD_TYPE:STRING=//p' build/CMakeCache.txt) build"
if grep -qx love <<<"$engines"; then
    command -v love >/dev/null || need_packages love
    love --version
fi
if grep -qx pymunk <<<"$engines"; then
    need_pymunk
    "$PYTHON" -c 'import platform, pymunk; print("pymunk", pymunk.version, "on Python", platform.python_version())'
fi
if grep -qx box2d <<<"$engines"; then
    need_packages g++ libbox2d-dev
    quietly g++ -O2 -Wall -Wextra -o build/bench_box2d tests/bench/accuracy/with_box2d.cpp -lbox2d
    dpkg-query --show --showformat 'Box2D ${Version}\n' libbox2d-dev
fi
exec lua5.4 tests/bench/main.lua "$@"
