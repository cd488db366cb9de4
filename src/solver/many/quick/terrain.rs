//! The places in a level where a box is in the way.

use crate::level::Direction;
use crate::solver::Meter;
use crate::solver::grid::Way;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use crate::solver::many::pruning::reach::Reach;

/// The doors and hotspots of a level. Both tables are empty if the level is too large.
#[derive(Default)]
pub(super) struct Terrain<const W: usize> {
    /// For each square, a bit for each door that a box there blocks.
    pub doors: Vec<u64>,
    /// For each square, the squares on which a wall would cut a box there off from some goal.
    pub blockers: Vec<Bits<W>>,
}

impl<const W: usize> Terrain<W> {
    pub fn new(layout: &Layout<'_, W>, way: Way, meter: &Meter<'_>) -> Self {
        if !layout.is_small() {
            return Self::default();
        }
        let (mut reach, goals) = (Reach::new(layout, way), layout.course(way).goals);
        let mut blockers = vec![Bits::EMPTY; layout.grid.size()];
        let open = reach.goals_from(&Bits::EMPTY, &goals);
        let live: Bits<W> =
            (layout.floor - goals).squares().filter(|&square| open[square] != 0).collect();
        for wall in live.squares().take_while(|_| !meter.is_spent()) {
            let cut = reach.goals_from(&Bits::only(wall), &goals);
            live.squares()
                .filter(|&it| it != wall && cut[it] != open[it])
                .for_each(|it| blockers[it].toggle(wall));
        }
        Self { doors: doors(layout), blockers }
    }
}

/// A room is 2×2 blocks of floor that overlap. A door is the shortest way between two rooms.
fn doors<const W: usize>(layout: &Layout<'_, W>) -> Vec<u64> {
    let shift = |squares: Bits<W>, direction: Direction| layout.shift(&squares, direction);
    let wide = layout.floor & shift(layout.floor, Direction::Left);
    let rooms = layout.regions(wide & shift(wide, Direction::Up)).map(|corners| {
        let tops = corners | shift(corners, Direction::Right);
        tops | shift(tops, Direction::Down)
    });
    let rooms: Vec<Bits<W>> = rooms.collect();
    let corridors = rooms.iter().fold(layout.floor, |floor, room| floor - *room);
    let (mut doors, mut count) = (vec![0; layout.grid.size()], 0);
    for (one, other) in (0..rooms.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let mut waves = vec![rooms[one]];
        let mut unseen = (corridors | rooms[other]) - rooms[one];
        while let Some(&wave) =
            waves.last().filter(|&&wave| !wave.is_empty() && (wave & rooms[other]).is_empty())
        {
            unseen = unseen - *waves.push_mut(layout.around(&wave) & unseen);
        }
        let mut near = rooms[other];
        for square in waves.iter().rev().map_while(|wave| {
            (*wave & near).first().inspect(|&it| near = layout.around(&Bits::only(it)))
        }) {
            doors[square] |= 1 << (count % 64);
        }
        count += usize::from(near != rooms[other]);
    }
    doors
}
