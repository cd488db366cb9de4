# Fuzzes one reader: bash tests/fuzz/run.sh Ron|Xsb|Slc|Json|Grid [SECONDS]. Needs cargo-fuzz.
# With `check` in the place of a format, it only sees that the target compiles.
set -euo pipefail
cd "$(dirname "$0")/../.."

# The manifest is made here, since a second one in the repository would break `cargo install --git`.
mkdir -p "target/fuzz/corpus/$1"
cat >target/fuzz/Cargo.toml <<MANIFEST
[package]
name = "boxwright-fuzz"
edition = "2024"
metadata.cargo-fuzz = true

[[bin]]
name = "read"
path = "../../tests/fuzz/read.rs"

[dependencies]
boxwright = { path = "../..", default-features = false }
libfuzzer-sys = "0.4"

[workspace]
MANIFEST

if [[ $1 == check ]]; then
    exec cargo check --manifest-path target/fuzz/Cargo.toml
fi
FORMAT=$1 RUSTC_BOOTSTRAP=1 cargo fuzz run --fuzz-dir target/fuzz --sanitizer none read \
    "target/fuzz/corpus/$1" tests/fixtures tests/frozen -- -max_total_time="${2:-300}" -timeout=10 -max_len=2048
