//! Taking the solutions out of a collection, and out of what is written about its levels.

use std::collections::HashMap;
use std::ops::Range;

use super::{Board, Collection, Data, Direction, Ending, Level, Trace, limits, run_length};

/// What takes the place of moves in the middle of a sentence.
const OMISSION: &str = "…";
/// Fewer moves than this win many levels by chance, so they count as a solution only in their own
/// level's notes and data.
const FEWEST_TELLING_MOVES: usize = 4;
/// This many moves are tried first, since most boards block another level's solution early.
const OPENING_MOVES: usize = 16;
/// A few seconds' work, counted in cells and signs. Once it is spent, anything that looks like
/// moves and is longer than `LONGEST_WORD`, or has several words, is removed untested.
const MAX_WORK: usize = 2_000_000_000;
const LONGEST_WORD: usize = 7;

impl Collection {
    /// Removes every solution and saved game, and cuts from every text any moves that win one of
    /// `boards`. If this collection is an extract, `boards` are those of the whole.
    pub(super) fn remove_solutions(&mut self, boards: &[Board]) {
        let mut finder = SpoilerFinder { boards, wins: HashMap::new(), work: 0 };
        let Self { title, author, notes, private_notes, levels, data } = self;
        finder.clean([title, author, notes, private_notes], data, boards.first());
        for level in levels {
            let Level { title, author, notes, private_notes, board, data, .. } = level;
            finder.clean([title, author, notes, private_notes], data, Some(board));
            (level.solution, level.saved_games) = (String::new(), Vec::new());
        }
    }
}

struct SpoilerFinder<'a> {
    boards: &'a [Board],
    /// For each text of moves tried so far, after how many moves it wins some board, if it does.
    wins: HashMap<String, Option<usize>>,
    work: usize,
}

/// After how many of the moves a board is won, if it is.
fn win_on(board: &Board, moves: &str) -> Option<usize> {
    Some(Trace::of_lurd(board, moves)).filter(Trace::is_solved).map(|trace| trace.moves.len())
}

fn length_of(moves: &str) -> usize {
    run_length::expanded_len(moves).unwrap_or(0).min(limits::MOVES)
}

impl SpoilerFinder<'_> {
    /// Removes winning moves from the texts of a level or collection. `own` is the board they are
    /// about.
    fn clean(
        &mut self,
        [title, author, notes, private_notes]: [&mut String; 4],
        data: &mut Data,
        own: Option<&Board>,
    ) {
        [&mut *title, author].into_iter().for_each(|name| self.remove_from(name, None));
        data.values_mut()
            .chain([&mut *notes, private_notes])
            .for_each(|text| self.remove_from(text, own));
        // The first line of wrapped moves may have been read as the title.
        if !runs_of_moves(title).is_empty() {
            let mut both = format!("{title}\n{notes}");
            self.remove_from(&mut both, None);
            if !both.starts_with(&*title) {
                (*title, *notes) = (String::new(), both);
            }
        }
    }

    fn remove_from(&mut self, text: &mut String, own: Option<&Board>) {
        let (mut kept, mut line, mut done) = (String::new(), 0, 0);
        for run in runs_of_moves(text) {
            let mut words = &run[..];
            while let Some(first) = words.first() {
                let count = self.winning_words(text, words, own);
                if let Some(last) = words[..count].last() {
                    let before = &text[done.min(first.start)..first.start];
                    line = before.rfind('\n').map_or(line, |at| kept.len() + at + 1);
                    kept += before;
                    done = last.end + omit(&mut kept, line, &text[last.end..]);
                }
                words = &words[count.max(1)..];
            }
        }
        if done > 0 {
            *text = (kept + &text[done..]).trim_end().to_owned();
        }
    }

    /// How many of the first `words` it takes to spell a solution; 0 if they spell none.
    fn winning_words(&mut self, text: &str, words: &[Range<usize>], own: Option<&Board>) -> usize {
        let parts = || words.iter().map(|word| &text[word.clone()]);
        if self.work > MAX_WORK {
            return if words.len() > 1 || words[0].len() > LONGEST_WORD { words.len() } else { 0 };
        }
        let moves = as_lurd(&parts().collect::<String>());
        let length = length_of(&moves);
        self.work += 8 * (moves.len() + length);
        let may_be_pulls =
            text[..words[0].start].trim_end_matches([']', '>']).ends_with(['[', '<']);
        if may_be_pulls && self.win(&format!("[]{moves}"), length, own).is_some() {
            return words.len();
        }
        let mut left = self.win(&moves, length, own).unwrap_or(0);
        let is_needed = |word: &&str| {
            let rest = left.saturating_sub(length_of(&as_lurd(word)));
            std::mem::replace(&mut left, rest) > 0
        };
        parts().take_while(is_needed).count()
    }

    fn win(&mut self, moves: &str, length: usize, own: Option<&Board>) -> Option<usize> {
        // "Dull" is only a word, even on a level that its first letter wins.
        let own_win =
            own.and_then(|own| win_on(own, moves)).filter(|&win| win > 2 || win >= length);
        if own_win.is_some() || length < FEWEST_TELLING_MOVES {
            return own_win;
        }
        let Self { boards, wins, work } = self;
        *wins.entry(moves.to_owned()).or_insert_with(|| {
            let opening: String = run_length::expand(moves).take(OPENING_MOVES).collect();
            boards.iter().find_map(|board| {
                let is_blocked = Trace::of_lurd(board, &opening).ending == Ending::Blocked;
                *work += board.cells().len() + 8 * if is_blocked { OPENING_MOVES } else { length };
                match is_blocked {
                    _ if *work > MAX_WORK => (length > LONGEST_WORD).then_some(length),
                    true => None,
                    false => win_on(board, moves).filter(|&win| win >= FEWEST_TELLING_MOVES),
                }
            })
        })
    }
}

