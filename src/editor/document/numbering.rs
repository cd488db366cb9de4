//! Titles that count up from a pattern, such as "Cellar ##" or "Cellar 07".

pub struct Numbering<'a> {
    before: &'a str,
    after: &'a str,
    first: u64,
    digits: usize,
    is_appended: bool,
}

impl<'a> Numbering<'a> {
    /// The last run of `#` that no digit follows stands for the number. Failing that, the last
    /// number counts up, and failing that, one is added at the end.
    pub fn of(pattern: &'a str) -> Self {
        let is_digit = |sign: char| sign.is_ascii_digit();
        let mut ends = pattern.rmatch_indices('#').map(|(at, _)| at + 1);
        let end =
            ends.find(|&end| !pattern[end..].starts_with(|it: char| it == '#' || is_digit(it)));
        let (start, end) = match (end, pattern.rfind(is_digit)) {
            (Some(end), _) => (pattern[..end].trim_end_matches('#').len(), end),
            (None, Some(last)) => (pattern[..last].trim_end_matches(is_digit).len(), last + 1),
            (None, None) => (pattern.trim_end().len(), pattern.len()),
        };
        let (before, run) = (&pattern[..start], pattern[start..end].trim());
        Self {
            before,
            after: &pattern[end..],
            first: run.parse().unwrap_or(1),
            digits: run.len().min(20),
            is_appended: run.is_empty() && !before.is_empty(),
        }
    }

    /// The title of the level at this place among those that are numbered, counted from 0.
    pub fn title(&self, place: usize) -> String {
        let Self { before, after, first, digits, is_appended } = *self;
        let (number, gap) =
            (first.saturating_add(place as u64), if is_appended { " " } else { "" });
        format!("{before}{gap}{number:0digits$}{after}")
    }
}
