//! The form for a game's own values.

use super::document::Document;
use crate::level::Data;

/// The keys and values of the level's data and the collection's, as they are being typed.
pub struct DataForm {
    pub level: Vec<(String, String)>,
    pub collection: Vec<(String, String)>,
}

impl DataForm {
    pub fn of(document: &Document) -> Self {
        let [level, collection] =
            [&document.level().data, &document.about().data].map(|it| it.iter().cloned().collect());
        Self { level, collection }
    }

    /// The level's data and the collection's, without empty rows; or a key that is repeated.
    pub fn checked(&self) -> Result<[Data; 2], String> {
        let data = |pairs: &[(String, String)]| {
            let filled = pairs.iter().filter(|(key, value)| !key.is_empty() || !value.is_empty());
            Data::new(filled.cloned().collect())
        };
        Ok([data(&self.level)?, data(&self.collection)?])
    }
}
