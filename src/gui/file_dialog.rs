//! The system's own dialogs for choosing a file, without stalling the window.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use crate::editor::{Job, Purpose, Reply, Scheduler};
use crate::format::Format;
use crate::storage::disk::file_name;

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
    scheduler: &Scheduler,
) -> Job<Reply> {
    let (title, kind, extensions) = purpose.dialog();
    let mut dialog = rfd::AsyncFileDialog::new().set_parent(parent).set_title(title);
    dialog = match purpose {
        _ if purpose.is_for_folder() => dialog,
        // macOS joins all filters into one, and has no wildcard, so any would hide some level files.
        Purpose::Open | Purpose::Add | Purpose::Attempts if cfg!(target_os = "macos") => dialog,
        Purpose::Open | Purpose::Add | Purpose::Attempts | Purpose::Skin
            if !cfg!(target_os = "macos") =>
        {
            let patterns: Vec<String> = extensions.into_iter().map(in_any_case).collect();
            dialog.add_filter(kind, &patterns).add_filter("All files", &["*"])
        }
        _ => dialog.add_filter(kind, &extensions),
    };
    if let Purpose::Save(own) = purpose {
        for format in Format::ALL.into_iter().filter(|&format| format != own) {
            dialog = dialog.add_filter(format.spec().familiar_name, format.spec().extensions);
        }
    }
    if let Some(folder) = suggested.parent() {
        dialog = dialog.set_directory(folder);
    }
    HAS_FAILED.store(false, SeqCst);
    // Some systems need it created on the window's thread, and it must be waited for on another.
    let chosen: Pin<Box<dyn Future<Output = Vec<rfd::FileHandle>> + Send>> = match purpose {
        Purpose::Open | Purpose::Add | Purpose::Attempts => {
            let files = dialog.pick_files();
            Box::pin(async { files.await.unwrap_or_default() })
        }
        Purpose::Skin => Box::pin(listed(dialog.pick_file())),
        _ if purpose.is_for_folder() => Box::pin(listed(dialog.pick_folder())),
        _ => Box::pin(listed(dialog.set_file_name(file_name(suggested)).save_file())),
    };
    let job = scheduler.start_task(move || match pollster::block_on(chosen) {
        files if files.is_empty() && HAS_FAILED.load(SeqCst) => Reply::NoFileDialog,
        files => Reply::FileChosen(files.into_iter().map(PathBuf::from).collect()),
    });
    job.set_resting(true);
    job
}

/// Windows ignores case by itself. Elsewhere a filter is a pattern, and `sok` would hide `LEVELS.SOK`.
fn in_any_case(extension: &str) -> String {
    if cfg!(windows) {
        return extension.to_owned();
    }
    extension.chars().map(|letter| format!("[{letter}{}]", letter.to_ascii_uppercase())).collect()
}

async fn listed(file: impl Future<Output = Option<rfd::FileHandle>>) -> Vec<rfd::FileHandle> {
    file.await.into_iter().collect()
}
