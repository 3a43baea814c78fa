//! A walk as a strip of its jumps: the colors and words that every picture of a run shares.

use std::ops::Range;

use crate::chronicle::{Member, Source};
use crate::solver::Fate;
use crate::words::counted;

/// What the part of a strip is underlined with that comes after the goal went out of reach.
pub(super) const LOST: u32 = 0x23262b;
/// The same for the part where that may or may not have happened.
pub(super) const UNDECIDED: u32 = 0xb98fe0;
/// What marks a gain.
pub(super) const GAIN: u32 = 0x0b7a53;

/// In the order of a legend.
pub(super) const SOURCES: [Source; 5] =
    [Source::Copied, Source::Mutated, Source::Reused, Source::Mate, Source::Fresh];

/// They differ in lightness too, so that readers with any color blindness can tell them apart.
pub(super) fn color(source: Source) -> u32 {
    match source {
        Source::Copied => 0xc5cad1,
        Source::Mutated => 0xc8321e,
        Source::Reused => 0x56a9e4,
        Source::Mate => 0x2fa88a,
        Source::Fresh => 0xf6cf45,
    }
}

pub(super) fn short_name(source: Source) -> &'static str {
    match source {
        Source::Copied => "copied",
        Source::Mutated => "mutated",
        Source::Reused => "reused",
        Source::Mate => "2nd parent",
        Source::Fresh => "fresh",
    }
}

pub(super) fn explanation(source: Source) -> &'static str {
    match source {
        Source::Copied => "Copied from the parent, up to a cut",
        Source::Mutated => "The mutation: a different jump",
        Source::Reused => "Repair: the parent's later jumps, where they still fit",
        Source::Mate => "Crossover: the second parent's jumps, where they fit",
        Source::Fresh => "Fresh jumps, taken from no parent",
    }
}

/// Such as `3 pegs`, or the moves where those are what counts.
pub(super) fn standing(walk: &Member) -> String {
    match (walk.merit.moves, walk.merit.score) {
        (Some(moves), _) => counted(moves, "move"),
        (None, 0) => "solved".to_owned(),
        (None, pegs) => counted(pegs, "peg"),
    }
}

/// There is nothing to say of a won walk.
pub(super) fn fate_name(fate: Fate) -> Option<String> {
    match fate {
        Fate::Won => None,
        Fate::LostAt(jump) => Some(format!("lost at jump {jump}")),
        Fate::LostFromStart => Some("lost from start".to_owned()),
        Fate::Undecided { .. } => Some("undecided".to_owned()),
    }
}

/// The places of a strip to underline, counted from 0, with their colors.
pub(super) fn underlines(fate: Fate, jumps: usize) -> impl Iterator<Item = (Range<usize>, u32)> {
    let [earliest, latest] = match fate {
        Fate::Won => [jumps; 2],
        Fate::LostFromStart => [0; 2],
        Fate::LostAt(jump) => [jump - 1; 2],
        Fate::Undecided { earliest, latest } => [earliest.saturating_sub(1), latest],
    };
    let parts = [(earliest..latest, UNDECIDED), (latest..jumps, LOST)];
    parts.into_iter().filter(|(places, _)| !places.is_empty())
}
