# Builds the library for a browser, and compares its answers under Node with the program's.
#   BOXWRIGHT=target/debug/boxwright bash tests/wasm/run.sh
set -euo pipefail
BOXWRIGHT=$(realpath "$BOXWRIGHT")
cd "$(dirname "$0")/../.."
crate=$(mktemp -d)
trap 'rm -rf "$crate"' EXIT
cp Cargo.lock "$crate"
cat >"$crate/Cargo.toml" <<END
[package]
name = "game"
edition = "2024"
[lib]
path = "$PWD/tests/wasm/game.rs"
crate-type = ["cdylib"]
[dependencies]
boxwright = { path = "$PWD", default-features = false }
END
# This only drops what the crate does not use from the lock file.
cargo metadata --format-version 1 --manifest-path "$crate/Cargo.toml" >/dev/null
packaging/cross wasm32-unknown-unknown build --release --manifest-path "$crate/Cargo.toml" --target-dir target/wasm
BOXWRIGHT=$BOXWRIGHT node tests/page/wasm.js target/wasm/wasm32-unknown-unknown/release/game.wasm
