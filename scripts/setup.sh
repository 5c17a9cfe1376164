# What scripts/quickstart and scripts/test share. They source it from the repository's root.

# To build warpeval and draw its reports.
# shellcheck disable=SC2034
packages=(build-essential cmake ninja-build pkgconf git libsleef-dev libglib2.0-dev libgsl-dev
    libhdf5-dev libyaml-dev libcsv-dev zlib1g-dev gnuplot-nox fonts-dejavu-core)

say() {
    printf '\n== %s\n' "$*"
}

fail() {
    printf '%s: %s\n' "$0" "$*" >&2
    exit 2
}

is_installed() {
    # The other gnuplot packages serve as well, and installing this one would remove them.
    [[ $1 == gnuplot-nox ]] && command -v gnuplot >/dev/null && return
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

install_missing() {
    if ! command -v apt-get >/dev/null; then
        say "This is not Debian, so nothing is installed. The build needs the equivalents of: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing missing Debian packages: ${missing[*]}"
    # One unreachable source need not stop packages that come from the others.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

# build PRESET [CMAKE_OPTION...]
build() {
    say "Building the $1 preset"
    cmake --preset "$@" --log-level=STATUS
    cmake --build --preset "$1"
}
