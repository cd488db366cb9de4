//! The grid, and the pieces on it.

use std::collections::VecDeque;

use super::extras::Extras;
use super::{
    Cell, Direction, Extra, Floor, Ground, Letter, Move, OtherGame, Position, Region, Win,
    WithoutFloors, limits, try_step,
};

/// Walls, targets, boxes and at most one player, on a grid of 1 to 256 cells a side.
///
/// It may also have [floors](Floor), coloured pieces, and another way to [win](Win).
///
/// It displays as rows in the XSB legend, with `-` for floor, and parses from such rows. Below those of a
/// board that is not classic are lines with its rules.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    cells: Box<[Cell]>,
    rows: u16,
    columns: u16,
    player: Option<(u8, u8)>,
    /// As its level's notes have it. A board of another game is no [`Puzzle`](super::Puzzle).
    pub(crate) other_game: Option<OtherGame>,
    /// `None` exactly if the board is classic.
    extras: Option<Box<Extras>>,
}

impl Board {
    /// An empty floor. Each side is brought within the limits.
    pub(crate) fn blank(rows: usize, columns: usize) -> Self {
        let (rows, columns) = (rows.clamp(1, limits::SIDE), columns.clamp(1, limits::SIDE));
        Self::bare(rows, columns, vec![Cell::Floor; rows * columns])
    }

    /// An empty floor of any size, for the same game as this board.
    pub(crate) fn blank_like(&self, rows: usize, columns: usize) -> Self {
        let mut board = Self { other_game: self.other_game, ..Self::blank(rows, columns) };
        board.set_win(self.win());
        board
    }

    fn bare(rows: usize, columns: usize, cells: Vec<Cell>) -> Self {
        let (cells, rows, columns) = (cells.into(), rows as u16, columns as u16);
        Self { cells, rows, columns, player: None, other_game: None, extras: None }
    }

    /// A board of these cells, row by row, if they fill one of an allowed size.
    pub(crate) fn from_cells(rows: usize, columns: usize, cells: Vec<Cell>) -> Option<Self> {
        let allowed = [rows, columns].iter().all(|side| (1..=limits::SIDE).contains(side));
        (allowed && cells.len() == rows * columns).then(|| Self::bare(rows, columns, cells))
    }

    /// The height, in cells.
    pub fn rows(&self) -> usize {
        self.rows.into()
    }

    /// The width, in cells.
    pub fn columns(&self) -> usize {
        self.columns.into()
    }

    /// Where the player stands. A draft may have none.
    pub fn player(&self) -> Option<Position> {
        self.player.map(|(row, column)| Position::new(row.into(), column.into()))
    }

    /// Whether a cell is wall, as everything beyond the edge is.
    pub fn is_wall(&self, at: Position) -> bool {
        self.cell(at) == Cell::Wall
    }

    /// Whether a box stands on a cell.
    pub fn has_box(&self, at: Position) -> bool {
        self.cell(at).has_box()
    }

    /// Whether a cell is a target, whatever stands on it.
    pub fn is_target(&self, at: Position) -> bool {
        self.cell(at).is_target()
    }

    /// Whether it has nothing beyond the classic game: no floors, no colours and no spare pieces.
    pub fn is_classic(&self) -> bool {
        self.extras.is_none()
    }

    /// What it takes to win.
    pub fn win(&self) -> Win {
        self.extras.as_ref().map_or(Win::All, |extras| extras.win)
    }

    /// What lies under the pieces of a cell. Under a wall it is plain.
    pub fn floor(&self, at: Position) -> Floor {
        self.extra(at).floor
    }

    /// The colour of the box on a cell, if there is one. 0 is no colour.
    pub fn box_colour(&self, at: Position) -> Option<u16> {
        self.has_box(at).then(|| self.extra(at).box_colour)
    }

    /// The colour of the target on a cell, if there is one. 0 is no colour.
    pub fn target_colour(&self, at: Position) -> Option<u16> {
        self.is_target(at).then(|| self.extra(at).target_colour)
    }

    /// Whether a box stands on a cell, and on a target of its own colour.
    pub fn is_placed(&self, at: Position) -> bool {
        self.has_box(at) && self.box_colour(at) == self.target_colour(at)
    }

