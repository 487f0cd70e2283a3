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
as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }
has() { command -v "$1" >/dev/null; }

has_wasm_target() { [[ -d $(rustc --print target-libdir --target "$wasm" 2>/dev/null) ]]; }

# Cargo itself refuses a Rust that is older than Cargo.toml's rust-version.
need_wasm_target() {
  has cargo || fail "Rust is needed: see https://rustup.rs"
  has_wasm_target && return
  has rustup || fail "Please install Rust's target $wasm, and run this again"
  say "Installing Rust's WASM target with rustup"
  rustup target add "$wasm"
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

# It reads what the crate wasm_split_helpers writes into a module.
need_wasm_split() {
  local version=0.2.4
  PATH=$tools/wasm-split-$version/bin:$PATH
  [[ -x $tools/wasm-split-$version/bin/wasm-split-cli ]] && return
  say "Installing wasm_split_cli_support $version into $tools (a minute, once)"
  cargo install wasm_split_cli_support --version "$version" --features build-binary --locked --debug \
    --root "$tools/wasm-split-$version"
}

need_build_tools() {
  need_wasm_target
  need_wasm_bindgen
  need_wasm_split
}

# Each argument is COMMAND=PACKAGE, with Debian's name for the package.
need_programs() {
  local wanted missing=()
  for wanted; do has "${wanted%=*}" || missing+=("${wanted#*=}"); done
  ((${#missing[@]})) || return 0
  has apt-get || fail "Please install these, and run this again: ${missing[*]}"
  say "Installing with apt-get: ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes -qq --no-install-recommends "${missing[@]}" >&2
}

# Debian's nginx is unpacked, not installed, as installing it would start a web server on this machine.
need_nginx() {
  PATH=$PATH:/usr/sbin:$tools/nginx/usr/sbin
  has nginx && return
  has apt-get || fail "Please install nginx, and run this again"
  say "Unpacking Debian's nginx into $tools/nginx"
  mkdir -p "$tools/nginx"
  (cd "$tools/nginx" && { apt-get download -qq nginx || { as_root apt-get update -qq && apt-get download -qq nginx; }; } && dpkg --extract nginx_*.deb .)
}

# Distributions ship an older one, so it is not installed from theirs.
need_node() {
  local oldest=26
  if has node && (($(node --print 'parseInt(process.versions.node)') >= oldest)); then return; fi
  fail "Node.js $oldest or later is needed: see https://nodejs.org"
}

# Chromium, and the npm packages that drive it and check the pages and scripts.
need_browser() {
  need_node
  need_programs chromium=chromium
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
