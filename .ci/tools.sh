# shellcheck shell=bash
# Sourced by the other scripts here: installs the checkers that Debian lacks, outside the checkout.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"

chosen=("$@")
tools=${XDG_CACHE_HOME:-$HOME/.cache}/carom-tools
stylua_version=2.5.2
stylua=$tools/stylua-$stylua_version/node_modules/.bin/stylua
luals_version=3.17.1
luals=$tools/luals-$luals_version/bin/lua-language-server

need_npm() {
    command -v npm >/dev/null || need_packages nodejs npm
}

need_stylua() {
    [ ! -x "$stylua" ] || return 0
    need_npm
    echo "Installing StyLua in $tools" >&2
    quietly npm install --prefix "${stylua%/node_modules/*}" "@johnnymorganz/stylua-bin@$stylua_version"
}

# The page's formatter, linter, type checker and browser driver.
web_tools=$root/tests/browser/node_modules/.bin
need_web_tools() {
    [ ! "$web_tools/../.package-lock.json" -nt "$root/tests/browser/package-lock.json" ] || return 0
    need_npm
    echo "Installing the page's tools in tests/browser" >&2
    quietly npm ci --prefix "$root/tests/browser" --no-audit --no-fund
}
# shellcheck disable=SC2034
web_files='^(src|tests/browser)/.*(\.js|\.css|\.html|/style\.json)$'
prettier() {
    need_web_tools && "$web_tools/prettier" --log-level warn --print-width 110 "$@"
}

need_luals() {
    [ ! -x "$luals" ] || return 0
    local conda
    conda=$(command -v micromamba || command -v mamba || command -v conda) || {
        echo "lua-language-server comes from conda-forge: put micromamba, mamba or conda on the PATH." >&2
        return 1
    }
    echo "Installing lua-language-server in $tools" >&2
    quietly "$conda" create --yes --prefix "${luals%/bin/*}" --channel conda-forge "lua-language-server=$luals_version"
}

# sources REGEX: sets `files` to the files that match, among the paths in `chosen`. Fails if there are none.
sources() {
    mapfile -t files < <(
        git ls-files --cached --others --exclude-standard -- "${chosen[@]}" | grep -E "$1" |
            while read -r file; do [ ! -f "$file" ] || echo "$file"; done
    )
    [ ${#files[@]} -gt 0 ]
}
