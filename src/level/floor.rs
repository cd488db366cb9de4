//! The kinds of floor, in one table.

use super::Direction;

/// Pairs doors with the plates that open them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Letter {
    /// `a` and `A` in a level file.
    A,
    /// `b` and `B`.
    B,
    /// `c` and `C`.
    C,
    /// `d` and `D`.
    D,
}

/// What lies under the pieces of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Floor {
    /// Nothing special, as in every cell of a classic level.
    #[default]
    Plain,
    /// A box or the player that comes onto it slides on.
    Ice,
    /// It stops the player, and swallows one box.
    Hole,
    /// A hole that has swallowed a box of this colour. It plays as plain floor, and is written as that.
    FilledHole(u16),
    /// It can be entered only in this direction.
    Arrow(Direction),
    /// It helps to open the doors of its letter while something stands on it.
    Plate(Letter),
    /// It can be entered only while every plate of its letter is covered.
    Door(Letter),
}

/// A kind of floor that a level can start with.
pub struct FloorKind {
    pub name: &'static str,
    /// The key of its drawing tool.
    pub key: &'static str,
    /// Its forms, each with its sign in a level file. `assets/floors.svg` has them in this order.
    pub forms: &'static [(Floor, char)],
}

#[rustfmt::skip]
pub const FLOOR_KINDS: [FloorKind; 5] = {
    use {Direction::*, Floor::*, Letter::*};
    [
        FloorKind { name: "Ice", key: "7", forms: &[(Ice, '~')] },
        FloorKind { name: "Hole", key: "8", forms: &[(Hole, 'o')] },
        FloorKind { name: "Arrow", key: "9", forms: &[(Arrow(Left), '<'), (Arrow(Up), '^'), (Arrow(Right), '>'), (Arrow(Down), 'v')] },
        FloorKind { name: "Plate", key: "0", forms: &[(Plate(A), 'a'), (Plate(B), 'b'), (Plate(C), 'c'), (Plate(D), 'd')] },
        FloorKind { name: "Door", key: "-", forms: &[(Door(A), 'A'), (Door(B), 'B'), (Door(C), 'C'), (Door(D), 'D')] },
    ]
};

impl Floor {
    /// Every form of every kind, with its sign.
    pub(crate) fn all() -> impl Iterator<Item = (Self, char)> {
        FLOOR_KINDS.iter().flat_map(|kind| kind.forms).copied()
    }

    /// `None` for a floor that plays as plain.
    pub(crate) fn kind(self) -> Option<&'static FloorKind> {
        FLOOR_KINDS.iter().find(|kind| kind.forms.iter().any(|&(form, _)| form == self))
    }

    pub(crate) fn sign(self) -> Option<char> {
        Self::all().find_map(|(form, sign)| (form == self).then_some(sign))
    }

    pub(crate) fn of_sign(sign: char) -> Option<Self> {
        Self::all().find_map(|(form, own)| (own == sign).then_some(form))
    }

    /// This floor on a board whose directions have been turned.
    pub(crate) fn turned(self, turn: impl Fn(Direction) -> Direction) -> Self {
        if let Self::Arrow(direction) = self { Self::Arrow(turn(direction)) } else { self }
    }

    /// Such as "ice", "arrow left" or "door B".
    pub(crate) fn words(self) -> String {
        let name = self.kind().map_or("floor".to_owned(), |kind| kind.name.to_lowercase());
        match self {
            Self::Arrow(direction) => format!("{name} {}", direction.word()),
            Self::Plate(letter) | Self::Door(letter) => format!("{name} {letter:?}"),
            _ => name,
        }
    }
}
