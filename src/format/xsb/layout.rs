//! Whose text is this? One file keeps to one layout, so all its gaps vote on whether a level's
//! heading and fields stand above its board or below, and each gap is then parted accordingly.

use std::ops::Range;

use super::items::{Field, Item, Items, Kind, PrivateMark, key_and_value, mentions};
use super::mark;
use crate::format::heading_style::HeadingStyle;
use crate::format::ring;

/// At most this many of a paragraph's last lines can be a heading with its fields.
const LONGEST_LEAD: usize = 24;
/// The most lines in a heading that has no number in it.
const LONGEST_HEADING: usize = 3;
const LONGEST_BARE_TITLE: usize = 48;

/// What the layout needs to know about one line.
#[derive(Clone, Copy)]
struct Clue {
    kind: Kind,
    start: usize,
    length: usize,
    number: Option<u32>,
    /// Whether it is `Key: value`, with a key that files do not use for a fact about a level.
    is_odd_pair: bool,
}

/// The level number that a line gives: `12`, `Level 12`, `#12`, `12 'Its name'`.
pub fn number_in(line: &str) -> Option<u32> {
    let (word, rest) = line.split_at(line.find(|sign: char| sign.is_ascii_digit())?);
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let word = word.trim_matches(|sign: char| !sign.is_alphabetic());
    let is_keyword = ["level", "puzzle", "maze", "screen", "stage", "no"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(word));
    let rest = rest.trim_start_matches(['.', ')', ' ']);
    let is_alone = word.is_empty() && (rest.is_empty() || rest.starts_with(['\'', '"']));
    digits.parse().ok().filter(|_| is_keyword || is_alone)
}

/// The two ends of the text between two boards, or before the first, or after the last.
#[derive(Default)]
pub struct Gap {
    pub range: Range<usize>,
    /// The first line, if it could be the title of the board above.
    opener: Option<Clue>,
    /// The end of the last paragraph.
    last: Vec<Clue>,
    is_last_whole: bool,
    paragraphs: usize,
    blanks_before: usize,
    blanks_after: usize,
    has_title: bool,
    /// Whether the first paragraph has a `Title:` or an `Author:`.
    opens_with_field: bool,
    pub ring_mark: Option<Range<usize>>,
    boundary: Option<usize>,
    /// The last private marks or names of games that open a paragraph. If they touch the next level,
    /// they are its own.
    own_marks: Option<Range<usize>>,
    /// Whether a mark in this gap says that the whole file has its titles below the boards, or
    /// above.
    titles_below: Option<bool>,
    is_numbered: bool,
}

fn has_usual_key(pair: &str) -> bool {
    let keys = "copyright licen date mail url web page version source difficulty moves pushes solution note hint";
    key_and_value(pair).is_some_and(|(key, _)| keys.split(' ').any(|usual| mentions(key, usual)))
}

fn is_own_field(kind: Kind) -> bool {
    matches!(kind, Kind::Field(Field::Title | Field::Author))
}

impl Gap {
    pub fn of(text: &str, range: Range<usize>) -> Self {
        let mut gap = Self { range: range.clone(), ..Self::default() };
        let (mut seen, mut blank_end) = (0, None);
        // A game that is named above the last blank line of the header is the whole collection's.
        let items = || Items::within(text, range.clone());
        let blanks = (range.start == 0).then(items).into_iter().flatten();
        let header_end =
            blanks.filter(|it| it.kind == Kind::Blank).last().map_or(0, |it| it.span.end);
        for item in items() {
            let names_a_game = item.names_a_game();
            let Item { mut kind, text, span } = item;
            if names_a_game {
                kind = if span.start < header_end { Kind::Note } else { Kind::Skipped };
            }
            blank_end = (kind == Kind::Blank).then_some(span.end).or(blank_end);
            match (kind, &*text) {
                (Kind::Blank, _) if gap.paragraphs == 0 => gap.blanks_before += 1,
                (Kind::Blank, _) => gap.blanks_after += 1,
                (Kind::Skipped, ring::MARK) => gap.ring_mark = Some(span),
                (Kind::Skipped, mark::RING_SEQUEL)
                    if let Some(ring) =
                        gap.ring_mark.as_mut().filter(|it| it.end == span.start) =>
                {
                    ring.end = span.end
                }
                (Kind::Skipped, mark::BOUNDARY) => gap.boundary = Some(span.start),
                (Kind::Skipped, mark::NUMBERED) => gap.is_numbered = true,
                (Kind::Skipped, mark::TITLES_ABOVE) => gap.titles_below = Some(false),
                (Kind::Skipped, mark::TITLES_BELOW) => gap.titles_below = Some(true),
                (Kind::Skipped, words) if names_a_game || PrivateMark::of(words).is_some() => {
                    match &mut gap.own_marks {
                        Some(marks) if marks.end == span.start => marks.end = span.end,
                        marks if blank_end == Some(span.start) => *marks = Some(span),
                        _ => {}
                    }
                }
                (Kind::Skipped, _) => {}
                _ => {
                    let number = kind.may_be_title().then(|| number_in(&text)).flatten();
                    let is_odd_pair = kind == Kind::Pair && !has_usual_key(&text);
                    let clue =
                        Clue { kind, start: span.start, length: text.len(), number, is_odd_pair };
                    if seen == 0 && could_be_title_below(kind, &text) {
                        gap.opener = Some(clue);
                    }
                    gap.opener.take_if(|_| seen == 1 && kind == Kind::Moves);
                    seen += 1;
                    gap.add(clue);
                }
            }
        }
        gap.last.drain(..gap.last.len().saturating_sub(LONGEST_LEAD));
        gap.last.shrink_to_fit();
        gap
    }

