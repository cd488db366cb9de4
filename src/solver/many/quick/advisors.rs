//! Each advisor has an eye for one kind of progress, and names at most one step.

use std::cmp::Ordering;

use super::children::Child;
use super::features::Feature::{self, BrokenDoors, Hotspots, Regions, Shortfall, Unpacked};
use super::features::Features;

/// An advisor gives up once this many of its choices have turned out to be of no use.
const MAX_TRIES: usize = 3;
const ADVISORS: usize = 6;

/// What a closer look at a child shows.
pub(super) enum Worth {
    Useful,
    /// Lost by a cheap test, so it does not count towards `MAX_TRIES`.
    PlainlyLost,
    Useless,
}

/// Sets the weight of each advisor's best useful child to 0. `now` are the parent's features.
pub(super) fn advise(
    children: &mut [Child],
    now: Features,
    wants_to_explore: bool,
    mut worth: impl FnMut(&Child) -> Worth,
) {
    // The children that some advisor likes, each with a bit for every one that does.
    let mut liked: Vec<(Features, u32, u8)> = Vec::with_capacity(children.len());
    for (at, it) in children.iter().enumerate() {
        let has_fewer = |feature: Feature| it.features.get(feature) < now.get(feature);
        let is_as_open = it.features.get(Regions) <= now.get(Regions);
        let likes = u8::from(has_fewer(Regions)) << 1
            | u8::from(has_fewer(BrokenDoors) & is_as_open) << 2
            | u8::from(has_fewer(Shortfall)) << 3
            | u8::from(has_fewer(Hotspots) & is_as_open) << 4
            | u8::from(it.explores & wants_to_explore) << 5;
        // A step that advances the plan is left to the first advisor, so the others offer something
        // else.
        let advisors = match it.features.get(Unpacked).cmp(&now.get(Unpacked)) {
            Ordering::Less => 1,
            Ordering::Equal => likes,
            Ordering::Greater => 0,
        };
        liked.extend((advisors != 0).then_some((it.features, at as u32, advisors)));
    }
    let any = liked.iter().fold(0, |any, (.., advisors)| any | advisors);
    for advisor in (0..ADVISORS).filter(|advisor| any >> advisor & 1 != 0) {
        let mut tries = 0;
        while tries < MAX_TRIES {
            let own = liked.iter_mut().filter(|(.., advisors)| advisors >> advisor & 1 != 0);
            let Some((_, best, advisors)) = own.min_by_key(|(features, ..)| *features) else {
                break;
            };
            let best = &mut children[*best as usize];
            match if best.weight == 0 { Worth::Useful } else { worth(best) } {
                Worth::Useful => (best.weight, tries) = (0, MAX_TRIES),
                Worth::PlainlyLost => *advisors = 0,
                Worth::Useless => (*advisors, tries) = (0, tries + 1),
            }
        }
    }
}
