//! Finding a text's format from its content.

use super::{Format, grid, ron, xsb};

pub fn format_of(text: &str) -> Format {
    let start = text.trim_start();
    if start.starts_with("<?xml") || (start.starts_with('<') && start.contains("<SokobanLevels")) {
        return Format::Slc;
    }
    if ron::is_ron(text) {
        return Format::Ron;
    }
    // Notes may quote the other notation, so the first board outside a comment decides.
    let mut lines = text.split('\n');
    while let Some(line) = lines.next() {
        if let Some(length) = xsb::comment_length(line, lines.clone()) {
            lines.nth(length);
        } else if grid::starts_map(line, lines.clone()) {
            return Format::Grid;
        } else if xsb::is_telltale_row(line) {
            break;
        }
    }
    Format::Xsb
}
