//! What is good or bad about a position, besides how much of the plan it has done.

use super::plan::Plan;
use crate::level::Direction;
use crate::solver::Meter;
use crate::solver::grid::{Square, Way};
use crate::solver::many::bits::Bits;
use crate::solver::many::layout::Layout;
use crate::solver::many::reach::Reach;

/// In order of importance. The less of each, the better.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Features {
    /// Steps of the plan that are not done, counted down from the largest number.
    pub unpacked: u16,
    /// Separate areas of free floor.
    pub regions: u16,
    /// Links between rooms that boxes block.
    pub broken_doors: u16,
    /// Boxes that the coming steps of the plan would shut in.
    pub out_of_plan: u16,
    /// Boxes that stand where a wall would cut another box off from some goal.
    pub hotspots: u16,
}

impl Features {
    /// A number that is less for better features.
    #[inline]
    pub fn order(&self) -> u64 {
        let lesser = [self.regions, self.broken_doors, self.out_of_plan, self.hotspots];
        lesser.into_iter().fold(self.unpacked.into(), |order: u64, it| order << 12 | u64::from(it))
    }
}

/// The tables that features are read from. They are empty where they would take too long to make.
#[derive(Default)]
pub(super) struct Terrain<const W: usize> {
    /// For each square, a bit for each door that a box there blocks.
    doors: Vec<u64>,
    /// For each square, those on which a wall would cut a box there off from some goal.
    blockers: Vec<Bits<W>>,
    /// For each stage of the plan, the squares that it or a later one shuts in.
    shut_in: Vec<Bits<W>>,
    /// For each stage, the pushes from each square to the one that is to be filled next.
    pub steps_to_next: Vec<Vec<u16>>,
}

/// What [`Terrain`] says of all the boxes but one.
pub(super) struct Others<const W: usize> {
    boxes: Bits<W>,
    doors: u64,
    blockers: Bits<W>,
}

impl<const W: usize> Terrain<W> {
    pub fn new(layout: &Layout<'_, W>, way: Way, plan: &Plan<W>, meter: &Meter<'_>) -> Self {
        if !layout.is_small() {
            return Self::default();
        }
        let mut reach = Reach::new(layout, way);
        let goals = layout.course(way).goals;
        let mut shut_in = vec![Bits::EMPTY; plan.stages.len()];
        let (mut later, mut steps_to_next) = (Bits::EMPTY, vec![Vec::new(); plan.stages.len()]);
        for (stage, pair) in plan.stages.windows(2).enumerate().rev() {
            let live = reach.goals_from(&pair[0], &((goals | pair[1]) - pair[0]));
            later = later
                | layout.floor.squares().filter(|&square| live[square] == 0).collect()
                | pair[1];
            shut_in[stage] = later - pair[0];
            steps_to_next[stage] =
                steps_to(layout, way, &(pair[0] & pair[1]), &(pair[1] - pair[0]));
        }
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
        Self { doors: doors(layout), blockers, shut_in, steps_to_next }
    }

    pub fn others(&self, boxes: Bits<W>) -> Others<W> {
        let squares = boxes.squares().take(self.doors.len());
        let (doors, blockers) = squares.fold((0, Bits::EMPTY), |(doors, blockers), it| {
            (doors | self.doors[it], blockers | self.blockers[it])
        });
        Others { boxes, doors, blockers }
    }

    /// With one more box on `square`.
    #[inline]
    pub fn features(
        &self,
        others: &Others<W>,
        square: Square,
        packed: u16,
        stage: usize,
        regions: u16,
    ) -> Features {
        let features = Features { unpacked: u16::MAX - packed, regions, ..Features::default() };
        let (Some(doors), boxes) = (self.doors.get(square), others.boxes.toggled(square)) else {
            return features;
        };
        Features {
            broken_doors: (others.doors | doors).count_ones() as u16,
            out_of_plan: (self.shut_in[stage] & boxes).count_few() as u16,
            hotspots: ((others.blockers | self.blockers[square]) & boxes).count_few() as u16,
            ..features
        }
    }
}

/// The steps from each square to `goals` among more `walls`, if the player could jump.
fn steps_to<const W: usize>(
    layout: &Layout<'_, W>,
    way: Way,
    walls: &Bits<W>,
    goals: &Bits<W>,
) -> Vec<u16> {
    let (open, mut steps) = (layout.floor - *walls, vec![u16::MAX; layout.grid.size()]);
    let (mut wave, mut unseen) = (*goals, open - *goals);
    for count in 0..u16::MAX {
        if wave.is_empty() {
            break;
        }
        wave.squares().for_each(|square| steps[square] = count);
        wave = Direction::ALL.into_iter().fold(Bits::EMPTY, |next, back| {
            next | match way {
                Way::Push => layout.shift(&wave, back) & layout.shift(&open, back.opposite()),
                Way::Pull => layout.shift(&(wave & layout.shift(&open, back)), back),
            }
        }) & unseen;
        unseen = unseen - wave;
    }
    steps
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
