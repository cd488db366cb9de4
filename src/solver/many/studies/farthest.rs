//! The start that is farthest from being solved, by one breadth-first search back from the targets.

use crate::level::{Direction, Position};
use crate::solver::grid::{Grid, Square};
use crate::solver::many::position::bits::Bits;
use crate::solver::table::Index;

/// Which starts count, and how far to look for them.
pub(crate) struct StartLimits<'a> {
    pub targets: &'a [Position],
    /// Whether pieces may be put on a cell.
    pub is_open: &'a dyn Fn(Position) -> bool,
    /// Boxes that have to start exactly here. `fixed_player` does the same for the player.
    pub fixed_boxes: &'a [Position],
    pub fixed_player: Option<Position>,
    pub max_moves: usize,
    pub max_work: usize,
}

/// A start whose fewest moves are exactly `moves`, even if the search was cut short.
pub(crate) struct Start {
    pub boxes: Vec<Position>,
    pub player: Position,
    pub moves: usize,
}

struct Arrangement<const W: usize> {
    boxes: Bits<W>,
    dry: Bits<W>,
    /// The squares that the player gets to in the next layer.
    next: Bits<W>,
}

/// The farthest start, if there is any, and the work of finding it, counted in words of bit sets.
pub fn farthest<const W: usize>(grid: &Grid, limits: &StartLimits<'_>) -> (Option<Start>, usize) {
    let set = |cells: &[Position]| -> Bits<W> { cells.iter().map(|&at| grid.square(at)).collect() };
    let floor: Bits<W> = grid.floor().collect();
    let open: Bits<W> =
        grid.floor().filter(|&square| (limits.is_open)(grid.position(square))).collect();
    let (solved, fixed_boxes) = (set(limits.targets), set(limits.fixed_boxes));
    let player_starts = limits.fixed_player.map_or(open, |at| set(&[at]));
    let stride = grid.stride();

    let mut all = vec![Arrangement { boxes: solved, dry: Bits::EMPTY, next: Bits::EMPTY }];
    let mut index = Index::new(0);
    index.insert(solved.hash(0), 0);
    let mut layer: Vec<(u32, Bits<W>)> = vec![(0, floor - solved)];
    let mut reached: Vec<u32> = Vec::new();
    let mut best: Option<(Bits<W>, Square, usize)> = None;
    let mut work = grid.size();
    'search: for moves in 1..=limits.max_moves {
        for (number, players) in layer.drain(..) {
            let boxes = all[number as usize].boxes;
            let mut reach = |all: &mut [Arrangement<W>], number: u32, players: Bits<W>| {
                let arrangement = &mut all[number as usize];
                let players = players & arrangement.dry;
                if arrangement.next.is_empty() && !players.is_empty() {
                    reached.push(number);
                }
                arrangement.next = arrangement.next | players;
            };
            reach(&mut all, number, players.around(stride));
            work += W;
            for direction in Direction::ALL {
                let room = (floor - boxes).shifted(direction.opposite(), stride);
                for to in (boxes.shifted(direction, stride) & players & room).squares() {
                    let pulled = boxes.toggled(to).toggled(grid.next(to, direction.opposite()));
                    let hash = pulled.hash(0);
                    let known =
                        index.candidates(hash).find(|&known| all[known as usize].boxes == pulled);
                    let number = known.unwrap_or_else(|| {
                        index.insert(hash, all.len() as u32);
                        all.push(Arrangement {
                            boxes: pulled,
                            dry: floor - pulled,
                            next: Bits::EMPTY,
                        });
                        all.len() as u32 - 1
                    });
                    reach(&mut all, number, Bits::only(grid.next(to, direction)));
                    work += W;
                    if work > limits.max_work {
                        break 'search;
                    }
                }
            }
        }
        for number in reached.drain(..) {
            let arrangement = &mut all[number as usize];
            let players = std::mem::replace(&mut arrangement.next, Bits::EMPTY);
            arrangement.dry = arrangement.dry - players;
            layer.push((number, players));
            if arrangement.boxes - open == fixed_boxes
                && let Some(player) = (players & player_starts).first()
            {
                best = Some((arrangement.boxes, player, moves));
            }
        }
        if layer.is_empty() {
            break;
        }
    }
    let start = best.map(|(boxes, player, moves)| Start {
        boxes: boxes.squares().map(|square| grid.position(square)).collect(),
        player: grid.position(player),
        moves,
    });
    (start, work)
}
