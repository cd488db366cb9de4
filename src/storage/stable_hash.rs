//! A hash for names and ids that are stored.

use std::hash::Hasher;

/// FNV-1a as 16 hexadecimal digits. Files and players' browsers hold these, so no release may change it.
pub fn stable_hash(bytes: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}
