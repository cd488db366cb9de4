//! The notation of the classic exercise: `ROWS COLUMNS`, then rows of `. # X * @`.

use std::iter::Peekable;

use super::{Fault, Format, ReadError, Reading, WriteError, Written, xsb};
use crate::level::{Board, Cell, Collection, Level, Position, limits};

pub fn is_sign(sign: char) -> bool {
    matches!(sign, '.' | '#' | 'X' | 'x' | '*' | '@')
}

fn is_row(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|sign| is_sign(sign) || sign.is_whitespace())
}

/// Whether a line was meant as a row, though it may have a wrong sign or two.
fn resembles_row(text: &str) -> bool {
    let signs = text.chars().filter(|&sign| is_sign(sign)).count();
    let others = text.chars().filter(|sign| !sign.is_whitespace()).count() - signs;
    signs > 0 && others <= signs.min(2)
}

fn width(row: &str) -> usize {
    row.chars().filter(|sign| !sign.is_whitespace()).count()
}

/// Whether a line that touches a map with so many columns is a row with unknown signs.
fn is_damaged_row(text: &str, columns: usize) -> bool {
    let signs = text.chars().filter(|&sign| is_sign(sign)).count();
    let starts_with_row =
        text.split(' ').next().is_some_and(|it| is_row(it) && it.len() == columns);
    !is_row(text)
        && (starts_with_row
            || signs > 1 && 2 * signs >= columns && width(text).abs_diff(columns) <= 1)
}

fn foreign_sign(line: usize, sign: char) -> ReadError {
    Fault::ForeignSign { sign, known: ". # X * @".to_owned() }.on_line(line)
}

#[derive(Clone, Copy)]
enum Piece<'a> {
    Header { rows: usize, columns: usize },
    Text(&'a str),
}

fn number(text: &str) -> Option<(usize, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0)
        .then(|| (text[..digits].parse().unwrap_or(usize::MAX), text[digits..].trim_start()))
}

/// A header at the start of `text`, and the rows and maps that follow it on its line.
fn header(text: &str) -> Option<(Piece<'_>, &str)> {
    let (rows, rest) = number(text)?;
    let (columns, rest) = number(rest)?;
    let rows_follow = rest.is_empty() || resembles_row(split_off_rows(rest).0);
    rows_follow.then_some((Piece::Header { rows, columns }, rest))
}

fn split_off_rows(text: &str) -> (&str, &str) {
    let (rows, rest) =
        text.split_at(text.find(|sign: char| sign.is_ascii_digit()).unwrap_or(text.len()));
    (rows.trim_end(), rest)
}

/// A header that starts a line, or follows a label such as `Input:`.
fn first_header(line: &str) -> Option<(Piece<'_>, &str)> {
    if matches!(line.as_bytes().first()?, b'.' | b'#' | b'X' | b'*' | b'@') {
        return None;
    }
    header(line).or_else(|| header(line.split_once([':', '：'])?.1.trim_start()))
}

/// The headers and other text of a file, each with its line number. Blank lines are left out.
fn pieces(text: &str) -> impl Iterator<Item = (usize, Piece<'_>)> + Clone {
    let (mut unread, mut rest_of_line, mut line_number) = (text, "", 0);
    std::iter::from_fn(move || {
        if !rest_of_line.is_empty() {
            let (piece, rest) = match split_off_rows(rest_of_line) {
                ("", rest) => header(rest).unwrap_or((Piece::Text(rest), "")),
                (rows, rest) => (Piece::Text(rows), rest),
            };
            rest_of_line = rest;
            return Some((line_number, piece));
        }
        while !unread.is_empty() {
            // Rows are so short that a plain scan beats a vectorised search.
            let end = unread.bytes().position(|byte| byte == b'\n').unwrap_or(unread.len());
            let line = match unread.as_bytes()[..end] {
                [b'!'..=b'~', .., b'!'..=b'~'] => &unread[..end],
                _ => unread[..end].trim(),
            };
            unread = unread.get(end + 1..).unwrap_or_default();
            line_number += 1;
            if !line.is_empty() {
                let (piece, rest) = first_header(line).unwrap_or((Piece::Text(line), ""));
                rest_of_line = rest;
                return Some((line_number, piece));
            }
        }
        None
    })
}

