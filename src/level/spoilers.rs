//! Taking the solutions out of a collection, and winning moves out of its texts.
//!
//! Many words are moves too. So letters go only if they have been replayed, win, and are too many to
//! do so by chance.

use std::fmt;
use std::ops::Range;

use super::{
    Board, Collection, Data, Direction, Level, Move, OtherGame, Trace, limits, run_length,
};

/// What takes the place of moves.
const OMISSION: &str = "…";
/// The fewest letters that count in a level's own texts, and anywhere else.
const OWN_LETTERS: usize = 4;
const OTHER_LETTERS: usize = 12;
/// In moves that are tried. It takes about ten seconds.
const MAX_WORK: usize = 1_000_000_000;
const LONGEST_QUOTE: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "its texts have too many moves to test on every level, so solutions cannot be left out of them"
)]
pub struct TooManyToTest;

/// Words that have been taken out of a text. It displays as what was taken, and from which field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Removal {
    /// The index of the level, or `None` for the collection's own texts.
    pub level: Option<usize>,
    pub field: String,
    pub what: String,
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from its {}", self.what, self.field)
    }
}

impl Collection {
    /// Removes every solution and saved game, and cuts winning moves from every text. Its levels are
    /// those of `all` that have these `indices`.
    pub(super) fn remove_solutions(
        &mut self,
        all: &[&Level],
        indices: &[usize],
    ) -> Result<Vec<Removal>, TooManyToTest> {
        let mut finder = SpoilerFinder {
            boards: all.iter().map(|level| TestBoard::of(&level.board)).collect(),
            work: 0,
            removals: Vec::new(),
        };
        let Self { title, author, notes, private_notes, levels, data } = self;
        finder.clean([title, notes, author, private_notes], data, None)?;
        for (level, &index) in levels.iter_mut().zip(indices) {
            let Level { title, author, notes, private_notes, data, .. } = level;
            finder.clean([title, notes, author, private_notes], data, Some(index))?;
            (level.solution, level.saved_games) = (String::new(), Vec::new());
        }
        Ok(finder.removals)
    }
}

/// A board on which moves are tried and taken back, since most are blocked at once.
struct TestBoard {
    board: Board,
    unplaced: usize,
    made: Vec<Move>,
}

impl TestBoard {
    fn of(board: &Board) -> Self {
        let mut board = board.clone();
        // Moves that win without a line of rules that was not read may well win with it.
        board.other_game.take_if(|game| *game == OtherGame::UnreadRules);
        Self { unplaced: board.count_amiss(), board, made: Vec::new() }
    }

    /// If `moves` win, how many of their bytes that takes.
    fn win(&mut self, moves: &str, work: &mut usize) -> Option<usize> {
        let Self { board, made, .. } = self;
        let (mut unplaced, mut used) = (self.unplaced, 0);
        let mut letters = run_length::expand_with_ends(moves).take(limits::MOVES);
        let mut play = || loop {
            let (letter, end) = letters.next().filter(|_| board.other_game.is_none())?;
            let step = board.step_counting(Direction::from_letter(letter)?, &mut unplaced)?;
            made.push(step);
            used = used.max(end);
            if step.pushes && unplaced == 0 {
                return Some(used);
            }
        };
        let win = play();
        *work += 1 + 2 * made.len();
        made.drain(..).rev().for_each(|step| board.take_back(step));
        win
    }

    /// The same for a game that was played backwards, which ends at a pull. The last few capitals may
    /// be those of the next sentence.
    fn win_backwards(&self, moves: &str, work: &mut usize) -> Option<usize> {
        const MAX_STRAY_CAPITALS: usize = 8;
        let ends =
            moves.rmatch_indices(|sign: char| sign.is_ascii_uppercase()).map(|(at, _)| at + 1);
        ends.take(1 + MAX_STRAY_CAPITALS).find(|&used| {
            let pulls = moves[..used].to_owned() + &")".repeat(open_groups(&moves[..used]));
            let length = run_length::expanded_len(&pulls).map_or(0, |it| it.min(limits::MOVES));
            *work += self.board.cells().len() + used + length;
            Trace::of_lurd(&self.board, &format!("[]{pulls}")).is_solved()
        })
    }
}

struct SpoilerFinder {
    boards: Vec<TestBoard>,
    work: usize,
    removals: Vec<Removal>,
}

/// The parts of a text that spell one solution. There are several if it is wrapped.
type Spoiler = Vec<Range<usize>>;

impl SpoilerFinder {
    /// Removes winning moves from the texts of the `level` with this index, or else of the collection.
    fn clean(
        &mut self,
        [title, notes, author, private_notes]: [&mut String; 4],
        data: &mut Data,
        level: Option<usize>,
    ) -> Result<(), TooManyToTest> {
        // The first line of wrapped moves may have been read as the title.
        let (spoilers, start) = (self.find(&format!("{title}\n{notes}"), level)?, title.len() + 1);
        self.cut(title, 0, &spoilers, level, "title");
        self.cut(notes, start, &spoilers, level, "notes");
        let texts = [("author".to_owned(), author), ("private notes".to_owned(), private_notes)];
        let values = data.iter_mut().map(|(key, value)| (format!("data “{key}”"), value));
        for (field, text) in texts.into_iter().chain(values) {
            let spoilers = self.find(text, level)?;
            self.cut(text, 0, &spoilers, level, &field);
        }
        Ok(())
    }

