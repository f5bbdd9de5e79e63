#!/usr/bin/env bash
# Installs the tools that a command needs, then hands it to cargo-dos. Try `./x --help`.
# Only root on Debian installs anything; everyone else is told what is missing.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/move2vid
export PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin:$cache/bin:/usr/sbin
rust_version=$(sed -n 's/^channel *= *"\(.*\)"/\1/p' rust-toolchain.toml)

say() { printf 'x: %s\n' "$*" >&2; }
die() { say "$@" && exit 1; }
have() { command -v "$1" >/dev/null; }
os_release() { sed -n "s/^$1=//p" /etc/os-release 2>/dev/null | tr -d '"'; }
may_install() { [[ $EUID == 0 && $(os_release ID) == debian ]]; }

# Sets $sysroot if the pinned compiler is here, perhaps under another name such as "stable".
find_rust() {
    local -x RUSTUP_AUTO_INSTALL=0
    local name
    if [[ $(rustc --version 2>/dev/null) != "rustc $rust_version "* ]]; then
        for name in $(rustup toolchain list 2>/dev/null | cut -d' ' -f1) ''; do
            [[ $name ]] || return 1
            [[ $(rustup run "$name" rustc --version 2>/dev/null) == "rustc $rust_version "* ]] && break
        done
        export RUSTUP_TOOLCHAIN=$name
    fi
    sysroot=$(rustc --print sysroot)
}

have_component() {
    case $1 in
    rust-src) [[ -f $sysroot/lib/rustlib/src/rust/library/core/Cargo.toml ]] ;;
    rustfmt) [[ -x $sysroot/bin/rustfmt ]] ;;
    clippy) [[ -x $sysroot/bin/cargo-clippy ]] ;;
    esac
}

have_tool() {
    case $1 in
    ar) have ar || have llvm-ar ;;
    dosbox-x) [[ ${DOSBOX_X:-} ]] || have dosbox-x ;;
    libclang)
        # Only Linux packages it apart from clang.
        [[ ${LIBCLANG_PATH:-} || $OSTYPE != linux* ]] && return
        local file
        for file in /usr/{,local/}lib{,64}/{,*-linux-*/,llvm*/lib{,64}/}libclang{,-[0-9]*}.so*; do
            [[ -e $file ]] && return
        done
        return 1
        ;;
    *) have "$1" ;;
    esac
}

# The package that holds tool $2 under package manager $1; nothing if none is known.
package_of() {
    case $1:$2 in
    apt-get:cc) echo gcc libc6-dev ;;
    apt-get:libclang) echo libclang-dev ;;
    apt-get:dosbox-x) if apt-cache show dosbox-x 2>/dev/null | grep '^Package:' >/dev/null; then echo dosbox-x; fi ;;
    dnf:libclang) echo clang-devel ;;
    dnf:shellcheck) echo ShellCheck ;;
    dnf:dosbox-x | pacman:dosbox-x) ;;
    pacman:libclang) echo clang ;;
    brew:cc | brew:ar | brew:clang | brew:libclang) echo llvm ;;
    apt-get:Xvfb) echo xvfb ;;
    dnf:Xvfb) echo xorg-x11-server-Xvfb ;;
    pacman:Xvfb) echo xorg-server-xvfb ;;
    brew:Xvfb) echo xorg-server ;;
    brew:qemu-system-i386) echo qemu ;;
    *:qemu-system-i386) echo qemu-system-x86 ;;
    *:mcopy) echo mtools ;;
    *:fsck.fat) echo dosfstools ;;
    *:cc) echo gcc ;;
    *:ar) echo binutils ;;
    *) echo "$2" ;;
    esac
}

# Sets $packages to what manager $1 offers of the missing tools, and $unpackaged to the rest.
find_packages() {
    local tool package
    packages='' unpackaged=''
    for tool in $missing_tools; do
        package=$(package_of "$1" "$tool")
        if [[ -z $package ]]; then
            unpackaged+=" $tool"
        elif [[ "$packages " != *" $package "* ]]; then
            packages+=" $package"
        fi
    done
}

find_missing() {
    local name
    missing_rust='' missing_components='' missing_tools=''
    find_rust || missing_rust=" Rust $rust_version"
    for name in $components; do
        if [[ $missing_rust ]] || ! have_component "$name"; then missing_components+=" $name"; fi
    done
    for name in $tools; do have_tool "$name" || missing_tools+=" $name"; done
    missing=$missing_rust$missing_components$missing_tools
}