/// Puts an ellipsis at the end of `kept`, where moves were cut. If its last line, which starts at
/// `line`, would hold only a label such as `Solution:`, that line is dropped instead. Returns how
/// many bytes of `rest` to skip.
fn omit(kept: &mut String, line: usize, rest: &str) -> usize {
    let end = rest.find(|sign: char| sign == '\n' || sign.is_alphanumeric());
    let is_last = end.is_none_or(|end| rest[end..].starts_with('\n'));
    let label =
        || kept[line..].trim_end_matches(|sign: char| !sign.is_alphanumeric() && sign != ':');
    if is_last && (label().is_empty() || label().ends_with(':')) {
        kept.truncate(line);
        return end.map_or(rest.len(), |end| end + 1);
    }
    *kept += OMISSION;
    0
}

fn is_move(sign: char) -> bool {
    Direction::from_letter(sign).is_some()
}

/// The words that could be moves, with those that follow each other grouped together.
fn runs_of_moves(text: &str) -> Vec<Vec<Range<usize>>> {
    // Scripts such as Chinese put no space before or after moves.
    let ends_word =
        |sign: char| !sign.is_alphanumeric() && !"()".contains(sign) || sign > '\u{2ff}';
    let is_lurd = |word: &str| word.chars().all(|it| is_move(it) || run_length::is_notation(it));
    // Wrapped moves may have a number, a comment's mark or a label at the start of each line.
    let is_joint = |gap: &str| {
        let label = gap.rsplit_once('\n').map_or("", |(_, line)| line);
        let gap =
            if label.trim_end().ends_with(':') { &gap[..gap.len() - label.len()] } else { gap };
        !gap.contains(char::is_alphabetic)
    };
    let (mut runs, mut start): (Vec<Vec<Range<usize>>>, usize) = (Vec::new(), 0);
    for piece in text.split_inclusive(ends_word) {
        // Brackets after a word, as in `best(rrU)`, are no part of it.
        let is_whole = is_lurd(piece.trim_end_matches(ends_word));
        for part in piece.split_inclusive(|sign: char| !is_whole && "()".contains(sign)) {
            let word = part
                .trim_end_matches(|sign: char| ends_word(sign) || !is_whole && "()".contains(sign));
            let range = start..start + word.len();
            start += part.len();
            if word.contains(is_move)
                && is_lurd(word)
                && !word.trim_start_matches('(').starts_with('0')
            {
                match runs.last_mut() {
                    Some(run)
                        if run
                            .last()
                            .is_some_and(|last| is_joint(&text[last.end..range.start])) =>
                    {
                        run.push(range)
                    }
                    _ => runs.push(vec![range]),
                }
            }
        }
    }
    runs
}

/// Words as well-formed LURD, whatever brackets and numbers of the prose have stuck to them.
fn as_lurd(words: &str) -> String {
    let (mut moves, mut depth) = (String::new(), 0);
    let end = words.rfind(is_move).map_or(0, |last| last + 1);
    for sign in words[..end].chars().filter(|&it| is_move(it) || run_length::is_notation(it)) {
        match sign {
            ')' if depth == 0 => moves.truncate(moves.trim_end_matches(char::is_numeric).len()),
            _ => {
                depth = depth + usize::from(sign == '(') - usize::from(sign == ')');
                moves.push(sign);
            }
        }
    }
    moves + &")".repeat(depth)
}