    /// Whether the doors of a letter are open, so that the next move can enter them.
    pub fn is_door_open(&self, letter: Letter) -> bool {
        self.is_covered(letter, self.player().unwrap_or(Position::new(usize::MAX, 0)))
    }

    /// Whether the boxes stand as [`Self::win`] asks. In the classic game, every box is on a target.
    pub fn is_solved(&self) -> bool {
        match self.extras {
            None => !self.cells.contains(&Cell::Box),
            Some(_) => self.positions().all(|at| !self.is_amiss(at)),
        }
    }

    pub(crate) fn count_amiss(&self) -> usize {
        self.positions().filter(|&at| self.is_amiss(at)).count()
    }

    /// Like [`Self::step`], and keeps what [`Self::count_amiss`] gave up to date.
    pub(crate) fn step_counting(
        &mut self,
        direction: Direction,
        amiss: &mut usize,
    ) -> Option<Move> {
        let ahead = self.player()?.neighbour(direction);
        let (was_amiss, made) = (self.is_amiss(ahead), self.step(direction)?);
        if made.pushes {
            // Only the cell that the box has left and the one that it has come to have changed.
            let end = ahead.towards(direction, made.distance);
            *amiss += usize::from(self.is_amiss(ahead)) + usize::from(self.is_amiss(end));
            *amiss -= usize::from(was_amiss) + usize::from(self.is_amiss_when_empty(end));
        }
        Some(made)
    }

    /// Whether this cell keeps the board from being solved.
    pub(crate) fn is_amiss(&self, at: Position) -> bool {
        let is_stray = self.has_box(at) && self.is_won_by_boxes();
        (is_stray || self.is_amiss_when_empty(at)) && !self.is_placed(at)
    }

    /// Whether it would, if it had no box.
    fn is_amiss_when_empty(&self, at: Position) -> bool {
        self.is_target(at) && !self.is_won_by_boxes()
    }

    /// In the classic game it comes to the same, except on a draft.
    fn is_won_by_boxes(&self) -> bool {
        self.is_classic() || self.win() == Win::Boxes
    }

    /// Steps the player, pushing a box that is in the way, and says what happened. A whole slide is one move.
    ///
    /// Returns `None`, and changes nothing, when the step is blocked or there is no player.
    pub fn step(&mut self, direction: Direction) -> Option<Move> {
        let from = self.player()?;
        let (made, end) = match self.extras {
            None => try_step(&WithoutFloors(self), from, direction),
            Some(_) => try_step(self, from, direction),
        }?;
        let player = made.end(from);
        if made.falls {
            self.set_floor(end, Floor::FilledHole(self.extra(player).box_colour));
            self.set(player, self.cell(player).with_box(false));
        } else if made.pushes {
            self.move_box(player, end);
        }
        self.player = Some((player.row as u8, player.column as u8));
        Some(made)
    }

    /// Where a step would take a player who stood on a cell, if it pushed nothing.
    pub(crate) fn walk_from(&self, from: Position, direction: Direction) -> Option<Position> {
        try_step(self, from, direction).and_then(|(made, end)| (!made.pushes).then_some(end))
    }

    /// Makes moves that are known to be possible here.
    pub(crate) fn follow(&mut self, moves: &[Move]) {
        moves.iter().for_each(|made| _ = self.step(made.direction));
    }

    /// Takes back the move that `step` returned last.
    pub(crate) fn take_back(&mut self, made: Move) {
        let Some(player) = self.player() else { return };
        self.place_player(player.towards(made.direction.opposite(), made.walked()));
        let end = player.towards(made.direction, made.distance);
        match self.floor(end) {
            Floor::FilledHole(colour) if made.falls => {
                self.set_floor(end, Floor::Hole);
                self.set(player, self.cell(player).with_box(true));
                self.colour_box(player, colour);
            }
            _ if made.pushes => self.move_box(end, player),
            _ => {}
        }
    }

