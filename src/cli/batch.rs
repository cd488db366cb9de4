//! Solving the levels of a file in order, while keeping all the threads busy.
//!
//! Most levels take less time than sharing one among threads would save. So the next few are first
//! tried side by side, briefly, and only those that hold out get every thread in turn.

use std::collections::VecDeque;
use std::io::{self, StdoutLock, Write};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::{Status, interrupt, terminal};
use crate::format::{BadLevel, Reading};
use crate::level::{Draft, Level, Puzzle, Solution};

use crate::solver::{self, Budget, Goal, Limit, Outcome, Progress, is_instant, threads};

const LONGEST_TRIAL: Duration = Duration::from_millis(30);
/// No more trials are started after this long, so that finished results are printed promptly.
const LONGEST_LOOKAHEAD: Duration = Duration::from_millis(100);

pub enum Finding<'a> {
    Unreadable(&'a BadLevel),
    Draft(&'a Level, Draft),
    Searched {
        level: &'a Level,
        puzzle: Puzzle<'a>,
        outcome: Outcome,
        /// What is left of the budget.
        rest: Budget,
        limit: Option<Limit>,
    },
}

impl<'a> Finding<'a> {
    pub fn level(&self) -> Option<&'a Level> {
        match self {
            Self::Unreadable(_) => None,
            Self::Draft(level, _) | Self::Searched { level, .. } => Some(level),
        }
    }

    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Searched { outcome, .. } = self { outcome.solution() } else { None }
    }

    /// Whether the search has reached its goal: a proof, or any solution if that was all that was
    /// asked.
    pub fn is_settled(&self) -> bool {
        matches!(self, Self::Searched { outcome, rest, .. } if outcome.is_proved() || rest.goal == Goal::Any && outcome.solution().is_some())
    }

    /// The exit status for commands such as `check`, to which any solution is a success.
    pub fn status_in_a_pack(&self) -> Status {
        match self {
            _ if self.solution().is_some() => Status::Success,
            Self::Searched { outcome: Outcome::Unknown { .. }, .. } => Status::OutOfBudget,
            _ => Status::Failure,
        }
    }

    pub fn title(&self) -> &'a str {
        match self {
            Self::Unreadable(bad) => &bad.title,
            Self::Draft(level, _) | Self::Searched { level, .. } => &level.title,
        }
    }
}

/// Standard output, buffered, with a progress bar that keeps out of its way.
pub struct Output {
    lines: Vec<u8>,
    out: StdoutLock<'static>,
    bar: ProgressBar,
    /// Whether the work goes on when the reader closes the pipe.
    outlasts_reader: bool,
}

impl Output {
    pub fn new(levels: usize) -> Self {
        Self {
            lines: Vec::new(),
            out: io::stdout().lock(),
            bar: terminal::progress_bar(levels),
            outlasts_reader: false,
        }
    }

    /// Sets whether to go on once the pipe is closed, for a command whose status or files still
    /// matter.
    pub fn outlasting_reader(self, outlasts_reader: bool) -> Self {
        Self { outlasts_reader, ..self }
    }

    pub fn lines(&mut self) -> &mut Vec<u8> {
        &mut self.lines
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if !self.lines.is_empty() {
            match self
                .bar
                .suspend(|| self.out.write_all(&self.lines).and_then(|()| self.out.flush()))
            {
                Err(error) if self.outlasts_reader && error.kind() == io::ErrorKind::BrokenPipe => {
                }
                result => result?,
            }
            self.lines.clear();
        }
        Ok(())
    }

    /// Writes to standard error, after the lines so far.
    pub fn note(&mut self, message: &str) -> io::Result<()> {
        self.flush()?;
        self.bar.suspend(|| terminal::note(message));
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.bar.finish_and_clear();
        self.flush()
    }
}

