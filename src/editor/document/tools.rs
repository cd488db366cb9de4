//! The tool in hand, and the one decision of what a press with it does.

use super::Document;
use super::mirroring::Mirroring;
use super::tool::{COLOURS, Tool};
use crate::level::{Board, Direction, Floor, Letter, Position, Region};

/// The levels on each side that tell what kind of pack it is.
const NEIGHBOURS: usize = 8;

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
