//! The few best candidates that are really different from each other.

use std::sync::Arc;

use crate::insight::generate::Candidate;
use crate::level::Board;

pub const PLACES: usize = 4;
/// Two boards are alike unless they differ in this share of the floor, and in this many cells.
const MIN_SHARE: f64 = 0.15;
const MIN_CELLS: usize = 4;

/// A candidate in its place, with the `Task` that it was made for.
pub struct Exhibit<Task> {
    pub candidate: Arc<Candidate>,
    pub task: Arc<Task>,
    pub is_pinned: bool,
}

/// A candidate keeps its place until a better one takes it, unless it is pinned or is being tried.
pub struct Gallery<Task> {
    pub places: [Option<Exhibit<Task>>; PLACES],
    pub tried: Option<usize>,
}

impl<Task> Default for Gallery<Task> {
    fn default() -> Self {
        Self { places: Default::default(), tried: None }
    }
}

fn are_alike(a: &Board, b: &Board) -> bool {
    let floor = a.player_area().into_iter().filter(|&is_floor| is_floor).count();
    let different = a.positions().filter(|&at| a.content(at) != b.content(at)).count();
    a.region() == b.region()
        && different < MIN_CELLS.max((floor.min(80) as f64 * MIN_SHARE) as usize)
}

impl<Task> Gallery<Task> {
    /// Empties the places that are not pinned, and says whether one is free then.
    pub fn make_room(&mut self) -> bool {
        for place in &mut self.places {
            place.take_if(|it| !it.is_pinned);
        }
        self.places.iter().any(Option::is_none)
    }

    /// Takes in a candidate, or turns it down. If it would replace another while the gallery has
    /// to `hold_still`, that is left for later, and this gives `false`.
    pub fn offer(&mut self, new: &Arc<Candidate>, task: &Arc<Task>, hold_still: bool) -> bool {
        let shown = || (0..PLACES).filter_map(|place| Some((place, self.places[place].as_ref()?)));
        let is_free =
            |&(place, it): &(usize, &Exhibit<Task>)| !it.is_pinned && self.tried != Some(place);
        let alike: Vec<(usize, &Exhibit<Task>)> =
            shown().filter(|(_, it)| are_alike(&it.candidate.board, &new.board)).collect();
        let rival = match alike[..] {
            [] => shown()
                .filter(is_free)
                .min_by(|a, b| a.1.candidate.merit.total_cmp(&b.1.candidate.merit)),
            [only] => Some(only).filter(is_free),
            _ => None,
        };
        let empty = self.places.iter().position(Option::is_none).filter(|_| alike.is_empty());
        let beaten = rival.filter(|(_, it)| it.candidate.merit < new.merit).map(|(place, _)| place);
        match empty.or(beaten) {
            Some(_) if empty.is_none() && hold_still => return false,
            Some(place) => {
                let (candidate, task) = (Arc::clone(new), Arc::clone(task));
                self.places[place] = Some(Exhibit { candidate, task, is_pinned: false });
            }
            None => {}
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Cell, Position, Solution};

    fn candidate(wall_row: usize, walls: usize, merit: f64) -> Arc<Candidate> {
        let mut board = Board::blank(8, 8);
        (0..walls).for_each(|column| board.set(Position::new(wall_row, column), Cell::Wall));
        let solution = Solution::default();
        Arc::new(Candidate { board, solution, is_shortest: true, difficulty: None, merit })
    }

    #[test]
    fn a_better_one_displaces_its_like_or_else_the_worst_but_never_the_one_that_is_tried() {
        let (mut gallery, task) = (Gallery { tried: Some(0), ..Gallery::default() }, Arc::new(()));
        let offers = [(0, 5, 1.0), (1, 5, 2.0), (1, 6, 3.0), (1, 4, 2.5), (2, 5, 4.0), (3, 5, 5.0)];
        for (row, walls, merit) in offers.into_iter().chain([(4, 5, 6.0), (0, 6, 9.0)]) {
            assert!(gallery.offer(&candidate(row, walls, merit), &task, false));
        }
        assert!(!gallery.offer(&candidate(5, 5, 7.0), &task, true));
        let merits = gallery.places.map(|it| it.unwrap().candidate.merit);
        assert_eq!(merits, [1.0, 6.0, 4.0, 5.0]);
    }
}
