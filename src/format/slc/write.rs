//! Writing SLC.

use quick_xml::escape::escape;

use super::{Extras, INSTRUCTION};
use crate::format::ron::GameRecord;
use crate::format::{WriteError, ring};
use crate::level::{Collection, Level};

pub fn write(collection: &Collection) -> Result<String, WriteError> {
    let mut text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n".to_owned();
    let mut extras = Extras::default();
    text +=
        &format!("  <Title>{}</Title>\n", markup(&collection.title, Lines::One, &mut extras.title));
    text += &format!(
        "  <Description>{}</Description>\n",
        markup(&collection.notes, Lines::Many, &mut extras.notes)
    );
    text += &format!(
        "  <LevelCollection Copyright=\"{}\">\n",
        markup(&collection.author, Lines::One, &mut extras.author)
    );
    write_extras(&mut text, "    ", &extras)?;
    for level in &collection.levels {
        write_level(&mut text, level)?;
    }
    text += "  </LevelCollection>\n</SokobanLevels>\n";
    Ok(text)
}

fn write_level(text: &mut String, level: &Level) -> Result<(), WriteError> {
    let mut extras = Extras {
        notes: level.notes.clone(),
        solution: level.solution.clone(),
        saved_games: level.saved_games.iter().map(GameRecord::from).collect(),
        ..Extras::default()
    };
    let exported = ring::export(&level.board);
    let width = exported.rows.iter().map(String::len).max().unwrap_or(0);
    let title = markup(&level.title, Lines::One, &mut extras.title);
    *text +=
        &format!("    <Level Id=\"{title}\" Width=\"{width}\" Height=\"{}\"", exported.rows.len());
    if !level.author.is_empty() {
        *text +=
            &format!(" Copyright=\"{}\"", markup(&level.author, Lines::One, &mut extras.author));
    }
    *text += ">\n";
    if exported.ring_added {
        *text += &format!("      <!-- {} -->\n", ring::MARK);
    }
    for row in &exported.rows {
        text.extend(["      <L>", row, "</L>\n"]);
    }
    write_extras(text, "      ", &extras)?;
    *text += "    </Level>\n";
    Ok(())
}

#[derive(PartialEq)]
enum Lines {
    One,
    Many,
}

/// A text as XML. If that will not read back the same, the text is also put in `exact`.
fn markup(text: &str, lines: Lines, exact: &mut String) -> String {
    let is_safe = |sign: char| {
        let is_layout = lines == Lines::Many && matches!(sign, '\n' | '\t');
        is_layout || !(sign.is_control() || matches!(sign, '\u{feff}' | '\u{fffe}' | '\u{ffff}'))
    };
    let safe: String = text.chars().map(|sign| if is_safe(sign) { sign } else { ' ' }).collect();
    if safe.trim() != text {
        text.clone_into(exact);
    }
    escape(safe.trim()).into_owned()
}

fn write_extras(text: &mut String, indent: &str, extras: &Extras) -> Result<(), WriteError> {
    let record = ron::to_string(extras).map_err(WriteError::new)?;
    if record != "()" {
        // A `>` can only be inside a string, where it might end the instruction.
        *text += &format!("{indent}<?{INSTRUCTION} {}?>\n", record.replace('>', "\\u{3e}"));
    }
    Ok(())
}
