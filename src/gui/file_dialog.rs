//! The system's own dialogs for choosing a file, without stalling the window.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::editor::{Command, Job, Purpose, Runner, file_name};

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// Where the system has no dialog, rfd answers just as for Cancel, and only logs an error.
struct FailureWatch;

impl log::Log for FailureWatch {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) && record.args().to_string().contains("with zenity") {
            HAS_FAILED.store(true, SeqCst);
        }
    }

    fn flush(&self) {}
}

pub fn watch_for_missing_dialogs() {
    if log::set_logger(&FailureWatch).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
}

/// Opens a dialog. The job's answer tells the editor what was chosen.
pub fn open(
    purpose: Purpose,
    suggested: &Path,
    parent: &eframe::Frame,
    runner: &Runner,
) -> Job<Command> {
    let (title, kind) = match purpose {
        Purpose::Open => ("Open levels", "Level files".to_owned()),
        Purpose::Save(format) => ("Save levels", format.to_string()),
        Purpose::Export(format) => ("Export levels", format.to_string()),
        Purpose::Png => ("Export the level", "PNG picture".to_owned()),
        Purpose::Gif => ("Export the solution", "Animated GIF".to_owned()),
    };
    let mut dialog = rfd::AsyncFileDialog::new()
        .set_parent(parent)
        .set_title(title)
        .add_filter(kind, &purpose.extensions());
    if let Some(folder) = suggested.parent() {
        dialog = dialog.set_directory(folder);
    }
    HAS_FAILED.store(false, SeqCst);
    // Some systems need it created on the window's thread, and it must be waited for on another.
    let chosen: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match purpose {
        Purpose::Open => Box::pin(dialog.add_filter("All files", &["*"]).pick_file()),
        _ => Box::pin(dialog.set_file_name(file_name(suggested)).save_file()),
    };
    runner.start(move |_| match pollster::block_on(chosen) {
        None if HAS_FAILED.load(SeqCst) => Command::NoFileDialog,
        file => Command::FileChosen(file.map(PathBuf::from)),
    })
}
