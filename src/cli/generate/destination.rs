//! Where in its output `generate` puts the levels that it has made.

use std::path::Path;

use crate::cli::output::OutputFile;
use crate::cli::terminal;
use crate::format::{Format, ReadOptions, Reading};
use crate::level::{Board, Level, Refit};
use crate::storage::{Content, Levels};

#[derive(Clone, Copy)]
pub struct Destination<'a> {
    place: Place<'a>,
    /// Whether the levels are the generator's, which get titles and have their solutions marked as the solver's.
    is_generated: bool,
}

#[derive(Clone, Copy)]
pub enum Place<'a> {
    WholeFile,
    End,
    /// Replaces the board of the level that had this index and this board when it was read.
    Level {
        index: usize,
        board: &'a Board,
    },
}

impl<'a> From<Place<'a>> for Destination<'a> {
    fn from(place: Place<'a>) -> Self {
        Self { place, is_generated: true }
    }
}

impl Destination<'_> {
    pub fn for_the_authors_own(self) -> Self {
        Self { is_generated: false, ..self }
    }

    /// Checks before the search that the file can be written. `stand_ins` play the levels to be
    /// made.
    pub fn check(
        self,
        output: &mut OutputFile<'_>,
        format: Format,
        stand_ins: &[Level],
    ) -> anyhow::Result<()> {
        self.with_content(format, stand_ins, |content| output.check(content))
    }

    /// Writes the levels. If that fails they go to standard output, so that the search was not in
    /// vain.
    pub fn store(
        self,
        output: &mut OutputFile<'_>,
        format: Format,
        levels: &[Level],
    ) -> anyhow::Result<()> {
        let result = self.with_content(format, levels, |content| output.write(content));
        match (&result, self.place) {
            (Ok(()), Place::Level { index, board }) => {
                let is_same = levels.first().is_some_and(|it| it.board == *board);
                let verb = if is_same { "Kept" } else { "Replaced" };
                let added = if levels.len() > 1 {
                    format!(", and added {} after it", levels.len() - 1)
                } else {
                    String::new()
                };
                terminal::note(format_args!("{verb} the board of level {}{added}.", index + 1));
            }
            (Err(_), _) if !output.is_stream() => {
                terminal::note("The levels could not be stored, and go to standard output.");
                let options = ReadOptions::default();
                let mut stream = OutputFile::new(Path::new("-"), &[], &options);
                Self { place: Place::WholeFile, ..self }
                    .with_content(format, levels, |content| stream.write(content))
                    .ok();
            }
            _ => {}
        }
        result
    }

    fn with_content<T>(
        self,
        format: Format,
        levels: &[Level],
        act: impl FnOnce(Content<'_>) -> T,
    ) -> T {
        if !matches!(self.place, Place::WholeFile) {
            return act(Content::Change(&|reading| self.add(reading, levels), format));
        }
        let mut reading = Reading::new(format);
        self.add(&mut reading, levels);
        if self.is_generated && !format.holds_everything() {
            // Nobody asked for their titles and solutions, so leaving those out needs no warning.
            reading.collection.levels.iter_mut().for_each(|it| *it = it.board.clone().into());
        }
        let Reading { collection, solvers_answers, .. } = &reading;
        act(Content::Copy(Levels { collection, solvers_answers, format }))
    }

    /// Puts `levels` into `reading`. Returns `false` if the level to be replaced is no longer
    /// there.
    fn add(self, reading: &mut Reading, mut levels: &[Level]) -> bool {
        let mut place = reading.collection.levels.len();
        if let (Place::Level { index, board }, [new, rest @ ..]) = (self.place, levels) {
            let Some(index) = reading.find_board(board, index) else { return false };
            let old = &mut reading.collection.levels[index];
            let solvers =
                reading.solvers_answers.remove(&index).then(|| std::mem::take(&mut old.solution));
            let is_solvers = self.is_generated || solvers.as_ref() == Some(&new.solution);
            let before = std::mem::replace(&mut old.board, new.board.clone());
            Refit::between(&before, &new.board).level(old);
            new.stored_solution().inspect(|solution| old.keep_solution(solution));
            reading
                .solvers_answers
                .extend((is_solvers && old.solution == new.solution).then_some(index));
            (place, levels) = (index + 1, rest);
        }
        let usual_game = reading.collection.other_game();
        let (all, added) = (&mut reading.collection.levels, levels.len());
        let titled = |(level, number): (&Level, usize)| {
            let mut level = level.clone();
            if self.is_generated {
                level.title = format!("Generated {number}");
            }
            level.keep_game("", usual_game);
            level
        };
        all.splice(place..place, levels.iter().zip(all.len() + 1..).map(titled));
        let moved =
            reading.solvers_answers.iter().map(|&it| if it < place { it } else { it + added });
        reading.solvers_answers =
            moved.chain((place..place + added).filter(|_| self.is_generated)).collect();
        true
    }
}
