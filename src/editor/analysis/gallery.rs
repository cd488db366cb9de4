//! The few best candidates that are really different from each other.

use std::sync::Arc;

use crate::insight::generate::Candidate;
use crate::level::Board;

pub const PLACES: usize = 4;
/// Two boards are alike unless they differ in this share of the floor, and in this many cells.
const MIN_SHARE: f64 = 0.15;
const MIN_CELLS: usize = 4;

/// A candidate keeps its place until a better one takes it, and for good once it has been tried.
#[derive(Default)]
pub struct Gallery {
    candidates: Vec<Arc<Candidate>>,
    is_tried: [bool; PLACES],
    pub has_found_nothing: bool,
}

fn are_alike(a: &Board, b: &Board) -> bool {
    let floor = a.player_area().into_iter().filter(|&is_floor| is_floor).count();
    let different = a.cells().iter().zip(b.cells()).filter(|(a, b)| a != b).count();
    a.region() == b.region()
        && different < MIN_CELLS.max((floor.min(80) as f64 * MIN_SHARE) as usize)
}

impl Gallery {
    pub fn candidates(&self) -> &[Arc<Candidate>] {
        &self.candidates
    }

    pub fn take_out(&mut self, place: usize) -> Option<Candidate> {
        *self.is_tried.get_mut(place)? = place < self.candidates.len();
        self.candidates.get(place).map(|it| Candidate::clone(it))
    }

    pub fn offer(&mut self, new: Candidate) {
        let alike: Vec<usize> = (0..self.candidates.len())
            .filter(|&place| are_alike(&self.candidates[place].board, &new.board))
            .collect();
        let is_free = |&place: &usize| !self.is_tried[place];
        let rival = match alike[..] {
            [] if self.candidates.len() < PLACES => return self.candidates.push(Arc::new(new)),
            [] => (0..PLACES)
                .filter(is_free)
                .min_by(|&a, &b| self.candidates[a].merit.total_cmp(&self.candidates[b].merit)),
            [place] => Some(place).filter(is_free),
            _ => None,
        };
        if let Some(place) = rival.filter(|&place| self.candidates[place].merit < new.merit) {
            self.candidates[place] = Arc::new(new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Cell, Position, Solution};

    fn candidate(wall_row: usize, walls: usize, merit: f64) -> Candidate {
        let mut board = Board::blank(8, 8);
        (0..walls).for_each(|column| board.set(Position::new(wall_row, column), Cell::Wall));
        Candidate {
            board,
            solution: Solution::default(),
            is_shortest: true,
            difficulty: None,
            merit,
        }
    }

    #[test]
    fn a_better_one_displaces_its_like_or_else_the_worst_but_never_one_that_was_tried() {
        let mut gallery = Gallery::default();
        let offers = [
            (0, 5, 1.0),
            (1, 5, 2.0),
            (1, 6, 3.0),
            (1, 4, 2.5),
            (2, 5, 4.0),
            (3, 5, 5.0),
            (4, 5, 6.0),
            (0, 6, 9.0),
        ];
        for (row, walls, merit) in offers {
            gallery.offer(candidate(row, walls, merit));
            gallery.take_out(0);
        }
        assert_eq!(
            gallery.candidates().iter().map(|it| it.merit).collect::<Vec<f64>>(),
            [1.0, 6.0, 4.0, 5.0]
        );
    }
}
