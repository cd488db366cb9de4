//! `boxwright generate --aim intended`

use anyhow::bail;

use super::arguments::Arguments;
use super::destination::Destination;
use crate::cli::input::Input;
use crate::cli::output::OutputFile;
use crate::cli::{Status, interrupt, terminal};
use crate::format::{Format, Reading};
use crate::insight::generate::Refusal;
use crate::insight::shortcuts::{self, Closure};
use crate::level::{Level, Place, Puzzle, Record, Refit, SOLVERS_TITLE, Score, Solution};

/// The solution that the author has in mind: the one that `--solution` names, or else the only one
/// that it can be. Where that is in doubt, it lists them and fails.
pub fn solution(arguments: &Arguments, input: &Input) -> anyhow::Result<Solution> {
    let (level, index) = (input.level(arguments.level)?, input.index_of(arguments.level)?);
    Puzzle::new(&level.board).map_err(Refusal::Draft)?;
    let records = input.reading.records_in_order(index).into_iter();
    let wins: Vec<(Record<'_>, Solution)> =
        records.filter_map(|it| Some((it, level.solution_in(it)?))).collect();
    let is_marked = input.reading.solvers_answers.contains(&index);
    let owner = |record: &Record<'_>| {
        let is_solvers =
            record.title == SOLVERS_TITLE || is_marked && record.place == Place::Solution;
        record
            .player()
            .map(|name| format!("{name}'s"))
            .or(is_solvers.then(|| "the solver's".to_owned()))
    };
    let has_authors = wins.iter().any(|(record, _)| owner(record).is_none());
    let candidates =
        || wins.iter().filter(|it| !has_authors || owner(&it.0).is_none()).map(|it| &it.1);
    let best = candidates().min_by_key(|it| it.cost()).ok_or(Refusal::NothingIntended)?;
    let fault = match arguments.solution {
        Some(number) if let Some((_, solution)) = wins.get(number.get() - 1) => {
            return Ok(solution.clone());
        }
        Some(number) => format!("there is no solution {number}"),
        None if candidates().all(|it| it.pushes() == best.pushes()) => return Ok(best.clone()),
        None => "the stored solutions differ in their pushes".to_owned(),
    };
    for (number, (record, solution)) in (1..).zip(&wins) {
        let (score, moves) = (Score::of(solution.moves()).to_string(), solution.to_string());
        let owner = owner(record).map(|owner| format!(" ({owner})")).unwrap_or_default();
        terminal::note(format_args!(
            "{number:>3}  {score:>9}  {moves:<24.24}  {}{owner}",
            record.title
        ));
    }
    bail!("{fault}; say which is yours with --solution N")
}

/// Closes the shortcuts of the level's own solution, and writes the level with all its texts. A `solution` that
/// is the solver's gives way to the author's. `old` is what the output holds now.
pub fn run(
    arguments: &Arguments,
    input: &Input,
    old: Option<Reading>,
    (destination, format): (Destination<'_>, Format),
    output: &mut OutputFile<'_>,
) -> anyhow::Result<Status> {
    let level = input.level(arguments.level)?;
    let Some(puzzle) = Puzzle::new(&level.board).map_err(Refusal::Draft)?.classic() else {
        bail!(level.board.words_on_not_classic("closing shortcuts"));
    };
    let own = solution(arguments, input)?;
    let is_solvers = input.reading.solvers_answers.contains(&input.index_of(arguments.level)?);
    // This run may well come to the walls that the output has. If not, the write itself is refused.
    let has_same_pieces = |it: &Level| {
        it.board.boxes().eq(level.board.boxes()) && it.board.targets().eq(level.board.targets())
    };
    let earlier =
        old.and_then(|old| old.collection.levels.into_iter().next()).filter(has_same_pieces);
    let destination = destination.for_the_authors_own();
    destination.check(output, format, &[earlier.unwrap_or(level.clone())])?;
    interrupt::defer();
    let closed = shortcuts::close(puzzle, &own, None, &arguments.budget(), &interrupt::token());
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
    Ok(if matches!(closed.closure, Closure::Closed { .. }) {
        Status::Success
    } else {
        Status::OutOfBudget
    })
}
