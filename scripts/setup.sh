# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: installs what is missing, and builds. It writes only to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

build_packages=(
    cmake gcc libc6-dev make lua5.4 liblua5.4-dev libchipmunk-dev libsleef-dev libstb-dev libxxhash-dev
    libzstd-dev libmicrohttpd-dev
    lua-argparse lua-busted lua-dkjson lua-expat lua-filesystem lua-lpeg lua-yaml lua-zlib
)
test_packages=(curl libcmocka-dev libxml2-utils love)

# need_packages NAME...: installs the Debian packages that are missing.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        [ -e "$root/build/carom" ] || echo "carom needs what these Debian packages hold: $*" >&2
        return
    fi
    local installed name missing=() sudo=()
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for name in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $name"$'\n'* ]] || missing+=("$name")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || sudo=(sudo)
    echo "Installing${sudo[*]:+ with sudo}: ${missing[*]}" >&2
    quietly "${sudo[@]}" apt-get update || true
    quietly "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
}

# quietly COMMAND...: shows the command's output only if it fails. It never reads the caller's stdin.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    echo "$output" >&2
    return 1
}

# build FOLDER TARGETS [CMAKE_OPTION...]: brings the targets, named in one word, up to date.
build() {
    local folder=$1 targets
    read -ra targets <<<"$2"
    shift 2
    if [ ! -e "$folder/Makefile" ] && [ ! -e "$folder/build.ninja" ] || [ $# -gt 0 ]; then
        echo "Building in ${folder#"$root"/}/" >&2
        quietly cmake -S "$root" -B "$folder" "$@"
    fi
    quietly cmake --build "$folder" --parallel "$jobs" --target "${targets[@]}"
}
