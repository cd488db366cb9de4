//! Where the texts of an XSB file stand, which a changed level has to keep to.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeadingStyle {
    pub titles_below: bool,
    pub fields_above: bool,
    /// Whether a heading that is only a number is no title.
    pub is_numbered: bool,
    /// Whether a lone line such as `Bonus: the shed` is a heading, because other boards have one.
    pub has_pairs_as_headings: bool,
    /// How many lines most of the file's headings have.
    pub heading_lines: usize,
}
