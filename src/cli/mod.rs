//! The command line. `docs/command-line.md` is its manual.

mod attempts;
mod batch;
mod bundle;
mod check;
#[cfg(all(windows, feature = "gui"))]
mod console;
mod convert;
mod generate;
mod input;
mod interrupt;
mod options;
mod output;
mod page;
mod rate;
mod render;
mod report;
mod saver;
mod similar;
mod solve;
mod status;
mod terminal;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{Parser, Subcommand};
use encoding_rs::Encoding;
use status::Status;

/// An editor and solver for box-pushing (Sokoban) levels. With no command, it opens the editor.
#[derive(Parser)]
#[command(name = "boxwright", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Level files to open in the editor, each in a tab
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The files' encoding where it is not UTF-8, such as gbk or windows-1250 [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = options::encoding, requires = "files")]
    encoding: Option<&'static Encoding>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print each level's fewest moves, or -1 if it has no solution
    Solve(solve::Arguments),
    /// Check that every level of a pack can be solved, and warn of mistakes
    Check(check::Arguments),
    /// Estimate how hard each level is, and find the pushes that every solution makes
    Rate(rate::Arguments),
    /// Write levels in another format
    Convert(convert::Arguments),
    /// Draw a level or a whole pack as a PNG, or a solution as an animated GIF
    Render(render::Arguments),
    /// Make long levels or tricky ones, from nothing or from one of yours
    Generate(generate::Arguments),
    /// Find the levels that each level is like, in any turn or mirror image
    Similar(similar::Arguments),
    /// Write one HTML file in which anyone can play the levels
    Page(page::Arguments),
    /// Write a folder that a game can load: the levels as JSON and as Tiled maps, with their pars
    Bundle(bundle::Arguments),
    /// Judge other people's games on a pack, and find the pushes that lost them
    Attempts(attempts::Arguments),
}

/// Runs the program with the process's own arguments.
pub fn run() -> ExitCode {
    #[cfg(all(windows, feature = "gui"))]
    console::join();
    if let Some(error) = misspelt_command() {
        error.exit();
    }
    let arguments = Arguments::parse();
    if arguments.command.is_some() {
        interrupt::listen();
    }
    let result = match arguments.command {
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Rate(arguments)) => rate::run(&arguments),
        Some(Command::Convert(arguments)) => convert::run(&arguments),
        Some(Command::Render(arguments)) => render::run(&arguments),
        Some(Command::Generate(arguments)) => generate::run(&arguments),
        Some(Command::Similar(arguments)) => similar::run(&arguments),
        Some(Command::Page(arguments)) => page::run(&arguments),
        Some(Command::Bundle(arguments)) => bundle::run(&arguments),
        Some(Command::Attempts(arguments)) => attempts::run(&arguments),
        None => open_editor(arguments.files, arguments.encoding),
    };
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    let status = match result {
        Ok(Status::Success) => ExitCode::SUCCESS,
        Ok(Status::OutOfBudget) => ExitCode::from(3),
        Ok(Status::Failure) => ExitCode::FAILURE,
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    };
    interrupt::pass_on().unwrap_or(status)
}

/// A first word that is no file and nearly a command would otherwise be taken for a file to open.
fn misspelt_command() -> Option<clap::Error> {
    let word = std::env::args_os().nth(1).map(PathBuf::from)?;
    let word = Some(word).filter(|word| word.extension().is_none() && !word.exists())?;
    let commands = Command::augment_subcommands(clap::Command::new("boxwright"));
    let error = commands.try_get_matches_from([PathBuf::from("boxwright"), word]).err()?;
    error.get(ContextKind::SuggestedSubcommand).is_some().then_some(error)
}

const WITHOUT_A_WINDOW: &str = "`boxwright solve FILE` works without one";

#[cfg(feature = "gui")]
fn open_editor(files: Vec<PathBuf>, encoding: Option<&'static Encoding>) -> anyhow::Result<Status> {
    #[cfg(windows)]
    console::leave();
    let result = crate::gui::run(files, encoding);
    #[cfg(windows)]
    if let Err(cause) = &result {
        // There may be no console to say it on.
        rfd::MessageDialog::new()
            .set_title("Boxwright")
            .set_level(rfd::MessageLevel::Error)
            .set_description(format!("Boxwright cannot start: {cause}."))
            .show();
    }
    result.map_err(|cause| anyhow::anyhow!("{cause}; {WITHOUT_A_WINDOW}"))?;
    Ok(Status::Success)
}

#[cfg(not(feature = "gui"))]
fn open_editor(_: Vec<PathBuf>, _: Option<&'static Encoding>) -> anyhow::Result<Status> {
    anyhow::bail!("this build has no window; {WITHOUT_A_WINDOW}")
}
