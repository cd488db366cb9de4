//! The form for a game's own values.

use super::document::Document;
use super::files::Subject;
use crate::level::Data;

/// The keys and values of the collection or of the level on show, as they are being typed.
pub struct DataForm {
    pub owner: Subject,
    pub pairs: Vec<(String, String)>,
}

impl DataForm {
    pub fn of(owner: Subject, document: &Document) -> Self {
        let data = if owner == Subject::Collection {
            &document.about().data
        } else {
            &document.level().data
        };
        Self { owner, pairs: data.iter().cloned().collect() }
    }

    /// The data without empty rows, or a key that is repeated.
    pub fn checked(&self) -> Result<Data, String> {
        Data::new(
            self.pairs
                .iter()
                .filter(|(key, value)| !key.is_empty() || !value.is_empty())
                .cloned()
                .collect(),
        )
    }

    /// Stores the data, and says whether that was possible.
    pub fn confirm(&self, document: &mut Document) -> bool {
        let Ok(data) = self.checked() else { return false };
        document.edit_about(None, |about, level| match self.owner {
            Subject::Collection => about.data = data,
            Subject::Level(_) => level.data = data,
        });
        true
    }
}
