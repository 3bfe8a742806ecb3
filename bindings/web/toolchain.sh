# shellcheck shell=bash
# Sourced by `build` and `check`. It moves to this folder, puts on the PATH a Rust that builds for WebAssembly, and
# installs the npm packages.

for folder in CARGO_TARGET_DIR PUZZLEMILL_RUST; do
    [[ ${!folder:-/} == /* ]] || export "$folder=$PWD/${!folder}"
done
cd "$(dirname "${BASH_SOURCE[0]}")" || exit

wasm=wasm32-unknown-unknown
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}

lacks() {
    echo "bindings/web: this needs $1" >&2
    exit 2
}

builds_wasm() {
    command -v cargo >/dev/null && [[ -d $(rustc --print target-libdir --target "$wasm" 2>/dev/null) ]]
}

if ! command -v npm >/dev/null || ! node -e 'process.exit(Number(parseInt(process.versions.node) < 20))'; then
    lacks "Node.js 20 or later, with npm"
fi

if [[ -n ${PUZZLEMILL_RUST:-} ]]; then
    PATH=$PUZZLEMILL_RUST/bin:$PATH
    if [[ ! -x $PUZZLEMILL_RUST/bin/cargo ]] || ! builds_wasm; then
        lacks "bin/cargo and the $wasm target in PUZZLEMILL_RUST, which is $PUZZLEMILL_RUST"
    fi
elif ! builds_wasm; then
    own=$CARGO_TARGET_DIR/rust
    if [[ -d $own/lib/rustlib/$wasm ]]; then
        PATH=$own/bin:$PATH
    elif ! { command -v rustup >/dev/null && rustup target add "$wasm" >&2; } && command -v micromamba >/dev/null; then
        echo "bindings/web: installing Rust from conda-forge in $own" >&2
        micromamba create --quiet --yes --prefix "$own" --channel conda-forge rust=1.90.0 "rust-std-$wasm=1.90.0" >&2
        PATH=$own/bin:$PATH
    fi
    builds_wasm || lacks "Rust 1.90 or later with the $wasm target: install rustup or micromamba, or set PUZZLEMILL_RUST"
fi

if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    npm ci --include=dev --ignore-scripts --no-audit --no-fund >&2
fi
PATH=$PWD/node_modules/.bin:$PATH