    /// Moves a box to a cell that has none. It keeps its colour.
    #[inline]
    pub(crate) fn move_box(&mut self, from: Position, to: Position) {
        let colour = self.extra(from).box_colour;
        self.set(to, self.cell(to).with_box(true));
        if colour > 0 {
            self.colour_box(to, colour);
        }
        self.set(from, self.cell(from).with_box(false));
    }

    /// The same for a target.
    pub(crate) fn move_target(&mut self, from: Position, to: Position) {
        let colour = self.extra(from).target_colour;
        self.set(to, self.cell(to).with_target(true));
        self.colour_target(to, colour);
        self.set(from, self.cell(from).with_target(false));
    }

    pub(crate) fn contains(&self, at: Position) -> bool {
        at.row < self.rows() && at.column < self.columns()
    }

    /// The place of a cell of this board in `cells`.
    pub(crate) fn index(&self, at: Position) -> usize {
        at.row * self.columns() + at.column
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn cell(&self, at: Position) -> Cell {
        if self.contains(at) { self.cells[self.index(at)] } else { Cell::Wall }
    }

    #[inline]
    pub(crate) fn extra(&self, at: Position) -> Extra {
        match &self.extras {
            Some(extras) if self.contains(at) => extras.cells()[self.index(at)],
            _ => Extra::NONE,
        }
    }

    /// The cells that have a floor or a colour, row by row.
    pub(crate) fn extras(&self) -> impl Iterator<Item = (Position, Extra)> {
        let all =
            self.extras.iter().flat_map(|it| self.positions().zip(it.cells().iter().copied()));
        all.filter(|&(_, extra)| extra != Extra::NONE)
    }

    /// All that a cell holds, apart from the player.
    pub(crate) fn content(&self, at: Position) -> (Cell, Extra) {
        (self.cell(at), self.extra(at))
    }

    /// Whether only the player may stand elsewhere on `other`.
    pub(crate) fn has_same_content(&self, other: &Self) -> bool {
        self.cells == other.cells && self.extras == other.extras
    }

    /// The `extra` has to suit the cell.
    pub(crate) fn set_extra(&mut self, at: Position, extra: Extra) {
        if self.contains(at) && self.extra(at) != extra {
            let index = self.index(at);
            self.change_extras(|extras| extras.set(index, extra));
        }
    }

    fn change_extras(&mut self, change: impl FnOnce(&mut Extras)) {
        change(self.extras.get_or_insert_with(|| Extras::new(self.cells.len()).into()));
        self.extras.take_if(|extras| extras.is_empty());
    }

    pub(crate) fn set_win(&mut self, win: Win) {
        if win != self.win() {
            self.change_extras(|extras| extras.win = win);
        }
    }

    /// No piece can stand on a hole.
    pub(crate) fn can_have(&self, at: Position, floor: Floor) -> bool {
        let has_piece = self.has_box(at) || self.is_target(at) || self.player() == Some(at);
        self.contains(at) && !(floor == Floor::Hole && has_piece)
    }

    /// Lays a floor, if the cell can have it. It takes the place of a wall.
    pub(crate) fn set_floor(&mut self, at: Position, floor: Floor) {
        if self.can_have(at, floor) {
            if self.is_wall(at) && floor != Floor::Plain {
                self.set(at, Cell::Floor);
            }
            self.set_extra(at, Extra { floor, ..self.extra(at) });
        }
    }

    pub(crate) fn colour_box(&mut self, at: Position, box_colour: u16) {
        if self.has_box(at) {
            self.set_extra(at, Extra { box_colour, ..self.extra(at) });
        }
    }

    pub(crate) fn colour_target(&mut self, at: Position, target_colour: u16) {
        if self.is_target(at) {
            self.set_extra(at, Extra { target_colour, ..self.extra(at) });
        }
    }

    /// The colours of the boxes, and those of the targets, in reading order.
    pub(crate) fn colours(&self) -> [Vec<u16>; 2] {
        [Self::box_colour, Self::target_colour]
            .map(|colour| self.positions().filter_map(|at| colour(self, at)).collect())
    }

    /// Gives the first boxes and targets these colours. The error is the place of a list that is too long.
    pub(crate) fn set_colours(&mut self, lists: [&[u16]; 2]) -> Result<(), usize> {
        let pieces: [Vec<Position>; 2] = [self.boxes().collect(), self.targets().collect()];
        for (place, colour) in [Self::colour_box, Self::colour_target].into_iter().enumerate() {
            if lists[place].len() > pieces[place].len() {
                return Err(place);
            }
            pieces[place].iter().zip(lists[place]).for_each(|(&at, &own)| colour(self, at, own));
        }
        Ok(())
    }

    pub(crate) fn has_colours(&self) -> bool {
        self.extras().any(|(_, extra)| extra.box_colour > 0 || extra.target_colour > 0)
    }

    pub(crate) fn has_floors(&self) -> bool {
        self.extras().any(|(_, extra)| extra.floor.kind().is_some())
    }

    pub(crate) fn has_floor(&self, is_it: impl Fn(Floor) -> bool) -> bool {
        self.extras().any(|(_, extra)| is_it(extra.floor))
    }

    /// The rules that it uses beyond the classic ones, such as "ice" and "spare boxes".
    pub(crate) fn rule_names(&self) -> Vec<&'static str> {
        let rules = [
            ("colours", self.has_colours()),
            ("spare boxes", self.win() == Win::Targets),
            ("spare targets", self.win() == Win::Boxes),
            ("ice", self.has_floor(|it| it == Floor::Ice)),
            ("holes", self.has_floor(|it| it == Floor::Hole)),
            ("arrows", self.has_floor(|it| matches!(it, Floor::Arrow(_)))),
            ("doors", self.has_floor(|it| matches!(it, Floor::Plate(_) | Floor::Door(_)))),
        ];
        rules.into_iter().filter_map(|(name, is_used)| is_used.then_some(name)).collect()
    }

