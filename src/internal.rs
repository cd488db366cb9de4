//! What the binary, the benchmarks and the tests need. None of it is promised to stay.

#[cfg(feature = "cli")]
pub use crate::cli::run;
