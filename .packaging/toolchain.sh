# shellcheck shell=bash
# Where ./dev gets its compilers and libraries, and how it runs CMake with them. It sets $root.
#
# CLLINT_PACKAGES chooses the source:
#   apt       Debian 12's packages, installed as root or with sudo
#   system    what is installed already
#   conda     conda-forge's packages, in a folder under build/
#   rootless  system if that is enough, and conda otherwise
# The default is apt where that can work, and rootless elsewhere.

: "${root:?}"
llvm=${CLLINT_LLVM_VERSION:-19}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
conda_prefix=$root/build/packages/llvm-$llvm
# The sysroot decides the oldest glibc on which the program runs.
oldest_glibc=2.28
toolchain_options=()

say() {
    echo "dev: $*" >&2
}

fail() {
    say "$@"
    exit 2
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        echo "$output" >&2
        fail "failed: $*"
    }
}

can_use_apt() {
    grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release || return 1
    ((EUID == 0)) || sudo -n true 2>/dev/null || [[ -t 0 && " $(id -Gn) " == *" sudo "* ]]
}

# install_missing DEBIAN-PACKAGE...
# Without apt the tools may be there under other package names, so this goes on.
install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if [[ ${CLLINT_PACKAGES:-apt} != apt ]] || ! can_use_apt; then
        say "this needs your system's equivalents of the Debian packages: ${missing[*]}"
        return 0
    fi
    ((EUID == 0)) || as_root=(sudo)
    say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    quietly "${as_root[@]}" apt-get update
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
}

conda_client() {
    type -P micromamba mamba conda "${MAMBA_EXE:-micromamba}" "${CONDA_EXE:-conda}" | sed -n 1p
}

# install_from_conda FOLDER PACKAGE...
# The stamp is written last, so a folder that was interrupted, moved or made for other packages
# is made again.
install_from_conda() {
    local stamp=$1/.cllint-packages client
    [[ ! -f $stamp || $(<"$stamp") != "$*" ]] || return 0
    client=$(conda_client) || true
    [[ -n $client ]] ||
        fail "this needs micromamba, mamba or conda on PATH, to fetch from conda-forge: ${*:2}"
    say "fetching from conda-forge into $1: ${*:2}"
    rm -rf "$1"
    mkdir -p "${1%/*}"
    CONDA_OVERRIDE_GLIBC=$oldest_glibc quietly "$client" create --yes --prefix "$1" \
        --override-channels --channel conda-forge "${@:2}"
    echo "$*" >"$stamp"
}