    /// This position as the start of a level, in which a hole that has been filled is plain floor.
    pub(crate) fn as_a_start(&self) -> Self {
        let mut start = self.clone();
        let filled = self.extras().filter(|(_, it)| matches!(it.floor, Floor::FilledHole(_)));
        filled.for_each(|(at, _)| start.set_floor(at, Floor::Plain));
        start
    }

    /// Changes a cell. A wall or a box takes the place of a player who stands there, a wall that of
    /// any floor, and a piece that of a hole.
    pub(crate) fn set(&mut self, at: Position, cell: Cell) {
        if self.contains(at) {
            self.cells[self.index(at)] = cell;
            if !cell.is_free() && self.player() == Some(at) {
                self.player = None;
            }
            if self.extras.is_some() {
                let Extra { floor, box_colour, target_colour } = self.extra(at);
                let is_covered = cell == Cell::Wall || floor == Floor::Hole && cell != Cell::Floor;
                let extra = Extra {
                    floor: if is_covered { Floor::Plain } else { floor },
                    box_colour: if cell.has_box() { box_colour } else { 0 },
                    target_colour: if cell.is_target() { target_colour } else { 0 },
                };
                self.set_extra(at, extra);
            }
        }
    }

    /// Moves the player to a cell, clearing a wall, a box or a hole from it.
    pub(crate) fn place_player(&mut self, at: Position) {
        if self.contains(at) {
            if self.floor(at) == Floor::Hole {
                self.set_floor(at, Floor::Plain);
            }
            self.set(at, self.cell(at).with_box(false));
            self.player = Some((at.row as u8, at.column as u8));
        }
    }

    pub(crate) fn remove_player(&mut self) {
        self.player = None;
    }

    pub(crate) fn region(&self) -> Region {
        Region::spanning(Position::new(0, 0), Position::new(self.rows() - 1, self.columns() - 1))
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        self.region().positions()
    }

    /// Where the boxes are, row by row.
    pub fn boxes(&self) -> impl Iterator<Item = Position> {
        self.positions().filter(|&at| self.has_box(at))
    }

    /// Where the targets are, row by row.
    pub fn targets(&self) -> impl Iterator<Item = Position> {
        self.positions().filter(|&at| self.is_target(at))
    }

    pub(crate) fn box_count(&self) -> usize {
        self.cells.iter().filter(|cell| cell.has_box()).count()
    }

