//! Carrying stored moves over an edit of their board, for as long as their pushes stay possible.

use super::{
    Axis, Board, Ending, Level, Measure, Move, Position, Puzzle, Region, Rewalk, Symmetry, Trace,
    lurd_of, run_length,
};

/// Longer moves are left as they are, since following them would hold up drawing.
const MAX_MOVES: usize = 200_000;

/// How the cells of a board may correspond to those of the same board after an edit.
type Image = Box<dyn Fn(Position) -> Position>;

/// An edit, as far as it can be told from the boards before and after it.
pub struct Refit<'a> {
    old: &'a Board,
    new: &'a Board,
    /// The likeliest first.
    images: Vec<Image>,
}

impl<'a> Refit<'a> {
    pub fn between(old: &'a Board, new: &'a Board) -> Self {
        let mut images = rigid_images(old, new);
        images.extend(Axis::BOTH.into_iter().flat_map(|axis| line_images(axis, old, new)));
        images.push(Box::new(|at| at));
        Self { old, new, images }
    }

    /// For boards whose cells are known to have moved. It then tries only the images that fit them.
    #[cfg(feature = "cli")]
    pub fn displaced(mut self) -> Self {
        self.images.pop();
        self
    }

    /// `moves`, which were made on the old board, as they can be made on the new one. It also gives
    /// how many of them stand for the first `mark`.
    pub fn moves(&self, moves: &[Move], mark: usize) -> Option<(Vec<Move>, usize)> {
        let (before, after) = moves.split_at_checked(mark)?;
        self.images.iter().find_map(|image| {
            let mut rewalk = Rewalk::on(self.new);
            let marked = rewalk.follow(self.old.player()?, before, image)?;
            let mark = rewalk.moves.len();
            rewalk.follow(marked, after, image)?;
            Some((rewalk.moves, mark))
        })
    }

    /// Refits the level's solution and saved games. Those whose pushes are not possible stay as they are.
    pub fn level(&self, level: &mut Level) {
        self.text(&mut level.solution);
        level.saved_games.iter_mut().for_each(|game| self.text(&mut game.moves));
    }

    pub fn text(&self, lurd: &mut String) {
        let compact: String = lurd.split_whitespace().collect();
        if !run_length::expanded_len(&compact).is_ok_and(|it| (1..=MAX_MOVES).contains(&it))
            || compact.starts_with(['[', '<'])
            || self.old.other_game.is_some()
        {
            return;
        }
        let written: Vec<Move> =
            run_length::expand(&compact).filter_map(Move::from_letter).collect();
        let [old, new] = [self.old, self.new].map(|board| Trace::of_lurd(board, lurd));
        let has_pushes = written.iter().any(|made| made.pushes);
        // Moves that an earlier edit has broken may still run on without being blocked, but not with the same pushes.
        // On a draft that lacks a box for now, those other pushes can even place all that are left.
        let played: Vec<Move> = old.moves.iter().map(|made| made.as_written()).collect();
        let is_sound = match old.ending {
            Ending::Solved => {
                !has_pushes || written.starts_with(&played) || Puzzle::new(self.old).is_ok()
            }
            Ending::Unfinished => has_pushes && played == written,
            _ => false,
        };
        let refitted = match old {
            _ if is_sound => self.sound(&old, &written, lurd.contains('*')),
            _ if new.is_solved() => None,
            _ => self.revived(&written).map(|moves| (moves, usize::MAX)),
        };
        if let Some((moves, mark)) = refitted.filter(|(moves, _)| !moves.is_empty()) {
            let (before, after) = moves.split_at(mark.min(moves.len()));
            *lurd = lurd_of(before) + if after.is_empty() { "" } else { "*" } + &lurd_of(after);
        }
    }