explain_missing() {
    local manager install packages='' unpackaged=$missing_tools
    say "missing:$missing. To install:"
    if [[ $missing_rust$missing_components ]]; then
        have rustup || say "  rustup, Rust's own installer, and then"
        say "  rustup toolchain install $rust_version --profile minimal${missing_components// / -c }"
    fi
    for install in 'sudo apt-get install' 'sudo dnf install' 'sudo pacman -S' 'brew install'; do
        manager=${install#sudo } && manager=${manager%% *}
        if have "$manager"; then find_packages "$manager" && break; fi
    done
    [[ -z $packages ]] || say "  $install$packages"
    [[ -z $unpackaged ]] || say "  from its own release, into a folder on PATH:$unpackaged"
    exit 1
}

new_scratch() {
    mkdir -p "$cache"
    scratch=$(mktemp -d "$cache/partial.XXXXXX")
    trap 'rm -rf "$cache"/partial.*' EXIT
}

install_rust() {
    local name
    have rustup || return 0
    if [[ $missing_rust ]]; then
        say "installing Rust $rust_version with rustup"
        rustup toolchain install "$rust_version" --profile minimal --no-self-update >&2 || return 0
        find_rust || return 0
    fi
    for name in $missing_components; do
        have_component "$name" && continue
        say "installing $name with rustup"
        rustup component add "$name" >&2 && continue
        if [[ $name == rust-src ]] && have micromamba; then
            say "installing rust-src from conda-forge instead"
            new_scratch
            micromamba create --quiet --yes --no-deps --prefix "$scratch/env" \
                --channel conda-forge "rust-src=$rust_version" >&2 || continue
            mkdir -p "$sysroot/lib/rustlib/src"
            rm -rf "$sysroot"/lib/rustlib/src/rust{,.partial}
            cp -RL "$scratch/env/lib/rustlib/src/rust" "$sysroot/lib/rustlib/src/rust.partial"
            mv "$sysroot"/lib/rustlib/src/rust{.partial,}
        fi
    done
}

# Debian 12 has no DOSBox-X. Debian 13's runs from a private folder with its own C library.
unpack_trixie_dosbox() {
    local mirror deb loader
    say "installing DOSBox-X from Debian 13 into $cache"
    # shellcheck disable=SC2016 # apt expands $(REPO_URI) itself.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Codename: bookworm' | sed -n 1p)
    [[ $mirror ]] || die "apt knows no Debian mirror to get DOSBox-X from"
    new_scratch
    mkdir -p "$scratch"/{lists/partial,archives/partial,empty,root} "$cache/bin"
    touch "$scratch/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$scratch/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$scratch/sources.list" -o "Dir::Etc::SourceParts=$scratch/empty"
        -o "Dir::State::lists=$scratch/lists" -o "Dir::State::status=$scratch/status" -o "Dir::Cache=$scratch"
        -o "Dir::State::extended_states=$scratch/extended_states" -o APT::Sandbox::User=root -o Acquire::Retries=3)
    "${apt[@]}" update >&2
    "${apt[@]}" install --download-only --no-install-recommends dosbox-x >&2
    for deb in "$scratch"/archives/*.deb; do dpkg -x "$deb" "$scratch/root"; done
    loader=$(cd "$scratch/root" && echo usr/lib/*-linux-*/ld-linux*.so.*)
    cat >"$scratch/dosbox-x" <<WRAPPER
#!/bin/sh
root=\$(dirname "\$(readlink -f "\$0")")/../dosbox-x
libs=\$root/${loader%/*}
export GCONV_PATH="\$libs/gconv" LIBGL_DRIVERS_PATH="\$libs/dri"
exec "\$root/$loader" --library-path "\$libs:\$libs/pulseaudio" "\$root/usr/bin/dosbox-x" "\$@"
WRAPPER
    chmod +x "$scratch/dosbox-x"
    # The wrapper marks the install as finished, so it moves last.
    rm -rf "$cache/dosbox-x"
    mv "$scratch/root" "$cache/dosbox-x"
    mv "$scratch/dosbox-x" "$cache/bin/dosbox-x"
}

install_tools() {
    apt-get -qq update >&2 || say "apt-get update failed; trying the package lists that are here"
    find_packages apt-get
    if [[ $packages ]]; then
        say "installing with apt-get:$packages"
        # shellcheck disable=SC2086 # One word for each package.
        DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends $packages >/dev/null
    fi
    if [[ $unpackaged == *dosbox-x* && $(os_release VERSION_ID) == 12 ]]; then unpack_trixie_dosbox; fi
}

# The harness inside cargo-dos assembles its DOS helpers, so even the help needs nasm.
components='' tools='cc nasm'
case " $* " in
*' --help '* | *' -h '*) ;;
' build '* | ' floppy '*) components='rust-src' tools+=' clang libclang ar' ;;
' demo '* | ' bench '*) components='rust-src' tools+=' clang libclang ar dosbox-x' ;;
' lint '*) components='rust-src rustfmt clippy' tools+=' clang libclang ar shellcheck' ;;
' test '*) components='rust-src rustfmt clippy' tools+=' clang libclang ar dosbox-x shellcheck dosbox Xvfb xdotool mcopy fsck.fat unzip' ;;
esac
if [[ $tools == *xdotool* && ${DOS_EXTRAS:-} ]]; then tools+=' qemu-system-i386'; fi

find_missing
if [[ $missing ]] && may_install; then
    (
        # Two runs at once would share apt and the cache, so the second waits and looks again.
        mkdir -p "$cache" && exec 9>"$cache/lock" && flock 9
        find_missing
        [[ -z $missing_tools ]] || install_tools
        [[ -z $missing_rust$missing_components ]] || install_rust
    )
    find_missing
fi
[[ -z $missing ]] || explain_missing

exec cargo run --quiet --profile test --package cargo-dos -- project "$@"
