# shellcheck shell=bash
# Finds or installs what the other scripts need, and says so when it installs. Sourced, from any folder.
# Tools go into one cache folder; only system packages, such as the browser, go anywhere else.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

tools=${TRIPLET_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/triplet}
# shellcheck disable=SC2034 # The scripts that source this use it.
target=${CARGO_TARGET_DIR:-$PWD/target}
wasm=wasm32-unknown-unknown

say() { printf '\n==> %s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null; }

has_wasm_target() { [[ -d $(rustc --print target-libdir --target "$wasm" 2>/dev/null) ]]; }

# Where rustup cannot download, `rustup target add` hangs, so micromamba is tried first.
need_wasm_target() {
  has cargo || fail "Rust is needed: see https://rustup.rs"
  has_wasm_target && return
  if [[ ! -d $tools/toolchain/lib/rustlib/$wasm ]] && has micromamba; then
    say "Installing Rust 1.96 with its WASM target, and binaryen, from conda-forge into $tools/toolchain"
    micromamba create --yes --quiet --prefix "$tools/toolchain" --channel conda-forge \
      rust=1.96.0 "rust-std-$wasm=1.96.0" binaryen >&2
  fi
  if [[ -d $tools/toolchain/lib/rustlib/$wasm ]]; then
    PATH=$tools/toolchain/bin:$PATH
  else
    say "Installing Rust's WASM target with rustup"
    rustup target add "$wasm"
  fi
}

# The command must be of the same version as the crate.
need_wasm_bindgen() {
  local version
  version=$(grep -A1 '^name = "wasm-bindgen"' Cargo.lock | sed -n 's/^version = "\(.*\)".*/\1/p')
  PATH=$tools/wasm-bindgen-$version/bin:$PATH
  [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $version" ]] && return
  say "Installing wasm-bindgen-cli $version into $tools (a few minutes, once)"
  cargo install wasm-bindgen-cli --version "$version" --locked --debug --root "$tools/wasm-bindgen-$version"
}

need_wasm_opt() {
  PATH=$PATH:$tools/binaryen/bin
  # Older versions, such as Debian 12's, damage what today's Rust writes.
  [[ $(wasm-opt --version 2>/dev/null) =~ version\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 116)) && return
  PATH=$tools/binaryen/bin:$PATH
  [[ -x $tools/binaryen/bin/wasm-opt ]] && return
  say "Installing wasm-opt into $tools/binaryen"
  if has micromamba; then
    micromamba create --yes --quiet --prefix "$tools/binaryen" --channel conda-forge binaryen >&2
  elif has npm; then
    npm install --global --prefix "$tools/binaryen" binaryen >&2
  else
    cargo install wasm-opt --locked --root "$tools/binaryen"
  fi
}

need_build_tools() {
  need_wasm_target
  need_wasm_bindgen
  need_wasm_opt
}

# Each argument is COMMAND=PACKAGE, with Debian's name for the package.
need_programs() {
  local wanted missing=() sudo=()
  PATH=$PATH:/usr/sbin
  for wanted; do has "${wanted%=*}" || missing+=("${wanted#*=}"); done
  ((${#missing[@]})) || return 0
  has apt-get || fail "Please install these, and run this again: ${missing[*]}"
  ((EUID == 0)) || sudo=(sudo)
  say "Installing with apt-get: ${missing[*]}"
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes -qq --no-install-recommends "${missing[@]}" >&2
}

# Chromium, and the npm packages that drive it and check the pages and scripts.
need_browser() {
  need_programs chromium=chromium node=nodejs npm=npm
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    say "Installing playwright-core, axe-core and typescript into node_modules"
    npm ci --no-audit --no-fund >&2
  fi
  export PLAYWRIGHT_NODE_EXE PLAYWRIGHT_CLI_JS=$PWD/node_modules/playwright-core/cli.js
  PLAYWRIGHT_NODE_EXE=$(command -v node)
}

site() { cargo run --quiet --locked --package triplet-site --bin triplet-site -- "$@"; }
release_name() { echo "triplet-$(cargo pkgid --package triplet-site | sed 's/.*[@#]//')"; }
checksums() { if has sha256sum; then sha256sum "$@"; else shasum -a 256 "$@"; fi; }

optimise() {
  wasm-opt -Oz --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-reference-types \
    --enable-multivalue --enable-sign-ext --output "$1" "$1"
}
