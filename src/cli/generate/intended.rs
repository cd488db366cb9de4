//! `boxwright generate --aim intended`

use super::arguments::Arguments;
use super::destination::Destination;
use crate::cli::input::Input;
use crate::cli::output::OutputFile;
use crate::cli::{Status, interrupt, terminal};
use crate::format::{Format, Reading};
use crate::insight::generate::Refusal;
use crate::insight::shortcuts::{self, Standing};
use crate::level::{Level, Puzzle, Refit};

/// Closes the shortcuts of the level's own solution, and writes the level with all its texts. A `solution` that
/// is the solver's gives way to the author's. `old` is what the output holds now.
pub fn run(
    arguments: &Arguments,
    input: &Input,
    old: Option<Reading>,
    (destination, format): (Destination<'_>, Format),
    output: &mut OutputFile<'_>,
) -> anyhow::Result<Status> {
    let (level, is_solvers) =
        (input.level(arguments.level)?, input.has_solvers_answer(arguments.level));
    // This run may well come to the walls that the output has. If not, the write itself is refused.
    let has_same_pieces = |it: &Level| {
        it.board.boxes().eq(level.board.boxes()) && it.board.targets().eq(level.board.targets())
    };
    let earlier =
        old.and_then(|old| old.collection.levels.into_iter().next()).filter(has_same_pieces);
    let destination = destination.for_the_authors_own();
    destination.check(output, format, &[earlier.unwrap_or(level.clone())])?;
    let puzzle = Puzzle::new(&level.board).map_err(Refusal::Draft)?;
    let own = level.intended_solution(is_solvers).ok_or(Refusal::NothingIntended)?;
    interrupt::defer();
    let closed = shortcuts::close(puzzle, &own, &arguments.budget(), &interrupt::token());
    // In another file the level would no longer have its collection's author.
    let author = input.reading.collection.author_of(level).to_owned();
    let mut changed = Level { board: closed.board.clone(), author, ..level.clone() };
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
