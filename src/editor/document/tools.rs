//! The drawing tools, and the one decision of what a press with them does.

use super::Document;
use super::mirroring::Mirroring;
use crate::level::{Board, Cell, Direction, Extra, Floor, Letter, Position, Region, Symmetry};

/// The levels on each side that tell what kind of pack it is.
const NEIGHBOURS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Wall,
    Floor,
    Player,
    Box,
    Target,
    /// Lays this floor under whatever stands there.
    Special(Floor),
    /// Gives this colour to the box of a cell, or else to its target.
    Colour(u16),
}

/// The colours that have a tool. 0 is none.
const COLOURS: [u16; 7] = [1, 2, 3, 4, 5, 6, 0];

/// How a tool is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Pen,
    Rectangle,
    Fill,
    Select,
}

/// The tool in hand, and how it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tools {
    tool: Tool,
    brush: Brush,
    /// Whether placing a box or target moves the one that is there.
    single_box: bool,
    pub mirroring: Mirroring,
    /// Whether the tools for rules beyond the classic ones are out.
    shows_rules: bool,
    /// The forms that were last in hand. A plate and a door share theirs, since they go together.
    colour: u16,
    direction: Direction,
    letter: Letter,
}

/// What a press on a cell sets about. The click, its preview, its words and What if all follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClickEffect {
    Select,
    MoveSelection,
    Rectangle(Tool),
    Fill(Tool),
    /// A drag moves the piece that is there. A click removes it if it is the tool's own, and else
    /// uses the tool.
    Grab {
        piece: Tool,
        tool: Tool,
    },
    /// The only piece of its kind comes here, from the cell that it is on if there is one.
    Place(Tool, Option<Position>),
    Paint(Tool),
}

impl Tool {
    pub fn noun(self) -> String {
        match self {
            Self::Special(floor) => floor.words(),
            Self::Colour(0) => "no colour".to_owned(),
            Self::Colour(colour) => format!("colour {colour}"),
            _ => format!("{self:?}").to_lowercase(),
        }
    }

    pub fn is_for_rules(self) -> bool {
        matches!(self, Self::Special(_) | Self::Colour(1..))
    }

    /// The tools of its kind, such as the four arrows.
    pub fn forms(self) -> Vec<Self> {
        match self {
            Self::Special(floor) => {
                floor.kind().iter().flat_map(|it| it.forms).map(|it| Self::Special(it.0)).collect()
            }
            Self::Colour(_) => COLOURS.map(Self::Colour).into(),
            _ => vec![self],
        }
    }

    /// Whether the cell holds a piece of this kind. Walls, floors and colours are not pieces.
    pub fn has_piece(self, board: &Board, at: Position) -> bool {
        match self {
            Self::Wall | Self::Floor | Self::Special(_) | Self::Colour(_) => false,
            Self::Player => board.player() == Some(at),
            Self::Box => board.has_box(at),
            Self::Target => board.is_target(at),
        }
    }

    /// What the floor tool would take from a cell.
    fn on_top(board: &Board, at: Position) -> Option<Self> {
        let piece = [Self::Player, Self::Box, Self::Target]
            .into_iter()
            .find(|tool| tool.has_piece(board, at));
        let floor = Some(board.floor(at)).filter(|&it| it != Floor::Plain).map(Self::Special);
        piece.or(floor).or(board.is_wall(at).then_some(Self::Wall))
    }

    fn lift(self, board: &mut Board, at: Position) {
        match self {
            Self::Wall | Self::Floor => board.set(at, Cell::Floor),
            Self::Special(_) => board.set_floor(at, Floor::Plain),
            Self::Colour(_) => {}
            Self::Player => board.remove_player(),
            Self::Box => board.set(at, board.cell(at).with_box(false)),
            Self::Target => board.set(at, board.cell(at).with_target(false)),
        }
    }

    fn can_put(self, board: &Board, at: Position) -> bool {
        let is_blocked = match self {
            Self::Wall => board.player() == Some(at) || board.is_wall(at),
            Self::Floor => board.is_bare(at),
            Self::Player | Self::Box => board.player() == Some(at) || board.has_box(at),
            Self::Target => board.is_target(at),
            Self::Special(floor) => board.floor(at) == floor || !board.can_have(at, floor),
            Self::Colour(colour) => [board.box_colour(at), board.target_colour(at)]
                .into_iter()
                .flatten()
                .all(|it| it == colour),
        };
        board.contains(at) && !is_blocked
    }

