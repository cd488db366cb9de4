//! What the binary, the benchmarks and the tests need. None of it is promised to stay.

pub use crate::cancel::Cancel;
#[cfg(feature = "cli")]
pub use crate::cli::run;
#[cfg(feature = "gui")]
pub use crate::editor::{
    AfterSolving, AnalysisCommand, Brush, Choice, ClipboardCommand, Command, Concern, Dialog,
    DialogCommand, DiskNews, EditCommand, Editor, Export, ExportOptions, Field, FileCommand,
    FileToOpen, Frame, GameCommand, Help, ImproveCommand, ImproveOptions, Included, Input, Intent,
    Job, KeptWork, LevelsCommand, Mirroring, ModeCommand, Occasion, OpenCommand, Order, Overlay,
    Owner, PlayCommand, Preview, Priority, Purpose, Question, RemixCommand, ReplayCommand, Reply,
    Request, Revision, Rework, Runner, Scheduler, Setup, SkinCommand, SolutionCommand, Status,
    Stride, Subject, Tab, TabsCommand, Tool, VersionsForm, VersionsStep,
};
pub use crate::format::{Original, ReadOptions, Rewrite, read_with};
#[cfg(feature = "gui")]
pub use crate::gui::{App, Options};
#[cfg(feature = "cli")]
pub use crate::insight::{
    Evidence, GraphCache, Reason, attempts, dead_squares, difficulty, forced,
    generate::{ImproveAim, Keep},
    layers::Layers,
    library::Library,
    shortcuts, similar,
    what_if::Forecast,
};
pub use crate::level::{Axis, ClassicPuzzle, Measure, Place, PushAt, Puzzle, Symmetry};
#[cfg(feature = "cli")]
pub use crate::picture::Theme;
pub use crate::solver::classic::Classic;
pub use crate::solver::count::shortest_solutions;
pub use crate::solver::many::{Team, style_names};
pub use crate::solver::problem::ObstacleKind;
pub use crate::solver::{
    Clock, Engines, Limit, Meter, Precedent, Progress, Sharing, assess, lost_pieces,
    relaxed_bounds, search, search_after, search_by, search_with, shorten,
};
#[cfg(feature = "cli")]
pub use crate::storage::Risk;
