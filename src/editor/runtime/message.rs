//! The line in which the editor tells the user what has happened.

#[derive(Default)]
pub struct Message {
    pub text: String,
    /// Whether it says that something could not be done, which must not be overlooked.
    pub is_refusal: bool,
}

impl Message {
    pub fn say(&mut self, text: impl Into<String>) {
        *self = Self { text: text.into(), is_refusal: false };
    }

    pub fn refuse(&mut self, text: impl Into<String>) {
        *self = Self { text: text.into(), is_refusal: true };
    }
}
