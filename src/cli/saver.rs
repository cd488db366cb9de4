//! `solve --save`: better solutions go into the files that their levels came from.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::input::{Input, InputFile};
use super::output::OutputFile;
use super::{Status, terminal};
use crate::format::{Format, Reading};
use crate::level::{Level, Measure, SOLVERS_TITLE, Score, Solution, Trace};
use crate::storage::{Content, disk};

/// A long run saves at this interval, so that killing it loses little.
const INTERVAL: Duration = Duration::from_secs(5);

/// A level's index in its file, the level as it was searched, and its solution.
type Found<'a> = (usize, &'a Level, Solution);

pub struct Saver<'a> {
    input: &'a Input,
    /// The solutions not yet saved, which all belong to one file.
    waiting: Option<(&'a InputFile, Vec<Found<'a>>)>,
    last_saved: Instant,
    status: Status,
}

/// Whether `found` beats every stored solution by `measure`, with the other measure breaking ties.
/// A friend's win is not the level's own.
fn is_better(level: &Level, found: &Solution, measure: Measure) -> bool {
    let rank = |score: Score| score.rank(measure)[..2].to_vec();
    let traces = level.own_records().map(|record| Trace::of_lurd(&level.board, record.moves));
    let own = rank(Score::of(found.moves()));
    traces.filter(Trace::is_solved).all(|it| own < rank(Score::of(&it.moves)))
}

fn output<'a>(path: &'a Path, input: &'a Input) -> OutputFile<'a> {
    OutputFile::new(path, &[], &input.options)
        .with_remedy("Convert it to another file, and use --save on that")
}

/// Fails if any input file could not take moves, so that the user learns it before the search.
pub fn check_files(input: &Input) -> anyhow::Result<()> {
    for InputFile { path, has_bad_levels, can_be_rewritten, .. } in &input.files {
        let name = path.display();
        ensure!(!disk::is_stream(path), "--save needs a file, not standard input");
        ensure!(!has_bad_levels, "{name} can be read only in part, so --save would lose levels");
        ensure!(
            *can_be_rewritten,
            "{name} has no place for solutions; first run `boxwright convert {name} NEW.ron`"
        );
        output(path, input).check(Content::Change(&|_| true, Format::Ron))?;
    }
    Ok(())
}

/// Applies `edit` to what one of the input's files holds now.
pub fn change(
    input: &Input,
    file: &InputFile,
    edit: &dyn Fn(&mut Reading) -> bool,
) -> anyhow::Result<()> {
    output(&file.path, input).write(Content::Change(edit, Format::Ron))
}

impl<'a> Saver<'a> {
    pub fn new(input: &'a Input) -> anyhow::Result<Self> {
        check_files(input)?;
        Ok(Self { input, waiting: None, last_saved: Instant::now(), status: Status::Success })
    }

    /// Saves the solutions that arrive, each with its level and that level's number, until the
    /// channel closes. The status is a failure if any file could not be saved.
    pub fn run(mut self, solutions: Receiver<(usize, &'a Level, Solution)>) -> Status {
        loop {
            match solutions.recv_timeout(INTERVAL) {
                Ok((number, level, found)) => self.offer(number, level, found),
                Err(RecvTimeoutError::Timeout) => self.save(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.save();
        self.status
    }

    fn offer(&mut self, number: usize, level: &'a Level, found: Solution) {
        let file = self.input.file_of(number);
        if self.waiting.as_ref().is_some_and(|(other, _)| !std::ptr::eq(*other, file)) {
            self.save();
        }
        let index = self.input.index_of(NonZeroUsize::new(number));
        if index.is_ok_and(|index| self.input.reading.has_friends_solution(index))
            || Measure::BOTH.into_iter().any(|measure| is_better(level, &found, measure))
        {
            let (_, solutions) = self.waiting.get_or_insert((file, Vec::new()));
            solutions.push((number - 1 - file.levels_before, level, found));
        }
        if self.last_saved.elapsed() >= INTERVAL {
            self.save();
        }
    }

    /// Writes the waiting solutions. A failure is reported, and does not stop other files being
    /// saved.
    fn save(&mut self) {
        let Some((file, solutions)) = self.waiting.take() else { return };
        let store = |reading: &mut Reading| {
            solutions.iter().for_each(|(index, level, found)| store(reading, *index, level, found));
            !reading.collection.levels.is_empty()
        };
        if let Err(error) = change(self.input, file, &store) {
            terminal::error(format_args!("{error:#}"));
            self.status = Status::Failure;
        }
        self.last_saved = Instant::now();
    }
}

/// The file may have been edited during the search, so the level is looked for by its board.
fn store(reading: &mut Reading, index: usize, searched: &Level, found: &Solution) {
    let Some(index) = reading.find_board(&searched.board, index) else { return };
    if reading.has_friends_solution(index) {
        reading.collection.levels[index].solution.clear();
    }
    let level = &mut reading.collection.levels[index];
    if is_better(level, found, Measure::Moves) {
        level.keep_solution(found);
        reading.solvers_answers.insert(index);
    } else if is_better(level, found, Measure::Pushes) {
        level.add_record(SOLVERS_TITLE, found.to_string());
    }
}
