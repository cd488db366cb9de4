//! The line between a draft and a board that can be solved, and between the classic game and others.

use std::collections::BTreeMap;

use super::{Board, Floor, Letter, OtherGame, Position, Win, counted, listed};

/// Why a board cannot be solved or played: it lacks a player or boxes, its boxes and targets do not
/// suit each other in number, a door has no plate, or it is of another game, such as Hexoban.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.lack())]
pub struct Draft {
    other_game: Option<OtherGame>,
    has_player: bool,
    flaw: Option<Flaw>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flaw {
    /// Of one colour, or else of all.
    Numbers {
        boxes: usize,
        targets: usize,
        colour: Option<u16>,
    },
    DoorWithoutPlate(Letter),
}

impl Flaw {
    fn of(board: &Board, boxes: usize) -> Option<Self> {
        let (targets, win) = (board.target_count(), board.win());
        if boxes == 0 || targets == 0 || !win.allows(boxes, targets) {
            return Some(Self::Numbers { boxes, targets, colour: None });
        } else if board.classic().is_some() {
            return None;
        }
        let mut counts: BTreeMap<u16, [usize; 2]> = BTreeMap::new();
        for (place, colours) in board.colours().into_iter().enumerate() {
            colours.into_iter().for_each(|colour| counts.entry(colour).or_default()[place] += 1);
        }
        // Colour 0 is named last, since a piece without one is most often only waiting for it.
        let unsuited =
            counts.into_iter().rfind(|&(_, [boxes, targets])| !win.allows(boxes, targets));
        if let Some((colour, [boxes, targets])) = unsuited {
            return Some(Self::Numbers { boxes, targets, colour: Some(colour) });
        }
        let has = |floor: Floor| board.extras().any(|(_, extra)| extra.floor == floor);
        let lacks_plate = |&it: &Letter| has(Floor::Door(it)) && !has(Floor::Plate(it));
        let letters = [Letter::A, Letter::B, Letter::C, Letter::D];
        letters.into_iter().find(lacks_plate).map(Self::DoorWithoutPlate)
    }

    fn words(self) -> String {
        let (boxes, targets, colour) = match self {
            Self::DoorWithoutPlate(letter) => return format!("door {letter:?} without a plate"),
            Self::Numbers { boxes, targets, colour } => (boxes, targets, colour),
        };
        let numbers = match (boxes, targets) {
            (0, 0) => "no box or target".to_owned(),
            (0, _) => format!("{} but no box", counted(targets, "target")),
            (_, 0) => format!("{} but no target", counted(boxes, "box")),
            _ => format!("{} but {}", counted(boxes, "box"), counted(targets, "target")),
        };
        match colour {
            None => numbers,
            Some(0) => format!("{numbers} without a colour"),
            Some(colour) => format!("{numbers} of colour {colour}"),
        }
    }
}

impl Draft {
    /// What to follow "the level is" with.
    pub(crate) fn words(&self) -> String {
        if self.other_game.is_some() { self.lack() } else { format!("a draft: {self}") }
    }

    fn lack(&self) -> String {
        match (self.other_game, self.flaw) {
            (Some(game @ OtherGame::UnreadRules), _) => game.to_string(),
            (Some(game), _) => format!("{game}, a game whose rules Boxwright does not have"),
            (_, None) => "no player".to_owned(),
            (_, Some(flaw)) if self.has_player => flaw.words(),
            (_, Some(Flaw::Numbers { boxes: 0, targets: 0, .. })) => {
                "no player, box or target".to_owned()
            }
            (_, Some(flaw)) => format!("no player, and {}", flaw.words()),
        }
    }

    /// The way to win that would allow the spare pieces of `board`, if they are all that it lacks.
    pub(crate) fn remedy(board: &Board) -> Option<Win> {
        Puzzle::new(board).err()?;
        [Win::Targets, Win::Boxes].into_iter().find(|&win| {
            let mut board = board.clone();
            board.set_win(win);
            Puzzle::new(&board).is_ok()
        })
    }
}

/// A board that is no [`Draft`].
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    board: &'a Board,
    player: Position,
    boxes: usize,
}

impl<'a> Puzzle<'a> {
    pub fn new(board: &'a Board) -> Result<Self, Draft> {
        let boxes = board.box_count();
        match (board.player(), board.other_game, Flaw::of(board, boxes)) {
            (Some(player), None, None) => Ok(Self { board, player, boxes }),
            (player, other_game, flaw) => {
                Err(Draft { other_game, has_player: player.is_some(), flaw })
            }
        }
    }

    pub fn board(self) -> &'a Board {
        self.board
    }

    pub fn player(self) -> Position {
        self.player
    }

    pub fn box_count(self) -> usize {
        self.boxes
    }

    pub fn classic(self) -> Option<ClassicPuzzle<'a>> {
        self.board.classic().map(|_| ClassicPuzzle(self))
    }
}

/// A puzzle with no floors, colours or spare pieces. Whatever rests on the arguments of the classic
/// game takes this, and so cannot be asked about another.
#[derive(Clone, Copy, Debug)]
pub struct ClassicPuzzle<'a>(Puzzle<'a>);

impl<'a> ClassicPuzzle<'a> {
    pub fn new(board: &'a Board) -> Option<Self> {
        Puzzle::new(board).ok()?.classic()
    }

    pub fn classic_board(self) -> ClassicBoard<'a> {
        ClassicBoard(self.0.board)
    }
}

impl<'a> std::ops::Deref for ClassicPuzzle<'a> {
    type Target = Puzzle<'a>;

    fn deref(&self) -> &Puzzle<'a> {
        &self.0
    }
}

/// Like [`ClassicPuzzle`], for a board that may be a draft.
#[derive(Clone, Copy, Debug)]
pub struct ClassicBoard<'a>(&'a Board);

impl<'a> ClassicBoard<'a> {
    pub fn board(self) -> &'a Board {
        self.0
    }
}

impl Board {
    pub(crate) fn classic(&self) -> Option<ClassicBoard<'_>> {
        self.is_classic().then_some(ClassicBoard(self))
    }

    /// Why something that rests on the classic game is not possible here. `what` is its name.
    pub(crate) fn words_on_not_classic(&self, what: &str) -> String {
        let rules = listed(&self.rule_names());
        format!("{what} works only under the classic rules, and this level has {rules}")
    }
}