    fn find(&mut self, text: &str, level: Option<usize>) -> Result<Vec<Spoiler>, TooManyToTest> {
        let mut spoilers = Vec::new();
        for run in runs_of_moves(text) {
            let all: String = run.iter().map(|word| &text[word.clone()]).collect();
            let (mut words, mut moves) = (&run[..], &all[..]);
            while let Some(first) = words.first() {
                let before = text[..first.start].trim_end_matches([']', '>']);
                let jump = before.strip_suffix(['[', '<']).map(str::len);
                let (mut count, mut length) = (1, first.len());
                if let Some((used, is_backwards)) = self.win(moves, jump.is_some(), level)? {
                    while length < used {
                        (count, length) = (count + 1, length + words[count].len());
                    }
                    let jump = jump.filter(|_| is_backwards);
                    spoilers.push(spoiler_in(text, &words[..count], &moves[..length], jump));
                }
                (words, moves) = (&words[count..], &moves[length..]);
            }
        }
        Ok(spoilers)
    }

    /// If `moves` give a level away: how many of their bytes do, and whether as a game played backwards.
    fn win(
        &mut self,
        moves: &str,
        may_be_pulls: bool,
        own: Option<usize>,
    ) -> Result<Option<(usize, bool)>, TooManyToTest> {
        let has = |moves: &str, letters: usize| moves.matches(is_move).nth(letters - 1).is_some();
        let own = own.filter(|_| has(moves, OWN_LETTERS)).map(|own| (own, OWN_LETTERS));
        let others = if has(moves, OTHER_LETTERS) { 0..self.boards.len() } else { 0..0 };
        for (index, letters) in own.into_iter().chain(others.map(|it| (it, OTHER_LETTERS))) {
            let Self { boards, work, .. } = self;
            let counts = |&used: &usize| has(&moves[..used], letters);
            let pulls = may_be_pulls.then(|| boards[index].win_backwards(moves, work)).flatten();
            if let Some(used) = pulls.filter(counts) {
                return Ok(Some((used, true)));
            } else if let Some(used) = boards[index].win(moves, work).filter(counts) {
                return Ok(Some((used, false)));
            } else if *work > MAX_WORK {
                return Err(TooManyToTest);
            }
        }
        Ok(None)
    }

    /// Cuts the parts of the `spoilers` that lie in `text`, which began at `offset` in what was searched.
    fn cut(
        &mut self,
        text: &mut String,
        offset: usize,
        spoilers: &[Spoiler],
        level: Option<usize>,
        field: &str,
    ) {
        let mut cuts: Vec<Range<usize>> = Vec::new();
        for spoiler in spoilers {
            let first = cuts.len();
            let own =
                spoiler.iter().filter(|it| offset <= it.start && it.end <= offset + text.len());
            cuts.extend(own.map(|part| part.start - offset..part.end - offset));
            let mut moves = cuts[first..].iter().flat_map(|cut| text[cut.clone()].chars());
            let quote: String = moves.by_ref().take(LONGEST_QUOTE).collect();
            let what =
                format!("the winning moves {quote}{}", moves.next().map_or("", |_| OMISSION));
            let field = field.to_owned();
            self.removals.extend((!quote.is_empty()).then_some(Removal { level, field, what }));
        }
        if !cuts.is_empty() {
            *text = without(text, &cuts);
        }
    }
}

/// `text` with an ellipsis for each of the `cuts`, and without the lines that held nothing else.
fn without(text: &str, cuts: &[Range<usize>]) -> String {
    let (mut cuts, mut lines, mut done) = (cuts.iter().peekable(), Vec::new(), 0);
    for line in text.split('\n') {
        let (end, mut parts) = (done + line.len(), Vec::new());
        while let Some(cut) = cuts.next_if(|cut| cut.start < end) {
            parts.push(&text[done.min(cut.start)..cut.start]);
            done = cut.end;
        }
        parts.push(&text[done..end]);
        if parts.len() == 1 || parts.iter().any(|part| !part.trim().is_empty()) {
            lines.push(parts.join(OMISSION));
        }
        done = end + 1;
    }
    lines.join("\n")
}

/// The parts of `text` to cut for these `words`, which spell `moves`. Brackets and numbers of the prose
/// stay, except the one that opens a `jump`.
fn spoiler_in(text: &str, words: &[Range<usize>], moves: &str, jump: Option<usize>) -> Spoiler {
    let mut parts: Spoiler = Vec::new();
    for word in words {
        let is_punctuation =
            |gap: &str| !gap.contains(|it: char| it == '\n' || it.is_alphanumeric());
        match parts.last_mut() {
            Some(last) if is_punctuation(&text[last.end..word.start]) => last.end = word.end,
            _ => parts.push(word.clone()),
        }
    }
    let (opened, spelled) =
        (moves.trim_start_matches('('), moves.trim_end_matches(|it| !is_move(it)));
    let groups = open_groups(spelled.trim_start_matches('('));
    let closing = moves[spelled.len()..].bytes().take_while(|&it| it == b')').take(groups).count();
    if let Some(first) = parts.first_mut() {
        first.start = jump.unwrap_or(first.start + moves.len() - opened.len());
    }
    if let Some(last) = parts.last_mut() {
        last.end -= moves.len() - spelled.len() - closing;
    }
    parts
}

fn open_groups(moves: &str) -> usize {
    moves.matches('(').count().saturating_sub(moves.matches(')').count())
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
