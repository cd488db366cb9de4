//! The copy of a collection that goes out to other people. Every export, copy and picture starts here.

use super::{Collection, Level, Removal, TooManyToTest, counted};

/// What goes into a public copy. By default that is every published level, without solutions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope<'a> {
    /// The indices of the levels, in order, if not all are wanted.
    pub only: Option<&'a [usize]>,
    pub with_solutions: bool,
    pub with_unpublished: bool,
    pub with_private_notes: bool,
}

impl Scope<'_> {
    /// Whether the level at this index goes into the copy.
    pub fn has(&self, index: usize, level: &Level) -> bool {
        self.only.is_none_or(|only| only.binary_search(&index).is_ok())
            && (self.with_unpublished || !level.unpublished)
    }
}

#[derive(Clone, Debug)]
pub struct PublicCopy {
    pub collection: Collection,
    /// For each of its levels, the index in the collection that it was made from.
    pub indices: Vec<usize>,
    /// The indices of the levels that were wanted, but are unpublished.
    pub withheld: Vec<usize>,
    /// Whether private notes were taken off the collection, or off a level that is in the copy.
    pub has_withheld_notes: bool,
    /// What was taken out of its texts.
    pub removals: Vec<Removal>,
}

impl Collection {
    pub(crate) fn public_copy(&self, scope: Scope<'_>) -> Result<PublicCopy, TooManyToTest> {
        PublicCopy::of(self, &self.levels.iter().collect::<Vec<&Level>>(), scope)
    }
}

impl PublicCopy {
    /// The copy of a collection that has the texts of `about`, and these `levels`.
    pub fn of(
        about: &Collection,
        levels: &[&Level],
        scope: Scope<'_>,
    ) -> Result<Self, TooManyToTest> {
        let wanted = scope.only.map_or_else(|| (0..levels.len()).collect(), <[usize]>::to_vec);
        let (indices, withheld): (Vec<usize>, Vec<usize>) = wanted
            .into_iter()
            .filter(|&index| index < levels.len())
            .partition(|&index| scope.has(index, levels[index]));
        let mut collection = about.without_levels();
        collection.levels = indices.iter().map(|&index| levels[index].clone()).collect();
        collection.drop_credits_of_others(levels);
        let mut has_withheld_notes = false;
        if !scope.with_private_notes {
            let of_levels = collection.levels.iter_mut().map(|level| &mut level.private_notes);
            for notes in of_levels.chain([&mut collection.private_notes]) {
                has_withheld_notes |= !std::mem::take(notes).is_empty();
            }
        }
        let mut removals = Vec::new();
        if !scope.with_unpublished {
            removals = collection.hide_unpublished_models(levels, &indices);
        }
        if !scope.with_solutions {
            removals.extend(collection.remove_solutions(levels, &indices)?);
        }
        Ok(Self { collection, indices, withheld, has_withheld_notes, removals })
    }

    /// A sentence on each removal. `number_of` gives the number of the level that had an index.
    pub fn words_on_removals(&self, number_of: impl Fn(usize) -> usize) -> Vec<String> {
        let words = |removal: &Removal| match removal.level {
            Some(index) => format!("Level {}: took {removal}.", number_of(index)),
            None => format!("The collection: took {removal}."),
        };
        self.removals.iter().map(words).collect()
    }

    /// What has stayed in, if anything has: "2 unpublished levels and the private notes".
    pub fn withheld_words(&self) -> Option<String> {
        let levels = counted(self.withheld.len(), "unpublished level");
        match (self.withheld.is_empty(), self.has_withheld_notes) {
            (true, false) => None,
            (true, true) => Some("the private notes".to_owned()),
            (false, false) => Some(levels),
            (false, true) => Some(format!("{levels} and the private notes")),
        }
    }
}
