//! What a bundle says of one level.

use serde::Serialize;

use super::par::Par;
use crate::format::{colours_of, tiles_of};
use crate::level::{Board, Collection, Data, Level};
use crate::picture::scene;

/// A level as `levels.json` has it. The fields are a promise to games: add, but never change.
#[derive(Serialize)]
pub struct Entry<'a> {
    pub title: &'a str,
    pub author: &'a str,
    pub notes: &'a str,
    pub data: &'a Data,
    pub map: String,
    pub width: usize,
    pub height: usize,
    pub rows: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub box_colours: Vec<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub target_colours: Vec<u16>,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub win: &'a str,
    pub moves: usize,
    pub pushes: usize,
    pub is_shortest: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
}

impl<'a> Entry<'a> {
    pub fn new(pack: &'a Collection, level: &'a Level, map: String, par: &Par) -> Self {
        let Level { title, notes, data, board, .. } = level;
        let [box_colours, target_colours] = colours_of(board);
        Self {
            title,
            author: pack.author_of(level),
            notes,
            data,
            map,
            width: board.columns(),
            height: board.rows(),
            rows: rows_of(board),
            tiles: tiles_of(board),
            box_colours,
            target_colours,
            win: board.win().word(),
            moves: par.solution.len(),
            pushes: par.solution.pushes(),
            is_shortest: par.is_shortest,
            difficulty: par.difficulty,
            solution: None,
        }
    }
}

/// With a space for each cell that is outside the level.
fn rows_of(board: &Board) -> Vec<String> {
    let sign = |(sign, &is_outside): (char, &bool)| if is_outside { ' ' } else { sign };
    let row = |(row, outside): (usize, &[bool])| {
        board.row_text(row, '-').zip(outside).map(sign).collect()
    };
    scene::background(board).chunks(board.columns()).enumerate().map(row).collect()
}
