//! Reading files, which is done in the background.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::mending::{Mending, Opened};
use super::question::Question;
use crate::editor::document::Guests;
use crate::format::{self, ReadOptions, Wanted};
use crate::storage::Source;
use crate::storage::disk::{self, file_name};

/// A file that cannot be read whole gives the question that says why.
pub fn read_file(
    path: &Path,
    encoding: Option<&'static Encoding>,
    wanted: Wanted,
) -> Result<Opened, Question> {
    let bytes = disk::read_file(path)
        .map_err(|error| Question::failure("open", path, &error.to_string()))?;
    let source = Source::unread(path, &bytes, encoding);
    match format::read_with(&bytes, &ReadOptions { wanted, ..source.options() }) {
        Ok(reading) if reading.bad_levels.is_empty() => {
            Ok(Opened { source: Some(source.read_as(&reading)), reading, is_edited: false })
        }
        result => {
            let (text, _) = format::decode(&bytes, encoding);
            Err(Question::Mend(Box::new(Mending::new(&text, result, Some(source)))))
        }
    }
}

/// All their levels, and a line on each guessed encoding, and each file or level that could not be read.
pub fn read_files(mut paths: Vec<PathBuf>) -> (Vec<Guests>, Vec<String>) {
    disk::sort_naturally(&mut paths);
    let (mut all, mut faults) = (Vec::new(), Vec::new());
    for path in &paths {
        let bytes = disk::read_file(path).map_err(|error| error.to_string());
        let options = ReadOptions::default().for_file(path);
        match bytes.and_then(|it| format::read_with(&it, &options).map_err(|it| it.to_string())) {
            Ok(mut reading) => {
                faults.extend(
                    reading
                        .bad_levels
                        .iter()
                        .map(|bad| format!("Left out of {}: {bad}", file_name(path))),
                );
                faults.extend(reading.words_on_guess().map(|words| {
                    format!(
                        "{} {words}. To choose another, undo this and open the file.",
                        file_name(path)
                    )
                }));
                reading.title_after(path);
                all.push(Guests::of(reading, Some(&file_name(path))));
            }
            Err(cause) => faults.push(format!("Left out {}: {cause}", file_name(path))),
        }
    }
    (all, faults)
}
