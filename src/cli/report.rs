//! A finding as a line of JSON. The fields are a promise to scripts: add, but never change.

use std::io::{self, Write};

use serde::Serialize;

use super::batch::Finding;
use super::input::Input;
use super::terminal;
use crate::insight::Reason;
use crate::level::Measure;
use crate::solver::{Limit, Outcome};

#[derive(Default, Serialize)]
pub struct Report<'a> {
    pub level: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub title: &'a str,
    pub status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What ended the search before it came to its goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<&'static str>,
    #[serde(skip)]
    pub measure: Measure,
    #[serde(skip)]
    pub is_settled: bool,
}

impl<'a> Report<'a> {
    pub fn new(input: &Input, number: usize, finding: &Finding<'a>) -> Self {
        let report = Self {
            level: number,
            file: input.file_name_of(number),
            title: finding.title(),
            status: "invalid",
            ..Self::default()
        };
        let (puzzle, outcome, measure, limit) = match finding {
            Finding::Unreadable(bad) => {
                return Self { reason: Some(bad.error.to_string()), ..report };
            }
            Finding::Draft(_, draft) => {
                return Self { reason: Some(format!("The level is {}.", draft.words())), ..report };
            }
            Finding::Searched { puzzle, outcome, rest, limit, .. } => {
                (*puzzle, outcome, rest.goal.measure(), *limit)
            }
        };
        let (status, at_least, reason) = match *outcome {
            Outcome::Optimal(_) => ("optimal", None, None),
            Outcome::Unsolvable => ("unsolvable", None, Some(Reason::of(puzzle).to_string())),
            Outcome::Solvable { at_least, .. } => ("solvable", Some(at_least), None),
            Outcome::Unknown { at_least } => ("unknown", Some(at_least), None),
        };
        let solution = outcome.solution();
        Self {
            status,
            moves: solution.map(|solution| solution.len()),
            pushes: solution.map(|solution| solution.pushes()),
            solution: solution.map(ToString::to_string),
            at_least,
            reason,
            limit: limit
                .filter(|_| !finding.is_settled())
                .map(|it| if it == Limit::Memory { "memory" } else { "time" }),
            is_settled: finding.is_settled(),
            measure,
            ..report
        }
    }

    /// What a person needs to be told besides the status and the moves.
    pub fn explanation(&self) -> Option<String> {
        let Some(at_least) = self.at_least.filter(|_| !self.is_settled) else {
            return self.reason.clone();
        };
        let (limit, unit) = (self.limit.unwrap_or("time"), self.measure.plural());
        let bound =
            if at_least == 0 { String::new() } else { format!("; it needs at least {at_least}") };
        Some(match if self.measure == Measure::Moves { self.moves } else { self.pushes } {
            Some(count) => format!(
                "Solvable in {count} {unit}, not proved the fewest before {limit} ran out{bound}."
            ),
            None if at_least == 0 => format!("No solution was found before {limit} ran out."),
            None => format!("No solution was found before {limit} ran out{bound} {unit}."),
        })
    }
}

pub fn write_json(out: &mut Vec<u8>, report: &impl Serialize) -> io::Result<()> {
    let line = serde_json::to_string(report)?;
    // JSON allows the rarer control characters as they are, but a terminal would obey them.
    for sign in line.chars() {
        if terminal::steers_terminal(sign) {
            write!(out, "\\u{:04x}", u32::from(sign))?;
        } else {
            out.extend(sign.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
    writeln!(out)
}