    /// Adds the tool's piece to a cell, if it can go there.
    fn put(self, board: &mut Board, at: Position) {
        match self {
            _ if !self.can_put(board, at) => {}
            Self::Wall => board.set(at, Cell::Wall),
            Self::Floor => Self::on_top(board, at).unwrap_or(Self::Floor).lift(board, at),
            Self::Player => board.place_player(at),
            Self::Box => board.set(at, board.cell(at).with_box(true)),
            Self::Target => board.set(at, board.cell(at).with_target(true)),
            Self::Special(floor) => board.set_floor(at, floor),
            Self::Colour(colour) if board.box_colour(at).is_some_and(|it| it != colour) => {
                board.colour_box(at, colour)
            }
            Self::Colour(colour) => board.colour_target(at, colour),
        }
    }

    /// There is only one player, so it has no images.
    fn follows(self, mirroring: Mirroring) -> Mirroring {
        if self == Self::Player { Mirroring::None } else { mirroring }
    }

    /// Uses the tool on these cells and on their images.
    pub fn paint(
        self,
        board: &mut Board,
        cells: impl IntoIterator<Item = Position>,
        mirroring: Mirroring,
    ) {
        let Self::Special(floor) = self else {
            return self
                .follows(mirroring)
                .spread(board, cells)
                .into_iter()
                .for_each(|at| self.put(board, at));
        };
        // A cell that is its own image gets the arrow that was chosen, since that comes last.
        for at in cells {
            let images: Vec<(Option<Position>, Symmetry)> =
                mirroring.images(board, at).zip(mirroring.turns()).collect();
            for (at, turn) in images.into_iter().rev().filter_map(|(at, turn)| Some((at?, turn))) {
                Self::Special(floor.turned(|it| turn.direction(it))).put(board, at);
            }
        }
    }

    /// Takes the tool's piece from a cell, and from those of its images that have one.
    fn remove(self, board: &mut Board, at: Position, mirroring: Mirroring) {
        let mut cells = self.follows(mirroring).spread(board, [at]);
        cells.retain(|&at| self.has_piece(board, at));
        cells.into_iter().for_each(|at| self.lift(board, at));
    }

    /// Moves the tool's piece if it can go there, and with it the pieces that are its images.
    pub fn carry(self, board: &mut Board, [from, to]: [Position; 2], mirroring: Mirroring) {
        let [starts, ends] = [from, to].map(|at| self.follows(mirroring).images(board, at));
        let ends = starts.zip(ends).filter_map(|(from, to)| from.zip(to));
        let moves: Vec<(Position, Position)> =
            ends.filter(|&(from, _)| self.has_piece(board, from)).collect();
        if self.can_put(board, to) {
            let extras: Vec<Extra> = moves.iter().map(|&(from, _)| board.extra(from)).collect();
            moves.iter().for_each(|&(from, _)| self.lift(board, from));
            for ((from, to), extra) in moves.into_iter().zip(extras) {
                let to =
                    if self.can_put(board, to) || self.has_piece(board, to) { to } else { from };
                if !self.can_put(board, to) {
                    continue;
                }
                self.put(board, to);
                match self {
                    Self::Box => board.colour_box(to, extra.box_colour),
                    Self::Target => board.colour_target(to, extra.target_colour),
                    _ => {}
                }
            }
        }
    }

    /// Walls go round the edge, to make a room. Anything else covers the whole rectangle.
    pub fn draw_rectangle(self, board: &mut Board, region: Region, mirroring: Mirroring) {
        self.paint(
            board,
            region.positions().filter(|&at| self != Self::Wall || region.is_on_rim(at)),
            mirroring,
        );
    }
}

/// Every cell that is joined to `seed` by cells just like it, except under the player.
fn area_like(board: &Board, seed: Position) -> Vec<Position> {
    let alike =
        board.flood([seed], |at| board.contains(at) && board.content(at) == board.content(seed));
    let player = board.player().filter(|&player| player != seed);
    board.positions().filter(|&at| alike[board.index(at)] && Some(at) != player).collect()
}

