//! The window. Its parts read the editor and send actions, which the app applies after the frame.

mod actions;
mod app;
mod atlas;
mod board;
mod canvas;
mod figures;
mod file_dialog;
mod keys;
mod overlays;
mod panels;
mod prompts;
mod room;
mod screen;
mod settings;
mod style;
mod thumbnails;
mod widgets;

use std::path::PathBuf;

pub use app::{App, Options};

use crate::picture;

const APP_ID: &str = "boxwright";

const OPENGL_ADVICE: &str = if cfg!(windows) {
    "Install the graphics card's driver. In a virtual machine or a remote desktop, turn on 3D \
     acceleration, or put Mesa's opengl32.dll beside the program"
} else {
    "Install the graphics card's driver, or Mesa"
};

/// Opens the window, and returns when it is closed.
pub fn run(
    files: Vec<PathBuf>,
    encoding: Option<&'static encoding_rs::Encoding>,
) -> Result<(), String> {
    const ICON_SIDE: u32 = 128;
    let icon = egui::IconData {
        rgba: picture::icon(ICON_SIDE as usize),
        width: ICON_SIDE,
        height: ICON_SIDE,
    };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(icon)
        .with_inner_size([1120.0, 740.0])
        .with_min_inner_size(screen::MIN_SIZE);
    let folders = directories::ProjectDirs::from("", "", APP_ID);
    let data_folder = folders.map(|folders| folders.data_dir().to_owned());
    let options =
        Options { files, encoding, data_folder, has_native_dialogs: true, ..Options::default() };
    file_dialog::watch_for_missing_dialogs();
    let native = eframe::NativeOptions {
        viewport,
        // The default menu takes Cmd+Q, and quits without asking about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..eframe::NativeOptions::default()
    };
    eframe::run_native(
        "Boxwright",
        native,
        Box::new(|context| Ok(Box::new(App::new(context, options)))),
    )
    .map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => "there is no display to open a window on".to_owned(),
        eframe::Error::Glutin(_) | eframe::Error::NoGlutinConfigs(..) | eframe::Error::OpenGL(_) => {
            format!("the window needs OpenGL 2, and this computer has no driver for that. {OPENGL_ADVICE} ({error})")
        }
        error => format!("the window cannot be opened ({error})"),
    })
}
