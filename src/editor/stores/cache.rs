//! A bounded folder of what can be worked out again, with a file for each board.
//!
//! A file is replaced in one step, so windows need no lock. A damaged one is just missing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::board_file;
use crate::level::Board;
use crate::storage::disk;

/// The least that a file takes up on most disks, which also bounds their number.
const BLOCK_BYTES: u64 = 4096;

#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    max_bytes: u64,
    /// Since the folder was last measured; more than it may hold, if it never was.
    bytes_added: Arc<AtomicU64>,
}

impl Cache {
    pub fn new(folder: PathBuf, max_bytes: u64) -> Self {
        Self { folder, max_bytes, bytes_added: Arc::new(AtomicU64::new(max_bytes)) }
    }

    pub fn get<T: DeserializeOwned>(&self, board: &Board) -> Option<T> {
        let path = board_file::path(&self.folder, board);
        let value = board_file::decode(board, &disk::read_file(&path).ok()?)?;
        // What is in use is the last to go.
        let file = File::options().write(true).open(path);
        file.and_then(|it| it.set_modified(SystemTime::now())).ok();
        Some(value)
    }

    pub fn put(&self, board: &Board, value: &impl Serialize) -> io::Result<()> {
        let content = board_file::encode(board, value)?;
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(&content)?;
        file.persist(board_file::path(&self.folder, board))?;
        let bytes = BLOCK_BYTES.max(content.len() as u64);
        if self.bytes_added.fetch_add(bytes, Relaxed) + bytes > self.max_bytes / 16 {
            self.bytes_added.store(0, Relaxed);
            self.prune()?;
        }
        Ok(())
    }

    /// Removes the files that were used longest ago, leaving room for what comes before next time.
    fn prune(&self) -> io::Result<()> {
        let describe = |entry: fs::DirEntry| {
            let about = entry.metadata().ok()?;
            Some((about.modified().ok()?, about.len().max(BLOCK_BYTES), entry.path()))
        };
        let mut files: Vec<(SystemTime, u64, PathBuf)> =
            fs::read_dir(&self.folder)?.flatten().filter_map(describe).collect();
        files.sort_unstable();
        let mut bytes = 0;
        for (_, length, path) in files.into_iter().rev() {
            bytes += length;
            if bytes > self.max_bytes - self.max_bytes / 16 {
                // Another window may have been quicker.
                fs::remove_file(path).ok();
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_within_its_bound() {
        let folder = tempfile::tempdir().unwrap();
        let store = Cache::new(folder.path().to_owned(), 32 * BLOCK_BYTES);
        (1..=100).for_each(|columns| store.put(&Board::blank(1, columns), &columns).unwrap());
        assert!((16..=32).contains(&fs::read_dir(&folder).unwrap().count()));
        assert_eq!(store.get(&Board::blank(1, 100)), Some(100));
    }
}