pub fn has_several(board: &Board) -> bool {
    board.box_count() > 1 || board.target_count() > 1
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Wall,
            brush: Brush::Pen,
            single_box: true,
            mirroring: Mirroring::None,
            shows_rules: false,
            colour: COLOURS[0],
            direction: Direction::Left,
            letter: Letter::A,
        }
    }
}

impl Tools {
    pub fn tool(self) -> Tool {
        self.tool
    }

    pub fn brush(self) -> Brush {
        self.brush
    }

    pub fn is_single_box(self) -> bool {
        self.single_box && self.mirroring == Mirroring::None
    }

    /// A tool is for drawing, so taking one ends selecting.
    pub fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.shows_rules |= tool.is_for_rules();
        match tool {
            Tool::Colour(colour) => self.colour = colour,
            Tool::Special(Floor::Arrow(direction)) => self.direction = direction,
            Tool::Special(Floor::Plate(letter) | Floor::Door(letter)) => self.letter = letter,
            _ => {}
        }
        if self.brush == Brush::Select {
            self.brush = Brush::Pen;
        }
    }

    /// The form of a tool that was last in hand.
    pub fn last_form(self, tool: Tool) -> Tool {
        match tool {
            Tool::Colour(_) => Tool::Colour(self.colour),
            Tool::Special(Floor::Arrow(_)) => Tool::Special(Floor::Arrow(self.direction)),
            Tool::Special(Floor::Plate(_)) => Tool::Special(Floor::Plate(self.letter)),
            Tool::Special(Floor::Door(_)) => Tool::Special(Floor::Door(self.letter)),
            _ => tool,
        }
    }

    /// Takes a tool as it last was, or the next of its forms if one of them is in hand.
    pub fn cycle(&mut self, first: Tool) {
        let forms = first.forms();
        let held = forms.iter().position(|&it| it == self.tool && self.brush != Brush::Select);
        self.take_tool(
            held.map_or(self.last_form(first), |place| forms[(place + 1) % forms.len()]),
        );
    }

    pub fn shows_rules(self) -> bool {
        self.shows_rules
    }

    pub fn toggle_rules(&mut self) {
        self.shows_rules ^= true;
        if matches!(self.tool, Tool::Special(_) | Tool::Colour(_)) {
            self.tool = Tool::Wall;
        }
    }

    pub fn take_brush(&mut self, brush: Brush) {
        self.brush = brush;
    }

    pub fn toggle_single_box(&mut self) {
        self.single_box ^= true;
    }

    /// Single box is for boards that have no more. The tools for rules come out for a board that has
    /// any, and then stay, so that the window does not change from level to level.
    pub fn suit(&mut self, board: &Board) {
        self.shows_rules |= !board.is_classic();
        self.single_box &= !has_several(board);
    }

    /// For another level it follows the pack, as far as that level allows.
    pub fn suit_pack(&mut self, document: &Document) {
        let current = document.current();
        let near =
            document.entries().iter().skip(current.saturating_sub(NEIGHBOURS)).take(2 * NEIGHBOURS);
        let counts: Vec<usize> =
            near.map(|entry| entry.board().box_count()).filter(|&boxes| boxes > 0).collect();
        let singles = counts.iter().filter(|&&boxes| boxes == 1).count();
        self.single_box = 2 * singles >= counts.len() && !has_several(document.board());
    }

    /// As the right button has them.
    pub fn erasing(self) -> Self {
        let mut tools = self;
        tools.take_tool(Tool::Floor);
        tools
    }

    pub fn effect(self, board: &Board, at: Position, selection: Option<Region>) -> ClickEffect {
        let tool = self.tool;
        let is_unique = tool == Tool::Player
            || self.is_single_box() && matches!(tool, Tool::Box | Tool::Target);
        match self.brush {
            Brush::Select if selection.is_some_and(|it| it.contains(at)) => {
                ClickEffect::MoveSelection
            }
            Brush::Select => ClickEffect::Select,
            // Several pieces come of these, which turns Single box off.
            Brush::Rectangle if tool != Tool::Player => ClickEffect::Rectangle(tool),
            Brush::Fill if tool != Tool::Player => ClickEffect::Fill(tool),
            _ if tool.has_piece(board, at) => ClickEffect::Grab { piece: tool, tool },
            // These go on and under pieces, so a stroke may well start on one.
            _ if matches!(tool, Tool::Special(_) | Tool::Colour(_)) => ClickEffect::Paint(tool),
            // A drag from here is hardly ever meant to paint.
            _ if let Some(piece) = Tool::on_top(board, at).filter(|it| it.has_piece(board, at))
                && (tool == Tool::Wall || !tool.can_put(board, at)) =>
            {
                ClickEffect::Grab { piece, tool }
            }
            _ if is_unique => {
                let pieces = board.positions().filter(|&cell| tool.has_piece(board, cell));
                ClickEffect::Place(tool, pieces.min_by_key(|cell| cell.distance(at)))
            }
            _ => ClickEffect::Paint(tool),
        }
    }
}