/// Notes may quote the other notation, so the first board outside a comment decides.
pub fn is_grid(text: &str) -> bool {
    let (mut lines, mut was_row) = (text.split('\n'), false);
    while let Some(line) = lines.next() {
        if let Some(length) = xsb::comment_length(line, lines.clone()) {
            lines.nth(length);
        } else if starts_map(line, lines.clone())
            || !was_row && starts_bare_map(line, lines.clone())
        {
            return true;
        } else if xsb::is_mark(line) || xsb::is_telltale_row(line) {
            break;
        }
        was_row = is_row(line.trim());
    }
    false
}

/// Whether a map starts on `line`, rather than an XSB board whose title is two numbers.
fn starts_map<'a>(line: &'a str, following: impl Iterator<Item = &'a str>) -> bool {
    let Some((Piece::Header { rows, .. }, rest)) = first_header(line.trim()) else { return false };
    let lines = std::iter::once(split_off_rows(rest).0).chain(following.map(str::trim));
    let filled = lines.filter(|line| !line.is_empty());
    let block: Vec<&str> = filled
        .take(rows.clamp(3, limits::SIDE))
        .take_while(|row| resembles_row(row) || xsb::is_telltale_row(row))
        .collect();
    let has = |signs: &[char]| block.iter().any(|row| row.contains(signs));
    !block.is_empty() && (has(&['X', 'x']) || !has(&['$', '+']))
}

/// Whether a map without its line of sizes starts on `line`. Its `X` is no sign of XSB.
fn starts_bare_map<'a>(line: &'a str, following: impl Iterator<Item = &'a str>) -> bool {
    let lines = std::iter::once(line).chain(following).map(str::trim);
    let filled = lines
        .take(2 * limits::SIDE)
        .enumerate()
        .filter(|(index, line)| *index == 0 || !line.is_empty());
    is_row(line.trim())
        && has_pieces(
            &filled.map(|(_, line)| line).take_while(|line| is_row(line)).collect::<String>(),
        )
}

fn has_pieces(signs: &str) -> bool {
    signs.contains('X') && signs.contains('*') && signs.contains('@')
}

