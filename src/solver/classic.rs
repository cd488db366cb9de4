//! The classic case, one box on at most 8×8: breadth-first search on bitboards.
//!
//! A state is (box, player). For each square of the box, one `u64` holds the squares of the player,
//! so a whole layer of the search is a few shifts for each square that the box is on.

use super::many::{Start, StartLimits};
use crate::level::{Board, Cell, ClassicPuzzle, Direction, Position};

const SIDE: usize = 8;
const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
const RIGHT_EDGE: u64 = LEFT_EDGE << 7;

/// Every square of `squares`, moved one step. Those that leave the board are dropped.
#[inline(always)]
fn shift(squares: u64, direction: Direction) -> u64 {
    match direction {
        Direction::Left => (squares & !LEFT_EDGE) >> 1,
        Direction::Up => squares >> SIDE,
        Direction::Right => (squares & !RIGHT_EDGE) << 1,
        Direction::Down => squares << SIDE,
    }
}

#[inline(always)]
fn around(squares: u64) -> u64 {
    Direction::ALL.into_iter().fold(0, |all, direction| all | shift(squares, direction))
}

/// The number of the lowest square of a set that is not empty.
#[inline(always)]
fn lowest(squares: u64) -> usize {
    squares.trailing_zeros() as usize % 64
}

fn square(at: Position) -> u64 {
    1 << (at.row * SIDE + at.column)
}

/// A classic level. Every field is a set of squares; all but `floor` hold exactly one.
#[derive(Clone, Copy, Debug)]
pub struct Classic {
    floor: u64,
    player: u64,
    the_box: u64,
    target: u64,
}

/// The squares that the player first reaches after `moves` moves with the box on `the_box`.
#[derive(Clone, Copy)]
struct Reached {
    moves: u16,
    the_box: u8,
    players: u64,
}

impl Classic {
    /// `None` if the level is larger, has more boxes or starts solved.
    pub fn new(puzzle: ClassicPuzzle<'_>) -> Option<Self> {
        let board = puzzle.board();
        let is_classic = Self::fits(board) && puzzle.box_count() == 1;
        let level = is_classic
            .then(|| Self { player: square(puzzle.player()), ..Self::without_player(board) });
        level.filter(|level| level.the_box != level.target)
    }

    pub(crate) fn fits(board: &Board) -> bool {
        board.rows() <= SIDE && board.columns() <= SIDE
    }