    /// The new form of moves that were `written` and gave this trace on the old board, if they need one.
    fn sound(&self, old: &Trace, written: &[Move], has_mark: bool) -> Option<(Vec<Move>, usize)> {
        // A trace ends at a win. That may have come early only because a target has been moved for now.
        let mut board = self.old.clone();
        let whole: Vec<Move> =
            written.iter().map_while(|made| board.step(made.direction)).collect();
        let refit = |moves: &[Move]| {
            let refitted = self.moves(moves, if has_mark { old.current } else { moves.len() })?;
            Some(Some(refitted).filter(|(new, _)| lurd_of(new) != lurd_of(moves)))
        };
        let (moves, mark) = refit(&whole).or_else(|| refit(&old.moves))??;
        // A solution is not given up for other pushes that do not win.
        let has_same_pushes = Measure::Pushes.count(&moves) == Measure::Pushes.count(&whole);
        let wins = || Trace::of_lurd(self.new, &lurd_of(&moves)).is_solved();
        (!old.is_solved() || has_same_pushes || wins()).then_some((moves, mark))
    }

    /// A solution whose start is no longer known, if its pushes win when they begin at some box.
    fn revived(&self, moves: &[Move]) -> Option<Vec<Move>> {
        let moves = &moves[moves.iter().position(|made| made.pushes)?..];
        self.new.boxes().find_map(|first| {
            let mut rewalk = Rewalk::on(self.new);
            let start = first.neighbour(moves[0].direction.opposite());
            self.new.contains(start).then(|| rewalk.follow(start, moves, &|at| at))??;
            rewalk.board.is_solved().then_some(rewalk.moves)
        })
    }
}

/// The images for a line that has been inserted or deleted. A deleted line's cells can join either neighbour.
fn line_images(axis: Axis, old: &Board, new: &Board) -> Vec<Image> {
    let (before, now) = (axis.count(old), axis.count(new));
    // Lines that are alike make several indices fit. Any lies at or shortly before the first difference.
    let differs = |&at: &Position| {
        old.content(at) != new.content(at)
            || (old.player() == Some(at)) != (new.player() == Some(at))
    };
    let first_difference =
        old.positions().filter(differs).map(|at| axis.of(at)).min().unwrap_or(before);
    let mut indices = (0..=first_difference.min(before).min(now)).rev().take(8);
    if now == before + 1
        && let Some(index) = indices.find(|&it| axis.insert(old, it) == *new)
    {
        vec![Box::new(move |at| axis.after_inserting(index, at))]
    } else if now + 1 == before
        && let Some(index) = indices.find(|&it| axis.delete(old, it) == *new)
    {
        let joining =
            |index: usize| -> Image { Box::new(move |at| axis.after_deleting(index, at)) };
        vec![joining(index), joining(index.saturating_sub(1))]
    } else {
        Vec::new()
    }
}

/// The shift, and perhaps the turn, that takes the boxes and targets of `old` to those of `new`.
fn rigid_images(old: &Board, new: &Board) -> Vec<Image> {
    let pieces =
        |board: &Board| -> Vec<Position> { board.boxes().chain(board.targets()).collect() };
    let (before, now) = (pieces(old), pieces(new));
    let Some(frame) = Region::around(now.clone()) else { return Vec::new() };
    let (rows, columns) = (old.rows(), old.columns());
    let fits = |symmetry: Symmetry| {
        let corner =
            Region::around(before.iter().map(|&at| symmetry.position(at, rows, columns)))?.first;
        let image = move |at: Position| {
            let at = symmetry.position(
                Position::new(at.row.min(rows - 1), at.column.min(columns - 1)),
                rows,
                columns,
            );
            Position::new(
                (at.row + frame.first.row).wrapping_sub(corner.row),
                (at.column + frame.first.column).wrapping_sub(corner.column),
            )
        };
        let is_same = before.len() == now.len()
            && before.iter().all(|&at| new.cell(image(at)) == old.cell(at));
        // A box and a target that have merely come to mirror their old places are no turn.
        let is_meant = symmetry == Symmetry::IDENTITY || old.player().map(image) == new.player();
        (is_same && is_meant).then(|| -> Image { Box::new(image) })
    };
    // Pieces that have stayed put are first taken to have done so. If they are symmetric, the board
    // may still have been turned, which its walls and its player tell.
    let is_whole_turn = |it: &Symmetry| {
        it.size(rows, columns) == (new.rows(), new.columns()) && it.board(old) == *new
    };
    let unmoved = (before == now).then_some(Symmetry::IDENTITY).and_then(fits);
    let moved = Symmetry::all().filter(is_whole_turn).chain(Symmetry::all()).find_map(fits);
    unmoved.into_iter().chain(moved).collect()
}
