//! Run-length notation for rows and moves: `3#` is `###`, and `2(lr)` is `lrlr`.

use std::str::Chars;

use super::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunLengthError {
    #[error("a count has nothing to repeat")]
    NothingToRepeat,
    #[error("a count is 0")]
    ZeroCount,
    #[error("the parentheses do not match")]
    Unbalanced,
    #[error("groups are nested deeper than {}, the limit", limits::NESTING)]
    TooDeep,
}

pub fn is_notation(sign: char) -> bool {
    sign.is_ascii_digit() || sign == '(' || sign == ')'
}

/// The next sign, with the count that stands before it, if any.
pub fn next_run(signs: &mut Chars<'_>) -> (Option<usize>, Option<char>) {
    let mut count: Option<usize> = None;
    loop {
        let sign = signs.next();
        let Some(digit) = sign.and_then(|sign| sign.to_digit(10)) else { return (count, sign) };
        count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
    }
}

/// The size of a text once expanded, where `|` parts rows. Every figure saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub breaks: usize,
    pub first_row: usize,
    pub last_row: usize,
    pub longest_row: usize,
}

impl Extent {
    fn row(length: usize) -> Self {
        Self { breaks: 0, first_row: length, last_row: length, longest_row: length }
    }

    fn then(self, next: Self) -> Self {
        let joined = self.last_row.saturating_add(next.first_row);
        Self {
            breaks: self.breaks.saturating_add(next.breaks),
            first_row: if self.breaks == 0 { joined } else { self.first_row },
            last_row: if next.breaks == 0 { joined } else { next.last_row },
            longest_row: joined.max(self.longest_row).max(next.longest_row),
        }
    }

    fn times(self, count: usize) -> Self {
        match (self.breaks, count) {
            (_, 1) => self,
            (0, _) => Self::row(self.first_row.saturating_mul(count)),
            _ => Self { breaks: self.breaks.saturating_mul(count), ..self.then(self) },
        }
    }
}

/// Checks the notation and measures it without expanding it.
pub fn measure(text: &str) -> Result<Extent, RunLengthError> {
    if !text.bytes().any(|byte| byte == b'|' || is_notation(byte.into())) {
        return Ok(Extent::row(text.chars().count()));
    }
    let mut signs = text.chars();
    let mut outer: Vec<(Extent, usize)> = Vec::new();
    let mut extent = Extent::default();
    loop {
        match next_run(&mut signs) {
            (Some(0), _) => return Err(RunLengthError::ZeroCount),
            (Some(_), None | Some(')')) => return Err(RunLengthError::NothingToRepeat),
            (None, None) if outer.is_empty() => return Ok(extent),
            (None, None) => return Err(RunLengthError::Unbalanced),
            (_, Some('(')) if outer.len() == limits::NESTING => {
                return Err(RunLengthError::TooDeep);
            }
            (count, Some('(')) => outer.push((std::mem::take(&mut extent), count.unwrap_or(1))),
            (None, Some(')')) => {
                let (before, count) = outer.pop().ok_or(RunLengthError::Unbalanced)?;
                // An empty group is refused: it adds no length, so no limit would bound the time to
                // repeat it.
                if extent == Extent::default() {
                    return Err(RunLengthError::NothingToRepeat);
                }
                extent = before.then(extent.times(count));
            }
            (count, Some('|')) => {
                extent = extent.then(Extent { breaks: count.unwrap_or(1), ..Extent::default() });
            }
            (count, Some(_)) => extent = extent.then(Extent::row(count.unwrap_or(1))),
        }
    }
}

/// How many signs a text of one row expands to.
pub fn expanded_len(text: &str) -> Result<usize, RunLengthError> {
    measure(text).map(|extent| extent.longest_row)
}

/// The signs of a text that `measure` accepts, one at a time.
pub fn expand(text: &str) -> impl Iterator<Item = char> {
    expand_with_ends(text).map(|(sign, _)| sign)
}

/// The same for any text, and with the offset at which each sign ends in it.
pub fn expand_with_ends(text: &str) -> impl Iterator<Item = (char, usize)> {
    let mut signs = text.chars();
    // Each open group has its start, its rounds, and how many signs had been given when it opened.
    let mut groups: Vec<(Chars<'_>, usize, usize)> = Vec::new();
    let (mut repeated, mut left, mut given) = (' ', 0, 0);
    std::iter::from_fn(move || {
        while left == 0 {
            let (count, sign) = next_run(&mut signs);
            match sign? {
                '(' => groups.push((signs.clone(), count.unwrap_or(1), given)),
                ')' => {
                    if let Some((start, rounds @ 2.., _)) = groups.pop().filter(|it| it.2 < given) {
                        signs = start.clone();
                        groups.push((start, rounds - 1, given));
                    }
                }
                sign => (repeated, left) = (sign, count.unwrap_or(1)),
            }
        }
        (left, given) = (left - 1, given + 1);
        Some((repeated, text.len() - signs.as_str().len()))
    })
}

/// A row with a count before each run of three signs or more.
pub fn encode(row: &str) -> String {
    let signs: Vec<char> = row.chars().collect();
    let runs = signs.chunk_by(|a, b| a == b);
    runs.map(|run| {
        if run.len() > 2 { format!("{}{}", run.len(), run[0]) } else { String::from_iter(run) }
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_nest() {
        assert_eq!(expand("2(3(#-)#)").collect::<String>(), "#-#-#-##-#-#-#");
        assert_eq!(expanded_len("2(3(#-)#)"), Ok(14));
    }

    #[test]
    fn rows_are_measured_through_groups() {
        let extent = Extent { breaks: 3, first_row: 3, last_row: 4, longest_row: 5 };
        assert_eq!(measure("#3(2-|3#)."), Ok(extent));
    }

    #[test]
    fn huge_counts_are_measured_without_overflow() {
        assert_eq!(expanded_len("99999999999999999999999(9999999999r)l"), Ok(usize::MAX));
    }

    #[test]
    fn broken_notation_is_named() {
        assert_eq!(expanded_len("u1"), Err(RunLengthError::NothingToRepeat));
        assert_eq!(expanded_len("999999999999()"), Err(RunLengthError::NothingToRepeat));
        assert_eq!(expanded_len("0r"), Err(RunLengthError::ZeroCount));
        assert_eq!(expanded_len("2(r"), Err(RunLengthError::Unbalanced));
        assert_eq!(expanded_len(&"(".repeat(33)), Err(RunLengthError::TooDeep));
    }
}