    fn without_player(board: &Board) -> Self {
        let mut level = Self { floor: 0, player: 0, the_box: 0, target: 0 };
        for (row, cells) in board.cells().chunks(board.columns()).enumerate() {
            // A cell is a byte of flags, so one multiplication gathers a flag of a whole row.
            let bytes = cells.iter().rev().fold(0, |bytes, &cell| bytes << 8 | cell as u64);
            let gather = |flag: Cell| -> u64 {
                ((bytes / flag as u64) & LEFT_EDGE).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            level.floor |= (!gather(Cell::Wall) & ((1 << cells.len()) - 1)) << (row * SIDE);
            level.the_box |= gather(Cell::Box) << (row * SIDE);
            level.target |= gather(Cell::Target) << (row * SIDE);
        }
        level
    }

    /// A shortest solution, or `None` if there is none.
    pub fn shortest_path(&self) -> Option<Vec<Direction>> {
        let mut log: Vec<Reached> = Vec::new();
        let (moves, mut player) = self.search(|reached| {
            if log.is_empty() {
                log.reserve(64);
            }
            log.push(reached);
        })?;
        let mut the_box = self.target;
        let mut path = vec![Direction::Left; usize::from(moves)];
        let mut missing = moves;
        for reached in log.iter().rev() {
            if reached.moves + 1 != missing {
                continue;
            }
            let box_before = 1 << reached.the_box;
            let last_step = Direction::ALL.into_iter().find(|&direction| {
                let pushed = box_before == player && shift(player, direction) == the_box;
                (pushed || box_before == the_box) && shift(reached.players, direction) & player != 0
            });
            if let Some(direction) = last_step {
                missing -= 1;
                path[usize::from(missing)] = direction;
                (player, the_box) = (shift(player, direction.opposite()), box_before);
            }
        }
        Some(path)
    }

    /// The squares from which the box could get to the target if the player could stand anywhere.
    fn live_squares(&self) -> u64 {
        let pushable = Direction::ALL.map(|direction| self.floor & shift(self.floor, direction));
        let mut live = self.target;
        loop {
            let grown = Direction::ALL.into_iter().fold(live, |grown, direction| {
                grown | shift(live, direction.opposite()) & pushable[direction as usize]
            });
            if grown == live {
                return live;
            }
            live = grown;
        }
    }

    /// Returns the fewest moves and the player's last square. `log` is given each layer's states.
    #[inline(always)]
    fn search(&self, mut log: impl FnMut(Reached)) -> Option<(u16, u64)> {
        let live = self.live_squares();
        if live & self.the_box == 0 {
            return None;
        }
        let mut seen = [0_u64; 64];
        let mut layers = [[0_u64; 64]; 2];
        layers[0][lowest(self.the_box)] = self.player;
        let mut boxes = self.the_box;
        let mut moves: u16 = 0;
        while boxes != 0 {
            let (now, next) = (usize::from(moves % 2), usize::from(1 - moves % 2));
            let mut remaining = std::mem::take(&mut boxes);
            while remaining != 0 {
                let at = lowest(remaining);
                let the_box = 1 << at;
                remaining ^= the_box;
                let players = std::mem::take(&mut layers[now][at]) & !seen[at];
                seen[at] |= players;
                log(Reached { moves, the_box: at as u8, players });

                let stepped = around(players);
                let walked = stepped & self.floor & !the_box & !seen[at];
                layers[next][at] |= walked;
                boxes |= u64::from(walked != 0) << at;
                if stepped & the_box == 0 {
                    continue;
                }
                let mut pushed = Direction::ALL.into_iter().fold(0, |pushed, direction| {
                    pushed | shift(shift(players, direction) & the_box, direction) & live
                });
                if pushed & self.target != 0 {
                    return Some((moves + 1, the_box));
                }
                boxes |= pushed;
                while pushed != 0 {
                    layers[next][lowest(pushed)] |= the_box;
                    pushed &= pushed - 1;
                }
            }
            moves += 1;
        }
        None
    }
}

/// The start that needs the most moves on a classic board, by one search back from its target, and
/// the work done to find it. Where the board has its box and player makes no difference.
pub(crate) fn farthest_start(board: &Board, limits: &StartLimits<'_>) -> (Option<Start>, usize) {
    let Classic { floor, target, .. } = Classic::without_player(board);
    let open =
        board.positions().filter(|&at| (limits.is_open)(at)).fold(0, |all, at| all | square(at));
    let box_starts = limits.fixed_boxes.first().map_or(open, |&at| square(at));
    let player_starts = limits.fixed_player.map_or(open, square);
    let mut dry = [floor; 64];
    let mut layers = [[0_u64; 64]; 2];
    layers[0][lowest(target)] = floor;
    let (mut boxes, mut best, mut work) = (target, None, 64);
    for moves in 0..=limits.max_moves {
        let (now, next) = (moves % 2, 1 - moves % 2);
        let mut remaining = std::mem::take(&mut boxes);
        while remaining != 0 {
            let at = lowest(remaining);
            let the_box = 1 << at;
            remaining ^= the_box;
            work += 1;
            let players = std::mem::take(&mut layers[now][at]) & dry[at] & !the_box;
            dry[at] &= !(players | the_box);
            if the_box & box_starts != 0 && players & player_starts != 0 && moves > 0 {
                best = Some((at, lowest(players & player_starts), moves));
            }
            let walked = around(players) & dry[at];
            layers[next][at] |= walked;
            boxes |= u64::from(walked != 0) << at;
            if around(the_box) & players == 0 {
                continue;
            }
            for direction in Direction::ALL {
                let pulled = shift(the_box, direction) & players;
                let player = shift(pulled, direction) & floor;
                layers[next][lowest(pulled)] |= player;
                boxes |= if player == 0 { 0 } else { pulled };
            }
        }
        if boxes == 0 {
            break;
        }
    }
    let position = |number: usize| Position::new(number / SIDE, number % SIDE);
    let start = best.map(|(the_box, player, moves)| Start {
        boxes: vec![position(the_box)],
        player: position(player),
        moves,
    });
    (start, work)
}