/// Calls `report` with the finding on each of the levels with these `numbers`, until Ctrl+C.
pub fn solve_each<'a>(
    reading: &'a Reading,
    numbers: RangeInclusive<usize>,
    budget: &Budget,
    output: &mut Output,
    mut report: impl FnMut(&mut Output, usize, Finding<'a>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let unwatched = Progress::default();
    let mut trials: VecDeque<Option<Trial>> = VecDeque::new();
    for (done, number) in numbers.clone().enumerate() {
        let mut trial = trials.pop_front();
        let finding = match reading.level(number) {
            None => break,
            _ if interrupt::has_come() => break,
            Some(Err(bad)) => Finding::Unreadable(bad),
            Some(Ok(level)) => match Puzzle::new(&level.board) {
                Err(draft) => Finding::Draft(level, draft),
                Ok(puzzle) if is_instant(puzzle, budget) => {
                    let outcome = solver::search(puzzle, None, budget, &unwatched);
                    Finding::Searched { level, puzzle, outcome, rest: *budget, limit: None }
                }
                Ok(puzzle) => {
                    output.flush()?;
                    output.bar.set_position(done as u64);
                    if trial.is_none() && budget.threads.get() > 1 && number < *numbers.end() {
                        trials = try_ahead(reading, number..=*numbers.end(), budget);
                        trial = trials.pop_front();
                    }
                    let progress = Progress::new(&interrupt::token());
                    let Trial { outcome, time } =
                        finish(level, puzzle, trial.flatten(), budget, &progress);
                    Finding::Searched {
                        level,
                        puzzle,
                        outcome,
                        rest: Budget { time: budget.time.saturating_sub(time), ..*budget },
                        limit: progress.limit(),
                    }
                }
            },
        };
        report(output, number, finding)?;
        if output.lines.len() > 1 << 16 {
            output.flush()?;
            output.bar.set_position(done as u64);
        }
    }
    Ok(())
}

struct Trial {
    outcome: Outcome,
    time: Duration,
}

/// Briefly searches the first few of `numbers`, side by side. A draft or unreadable level gets
/// `None`.
fn try_ahead(
    reading: &Reading,
    numbers: RangeInclusive<usize>,
    budget: &Budget,
) -> VecDeque<Option<Trial>> {
    const MAX_THREADS: usize = 64;
    let started = Instant::now();
    let share = budget.share(LONGEST_TRIAL.min(budget.time / 10));
    let mut by_thread: Vec<Vec<(usize, Option<Trial>)>> = Vec::new();
    by_thread.resize_with(budget.threads.get().min(MAX_THREADS), Vec::new);
    let in_time = numbers.take_while(|_| started.elapsed() < LONGEST_LOOKAHEAD);
    threads::share(&mut by_thread, in_time, |trials, number| {
        let started = Instant::now();
        let level = reading.level(number).and_then(Result::ok);
        let outcome = level.and_then(|level| solver::solve(level, &share).ok());
        trials.push((number, outcome.map(|outcome| Trial { outcome, time: started.elapsed() })));
    });
    let mut trials: Vec<(usize, Option<Trial>)> = by_thread.into_iter().flatten().collect();
    trials.sort_unstable_by_key(|&(number, _)| number);
    trials.into_iter().map(|(_, trial)| trial).collect()
}

/// Gives a level every thread and the rest of its time, unless its trial has settled it.
fn finish(
    level: &Level,
    puzzle: Puzzle<'_>,
    trial: Option<Trial>,
    budget: &Budget,
    progress: &Progress,
) -> Trial {
    let started = Instant::now();
    let (known, spent) = match trial {
        Some(trial) if trial.outcome.is_proved() => return trial,
        Some(trial) => (trial.outcome.solution().cloned(), trial.time),
        None => (level.best_record_by(budget.goal.measure()), Duration::ZERO),
    };
    let rest = Budget { time: budget.time.saturating_sub(spent), ..*budget };
    let outcome = solver::search(puzzle, known, &rest, progress);
    Trial { outcome, time: spent + started.elapsed() }
}
