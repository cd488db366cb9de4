//! The exit status of a command.

/// How a command ended, from best to worst. Wrong usage, 2, is left to the parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success,
    OutOfBudget,
    Failure,
}
