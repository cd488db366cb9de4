//! Taking the solutions out of a collection, and out of what is written about its levels.

use std::ops::Range;

use super::{Board, Collection, Direction, Level, Trace, run_length};

/// What takes the place of moves in the middle of a sentence.
const OMISSION: &str = "…";
/// People and programs put these between the parts of a solution.
const SEPARATORS: &str = "*;,.-_>]";
/// Shorter moves are tried only on their own level, since they win on many by chance.
const FEWEST_TELLING_MOVES: usize = 4;
/// In cells and signs: about a second's work. After it, moves are removed without being tried.
const MAX_WORK: usize = 500_000_000;

impl Collection {
    /// Removes every solution and saved game, and from every text the moves that win a level.
    pub(crate) fn remove_solutions(&mut self) {
        let boards: Vec<Board> = self.levels.iter().map(|level| level.board.clone()).collect();
        let mut finder = SpoilerFinder { boards: &boards, work: 0 };
        let Self { title, author, notes, levels, data } = self;

        for text in [title, author, notes].into_iter().chain(data.values_mut()) {
            finder.remove_from(text, boards.first());
        }
        for Level { title, author, notes, board, solution, saved_games, data } in levels {
            (*solution, *saved_games) = (String::new(), Vec::new());
            for text in [title, author, notes].into_iter().chain(data.values_mut()) {
                finder.remove_from(text, Some(board));
            }
        }
    }
}

struct SpoilerFinder<'a> {
    boards: &'a [Board],
    work: usize,
}

impl SpoilerFinder<'_> {
    /// `own` is the board that the text is about.
    fn remove_from(&mut self, text: &mut String, own: Option<&Board>) {
        let spoilers = runs_of_moves(text).into_iter().filter_map(|words| {
            let end = words.last()?.end;
            let mut tails = words.iter().map(|word| word.start..end);
            tails.find(|tail| self.gives_away(text, tail.clone(), own))
        });
        let (mut kept, mut done) = (String::new(), 0);
        for spoiler in spoilers {
            kept += &text[done..spoiler.start];
            done = spoiler.end;
            let rest = text[done..].split_inclusive('\n').next().unwrap_or("");
            let line = kept.rfind('\n').map_or(0, |at| at + 1);
            // A line that has nothing else but a label, such as `Solution:`, goes altogether.
            let label =
                kept[line..].trim_end_matches(|sign: char| !sign.is_alphanumeric() && sign != ':');
            if (label.is_empty() || label.ends_with(':')) && !rest.contains(char::is_alphanumeric) {
                kept.truncate(line);
                done += rest.len();
            } else {
                kept += OMISSION;
            }
        }
        if done > 0 {
            *text = (kept + &text[done..]).trim_end().to_owned();
        }
    }

    fn gives_away(&mut self, text: &str, words: Range<usize>, own: Option<&Board>) -> bool {
        if self.work > MAX_WORK {
            return words.len() >= FEWEST_TELLING_MOVES;
        }
        let moves = as_lurd(&text[words.clone()]);
        let length = run_length::expanded_len(&moves).unwrap_or(0).min(super::limits::MOVES);
        let may_be_pulls = text[..words.start].trim_end_matches([']', '>']).ends_with(['[', '<']);
        let readings: Vec<String> =
            may_be_pulls.then(|| format!("[]{moves}")).into_iter().chain([moves]).collect();
        let mut win_on = |board: &Board| {
            self.work = self.work.saturating_add(board.cells().len() + words.len() + length);
            let mut traces = readings.iter().map(|moves| Trace::of_lurd(board, moves));
            let win = traces.find(Trace::is_solved).map(|trace| trace.moves.len());
            win.or((self.work > MAX_WORK).then_some(length))
        };
        // "Dull" is only a word, even on a level that its first letter wins.
        own.and_then(&mut win_on).is_some_and(|win| win > 2 || win >= length)
            || length >= FEWEST_TELLING_MOVES
                && self.boards.iter().filter_map(win_on).any(|win| win >= FEWEST_TELLING_MOVES)
    }
}

fn is_move(sign: char) -> bool {
    Direction::from_letter(sign).is_some()
}

/// The words that could be moves, with those that follow each other grouped together.
fn runs_of_moves(text: &str) -> Vec<Vec<Range<usize>>> {
    let is_in_word = |sign: char| sign.is_alphanumeric() || "()".contains(sign);
    let is_separator = |sign: char| sign.is_whitespace() || SEPARATORS.contains(sign);
    let mut runs: Vec<Vec<Range<usize>>> = Vec::new();
    let mut start = 0;
    // Scripts such as Chinese put no space before or after moves.
    for part in text.split_inclusive(|sign: char| !is_in_word(sign) || sign > '\u{2ff}') {
        let word = part.trim_end_matches(|sign: char| !is_in_word(sign) || sign > '\u{2ff}');
        let range = start..start + word.len();
        start += part.len();
        if word.contains(is_move)
            && word.chars().all(|it| is_move(it) || run_length::is_notation(it))
        {
            let end_of = |run: &[Range<usize>]| run.last().map_or(0, |last| last.end);
            match runs.last_mut() {
                Some(run) if text[end_of(run)..range.start].chars().all(is_separator) => {
                    run.push(range)
                }
                _ => runs.push(vec![range]),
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
