//! What each of a child's several mutations did, which its jumps alone do not show.

use super::Variation;
use crate::rules::Jump;

/// In the order in which they were made. One that changed nothing is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mutations(pub Vec<Option<Mutation>>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mutation {
    pub played: Jump,
    pub replaced: Jump,
    /// Where its jump stands now, counted from 0, unless a later mutation has dropped it.
    pub place: Option<u8>,
}

impl Mutations {
    /// Adds the mutation that made one finished walk into another.
    pub(super) fn add(&mut self, before: &[Jump], after: &[Jump], variation: Variation) {
        let Some(cut) = before.iter().zip(after).position(|(old, new)| old != new) else {
            return self.0.push(None);
        };
        // Repair keeps the order of equal jumps, so the second of them stays the second.
        let moved = |place: usize| {
            let jump = before[place];
            let rank = before.get(cut + 1..place)?.iter().filter(|&&other| other == jump).count();
            let mut places = (cut + 1..after.len()).filter(|&place| after[place] == jump);
            places.nth(rank).filter(|_| variation.inherits())
        };
        for earlier in self.0.iter_mut().flatten() {
            if let Some(place) = earlier.place.map(usize::from).filter(|&place| place >= cut) {
                earlier.place = moved(place).map(|place| place as u8);
            }
        }
        self.0.push(Some(Mutation {
            played: after[cut],
            replaced: before[cut],
            place: Some(cut as u8),
        }));
    }

    /// The places of the mutations' jumps that are still in the walk.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flatten().filter_map(|mutation| mutation.place).map(usize::from)
    }
}