    pub(crate) fn target_count(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_target()).count()
    }

    pub(crate) fn has_other_players(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Cell::OtherPlayer | Cell::OtherPlayerOnTarget))
    }

    /// Whether a cell is plain floor with nobody on it.
    pub(crate) fn is_bare(&self, at: Position) -> bool {
        self.content(at) == (Cell::Floor, Extra::NONE) && self.player() != Some(at)
    }

    /// For each cell, whether it is joined to one of `seeds` by cells that are `open`.
    pub(crate) fn flood(
        &self,
        seeds: impl IntoIterator<Item = Position>,
        open: impl Fn(Position) -> bool,
    ) -> Vec<bool> {
        let mut reached = vec![false; self.cells.len()];
        let mut pending: Vec<Position> = seeds.into_iter().collect();
        while let Some(at) = pending.pop() {
            if self.contains(at) && !reached[self.index(at)] && open(at) {
                reached[self.index(at)] = true;
                pending.extend(Direction::ALL.map(|direction| at.neighbour(direction)));
            }
        }
        reached
    }

    /// For each cell, whether no wall parts it from the player.
    pub(crate) fn player_area(&self) -> Vec<bool> {
        self.flood(self.player(), |at| !self.is_wall(at))
    }

    /// The fewest steps that take the player to a cell without pushing.
    pub(crate) fn walk_to(&self, to: Position) -> Option<Vec<Direction>> {
        let player = self.player()?;
        // The step that first led to each cell, and how far it went.
        let mut entered_by: Vec<Option<(Direction, u8)>> = vec![None; self.cells.len()];
        let mut pending = VecDeque::from([player]);
        while let Some(at) = pending.pop_front().filter(|&at| at != to) {
            for direction in Direction::ALL {
                if let Some(next) = self.walk_from(at, direction)
                    && entered_by[self.index(next)].is_none()
                {
                    entered_by[self.index(next)] = Some((direction, at.distance(next) as u8));
                    pending.push_back(next);
                }
            }
        }
        let (mut at, mut steps) = (Some(to).filter(|&to| self.contains(to))?, Vec::new());
        while at != player {
            let (direction, distance) = entered_by[self.index(at)]?;
            steps.push(direction);
            at = at.towards(direction.opposite(), distance);
        }
        steps.reverse();
        Some(steps)
    }

    /// For each cell, whether no wall parts it from the edge of the board.
    pub(crate) fn unfenced_area(&self) -> Vec<bool> {
        let rim = self.positions().filter(|&at| self.region().is_on_rim(at));
        self.flood(rim, |at| !self.is_wall(at))
    }

    /// One row in the XSB legend.
    pub(crate) fn row_text(&self, row: usize, floor: char) -> impl Iterator<Item = char> {
        (0..self.columns()).map(move |column| {
            let at = Position::new(row, column);
            match (self.cell(at), self.player() == Some(at)) {
                (Cell::Wall, _) => '#',
                (Cell::Box, _) => '$',
                (Cell::BoxOnTarget, _) => '*',
                (Cell::Target, false) => '.',
                (Cell::Target, true) | (Cell::OtherPlayerOnTarget, _) => '+',
                (Cell::Floor, false) => floor,
                (Cell::Floor, true) | (Cell::OtherPlayer, _) => '@',
            }
        })
    }
}

impl Ground for Board {
    type Place = Position;

    #[inline]
    fn next(&self, at: Position, direction: Direction) -> Option<Position> {
        Some(at.neighbour(direction)).filter(|&next| !self.is_wall(next))
    }

    #[inline]
    fn floor_at(&self, at: Position) -> Floor {
        self.floor(at)
    }

    #[inline]
    fn has_box_at(&self, at: Position) -> bool {
        self.has_box(at)
    }

    fn is_covered(&self, letter: Letter, player: Position) -> bool {
        let plates = self.extras.iter().flat_map(|extras| extras.plates());
        let plates =
            plates.map(|index| Position::new(index / self.columns(), index % self.columns()));
        let mut own = plates.filter(|&at| self.floor(at) == Floor::Plate(letter)).peekable();
        own.peek().is_some() && own.all(|at| self.has_box(at) || at == player)
    }
}
