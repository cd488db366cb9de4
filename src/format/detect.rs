//! Finding a text's format from its content.

use super::{Format, grid, native, xsb};

pub fn format_of(text: &str) -> Format {
    let start = text.trim_start();
    if start.starts_with("<?xml") || (start.starts_with('<') && start.contains("<SokobanLevels")) {
        return Format::Slc;
    }
    if native::is_json(text) {
        return Format::Json;
    }
    if native::is_ron(text) {
        return Format::Ron;
    }
    // Notes may quote the other notation, so the first board outside a comment decides.
    let (mut lines, mut was_row) = (text.split('\n'), false);
    while let Some(line) = lines.next() {
        if let Some(length) = xsb::comment_length(line, lines.clone()) {
            lines.nth(length);
        } else if line.strip_prefix(":: ").is_some_and(|it| it.starts_with(xsb::mark::PREFIX)) {
            break;
        } else if grid::starts_map(line, lines.clone())
            || !was_row && grid::starts_bare_map(line, lines.clone())
        {
            return Format::Grid;
        } else if xsb::is_telltale_row(line) {
            break;
        }
        was_row = grid::is_row(line.trim());
    }
    Format::Xsb
}
