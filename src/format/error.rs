//! What can go wrong in reading and writing.

use std::fmt::{self, Display};

use crate::level::run_length::RunLengthError;
use crate::level::{Draft, OtherGame, Position, counted, limits};

const KEEP_MARKS: &str =
    "If it is a level file, give no legend; RON and JSON also need a `version`";

/// What is wrong with a file or with one of its levels.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("no level was found: it is empty")]
    Empty,
    #[error("no level was found")]
    NoLevel,
    #[error("no level was found in the signs of the legend")]
    NoLevelInLegend,
    #[error("no level was found among the terminal colour codes")]
    ColourCodes,
    #[error("it has moves but no board; --level names the level that they were played on")]
    OnlyMoves,
    #[error("it is compressed ({0}); unpack it first")]
    Compressed(&'static str),
    /// A syntax error, in the words of the RON, JSON or XML parser.
    #[error("{0}")]
    Syntax(String),
    #[error("Boxwright's {format} has to start with `{opening}`; remove the text around it")]
    TextAround { format: &'static str, opening: char },
    #[error("the version has to be a whole number from 1 up, with no quotes")]
    OddVersion,
    #[error(
        "the file was made by a newer release of Boxwright (version {version}; this one reads up to {latest})"
    )]
    Newer { version: u64, latest: u64 },

    #[error("the file is larger than {} MiB, the limit", limits::FILE_BYTES >> 20)]
    TooManyBytes,
    #[error("the boards have more than {} million cells, the limit", limits::FILE_CELLS / 1_000_000)]
    TooManyCells,
    #[error("the solutions have more than {} million moves in all, the limit", limits::FILE_MOVES / 1_000_000)]
    TooManyMoves,
    #[error("a solution has more than {} million moves, the limit", limits::MOVES / 1_000_000)]
    SolutionTooLong,
    #[error("its entities expand to more than 1 MiB, the limit")]
    EntitiesTooLong,
    #[error("&{0}; is not declared in the file itself")]
    UndeclaredEntity(String),
    #[error("the nesting is deeper than {}, the limit", limits::NESTING)]
    TooDeep,
    #[error("the board is {rows}×{columns}; a side is 1 to {} cells", limits::SIDE)]
    Oversized { rows: usize, columns: usize },

    #[error("{sign:?} is none of {known}")]
    ForeignSign { sign: char, known: String },
    #[error("the cell {0:?} is more than one sign")]
    LongCell(String),
    #[error("the rows are numbered, and the numbers would be taken for run lengths; remove them")]
    NumberedRows,
    #[error("{0:?} looks like a row, but is not in an <L> element")]
    RowOutsideElement(String),
    #[error("a tab in a row could be any width; use spaces or -")]
    Tab,
    #[error(transparent)]
    RunLength(RunLengthError),
    #[error("a second player; a level has only one")]
    SecondPlayer,
    #[error("the row has {}, but the first has {first}", counted(*length, "cell"))]
    UnevenRow { length: usize, first: usize },
    #[error("the row has {}, but the header says {columns}", counted(*length, "cell"))]
    WrongLength { length: usize, columns: usize },
    #[error("the header says {}, but the map has {found}", counted(*rows, "row"))]
    TooFewRows { rows: usize, found: usize },
    #[error("one more row than the {0} that the header says")]
    TooManyRows(usize),
    /// A field of a level's rules is wrong, as these words say.
    #[error("{0}")]
    Rule(String),
    #[error("it is {}", .0.words())]
    Draft(Draft),
    #[error(
        "this marks something as private, and only the boards of this text would be read. {KEEP_MARKS}"
    )]
    PrivateMark,
    #[error("this is for {0}, and only the boards of this text would be read. {KEEP_MARKS}")]
    GameMark(OtherGame),
    #[error(
        "this gives a level other rules, and only the boards of this text would be read. {KEEP_MARKS}"
    )]
    RuleMark,

    #[error(
        "expected the signs for wall, floor, player, box and target, and perhaps for a box and the player on a target, such as '#.SBT'"
    )]
    LegendLength,
    #[error("{0:?} is given for two things")]
    RepeatedInLegend(char),

    #[error("grid notation cannot say that a level is {0}")]
    OtherGame(OtherGame),
    #[error("{0}. RON and JSON can")]
    Rules(String),
    #[error("there is no level to write")]
    NothingToWrite,
    #[error("grid notation has no sign for {piece} on a target ({at})")]
    OnTarget { piece: &'static str, at: Position },
}

impl Fault {
    pub fn syntax(cause: impl Display) -> Self {
        Self::Syntax(cause.to_string())
    }

    pub fn on_line(self, line: usize) -> ReadError {
        ReadError { line: Some(line), ..self.into() }
    }

    pub fn at(self, line: usize, column: usize) -> ReadError {
        ReadError { column: Some(column), ..self.on_line(line) }
    }

    pub fn at_offset(self, text: &str, offset: usize) -> ReadError {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&sign| sign != '\n').count() + 1;
        self.at(before.matches('\n').count() + 1, column)
    }
}

/// Why a file or one of its levels cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<usize>,
    column: Option<usize>,
    level: Option<usize>,
    fault: Fault,
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        Self { line: None, column: None, level: None, fault }
    }
}

impl ReadError {
    pub(crate) fn in_level(self, number: usize) -> Self {
        Self { level: Some(number), ..self }
    }

    pub(crate) fn is_for_lack_of_levels(&self) -> bool {
        use Fault::{ColourCodes, Empty, NoLevel, NoLevelInLegend};
        matches!(self.fault, Empty | NoLevel | NoLevelInLegend | ColourCodes)
    }

    /// The line of the fault, counted from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        self.level.map_or(Ok(()), |number| write!(f, "level {number}: "))?;
        self.fault.fmt(f)
    }
}

impl std::error::Error for ReadError {}

/// Why a collection cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(ReadError);

impl From<Fault> for WriteError {
    fn from(fault: Fault) -> Self {
        Self(fault.into())
    }
}

impl WriteError {
    /// The index of the level that cannot be written, and the cause.
    pub(crate) fn in_a_level(&self) -> Option<(usize, String)> {
        Some((self.0.level?.checked_sub(1)?, self.0.fault.to_string()))
    }

    pub(crate) fn in_level(index: usize, fault: Fault) -> Self {
        Self(ReadError::from(fault).in_level(index + 1))
    }
}