/// Adds the rows that follow, with any line among them that can only be a damaged one.
fn take_bare_rows<'a>(
    pieces: &mut Peekable<impl Iterator<Item = (usize, Piece<'a>)> + Clone>,
    rows: &mut Vec<(usize, &'a str)>,
    columns: usize,
) {
    while let (Some(&(line, Piece::Text(text))), Some(&(last, _))) = (pieces.peek(), rows.last()) {
        let parts_one_map = || {
            let below =
                pieces.clone().skip(1).zip(line + 1..).map_while(|(piece, at)| match piece {
                    (own, Piece::Text(row))
                        if own == at && is_row(row) && width(row) == columns =>
                    {
                        Some(row)
                    }
                    _ => None,
                });
            let (below, above): (String, _) =
                (below.collect(), rows.iter().rev().take(limits::SIDE));
            !below.is_empty()
                && below.contains('X') != above.into_iter().any(|(_, row)| row.contains('X'))
        };
        if !is_row(text) && (line != last + 1 || !is_damaged_row(text, columns) && !parts_one_map())
        {
            break;
        }
        rows.push((line, text));
        pieces.next();
    }
}

/// Adds a map or its fault to `reading`, and gives the number of cells that were added.
fn add_map(map: Result<Board, ReadError>, reading: &mut Reading) -> usize {
    let cells = map.as_ref().map_or(0, |board| board.cells().len());
    match map {
        Ok(board) => reading.collection.levels.push(board.into()),
        Err(error) => reading.add_bad(String::new(), error),
    }
    cells
}

/// Reads rows that have no header, and gives the number of cells in their maps. Blank lines part
/// maps if there is more than one player.
fn read_bare_maps(rows: &[(usize, &str)], reading: &mut Reading) -> usize {
    let players = |rows: &[(usize, &str)]| {
        rows.iter().map(|(_, row)| row.matches('X').count()).sum::<usize>()
    };
    let (is_one, mut cells) = (players(rows) == 1, 0);
    for map in rows.chunk_by(|a, b| is_one || a.0 + 1 == b.0).filter(|map| players(map) > 0) {
        let (line, first) = map[0];
        if map.len() == 1 && !has_pieces(first) {
            continue;
        }
        let unknown = map.iter().find_map(|&(line, row)| {
            Some(foreign_sign(line, row.chars().find(|&it| !is_sign(it) && !it.is_whitespace())?))
        });
        let result = match map.iter().find(|(_, row)| width(row) != width(first)) {
            _ if let Some(error) = unknown => Err(error),
            Some(&(line, row)) => {
                Err(Fault::UnevenRow { length: width(row), first: width(first) }.on_line(line))
            }
            None => read_map(
                line,
                map.len(),
                width(first),
                &mut map.iter().map(|&(line, row)| (line, Piece::Text(row))).peekable(),
            ),
        };
        cells += add_map(result, reading);
    }
    cells
}

pub fn read(text: &str) -> Result<Reading, ReadError> {
    let mut reading = Reading::new(Format::Grid);
    let mut pieces = pieces(text).peekable();
    let (mut after_prose, mut after_bad_map, mut signs) = (false, false, 0);
    let mut prose: Option<(usize, &str)> = None;
    while let Some((line, piece)) = pieces.next() {
        let next_text = match pieces.peek() {
            Some(&(_, Piece::Text(text))) => Some(text),
            _ => None,
        };
        match piece {
            Piece::Header { rows, columns } => {
                // Two numbers with no row under them are prose, unless they stand among maps.
                if next_text.map_or(after_prose, |text| !is_row(text) && !resembles_row(text)) {
                    continue;
                }
                let map = read_map(line, rows, columns, &mut pieces);
                (after_prose, after_bad_map) = (false, map.is_err());
                signs += digits(rows) + digits(columns) + add_map(map, &mut reading);
            }
            Piece::Text(text) if !after_bad_map && is_row(text) => {
                let above = prose
                    .take()
                    .filter(|&(at, it)| at + 1 == line && is_damaged_row(it, width(text)));
                let mut rows: Vec<(usize, &str)> =
                    above.into_iter().chain([(line, text)]).collect();
                take_bare_rows(&mut pieces, &mut rows, width(text));
                after_prose |= rows.len() == 1;
                signs += read_bare_maps(&rows, &mut reading);
            }
            Piece::Text(text) => (after_prose, prose) = (true, Some((line, text))),
        }
    }
    // Whatever is neither a cell of a map nor in a header is prose.
    reading.is_excerpt = bytes_besides_spaces(text) != signs;
    Ok(reading)
}

fn digits(number: usize) -> usize {
    if number < 10 { 1 } else { number.ilog10() as usize + 1 }
}

fn bytes_besides_spaces(text: &str) -> usize {
    // Counting in bytes lets the compiler take sixteen at a time.
    let is_filled = |&byte: &u8| u8::from(!matches!(byte, b'\t'..=b'\r' | b' '));
    let count = |bytes: &[u8]| usize::from(bytes.iter().map(is_filled).sum::<u8>());
    match text.is_ascii() {
        true => text.as_bytes().chunks(128).map(count).sum(),
        false => text.split_whitespace().map(str::len).sum(),
    }
}

/// The cell of each sign but the player's.
const CELLS: [Option<Cell>; 256] = {
    let mut cells = [None; 256];
    cells[b'.' as usize] = Some(Cell::Floor);
    cells[b'#' as usize] = Some(Cell::Wall);
    cells[b'*' as usize] = Some(Cell::Box);
    cells[b'@' as usize] = Some(Cell::Target);
    cells
};

fn wrong_length(line: usize, length: usize, columns: usize) -> ReadError {
    Fault::WrongLength { length, columns }.on_line(line)
}

fn read_map<'a>(
    header_line: usize,
    rows: usize,
    columns: usize,
    pieces: &mut Peekable<impl Iterator<Item = (usize, Piece<'a>)>>,
) -> Result<Board, ReadError> {
    if ![rows, columns].iter().all(|side| (1..=limits::SIDE).contains(side)) {
        return Err(Fault::Oversized { rows, columns }.on_line(header_line));
    }
    let too_few = |found: usize| Fault::TooFewRows { rows, found }.on_line(header_line);
    let too_many = |line: usize| Fault::TooManyRows(rows).on_line(line);
    let mut cells: Vec<Cell> = Vec::with_capacity(rows * columns);
    let (mut player, mut last_line): (Option<usize>, usize) = (None, header_line);
    // Several rows on one line are accepted only if the map comes out right. If not, this is the
    // error.
    let mut run_together: Option<ReadError> = None;
    while cells.len() < rows * columns {
        let Some(&(line, Piece::Text(text))) = pieces.peek() else {
            return Err(run_together.unwrap_or_else(|| too_few(cells.len() / columns)));
        };
        let start = cells.len();
        last_line = line;
        for sign in text.chars() {
            // A table spares the branches, which a random map would mispredict.
            if let Some(&Some(cell)) = CELLS.get(sign as usize) {
                cells.push(cell);
                continue;
            }
            match sign {
                'X' | 'x' if player.is_some() && resembles_row(text) => {
                    return Err(Fault::SecondPlayer.on_line(line));
                }
                'X' | 'x' => {
                    player = Some(cells.len());
                    cells.push(Cell::Floor);
                }
                _ if sign.is_whitespace() => {}
                _ if !resembles_row(text) => return Err(too_few(start / columns)),
                _ => return Err(foreign_sign(line, sign)),
            }
        }
        let length = cells.len() - start;
        if length != columns {
            let words = || text.split_whitespace().map(str::len);
            if let Some(odd) = words().find(|word| word % columns != 0) {
                let several_rows = words().any(|word| word == columns) && length > columns + 1;
                return Err(wrong_length(line, if several_rows { odd } else { length }, columns));
            }
            if let Some(long) = words().find(|&word| word > columns) {
                run_together.get_or_insert_with(|| wrong_length(line, long, columns));
            }
        }
        if cells.len() > rows * columns {
            return Err(run_together.unwrap_or_else(|| too_many(line)));
        }
        pieces.next();
    }
    if let Some(&(line, Piece::Text(text))) = pieces.peek()
        && (is_one_more_row(text, columns)
            || line == last_line + 1 && is_damaged_row(text, columns))
    {
        return Err(run_together.unwrap_or_else(|| too_many(line)));
    }
    let mut board = Board::from_cells(rows, columns, cells).ok_or_else(|| too_few(0))?;
    if let Some(index) = player {
        board.place_player(Position::new(index / columns, index % columns));
    }
    Ok(board)
}

fn is_one_more_row(text: &str, columns: usize) -> bool {
    let is_punctuation = ["...", "***", "* * *", "###"].contains(&text) && columns != 3;
    is_row(text) && !is_punctuation
}

pub fn write(collection: &Collection) -> Result<Written, WriteError> {
    let mut text = String::new();
    for (index, Level { board, .. }) in collection.levels.iter().enumerate() {
        if let Some(game) = board.other_game {
            return Err(WriteError::in_level(index, Fault::OtherGame(game)));
        }
        text += &format!("{} {}\n", board.rows(), board.columns());
        for row in 0..board.rows() {
            for (column, sign) in board.row_text(row, '-').enumerate() {
                text.push(match sign {
                    '#' => '#',
                    '-' => '.',
                    '@' => 'X',
                    '$' => '*',
                    '.' => '@',
                    _ => {
                        let piece = if sign == '+' { "the player" } else { "a box" };
                        let at = Position::new(row, column);
                        return Err(WriteError::in_level(index, Fault::OnTarget { piece, at }));
                    }
                });
            }
            text.push('\n');
        }
    }
    Ok(Written { text, warnings: losses(collection) })
}

/// A sentence on what `write` leaves out, if anything.
fn losses(collection: &Collection) -> Vec<String> {
    let any = |shared: &str, own: fn(&Level) -> bool| {
        !shared.is_empty() || collection.levels.iter().any(own)
    };
    let kinds = [
        ("titles", any(&collection.title, |level| !level.title.is_empty())),
        ("authors", any(&collection.author, |level| !level.author.is_empty())),
        ("notes", any(&collection.notes, |level| !level.notes.is_empty())),
        ("private notes", any(&collection.private_notes, |it| !it.private_notes.is_empty())),
        ("which levels are unpublished", any("", |level| level.unpublished)),
        ("data", !collection.data.is_empty() || any("", |level| !level.data.is_empty())),
        ("solutions", any("", |level| !level.solution.is_empty())),
        ("saved games", any("", |level| !level.saved_games.is_empty())),
    ];
    let lost: Vec<&str> =
        kinds.iter().filter(|(_, present)| *present).map(|(kind, _)| *kind).collect();
    let sentence = format!("grid notation holds only boards; left out: {}", lost.join(", "));
    if lost.is_empty() { Vec::new() } else { vec![sentence] }
}