use_conda() {
    local machine platform
    machine=$(uname -m)
    platform=linux-${machine#x86_}
    install_from_conda "$conda_prefix" "gcc_$platform=14" "gxx_$platform=14" \
        "sysroot_$platform=$oldest_glibc" "clangdev=$llvm.*=default*" "llvmdev=$llvm" glib jansson \
        libz3 cmake ninja pkg-config cmocka patchelf python
    toolchain=conda
    build=$root/build/conda-$llvm
    export PATH=$conda_prefix/bin:$PATH PKG_CONFIG_PATH=$conda_prefix/lib/pkgconfig
    toolchain_options=(-G Ninja "-DCMAKE_PREFIX_PATH=$conda_prefix"
        "-DLLVM_CONFIG=$conda_prefix/bin/llvm-config" "-DCLLINT_LLVM_VERSION=$llvm"
        "-DCMAKE_C_COMPILER=$conda_prefix/bin/$machine-conda-linux-gnu-gcc"
        "-DCMAKE_CXX_COMPILER=$conda_prefix/bin/$machine-conda-linux-gnu-g++")
}

use_system() {
    toolchain=system
    build=$root/build
    [[ $llvm == 19 ]] || build=$root/build/llvm-$llvm
    toolchain_options=("-DCLLINT_LLVM_VERSION=${CLLINT_LLVM_VERSION:-}")
}

# CMake is the judge. Prints what it misses.
system_is_enough() {
    local folder output status=0
    type -P cmake >/dev/null || { echo "CMake is not installed" && return 1; }
    [[ $1 != tests ]] || pkg-config --exists cmocka 2>/dev/null ||
        { echo "cmocka is not installed" && return 1; }
    folder=$(mktemp -d)
    output=$(cmake -S "$root" -B "$folder" -DBUILD_TESTING=OFF \
        "-DCLLINT_LLVM_VERSION=${CLLINT_LLVM_VERSION:-}" 2>&1) || status=1
    rm -rf "$folder"
    grep -E -A2 -m1 'CMake Error|not found|No package' <<<"$output" || true
    return $status
}

# use_toolchain program|tests
# Sets $toolchain and $build.
use_toolchain() {
    local source=${CLLINT_PACKAGES:-} lack
    [[ -n $source ]] || { can_use_apt && source=apt; } || source=rootless
    use_system
    case $source in
    apt)
        install_missing g++ make cmake pkgconf libglib2.0-dev libjansson-dev libz3-dev \
            libmimalloc-dev "llvm-$llvm-dev" "libclang-$llvm-dev" "libclang-cpp$llvm-dev" \
            "libclang-common-$llvm-dev"
        [[ $1 != tests ]] || install_missing libcmocka-dev git
        ;;
    system) ;;
    conda)
        use_conda
        ;;
    rootless)
        if [[ -f $conda_prefix/.cllint-packages ]]; then
            use_conda
        elif [[ $1 == program ]] && "$build/cllint" --version &>/dev/null; then
            return 0
        elif ! lack=$(system_is_enough "$1"); then
            say "this system lacks something that the build needs:"$'\n'"$lack"
            [[ -n $(conda_client) ]] || fail "install what docs/install.md lists, or put" \
                "micromamba, mamba or conda on PATH, and ./dev will fetch it all without root"
            use_conda
        fi
        ;;
    *)
        fail "CLLINT_PACKAGES takes apt, system, conda or rootless, not '$source'"
        ;;
    esac
}

# configure FOLDER [CMAKE-OPTION...]
# CMake remembers its compilers and libraries, even wrong ones, so it starts afresh when the set-up
# has changed or the first try fails.
configure() {
    local stamp=$1/.cllint-set-up
    local set_up="$root $toolchain ${toolchain_options[*]} ${CC:-} ${CXX:-} ${LLVM_CONFIG:-}"
    local command=(cmake -S "$root" -B "$1" "${toolchain_options[@]}" "${@:2}")
    if [[ -f $stamp && $(<"$stamp") != "$set_up" ]] || ! "${command[@]}" &>/dev/null; then
        rm -rf "$1/CMakeCache.txt" "$1/CMakeFiles" "$stamp"
        quietly "${command[@]}"
    fi
    echo "$set_up" >"$stamp"
}

# Reads the output of make or Ninja, and says how far it is at each tenth.
show_progress() {
    local line percent shown=0 step=' (Building|Linking) '
    while IFS= read -r line; do
        if [[ $line =~ ^\[\ *([0-9]+)%\]$step ]]; then
            percent=${BASH_REMATCH[1]}
        elif [[ $line =~ ^\[([0-9]+)/([0-9]{2,})\]$step ]]; then
            percent=$((100 * BASH_REMATCH[1] / BASH_REMATCH[2]))
        else
            continue
        fi
        ((percent / 10 > shown)) || continue
        shown=$((percent / 10))
        say "built $percent%"
    done
}

# compile FOLDER TARGET
compile() {
    cmake --build "$1" --parallel "$jobs" --target "$2" 2>&1 </dev/null |
        tee "$1/build.log" | show_progress
}

compile_or_fail() {
    compile "$@" || {
        grep -vE '^\[ *[0-9]+(%|/[0-9]+)\] ' "$1/build.log" | tail -n 60 >&2
        fail "the build failed; its whole output is in $1/build.log"
    }
}
