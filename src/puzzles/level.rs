//! How hard a puzzle is.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

/// How hard a puzzle is, by the chance that uniformly random jumps win it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// From 10%, and below 100%.
    Easy,
    /// From 1%.
    Medium,
    /// From 0.1%.
    Hard,
    /// Below that.
    Expert,
}

impl Level {
    /// Every level, from the easiest.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The level of a chance. A position that cannot be won, or cannot be lost, has none.
    pub fn of(random_win: f64) -> Option<Self> {
        let level = Self::ALL.iter().copied().find(|level| random_win >= level.least_chance());
        level.filter(|_| 0.0 < random_win && random_win < 1.0)
    }

    /// The same, unless rounding could decide it. Another program might then grade it otherwise.
    pub(super) fn clearly_of(random_win: f64) -> Option<Self> {
        let [lower, higher] = [1.0 - 1e-9, 1.0 + 1e-9].map(|factor| Self::of(factor * random_win));
        lower.filter(|_| lower == higher)
    }

    /// The jumps that a puzzle should take at least. A short game is soon seen through, however
    /// seldom random play wins it.
    pub(super) fn jumps(self) -> usize {
        match self {
            Self::Easy => 5,
            Self::Medium => 7,
            Self::Hard => 9,
            Self::Expert => 11,
        }
    }

    pub(super) fn least_chance(self) -> f64 {
        match self {
            Self::Easy => 0.1,
            Self::Medium => 0.01,
            Self::Hard => 0.001,
            Self::Expert => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Level::{self, *};

    #[test]
    fn a_border_belongs_to_the_easier_level_and_is_never_clear() {
        let levels = [1.0, 0.99, 0.1, 0.099, 0.01, 0.001, 0.00099, 0.0].map(Level::of);
        let inner = [Easy, Easy, Medium, Medium, Hard, Expert].map(Some);
        assert_eq!(levels[..], [&[None], &inner[..], &[None]].concat());
        assert_eq!([0.1, 1.0 - 1e-15, 0.2].map(Level::clearly_of), [None, None, Some(Easy)]);
    }
}
