//! Options that several commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use encoding_rs::Encoding;

use super::terminal::warning;
use crate::format::{Format, Legend, ReadOptions};
use crate::level::OtherGame;
use crate::picture::Skin;
use crate::solver::{Budget, Goal};

// One list, because clap allows no option between a list and an argument that follows it.
#[derive(Args)]
pub struct InputsAndOutput {
    /// Files of levels or folders of them, and last where to write; - is standard input or output
    #[arg(required = true, value_name = "FILES")]
    paths: Vec<PathBuf>,
}

impl InputsAndOutput {
    pub fn split(&self) -> (&[PathBuf], &Path) {
        match self.paths.split_last() {
            Some((output, inputs)) if !inputs.is_empty() => (inputs, output),
            _ => exit_for_misuse("name an INPUT to read, and then the OUTPUT to write"),
        }
    }
}

/// Ends the program as clap does for a wrong argument.
pub fn exit_for_misuse(fault: &str) -> ! {
    let message = format!("{fault}\n\nFor more information, try '--help'.\n");
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, message).exit()
}

// For the commands that report on each level of a file.
#[derive(Args)]
pub struct BatchOptions {
    /// Files of levels, or folders of them; - is standard input
    #[arg(default_value = "-")]
    pub input: Vec<PathBuf>,
    /// Print a JSON object for each level, with its solution
    #[arg(long)]
    pub json: bool,
    /// Only this level, counted from 1
    #[arg(long, value_name = "N", value_parser = level_number)]
    pub level: Option<NonZeroUsize>,
    /// What to search for
    #[arg(long, value_enum, default_value_t = GoalName::Moves)]
    goal: GoalName,
    #[command(flatten)]
    pub read: ReadFlags,
    #[command(flatten)]
    budget: BudgetOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum GoalName {
    /// The fewest moves
    Moves,
    /// The fewest pushes
    Pushes,
    /// Any solution, even a stored one
    Any,
}

impl BatchOptions {
    pub fn budget(&self) -> Budget {
        let goal = match self.goal {
            GoalName::Moves => Goal::Moves,
            GoalName::Pushes => Goal::Pushes,
            GoalName::Any => Goal::Any,
        };
        Budget { goal, ..self.budget.budget() }
    }
}

#[derive(Args)]
pub struct ReadFlags {
    /// The input's own signs for wall, floor, player, box and target, and perhaps for a box and
    /// the player on a target, such as '#.SBT'
    #[arg(long, value_name = "SIGNS", allow_hyphen_values = true)]
    legend: Option<Legend>,
    /// The input's encoding where it is not UTF-8, such as gbk or windows-1250 [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            legend: self.legend.clone(),
            encoding: self.encoding,
            ..ReadOptions::default()
        }
    }
}

#[derive(Args)]
pub struct SkinFlag {
    /// Your own art: a PNG or BMP in the common skin format
    #[arg(long, value_name = "FILE")]
    skin: Option<PathBuf>,
}

impl SkinFlag {
    pub fn read(&self) -> anyhow::Result<Option<Arc<Skin>>> {
        let Some(path) = &self.skin else { return Ok(None) };
        let skin =
            Skin::read(path).with_context(|| format!("cannot use {} as a skin", path.display()));
        Ok(Some(skin?.into()))
    }

    pub fn guard(&self, output: &Path) -> anyhow::Result<()> {
        let guarded = self.skin.iter().try_for_each(|skin| Skin::guard(skin, output));
        guarded.with_context(|| format!("cannot write {}", output.display()))
    }
}

pub fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected the name of an encoding, such as gbk, big5, shift_jis or windows-1250")
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct BudgetOptions {
    /// Seconds for each level; 0 only replays stored solutions [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Memory for all searches at once [default: 2048]
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZeroUsize>,
    /// Threads to search on [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl BudgetOptions {
    pub fn budget(&self) -> Budget {
        let usual = Budget::default();
        Budget {
            time: self.time.unwrap_or(usual.time),
            memory_mib: self.memory.map_or(usual.memory_mib, NonZeroUsize::get),
            threads: self.threads.unwrap_or(usual.threads),
            ..usual
        }
    }
}

pub fn level_number(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("expected the number of a level, counted from 1"))
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.spec().keyword.into())
    }
}

/// The format that was asked for, else the one that the extension stands for, else RON.
pub fn output_format(asked: Option<Format>, path: &Path) -> anyhow::Result<Format> {
    if let Some(game) = OtherGame::of_path(path) {
        warning(format_args!("the levels of a file with this extension are read as {game}"));
    }
    if let Some(format) = asked.or(Format::of_path(path)) {
        return Ok(format);
    }
    let Some(extension) = path.extension().map(|it| it.to_string_lossy().to_lowercase()) else {
        return Ok(Format::Ron);
    };
    let (command, kind) = match &*extension {
        "png" | "gif" => ("render", "pictures"),
        "html" => ("page", "pages"),
        "tmx" => ("bundle", "Tiled maps"),
        _ => {
            warning(format_args!(
                ".{extension} is no format that Boxwright knows, so this writes RON; --to chooses"
            ));
            return Ok(Format::Ron);
        }
    };
    bail!(
        "`boxwright {command}` writes {kind}. To write levels to {} all the same, give --to.",
        path.display()
    )
}
