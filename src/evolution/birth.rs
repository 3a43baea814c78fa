//! Which walk is which, and whose child it is.

use std::num::NonZeroU64;

use serde::Serialize;

use super::mutations::Mutations;
use crate::rules::{Jump, Position};

/// Names one walk for a whole run: its number, from 1, in the order of birth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct WalkId(NonZeroU64);

impl WalkId {
    pub const FIRST: Self = Self(NonZeroU64::MIN);

    #[inline(always)]
    pub fn plus(self, walks: u64) -> Self {
        Self(self.0.saturating_add(walks))
    }
}

/// A walk's name and those of its parents: none, one or two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Birth {
    pub id: WalkId,
    pub parents: [Option<WalkId>; 2],
    /// Whether it has parts of many walks, of which its one parent is only the best.
    pub is_spliced: bool,
}

impl Birth {
    #[inline(always)]
    pub fn new(id: WalkId, parents: [Option<WalkId>; 2]) -> Self {
        Self { id, parents, is_spliced: false }
    }
}

/// A finished walk, in the one form that every strategy can give.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BredWalk {
    pub birth: Birth,
    pub jumps: Vec<Jump>,
    /// Only if it had several. A single one can be told from the walk and its parent.
    pub mutations: Mutations,
}

impl BredWalk {
    pub fn new(birth: Birth, jumps: Vec<Jump>) -> Self {
        Self { birth, jumps, mutations: Mutations::default() }
    }

    pub fn ending(&self, start: Position) -> Position {
        let mut position = start;
        for jump in &self.jumps {
            [jump.from, jump.over, jump.to].into_iter().for_each(|hole| position.flip(hole));
        }
        position
    }
}
