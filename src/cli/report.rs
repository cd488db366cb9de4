//! A finding as a line of JSON. The fields are a promise to scripts: add, but never change.

use std::io::{self, Write};

use serde::Serialize;

use super::batch::Finding;
use super::files::Input;
use super::terminal;
use crate::insight::Reason;
use crate::solver::Outcome;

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
        let (puzzle, outcome) = match finding {
            Finding::Unreadable(bad) => {
                return Self { reason: Some(bad.error.to_string()), ..report };
            }
            Finding::Draft(_, draft) => {
                return Self { reason: Some(format!("The level is a draft: {draft}.")), ..report };
            }
            Finding::Searched { puzzle, outcome, .. } => (*puzzle, outcome),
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
            ..report
        }
    }

    /// What a person needs to be told besides the status and the moves.
    pub fn explanation(&self) -> Option<String> {
        let Some(at_least) = self.at_least else { return self.reason.clone() };
        let bound =
            if at_least == 0 { String::new() } else { format!("; it needs at least {at_least}") };
        Some(match self.moves {
            Some(moves) => format!(
                "Solvable in {moves} moves, not proved the fewest within the budget{bound}."
            ),
            None if at_least == 0 => "The budget ran out with no solution.".to_owned(),
            None => format!("The budget ran out with no solution{bound} moves."),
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
