//! A bounded folder of small files, each about one board.
//!
//! A file is replaced in one step, so windows need no lock. Its first line is a checksum, so a
//! damaged one is just missing. Names and checksums are FNV-1a, which no release may change.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::level::Board;
use crate::storage::disk;

/// The least that a file takes up on most disks, which also bounds their number.
const BLOCK_BYTES: u64 = 4096;

#[derive(Clone)]
pub struct BoundedStore {
    folder: PathBuf,
    max_bytes: u64,
    /// Since the folder was last measured; more than it may hold, if it never was.
    bytes_added: Arc<AtomicU64>,
}

fn hash(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// Tells values apart within one run.
pub fn key_of(value: &impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&fnv::FnvBuildHasher::default(), value)
}

fn heading(body: &str) -> String {
    format!("// {:016x}", hash(body))
}

impl BoundedStore {
    pub fn new(folder: PathBuf, max_bytes: u64) -> Self {
        Self { folder, max_bytes, bytes_added: Arc::new(AtomicU64::new(max_bytes)) }
    }

    /// Whether nothing has ever been put into it.
    pub fn is_unused(&self) -> bool {
        !self.folder.exists()
    }

    fn path(&self, rows: &str) -> PathBuf {
        self.folder.join(format!("{:016x}.ron", hash(rows)))
    }

    pub fn get<T: DeserializeOwned>(&self, board: &Board) -> Option<T> {
        let rows = board.to_string();
        let path = self.path(&rows);
        let text = String::from_utf8(disk::read_file(&path).ok()?).ok()?;
        let (_, body) = text.split_once('\n').filter(|&(first, body)| first == heading(body))?;
        let (own_rows, value): (String, T) = ron::from_str(body).ok()?;
        // What is in use is the last to go.
        let file = File::options().write(true).open(path);
        file.and_then(|it| it.set_modified(SystemTime::now())).ok();
        (own_rows == rows).then_some(value)
    }

    pub fn put(&self, board: &Board, value: &impl Serialize) -> io::Result<()> {
        let rows = board.to_string();
        let body = ron::to_string(&(&rows, value)).map_err(io::Error::other)? + "\n";
        fs::create_dir_all(&self.folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(&self.folder)?;
        draft.write_all(format!("{}\n{body}", heading(&body)).as_bytes())?;
        draft.persist(self.path(&rows))?;
        let bytes = BLOCK_BYTES.max(body.len() as u64);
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
        let store = BoundedStore::new(folder.path().to_owned(), 32 * BLOCK_BYTES);
        (1..=100).for_each(|columns| store.put(&Board::blank(1, columns), &columns).unwrap());
        assert!((16..=32).contains(&fs::read_dir(&folder).unwrap().count()));
        assert_eq!(store.get(&Board::blank(1, 100)), Some(100));
    }

    #[test]
    fn no_damaged_byte_gives_a_wrong_value() {
        let folder = tempfile::tempdir().unwrap();
        let (store, board) =
            (BoundedStore::new(folder.path().to_owned(), 1 << 20), Board::blank(1, 2));
        store.put(&board, &12_345).unwrap();
        let path = store.path(&board.to_string());
        let whole = fs::read(&path).unwrap();
        for index in 0..whole.len() {
            let mut damaged = whole.clone();
            damaged[index] ^= 1;
            fs::write(&path, damaged).unwrap();
            assert_eq!(store.get::<u32>(&board), None);
        }
    }
}
