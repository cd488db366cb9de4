//! The result of writing a collection.

/// The text of a level file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The file, to be stored as UTF-8.
    pub text: String,
    /// A sentence for each thing that the format had no place for.
    pub warnings: Vec<String>,
}

impl Written {
    pub(super) fn whole(text: String) -> Self {
        Self { text, warnings: Vec::new() }
    }
}
