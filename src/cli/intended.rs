//! `boxwright generate --aim intended`

use super::destination::Destination;
use super::output::OutputFile;
use super::{Status, interrupt, terminal};
use crate::format::Format;
use crate::insight::generate::Refusal;
use crate::insight::shortcuts::{self, Standing};
use crate::level::{Level, Puzzle, Refit};
use crate::solver::Budget;

/// Closes the shortcuts of the level's own solution, and writes the level with all its texts. If its `solution`
/// `is_solvers`, that gives way to the author's.
pub fn run(
    (level, is_solvers): (&Level, bool),
    budget: &Budget,
    (destination, format): (Destination<'_>, Format),
    output: &mut OutputFile<'_>,
) -> anyhow::Result<Status> {
    let puzzle = Puzzle::new(&level.board).map_err(Refusal::Draft)?;
    let own = level.intended_solution(is_solvers).ok_or(Refusal::NothingIntended)?;
    interrupt::defer();
    let closed = shortcuts::close(puzzle, &own, budget, &interrupt::token());
    let mut changed = Level { board: closed.board.clone(), ..level.clone() };
    if is_solvers {
        changed.solution.clear();
    }
    Refit::between(&level.board, &closed.board).level(&mut changed);
    if changed.stored_solution().is_none() {
        changed.keep_solution(&closed.solution);
    }
    destination.store(output, format, &[changed])?;
    terminal::note(closed.words());
    Ok(if matches!(closed.standing, Standing::Closed { .. }) {
        Status::Success
    } else {
        Status::OutOfBudget
    })
}
