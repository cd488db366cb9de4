//! Messages and progress on standard error, with users' text made harmless.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

/// `text` with everything that would steer a terminal spelled out as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for sign in text.chars() {
        if steers_terminal(sign) { shown.extend(sign.escape_default()) } else { shown.push(sign) }
    }
    shown
}

/// Control characters, and those that reverse the direction of the text after them.
pub fn steers_terminal(sign: char) -> bool {
    sign.is_control() || matches!(sign, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub fn note(message: impl Display) {
    // With standard error closed there is nowhere left to complain.
    let _ = io::stderr().write_all((printable(&message.to_string()) + "\n").as_bytes());
}

pub fn warning(message: impl Display) {
    note(format_args!("warning: {message}"));
}

pub fn error(message: impl Display) {
    note(format_args!("error: {message}"));
}

/// A bar that is drawn only on a terminal, and wiped when it is dropped.
pub fn progress_bar(levels: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} levels, {elapsed}");
    ProgressBar::new(levels as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
