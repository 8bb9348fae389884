# Cargo alone is enough to run and to test; these are shortcuts.

set positional-arguments

# List the recipes
default:
    @just --list

# Build target/release/quadrille
build:
    cargo build --release

# Build target/site: the page as a static site, which needs no server
site:
    crates/wasm/build-site

# Run the tests
test:
    cargo test --workspace

# Check formatting, lints and rustdoc
lint:
    cargo fmt --all --check
    cargo fmt --check --manifest-path crates/api/fuzz/Cargo.toml
    cargo clippy --workspace --all-targets -- -D warnings
    RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps

# Time the program; `just bench --help` says how to add files and rivals
bench *args:
    cargo bench -q -p quadrille --bench race -- "$@"

# Remake the manual's pictures and example output, and build the API docs
docs:
    TRYCMD=overwrite cargo test -p quadrille --test cli -- docs:: teaching::
    cargo doc --workspace --no-deps

# Check every engine against dancing links on a million random 9×9 grids
cross-check:
    cargo test --release -p quadrille-sudoku --test sudoku -- --ignored --nocapture

# Fuzz a parser: read, damage, mark, cover or small; needs cargo-fuzz
fuzz target seconds="600":
    cd crates/api && RUSTC_BOOTSTRAP=1 cargo fuzz run -s none {{target}} -- -max_total_time={{seconds}} -timeout=10 -rss_limit_mb=1024
