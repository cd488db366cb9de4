//! `solve --save`: better solutions go into the files that their levels came from.

use std::time::{Duration, Instant};

use anyhow::ensure;

use super::files::{self, Input, InputFile};
use crate::level::{Level, Measure, SOLVERS_TITLE, Score, Solution, Trace};

/// A long run saves this often, so that interrupting it loses little.
const INTERVAL: Duration = Duration::from_secs(5);

pub struct Saver<'a> {
    input: &'a Input,
    /// For one file, with the indices of their levels in it.
    waiting: Option<(&'a InputFile, Vec<(usize, Solution)>)>,
    last_saved: Instant,
}

/// Whether `found` has fewer moves or pushes than all that the level stores.
fn is_better(level: &Level, found: &Solution, measure: Measure) -> bool {
    let rank = |score: Score| score.rank(measure)[..2].to_vec();
    let traces = level.records().map(|record| Trace::of_lurd(&level.board, record.moves));
    let own = rank(Score::of(found.moves()));
    found.len() > 0 && traces.filter(Trace::is_solved).all(|it| own < rank(Score::of(&it.moves)))
}

impl<'a> Saver<'a> {
    /// Refuses at once what could not be saved after the search.
    pub fn new(input: &'a Input) -> anyhow::Result<Self> {
        for InputFile { path, has_bad_levels, can_be_rewritten, .. } in &input.files {
            let name = path.display();
            ensure!(!files::is_stream(path), "--save needs a file, not standard input");
            ensure!(
                !has_bad_levels,
                "{name} can be read only in part, so --save would lose levels"
            );
            ensure!(*can_be_rewritten, "{name} has no place for solutions; convert it first");
        }
        Ok(Self { input, waiting: None, last_saved: Instant::now() })
    }

    pub fn offer(&mut self, number: usize, level: &Level, found: &Solution) -> anyhow::Result<()> {
        let file = self.input.file_of(number);
        if self.waiting.as_ref().is_some_and(|(other, _)| !std::ptr::eq(*other, file)) {
            self.save()?;
        }
        if Measure::BOTH.into_iter().any(|measure| is_better(level, found, measure)) {
            let (_, solutions) = self.waiting.get_or_insert((file, Vec::new()));
            solutions.push((number - 1 - file.levels_before, found.clone()));
        }
        if self.last_saved.elapsed() >= INTERVAL { self.save() } else { Ok(()) }
    }

    /// The file is read anew, since it may have been edited during the search.
    pub fn save(&mut self) -> anyhow::Result<()> {
        let Some((file, solutions)) = self.waiting.take() else { return Ok(()) };
        files::amend(&file.path, |reading| {
            for (index, found) in solutions {
                let Some(level) = reading.collection.levels.get_mut(index) else { continue };
                let Ok(found) = Solution::replay(&level.board, found.directions()) else {
                    continue;
                };
                if is_better(level, &found, Measure::Moves) {
                    level.keep_solution(&found);
                    reading.solvers_answers.insert(index);
                } else if is_better(level, &found, Measure::Pushes) {
                    level.add_record(SOLVERS_TITLE, found.to_string());
                }
            }
            Ok(())
        })?;
        self.last_saved = Instant::now();
        Ok(())
    }
}
