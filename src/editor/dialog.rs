//! The dialogs that have nothing to do with files. The window may edit their fields.

use super::files::Mending;
use crate::level::Data;

pub enum Dialog {
    Data(DataForm),
    /// Pasted text that could not be read.
    Mend(Box<Mending>),
    Notice {
        title: String,
        text: String,
    },
    Rules,
    Shortcuts,
}

/// The keys and values of the level's data and the collection's, as they are being typed.
pub struct DataForm {
    pub level: Vec<(String, String)>,
    pub collection: Vec<(String, String)>,
}

impl DataForm {
    /// The level's data and the collection's, without empty rows; or a key that is repeated.
    pub fn checked(&self) -> Result<[Data; 2], String> {
        let data = |pairs: &[(String, String)]| {
            Data::new(
                pairs
                    .iter()
                    .filter(|(key, value)| !key.is_empty() || !value.is_empty())
                    .cloned()
                    .collect(),
            )
        };
        Ok([data(&self.level)?, data(&self.collection)?])
    }
}