impl ClickEffect {
    /// What a click with no drag does.
    pub fn click(self, board: &mut Board, at: Position, mirroring: Mirroring) {
        match self {
            Self::Grab { piece, tool } if piece != tool => tool.paint(board, [at], mirroring),
            Self::Select | Self::MoveSelection | Self::Grab { piece: Tool::Player, .. } => {}
            Self::Fill(tool) => tool.paint(board, area_like(board, at), mirroring),
            Self::Grab { tool, .. } => tool.remove(board, at, mirroring),
            Self::Place(tool, Some(from)) => tool.carry(board, [from, at], mirroring),
            Self::Rectangle(tool) | Self::Place(tool, None) | Self::Paint(tool) => {
                tool.paint(board, [at], mirroring)
            }
        }
    }

    /// The cells that a click would put the tool on.
    pub fn preview(self, board: &Board, at: Position, mirroring: Mirroring) -> Vec<Position> {
        let (tool, cells) = match self {
            Self::Fill(tool) if tool.can_put(board, at) => (tool, area_like(board, at)),
            Self::Rectangle(tool) | Self::Place(tool, _) | Self::Paint(tool) => (tool, vec![at]),
            _ => return Vec::new(),
        };
        let mut cells = tool.follows(mirroring).spread(board, cells);
        cells.retain(|&at| tool.can_put(board, at));
        cells
    }

    /// `None` if it would do nothing.
    pub fn words(self, board: &Board, at: Position) -> Option<String> {
        Some(match self {
            Self::Select => "drag to select".to_owned(),
            Self::MoveSelection => "drag to move the selection".to_owned(),
            Self::Rectangle(tool) => format!("drag a rectangle of {}", tool.noun()),
            Self::Grab { piece, tool } if piece != tool && tool.can_put(board, at) => {
                format!("click to place a {}, or drag to move the {}", tool.noun(), piece.noun())
            }
            Self::Grab { piece, tool } if piece != tool || piece == Tool::Player => {
                format!("drag to move the {}", piece.noun())
            }
            Self::Grab { tool, .. } => {
                format!("click to remove the {}, or drag to move it", tool.noun())
            }
            Self::Fill(tool) | Self::Place(tool, _) | Self::Paint(tool)
                if !tool.can_put(board, at) =>
            {
                return None;
            }
            Self::Fill(tool) => format!("click to fill with {}", tool.noun()),
            Self::Paint(Tool::Floor) => {
                format!("click to remove the {}", Tool::on_top(board, at)?.noun())
            }
            Self::Paint(tool @ Tool::Special(_)) => format!("click to lay {}", tool.noun()),
            Self::Paint(tool @ Tool::Colour(colour)) => {
                let piece = if board.box_colour(at).is_some_and(|it| it != colour) {
                    "box"
                } else {
                    "target"
                };
                format!("click to give the {piece} {}", tool.noun())
            }
            Self::Place(tool, Some(_)) => format!("click to move the {} here", tool.noun()),
            Self::Place(tool, None) | Self::Paint(tool) => {
                format!("click to place a {}", tool.noun())
            }
        })
    }
}

/// An edit that What if tries at every cell.
#[derive(Clone, Copy, PartialEq)]
pub enum TrialEdit {
    Click(Tools),
    /// Of the piece that is being dragged from this cell.
    Drop(Tool, Position, Mirroring),
}

impl TrialEdit {
    pub fn make(self, board: &mut Board, at: Position) {
        match self {
            Self::Click(tools) => tools.effect(board, at, None).click(board, at, tools.mirroring),
            Self::Drop(piece, from, mirroring) => piece.carry(board, [from, at], mirroring),
        }
    }
}
