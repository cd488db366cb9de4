//! The textbook breadth-first search for one box, with every layer kept to be looked at.
//!
//! A position is a cell for the box and one for the player. Nothing is pruned, and the search ends
//! with the first layer that has the box on its target, or nothing new.

use crate::level::{Board, ClassicPuzzle, Direction, Position, Solution};

/// The most cells that a board may have, since there can be as many positions as cells squared.
pub const MAX_CELLS: usize = 1024;

#[derive(Clone, Copy)]
struct Visit {
    the_box: u16,
    player: u16,
    /// The index of the visit that this one was reached from.
    parent: u32,
}

pub struct Layers {
    board: Board,
    /// Every position reached, in the order of the search's queue.
    visits: Vec<Visit>,
    /// For each number of moves, the index in `visits` where its layer ends.
    ends: Vec<usize>,
    solution: Option<Solution>,
}

impl Layers {
    /// `None` if there are more boxes than one, or too many cells.
    pub fn of(puzzle: ClassicPuzzle<'_>) -> Option<Self> {
        let (board, cells) = (puzzle.board(), puzzle.board().cells().len());
        let the_box =
            board.boxes().next().filter(|_| puzzle.box_count() == 1 && cells <= MAX_CELLS)?;
        let number = |at: Position| board.index(at) as u16;
        let first = Visit { the_box: number(the_box), player: number(puzzle.player()), parent: 0 };
        let mut layers =
            Self { board: board.clone(), visits: vec![first], ends: vec![1], solution: None };
        let mut is_seen = vec![false; cells * cells];
        is_seen[board.index(the_box) * cells + board.index(puzzle.player())] = true;
        let mut layer = 0..1;
        while !layer.is_empty() {
            if let Some(solved) = layer.clone().find(|&visit| layers.is_win(visit)) {
                layers.solution = layers.path_to(solved);
                break;
            }
            for (parent, direction) in
                layer.clone().flat_map(|visit| Direction::ALL.map(|it| (visit, it)))
            {
                let (the_box, player) = layers.position(parent);
                let player = player.neighbour(direction);
                let pushes = player == the_box;
                let the_box = if pushes { the_box.neighbour(direction) } else { the_box };
                // On a level that starts solved, the player has stood there before the first push.
                if pushes && board.is_target(the_box) && board.is_solved() {
                    is_seen[board.index(the_box) * cells + board.index(player)] = false;
                }
                if !board.is_wall(player)
                    && !board.is_wall(the_box)
                    && !std::mem::replace(
                        &mut is_seen[board.index(the_box) * cells + board.index(player)],
                        true,
                    )
                {
                    layers.visits.push(Visit {
                        the_box: number(the_box),
                        player: number(player),
                        parent: parent as u32,
                    });
                }
            }
            layer = layer.end..layers.visits.len();
            layers.ends.push(layer.end);
        }
        Some(layers)
    }

    fn is_win(&self, visit: usize) -> bool {
        let Visit { the_box, parent, .. } = self.visits[visit];
        the_box != self.visits[parent as usize].the_box
            && self.board.is_target(self.position(visit).0)
    }

    fn position(&self, visit: usize) -> (Position, Position) {
        let Visit { the_box, player, .. } = self.visits[visit];
        let cell = |number: u16| {
            Position::new(
                usize::from(number) / self.board.columns(),
                usize::from(number) % self.board.columns(),
            )
        };
        (cell(the_box), cell(player))
    }

    fn path_to(&self, last: usize) -> Option<Solution> {
        let back = std::iter::successors(Some(last), |&visit| {
            (visit > 0).then_some(self.visits[visit].parent as usize)
        });
        let players: Vec<Position> = back.map(|visit| self.position(visit).1).collect();
        let step = |pair: &[Position]| {
            Direction::ALL.into_iter().find(|&it| pair[1].neighbour(it) == pair[0])
        };
        Solution::replay(&self.board, players.windows(2).rev().filter_map(step)).ok()
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How many moves the positions of the last layer take.
    pub fn depth(&self) -> usize {
        self.ends.len() - 1
    }

    /// A shortest solution, or `None` if the level has none.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// How many positions can be reached in at most `moves` moves.
    pub fn seen(&self, moves: usize) -> usize {
        self.ends[moves.min(self.depth())]
    }

    /// The box and the player of each position that is first reached after exactly `moves` moves.
    pub fn new_after(&self, moves: usize) -> impl ExactSizeIterator<Item = (Position, Position)> {
        (self.seen_before(moves)..self.seen(moves)).map(|visit| self.position(visit))
    }

    /// The box and the player of each position that is reached in fewer than `moves` moves.
    pub fn earlier_than(&self, moves: usize) -> impl Iterator<Item = (Position, Position)> {
        (0..self.seen_before(moves)).map(|visit| self.position(visit))
    }

    fn seen_before(&self, moves: usize) -> usize {
        moves.checked_sub(1).map_or(0, |fewer| self.seen(fewer))
    }
}
