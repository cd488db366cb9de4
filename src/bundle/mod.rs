//! A folder that a game can load: `levels.json`, a Tiled map for each level, and their tileset.

mod entry;
mod map;
mod par;
mod tileset;

use std::path::Path;

use serde::Serialize;

use crate::level::{Collection, Data, Level, PublicCopy, limits};
use crate::picture::{Look, PictureError};
use entry::Entry;
pub use par::{Lack, Par, Task, find_pars};
use tileset::Tileset;

const INDEX: &str = "levels.json";

fn map_name(number: usize) -> String {
    format!("{number:03}.tmx")
}

#[derive(Debug, thiserror::Error)]
pub enum BundleError {
    #[error("there is no level to put into it")]
    NoLevel,
    #[error("{0} levels are too many for one bundle; the limit is {limit}", limit = limits::BUNDLE_LEVELS)]
    TooMany(usize),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

#[derive(Serialize)]
struct Pack<'a> {
    title: &'a str,
    author: &'a str,
    notes: &'a str,
    data: &'a Data,
    levels: &'a [Entry<'a>],
}

/// All of a bundle that needs no search.
pub struct Bundle<'a> {
    pack: &'a Collection,
    tileset: Tileset,
}

impl<'a> Bundle<'a> {
    /// `tile` is the side of a cell in pixels, if one is asked for.
    pub fn of(copy: &'a PublicCopy, tile: Option<usize>, look: &Look) -> Result<Self, BundleError> {
        let pack = &copy.collection;
        match pack.levels.len() {
            0 => Err(BundleError::NoLevel),
            count if count > limits::BUNDLE_LEVELS => Err(BundleError::TooMany(count)),
            _ => Ok(Self { pack, tileset: Tileset::new(&pack.levels, tile, look)? }),
        }
    }

    /// In the order in which they are written. The index is last, so it never names a map that is not there.
    pub fn names(&self) -> Vec<String> {
        let maps = (1..=self.pack.levels.len()).map(map_name);
        maps.chain([tileset::FILE, INDEX].map(String::from)).collect()
    }

    /// Words on the maps of a longer bundle that are still in the folder, and would ship with this one.
    pub fn leftovers_in(&self, folder: &Path) -> Option<String> {
        let later = (self.pack.levels.len() + 1..=limits::BUNDLE_LEVELS).map(map_name);
        let left: Vec<String> = later.filter(|name| folder.join(name).exists()).collect();
        let names = match &left[..] {
            [] => return None,
            [only] => only.clone(),
            [first, .., last] => format!("{} maps, from {first} to {last}", left.len()),
        };
        Some(format!(
            "The folder also has {names}, which this bundle does not. An old map may hold a level or a solution that is no longer to go out, so delete it"
        ))
    }

    /// The bytes for each of the [names](Self::names). There is a par for each level.
    pub fn files(&self, pars: &[Par], with_solutions: bool) -> Result<Vec<Vec<u8>>, BundleError> {
        let Collection { title, author, notes, data, levels, .. } = self.pack;
        let entry = |((level, par), map): ((&'a Level, &Par), String)| Entry {
            solution: with_solutions.then(|| par.solution.to_string()),
            ..Entry::new(self.pack, level, map, par)
        };
        let entries: Vec<Entry<'_>> =
            levels.iter().zip(pars).zip(self.names()).map(entry).collect();
        let maps = entries
            .iter()
            .zip(levels)
            .map(|(it, level)| map::write(it, &level.board, &self.tileset));
        let index =
            serde_json::to_string_pretty(&Pack { title, author, notes, data, levels: &entries })?;
        Ok(maps
            .map(String::into_bytes)
            .chain([self.tileset.png()?, (index + "\n").into_bytes()])
            .collect())
    }
}
