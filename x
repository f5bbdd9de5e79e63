#!/usr/bin/env bash
# Gets as far as building cargo-dos, whose doctor sees to the other tools, and then hands the
# command to it. Try `./x --help`.
# Only root on Debian installs anything; everyone else is told what is missing.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")"

export PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
rust_version=$(sed -n 's/^channel *= *"\(.*\)"/\1/p' rust-toolchain.toml)

say() { printf 'x: %s\n' "$*" >&2; }
die() { say "$@" && exit 1; }
have() { command -v "$1" >/dev/null; }
may_install() { [[ $EUID == 0 ]] && grep -qsx ID=debian /etc/os-release; }
cargo_dos=(cargo run --quiet --profile test --package cargo-dos --)

# Whether the pinned compiler is here, perhaps under another name such as "stable".
find_rust() {
    local -x RUSTUP_AUTO_INSTALL=0
    local name
    [[ $(rustc --version 2>/dev/null) == "rustc $rust_version "* ]] && return
    for name in $(rustup toolchain list 2>/dev/null | cut -d' ' -f1); do
        if [[ $(rustup run "$name" rustc --version 2>/dev/null) == "rustc $rust_version "* ]]; then
            export RUSTUP_TOOLCHAIN=$name
            return
        fi
    done
    return 1
}

if ! find_rust; then
    have rustup || die "missing: Rust $rust_version. Install rustup, Rust's own installer, first."
    install=(rustup toolchain install "$rust_version" --profile minimal --no-self-update)
    may_install || die "missing: Rust $rust_version. To install: ${install[*]}"
    say "installing Rust $rust_version with rustup"
    "${install[@]}" >&2
fi
if ! have cc; then
    may_install || die "missing: cc, which Rust links with. Install gcc or clang."
    say "installing gcc with apt-get"
    apt-get -qq update >&2
    DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends gcc libc6-dev >/dev/null
fi

needs=(rust-src clang libclang nasm)
case " $* " in
'  ' | *' --help '* | *' -h '*) needs=() ;;
' demo '* | ' bench '*) needs+=(dosbox-x) ;;
' lint '*) needs+=(rustfmt clippy shellcheck) ;;
' test '*)
    needs+=(rustfmt clippy shellcheck dosbox-x dosbox Xvfb xdotool git mcopy fsck.fat unzip)
    # fsck.fat is in a folder that only root has on PATH.
    export PATH=$PATH:/usr/sbin:/sbin
    [[ -z ${DOS_EXTRAS:-} ]] || needs+=(qemu-system-i386)
    ;;
esac
if ((${#needs[@]})); then
    doctor=(doctor --quiet --only "${needs[@]}")
    if may_install; then doctor+=(--install); fi
    "${cargo_dos[@]}" "${doctor[@]}"
fi

exec "${cargo_dos[@]}" project "$@"
