//! Rows for other Sokoban programs, which need a closed wall.

use crate::level::rule_lines::own_lines;
use crate::level::{Board, Cell, OtherGame, Position};

/// The comment that tells our reader to take the added ring of wall off again.
pub const MARK: &str = "boxwright: the outer wall was added";

pub struct ExportedRows {
    pub rows: Vec<String>,
    pub ring_added: bool,
}

pub fn export(board: &Board) -> ExportedRows {
    let ring_added = needs_ring(board);
    let rows = if ring_added { ringed_rows(board) } else { bare_rows(board) };
    ExportedRows { rows, ring_added }
}

/// The rows, with a wall all round the player, and the lines with the rules of those rows.
pub fn closed_rows(board: &Board) -> (Vec<String>, Vec<String>) {
    let ExportedRows { rows, ring_added } = export(board);
    (rows, own_lines(board, usize::from(ring_added)))
}

fn needs_ring(board: &Board) -> bool {
    let Some(player) = board.player() else { return true };
    // On another grid, cells that do not touch here may be a closed wall.
    let is_square = !matches!(board.other_game, Some(OtherGame::Hexoban | OtherGame::Trioban));
    let has_wall = |row: usize| {
        (0..board.columns()).any(|column| board.cell(Position::new(row, column)) == Cell::Wall)
    };
    // An outer row with no wall could be taken for text, and a row of dashes for a rule.
    is_square && board.unfenced_area()[board.index(player)]
        || !has_wall(0)
        || !has_wall(board.rows() - 1)
}

fn ringed_rows(board: &Board) -> Vec<String> {
    let wall = "#".repeat(board.columns() + 2);
    let inner =
        (0..board.rows()).map(|row| format!("#{}#", board.row_text(row, ' ').collect::<String>()));
    [wall.clone()].into_iter().chain(inner).chain([wall]).collect()
}

/// Floor is a space, as is usual, unless a reader would then lose a margin or an empty row.
fn bare_rows(board: &Board) -> Vec<String> {
    let rows = |floor: char| {
        (0..board.rows()).map(move |row| board.row_text(row, floor).collect::<String>())
    };
    let spaced: Vec<String> = rows(' ').map(|row| row.trim_end().to_owned()).collect();
    let survives = spaced.iter().all(|row| !row.is_empty())
        && spaced.iter().any(|row| !row.starts_with(' '))
        && spaced.iter().any(|row| row.len() == board.columns());
    if survives { spaced } else { rows('-').collect() }
}
