//! Lines of descent, thinned as they grow, and where each of a child's jumps came from.

use std::iter::successors;
use std::sync::Arc;

use serde::Serialize;

use super::member::Member;
use super::thinning::is_round;
use crate::evolution::{Merit, Variation};

/// A line keeps its first 32 steps, and then 16 for each doubling of its length.
const KEPT_BITS: u32 = 5;

/// Where one of a walk's jumps came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Source {
    /// From the first parent, before the cut.
    Copied,
    /// The jump that a mutation played in place of another.
    Mutated,
    /// One of the parent's jumps after the cut.
    Reused,
    /// One of the second parent's jumps.
    Mate,
    /// From the pool of positions that the shortening stage keeps.
    Spliced,
    /// Drawn afresh.
    Fresh,
}

/// A walk with its parents, as a link in the line through first parents.
pub(crate) struct Descent {
    pub walk: Arc<Member>,
    pub parents: Vec<Arc<Member>>,
    /// The steps before this one, kept or not.
    pub depth: u32,
    /// The generation of the first of those, which is a fresh walk.
    pub founded: u32,
    /// Whether it beat them all.
    pub is_gain: bool,
    record: Merit,
    /// The latest of those that is kept.
    earlier: Option<Arc<Self>>,
}

impl Descent {
    pub fn new(walk: Arc<Member>, parents: Vec<Arc<Member>>, before: Option<&Arc<Self>>) -> Self {
        let Some(before) = before else {
            return Self {
                record: walk.merit,
                founded: walk.born,
                walk,
                parents,
                depth: 0,
                is_gain: false,
                earlier: None,
            };
        };
        let is_kept = before.is_gain || is_round(before.depth, KEPT_BITS);
        Self {
            depth: before.depth + 1,
            founded: before.founded,
            is_gain: walk.merit < before.record,
            record: walk.merit.min(before.record),
            earlier: if is_kept { Some(before.clone()) } else { before.earlier.clone() },
            walk,
            parents,
        }
    }

    pub fn with_parents(&self) -> impl Iterator<Item = &Member> {
        self.parents.iter().chain([&self.walk]).map(|walk| &**walk)
    }

    /// The steps that are kept, from the first to this one.
    pub fn line(self: &Arc<Self>) -> Vec<Arc<Self>> {
        let mut line: Vec<_> =
            successors(Some(self.clone()), |step| step.earlier.clone()).collect();
        line.reverse();
        line
    }

    /// The source of each jump. Like the cut, most are read from the walks themselves.
    pub fn sources(&self, variation: Variation) -> Vec<Source> {
        let Member { cut, ref jumps, ref mutations, .. } = *self.walk;
        let mut sources = vec![Source::Copied; cut];
        let (mut unused, inherited) = match &self.parents[..] {
            [] => (Vec::new(), Source::Fresh),
            [_] if self.walk.is_spliced => {
                sources.resize(jumps.len(), Source::Spliced);
                return sources;
            }
            [parent] => {
                sources.extend(mutations.0.is_empty().then_some(Source::Mutated));
                let later = parent.jumps.iter().skip(cut + 1).filter(|_| variation.inherits());
                (later.copied().collect(), Source::Reused)
            }
            [_, mate, ..] => (mate.jumps.clone(), Source::Mate),
        };
        // A cross takes none of the second parent's jumps that it has played already.
        if inherited == Source::Mate {
            for jump in &jumps[..cut] {
                jump.take_from(&mut unused);
            }
        }
        for (place, jump) in jumps.iter().enumerate().skip(sources.len()) {
            sources.push(if mutations.places().any(|mutated| mutated == place) {
                Source::Mutated
            } else if jump.take_from(&mut unused) {
                inherited
            } else {
                Source::Fresh
            });
        }
        sources
    }
}
