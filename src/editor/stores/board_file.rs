//! A small file about one board, as the app's stores have them.
//!
//! Its first line is a checksum, so damage is always seen. The board is given as its rows or as a hash.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::storage::stable_hash;

pub const EXTENSION: &str = "ron";

/// Tells values apart within one run.
pub fn key_of(value: &impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&fnv::FnvBuildHasher::default(), value)
}

fn heading(body: &str) -> String {
    format!("// {}", stable_hash(body.as_bytes()))
}

pub fn path(folder: &Path, board: &impl Display) -> PathBuf {
    folder.join(format!("{}.{EXTENSION}", stable_hash(board.to_string().as_bytes())))
}

pub fn encode(board: &impl Display, value: &impl Serialize) -> io::Result<Vec<u8>> {
    let body = ron::to_string(&(board.to_string(), value)).map_err(io::Error::other)? + "\n";
    Ok(format!("{}\n{body}", heading(&body)).into_bytes())
}

/// `None` if the file is damaged, or is not about this board.
pub fn decode<T: DeserializeOwned>(board: &impl Display, bytes: &[u8]) -> Option<T> {
    let (first, body) = str::from_utf8(bytes).ok()?.split_once('\n')?;
    let (rows, value): (String, T) = (first == heading(body)).then(|| ron::from_str(body))?.ok()?;
    (rows == board.to_string()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_damaged_byte_gives_a_wrong_value() {
        let board = crate::level::Board::blank(1, 2);
        let whole = encode(&board, &12_345).unwrap();
        assert_eq!(decode(&board, &whole), Some(12_345));
        for index in 0..whole.len() {
            let mut damaged = whole.clone();
            damaged[index] ^= 1;
            assert_eq!(decode::<u32>(&board, &damaged), None);
        }
    }
}