    fn add(&mut self, clue: Clue) {
        if self.paragraphs == 0 || std::mem::take(&mut self.blanks_after) > 0 {
            (self.paragraphs, self.is_last_whole) = (self.paragraphs + 1, true);
            self.last.clear();
        }
        self.has_title |= clue.kind == Kind::Field(Field::Title);
        self.opens_with_field |= self.paragraphs == 1 && is_own_field(clue.kind);
        if self.last.len() == 2 * LONGEST_LEAD {
            self.last.drain(..LONGEST_LEAD);
        }
        self.last.push(clue);
        self.is_last_whole &= self.last.len() <= LONGEST_LEAD;
    }

    /// Whether the last paragraph is parted from whatever is above it.
    fn is_last_apart(&self) -> bool {
        self.is_last_whole && (self.paragraphs > 1 || self.blanks_before > 0)
    }

    fn ends_with_lone_pair(&self, is_first: bool) -> bool {
        matches!(self.last[..], [Clue { is_odd_pair: true, .. }])
            && (is_first || self.is_last_apart())
    }

    /// The index in `last` just after the last line, such as moves, that must belong to the level
    /// above.
    fn open_from(&self) -> usize {
        let is_closed = |clue: &Clue| {
            matches!(
                clue.kind,
                Kind::Moves
                    | Kind::LabelledMoves
                    | Kind::Role(_)
                    | Kind::Data
                    | Kind::Field(Field::Collection)
            )
        };
        self.last.iter().rposition(is_closed).map_or(0, |last| last + 1)
    }

    /// Where in the last paragraph a heading for the board below would start.
    fn heading(&self, is_first: bool, usual_lines: usize) -> Option<usize> {
        let (lines, from, is_apart) = (&self.last, self.open_from(), self.is_last_apart());
        let are_loose = |from: usize| lines[from..].iter().all(|clue| clue.kind.may_be_title());
        let is_short = lines.len() <= LONGEST_HEADING && are_loose(0);
        let last = lines.len().checked_sub(1)?;
        let numbered = (from..=last).find(|&at| {
            lines[at].number.is_some()
                && (is_apart || is_first || are_loose(at) || lines[at].kind == Kind::Remark)
        });
        if let Some(at) = numbered {
            return Some(if is_apart && !is_first && is_short { 0 } else { at });
        }
        let are_fields = from == 0 && lines[1..].iter().all(|clue| !clue.kind.may_be_title());
        let is_remark = lines[0].kind == Kind::Remark;
        if is_apart
            && (are_fields && is_remark && !is_first
                || is_short && !is_first && (is_remark || self.blanks_after == 0))
        {
            return Some(0);
        }
        let usual = lines.len().checked_sub(usual_lines).filter(|&at| {
            is_first && usual_lines > 1 && (are_loose(at) || lines[at].kind == Kind::Remark)
        });
        usual.or((lines[last].kind == Kind::Remark || last == 0 && are_loose(0)).then_some(last))
    }

    /// Where in the last paragraph the fields of the board below would start.
    fn fields(&self, is_first: bool) -> Option<usize> {
        let first =
            (self.open_from()..self.last.len()).find(|&at| is_own_field(self.last[at].kind))?;
        let is_all = self.is_last_apart() && !is_first && self.open_from() == 0;
        let is_headed = first > 0 && self.last[first - 1].kind.may_be_title();
        Some(if is_all { 0 } else { first - usize::from(is_headed) })
    }

