//! The rules of `docs/rules.md`, written again with nothing from the library, and searches with no pruning.

use std::collections::{HashMap, HashSet, VecDeque};

use serde::{Deserialize, Serialize};

/// A level's fields, as a file has them.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Fields {
    pub rows: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<String>,
    pub box_colours: Vec<u16>,
    pub target_colours: Vec<u16>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub win: String,
}

impl Fields {
    pub fn of(board: &boxwright::Board) -> Self {
        let written = boxwright::write(&vec![board.clone().into()].into(), boxwright::Format::Json);
        let mut file: serde_json::Value = serde_json::from_str(&written.unwrap().text).unwrap();
        serde_json::from_value(file["levels"][0].take()).unwrap()
    }

    pub fn json(&self) -> String {
        serde_json::json!({"version": 4, "levels": [self]}).to_string()
    }

    pub fn board(&self) -> boxwright::Board {
        let reading = boxwright::read(self.json().as_bytes()).unwrap();
        assert_eq!(reading.bad_levels, [], "{self:?}");
        reading.collection.levels[0].board.clone()
    }
}

/// A cell is its index, row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub player: usize,
    /// The cells and the colours, in order.
    pub boxes: Vec<(usize, u16)>,
    pub filled: Vec<usize>,
}

pub struct Rules {
    pub columns: usize,
    /// The signs of the tiles, and `#` for a wall.
    pub tiles: Vec<u8>,
    pub targets: Vec<(usize, u16)>,
    pub start: State,
    plates: Vec<usize>,
    is_won_by_boxes: bool,
}

impl Rules {
    pub fn new(fields: &Fields) -> Self {
        let (signs, mut tiles) =
            (fields.rows.concat().into_bytes(), fields.tiles.concat().into_bytes());
        tiles.resize(signs.len(), b'-');
        (0..signs.len()).filter(|&it| signs[it] == b'#').for_each(|it| tiles[it] = b'#');
        let pieces = |own: &[u8], colours: &[u16]| -> Vec<(usize, u16)> {
            let cells = (0..signs.len()).filter(|&it| own.contains(&signs[it]));
            cells.zip(colours.iter().copied().chain(std::iter::repeat(0))).collect()
        };
        let (player, boxes) = (pieces(b"@+", &[])[0].0, pieces(b"$*", &fields.box_colours));
        Self {
            columns: fields.rows[0].len(),
            targets: pieces(b".*+", &fields.target_colours),
            start: State { player, boxes, filled: Vec::new() },
            plates: (0..tiles.len()).filter(|&it| b"abcd".contains(&tiles[it])).collect(),
            is_won_by_boxes: fields.win == "boxes",
            tiles,
        }
    }

    /// The directions are left, up, right and down.
    fn beside(&self, cell: usize, direction: usize) -> Option<usize> {
        let column = cell % self.columns;
        match direction {
            0 => (column > 0).then(|| cell - 1),
            1 => cell.checked_sub(self.columns),
            2 => (column + 1 < self.columns).then_some(cell + 1),
            _ => Some(cell + self.columns).filter(|&it| it < self.tiles.len()),
        }
    }

    /// The state after a step, and whether that pushed.
    pub fn step(&self, state: &State, direction: usize) -> Option<(State, bool)> {
        let box_on = |cell: usize| state.boxes.iter().position(|it| it.0 == cell);
        let is_hole = |cell: usize| self.tiles[cell] == b'o' && !state.filled.contains(&cell);
        let enter = |from: usize| {
            self.beside(from, direction).filter(|&cell| match self.tiles[cell] {
                b'#' => false,
                arrow @ (b'<' | b'^' | b'>' | b'v') => arrow == b"<^>v"[direction],
                door @ b'A'..=b'D' => {
                    let mut own = self.plates.iter().filter(|&&it| self.tiles[it] == door + 32);
                    own.all(|&plate| plate == state.player || box_on(plate).is_some())
                }
                _ => true,
            })
        };
        let first = enter(state.player).filter(|&it| !is_hole(it))?;
        let Some(pushed) = box_on(first) else {
            let mut player = first;
            while self.tiles[player] == b'~' {
                match enter(player).filter(|&it| !is_hole(it) && box_on(it).is_none()) {
                    Some(next) => player = next,
                    None => break,
                }
            }
            return Some((State { player, ..state.clone() }, false));
        };
        let mut end = enter(first).filter(|&it| box_on(it).is_none())?;
        while self.tiles[end] == b'~' {
            match enter(end).filter(|&it| box_on(it).is_none()) {
                Some(next) => end = next,
                None => break,
            }
        }
        let mut after = State { player: first, ..state.clone() };
        if is_hole(end) {
            after.boxes.remove(pushed);
            after.filled.push(end);
            after.filled.sort_unstable();
        } else {
            after.boxes[pushed].0 = end;
            after.boxes.sort_unstable();
        }
        Some((after, true))
    }

    /// Whether a push that led here has won.
    pub fn is_solved(&self, state: &State) -> bool {
        match self.is_won_by_boxes {
            true => state.boxes.iter().all(|it| self.targets.contains(it)),
            false => self.targets.iter().all(|it| state.boxes.contains(it)),
        }
    }

    /// The fewest moves, and the number of solutions that have them. The outer `None` is for more than
    /// `limit` states.
    pub fn fewest_moves(&self, from: &State, limit: usize) -> Option<Option<(usize, u64)>> {
        let mut seen = HashSet::from([from.clone()]);
        let (mut layer, mut moves, mut wins) = (HashMap::from([(from.clone(), 1_u64)]), 0, 0);
        while wins == 0 && !layer.is_empty() {
            let mut next: HashMap<State, u64> = HashMap::new();
            for (state, ways) in &layer {
                for (after, pushes) in (0..4).filter_map(|it| self.step(state, it)) {
                    if pushes && self.is_solved(&after) {
                        wins += ways;
                    } else if !seen.contains(&after) {
                        *next.entry(after).or_default() += ways;
                    }
                }
            }
            seen.extend(next.keys().cloned());
            (layer, moves) = (next, moves + 1);
            (seen.len() <= limit).then_some(())?;
        }
        Some((wins > 0).then_some((moves, wins)))
    }

    /// By the textbook search, in which a walk costs `walk`: 1 for the fewest moves, or 0 for the fewest
    /// pushes. The outer `None` is for more than `limit` states.
    pub fn least_cost(&self, from: &State, walk: usize, limit: usize) -> Option<Option<usize>> {
        let mut costs = HashMap::from([(from.clone(), 0)]);
        let mut queue = VecDeque::from([(from.clone(), 0)]);
        while let Some((state, cost)) = queue.pop_front() {
            for (after, pushes) in (0..4).filter_map(|it| self.step(&state, it)) {
                let total = cost + if pushes { 1 } else { walk };
                if pushes && self.is_solved(&after) {
                    return Some(Some(total));
                } else if costs.get(&after).is_none_or(|&old| total < old) {
                    costs.insert(after.clone(), total);
                    match total == cost {
                        true => queue.push_front((after, total)),
                        false => queue.push_back((after, total)),
                    }
                }
            }
            (costs.len() <= limit).then_some(())?;
        }
        Some(None)
    }
}
