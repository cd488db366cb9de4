//! Other people's signs for the cells of a board.

use std::collections::HashMap;
use std::str::FromStr;

use super::Fault;

/// The XSB signs, in the order in which a legend lists its own.
const OWN: [char; 7] = ['#', '-', '@', '$', '.', '*', '+'];
const WRAPPING: [char; 8] = ['[', ']', '{', '}', '"', '\'', ',', ';'];

/// The signs for wall, floor, player, box, target, and perhaps box and player on a target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend(Vec<char>);

impl FromStr for Legend {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let signs: Vec<char> = text.chars().take(OWN.len() + 1).collect();
        if !(5..=OWN.len()).contains(&signs.len()) {
            return Err(Fault::LegendLength);
        }
        match (1..signs.len()).find(|&at| signs[..at].contains(&signs[at])) {
            Some(at) => Err(Fault::RepeatedInLegend(signs[at])),
            None => Ok(Self(signs)),
        }
    }
}

impl Legend {
    /// The XSB sign for one of the legend's signs.
    pub fn translate(&self, sign: char) -> Option<char> {
        self.0.iter().position(|&own| own == sign).map(|index| OWN[index])
    }

    pub fn signs(&self) -> &[char] {
        &self.0
    }

    /// A first guess, if the text has lines that look like the rows of a board in other signs.
    pub fn guess(text: &str) -> Option<Self> {
        let text =
            text[..text.floor_char_boundary(1 << 16)].replace("],[", "\n").replace("], [", "\n");
        let rows: Vec<Vec<char>> = text.lines().map(cells_of).collect();
        let alike = |a: &Vec<char>, b: &Vec<char>| {
            a.len().min(b.len()) >= 3 && a.len().abs_diff(b.len()) <= a.len() / 2
        };
        rows.chunk_by(alike).filter(|block| block.len() >= 3).find_map(Self::guess_for)
    }

    fn guess_for(rows: &[Vec<char>]) -> Option<Self> {
        let mut counts: HashMap<char, usize> = HashMap::new();
        rows.iter().flatten().for_each(|&sign| *counts.entry(sign).or_default() += 1);
        let mut signs: Vec<char> = counts.keys().copied().collect();
        let is_foreign = signs.iter().any(|&sign| super::rows::meaning(sign).is_none())
            && !signs.iter().all(|&sign| super::grid::is_sign(sign));
        if !(4..=OWN.len()).contains(&signs.len())
            || !is_foreign
            || signs.contains(&'$') && signs.contains(&'@') && signs.contains(&'.')
        {
            return None;
        }
        signs.sort_by_key(|sign| (std::cmp::Reverse(counts[sign]), *sign));
        let wall = if signs.contains(&'#') { '#' } else { rows[0][0] };
        let mut chosen = [None; OWN.len()];
        // Pieces get their usual signs or English initials first, and then what is left, commonest
        // first.
        let hints =
            [&*wall.to_string(), " 0_-.", "@PSps", "$BXCbxc", "TGODtgo."].map(str::to_owned);
        for (slot, hints) in chosen.iter_mut().zip(hints) {
            *slot = hints
                .chars()
                .find_map(|hint| signs.iter().position(|&sign| sign == hint))
                .map(|at| signs.remove(at));
        }
        for index in [1, 4, 3, 2, 5, 6] {
            chosen[index] = chosen[index].or_else(|| {
                (!signs.is_empty() && (index != 1 || counts.len() > 4)).then(|| signs.remove(0))
            });
        }
        chosen[1] = chosen[1].or(Some(' '));
        chosen.into_iter().flatten().collect::<String>().parse().ok()
    }
}

fn cells_of(line: &str) -> Vec<char> {
    let bare: String = line.trim().chars().filter(|sign| !WRAPPING.contains(sign)).collect();
    let is_spaced = bare.split(' ').all(|word| word.chars().count() <= 1);
    if line.contains('=') {
        Vec::new()
    } else {
        bare.chars().filter(|&sign| sign != ' ' || !is_spaced).collect()
    }
}