    /// Where the text of the board below begins. `is_word` tells a title such as "Lull" from the
    /// moves of the level above, given their lines and whether they touch the board.
    pub fn part(
        &self,
        layout: HeadingStyle,
        is_first: bool,
        is_word: impl Fn(Range<usize>, bool) -> bool,
    ) -> usize {
        if let Some(boundary) = self.boundary {
            return boundary;
        }
        let fields = layout.fields_above.then(|| self.fields(is_first)).flatten();
        let heading =
            (!layout.titles_below).then(|| self.heading(is_first, layout.heading_lines)).flatten();
        let word = match self.last[..] {
            [Clue { kind: Kind::Moves, start, length: ..=12, .. }] if !layout.titles_below => {
                is_word(start..self.range.end, self.blanks_after == 0).then_some(0)
            }
            _ => None,
        };
        let pair =
            (layout.has_pairs_as_headings && self.ends_with_lone_pair(is_first)).then_some(0);
        // A solution is no part of a header, and neither is the title above it.
        let is_titled = |at: usize| at > 0 && self.last[at - 1].kind.may_be_title();
        let solution = self.last.iter().position(|clue| clue.kind == Kind::LabelledMoves);
        let solution = solution
            .filter(|_| is_first && self.blanks_after == 0)
            .map(|at| at - usize::from(is_titled(at)));
        let first = [fields, heading, word, pair, solution]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(self.last.len());
        let start = self.last.get(first).map_or(self.range.end, |clue| clue.start);
        let marks = self.own_marks.as_ref().filter(|marks| marks.end == start && !is_first);
        let start = marks.map_or(start, |marks| marks.start);
        // A ring's mark goes with the board below, unless that would also take text of the level
        // above.
        let is_free = |mark: &usize| match first {
            0 => self.last.first().is_none_or(|clue| {
                self.paragraphs == 1 || clue.start - mark < 2 * ring::MARK.len()
            }),
            _ => self.last[first - 1].start < *mark,
        };
        self.ring_mark
            .as_ref()
            .map(|mark| mark.start)
            .filter(|&mark| mark < start)
            .filter(is_free)
            .unwrap_or(start)
    }
}

fn could_be_title_below(kind: Kind, text: &str) -> bool {
    let is_sentence = text.len() > LONGEST_BARE_TITLE || text.ends_with(['.', '!', '?', ',']);
    (kind == Kind::Remark || kind == Kind::Text && !is_sentence) && !mentions(text, "solution")
}

/// Decides a file's layout from all its gaps, of which there is one more than there are boards.
pub fn heading_style(gaps: &[Gap]) -> HeadingStyle {
    let [first, between @ .., last] = gaps else { return HeadingStyle::default() };
    let mut lengths = [0; LONGEST_LEAD + 1];
    between
        .iter()
        .filter_map(|gap| Some(gap.last.len() - gap.heading(false, 1)?))
        .for_each(|lines| lengths[lines] += 1);
    let titles_below = first.titles_below.unwrap_or_else(|| are_titles_below(first, between, last));
    let above_boards = || [(first, true)].into_iter().chain(between.iter().map(|gap| (gap, false)));
    let headed = above_boards().filter(|(gap, is_first)| gap.heading(*is_first, 1).is_some());
    HeadingStyle {
        titles_below,
        has_pairs_as_headings: !titles_below && 2 * headed.count() > between.len(),
        fields_above: are_fields_above(first, between, last),
        is_numbered: first.is_numbered,
        heading_lines: (1..=LONGEST_LEAD).rev().max_by_key(|&lines| lengths[lines]).unwrap_or(1),
    }
}

fn are_titles_below(first: &Gap, between: &[Gap], last: &Gap) -> bool {
    let below = || between.iter().chain([last]).filter_map(|gap| gap.opener);
    let Some(final_title) = last.opener else { return false };
    if below().count() * 2 <= between.len() + 1
        || between.is_empty() && final_title.kind == Kind::Text
    {
        return false;
    }
    // A count that runs on from before the first board, or on to after the last, settles it.
    let number_above = |gap: &Gap, is_first: bool| gap.last[gap.heading(is_first, 1)?].number;
    let follows =
        |a: Option<u32>, b: Option<u32>| a.zip(b).is_some_and(|(a, b)| a.checked_add(1) == Some(b));
    if between
        .first()
        .is_some_and(|second| follows(number_above(first, true), number_above(second, false)))
    {
        return false;
    } else if between
        .last()
        .is_some_and(|gap| follows(gap.opener.and_then(|it| it.number), final_title.number))
    {
        return true;
    }
    let vote = |gap: &Gap| {
        let (is_below, is_above) = (gap.opener.is_some(), gap.heading(false, 1).is_some());
        match gap.paragraphs {
            1 if is_below && is_above => gap.blanks_after.cmp(&gap.blanks_before) as isize,
            _ => {
                isize::from(is_below && (gap.blanks_before == 0 || !is_above))
                    - isize::from(is_above)
            }
        }
    };
    let is_headed = first
        .heading(true, 1)
        .is_some_and(|at| first.blanks_after == 0 || at == 0 || first.last[at].number.is_some());
    between.iter().map(vote).sum::<isize>() + 1 - isize::from(is_headed) > 0
}

fn are_fields_above(first: &Gap, between: &[Gap], last: &Gap) -> bool {
    let ends_with_title =
        |gap: &Gap| gap.last.iter().any(|clue| clue.kind == Kind::Field(Field::Title));
    let hang_down = between
        .iter()
        .filter(|gap| gap.blanks_after == 0 && gap.is_last_apart() && gap.fields(false).is_some());
    let above = hang_down.count() + usize::from(first.blanks_after == 0 && ends_with_title(first));
    let hang_up = between.iter().filter(|gap| {
        gap.blanks_before == 0
            && gap.opens_with_field
            && (gap.paragraphs > 1 || gap.blanks_after > 0)
    });
    let below = hang_up.count() + usize::from(last.opens_with_field && last.blanks_before == 0);
    if above == below { !last.has_title && ends_with_title(first) } else { above > below }
}
