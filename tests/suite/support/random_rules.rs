//! Seeded levels with colours, spare pieces and floors.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::plain_rules::{Fields, Rules, State};

pub const RULES: [&str; 7] =
    ["colours", "spare boxes", "spare targets", "ice", "holes", "arrows", "doors"];

/// What a level is to be like.
pub struct Recipe<'a> {
    pub rows: usize,
    pub columns: usize,
    pub boxes: usize,
    /// Of [`RULES`].
    pub rules: &'a [&'a str],
    /// The targets are where so many random steps leave the boxes. With none they are anywhere.
    pub steps: usize,
}

/// A small level with one to three rules. Most are solvable.
pub fn small_level(seed: u64) -> Fields {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut rules = RULES;
    rules.shuffle(&mut random);
    let recipe = Recipe {
        rows: random.random_range(3..=5),
        columns: random.random_range(4..=5),
        boxes: random.random_range(1..=3),
        rules: &rules[..random.random_range(1..=3)],
        steps: if random.random_bool(0.7) { 40 } else { 0 },
    };
    std::iter::repeat_with(|| recipe.level(&mut random)).flatten().next().unwrap()
}

impl Recipe<'_> {
    /// `None` if this try has given a draft.
    pub fn level(&self, random: &mut Pcg64) -> Option<Fields> {
        let has = |rule: &str| self.rules.contains(&rule);
        let tiles = self.tiles(random);
        let mut free: Vec<usize> =
            (0..tiles.len()).filter(|&it| !b"#o".contains(&tiles[it])).collect();
        free.shuffle(random);
        let player = free.pop()?;
        // A box on the rim can seldom move.
        free.sort_by_cached_key(|&it| self.is_on_rim(it) && random.random_bool(0.9));
        let mut colour = || if has("colours") { random.random_range(0..3) } else { 0 };
        let mut boxes: Vec<(usize, u16)> =
            free.get(..self.boxes)?.iter().map(|&cell| (cell, colour())).collect();
        boxes.sort_unstable();
        let (start, spare) = (State { player, boxes, filled: Vec::new() }, colour());
        let rules = Rules::new(&self.fields(&tiles, &start, &[], ""));
        let step = |state: State, _| {
            rules.step(&state, random.random_range(0..4)).map_or(state, |it| it.0)
        };
        let mut targets = (0..self.steps).fold(start.clone(), step).boxes;
        free.shuffle(random);
        if self.steps == 0 {
            targets.iter_mut().zip(&free).for_each(|(target, &cell)| target.0 = cell);
        }
        let win = if has("spare targets") {
            // Boxes that have fallen need their targets too.
            let mut colours: Vec<u16> = start.boxes.iter().map(|it| it.1).chain([spare]).collect();
            for target in &targets {
                colours.remove(colours.iter().position(|&it| it == target.1)?);
            }
            free.retain(|&cell| targets.iter().all(|it| it.0 != cell));
            targets.extend(free.into_iter().zip(colours));
            "boxes"
        } else if has("spare boxes") || targets.len() < self.boxes {
            targets.truncate(self.boxes.max(2) - 1);
            "targets"
        } else {
            ""
        };
        targets.sort_unstable();
        let fields = self.fields(&tiles, &start, &targets, win);
        let is_fair =
            !b"o".contains(&tiles[player]) && targets.iter().all(|it| tiles[it.0] != b'o');
        let board = is_fair.then(|| fields.board())?;
        (!board.is_classic() && boxwright::Game::new(board).is_ok()).then_some(fields)
    }

    fn is_on_rim(&self, cell: usize) -> bool {
        !(1..self.rows - 1).contains(&(cell / self.columns))
            || !(1..self.columns - 1).contains(&(cell % self.columns))
    }

    fn tiles(&self, random: &mut Pcg64) -> Vec<u8> {
        let size = self.rows * self.columns;
        let mut signs = vec![b'#'; random.random_range(0..=size / 5)];
        for rule in self.rules {
            match *rule {
                "ice" => signs.extend(vec![b'~'; random.random_range(size / 8..=size / 3)]),
                "holes" => signs.extend(vec![b'o'; random.random_range(1..=2)]),
                "arrows" => {
                    signs.extend((0..=size / 16).map(|_| b"<^>v"[random.random_range(0..4)]))
                }
                "doors" => signs.extend([&b"aA"[..], b"bbB", b"cCdD"][random.random_range(0..3)]),
                _ => {}
            }
        }
        signs.resize(size, b'-');
        signs.shuffle(random);
        signs
    }

    fn fields(&self, tiles: &[u8], start: &State, targets: &[(usize, u16)], win: &str) -> Fields {
        let is_in = |list: &[(usize, u16)], cell: usize| list.iter().any(|it| it.0 == cell);
        let sign = |cell: usize| {
            let own = if cell == start.player {
                b"@+"
            } else if is_in(&start.boxes, cell) {
                b"$*"
            } else {
                b"-."
            };
            if tiles[cell] == b'#' { b'#' } else { own[usize::from(is_in(targets, cell))] }
        };
        let rows = |signs: &[u8]| {
            signs.chunks(self.columns).map(|it| String::from_utf8_lossy(it).into_owned()).collect()
        };
        Fields {
            rows: rows(&Vec::from_iter((0..tiles.len()).map(sign))),
            tiles: rows(tiles),
            box_colours: start.boxes.iter().map(|it| it.1).collect(),
            target_colours: targets.iter().map(|it| it.1).collect(),
            win: win.to_owned(),
        }
    }
}
