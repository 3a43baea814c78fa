//! What every strategy shares: a generation's summary, and the choice of survivors.

use rustc_hash::FxHashSet;

use super::dice::LOOKAHEAD;
use super::{Settings, Ties};
use crate::machinery::bits::Bits;
use crate::rules::Position;

/// The scores of one generation, survivors included.
///
/// A score is the pegs left, or 0 for one peg on the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Summary {
    pub best: u8,
    pub worst: u8,
    pub total: u32,
    pub walks: u32,
}

impl Summary {
    #[inline(always)]
    pub fn of(scores: impl Iterator<Item = u8>) -> Self {
        let mut summary = Self { best: u8::MAX, worst: 0, total: 0, walks: 0 };
        for score in scores {
            summary.best = summary.best.min(score);
            summary.worst = summary.worst.max(score);
            summary.total += u32::from(score);
            summary.walks += 1;
        }
        summary
    }
}

/// A generation's children as the sizes of batches, which end early if the run is to stop.
pub(super) struct Batches<'a> {
    wanted: usize,
    given: usize,
    pub is_stopped: &'a dyn Fn() -> bool,
}

impl<'a> Batches<'a> {
    pub const SIZE: usize = LOOKAHEAD;

    pub fn new(children: usize, is_stopped: &'a dyn Fn() -> bool) -> Self {
        Self { wanted: children, given: 0, is_stopped }
    }

    /// The children so far, if they are not all.
    pub fn cut_short_at(&self) -> Option<usize> {
        (self.given < self.wanted).then_some(self.given)
    }
}

impl Iterator for Batches<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        // The first batch is always bred, so that there is something to select from.
        if self.given == self.wanted || self.given > 0 && (self.is_stopped)() {
            return None;
        }
        let size = Self::SIZE.min(self.wanted - self.given);
        self.given += size;
        Some(size)
    }
}

/// A strategy at work.
pub(super) trait Population {
    /// Breeds and scores the children of these batches, and selects the survivors.
    fn advance(&mut self, batches: &mut Batches) -> Summary;

    /// The lines of a walk with this generation's best score.
    fn best(&self) -> Vec<u16>;

    /// The fewest moves among this generation's best-scoring walks, where moves count.
    fn fewest_moves(&self) -> Option<u8> {
        None
    }

    /// Where the survivors end, best first.
    fn survivors(&self) -> Vec<Position>;
}

/// A walk that may survive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entrant {
    Child(usize),
    Survivor(usize),
}

/// Picks the survivors, by the settings' rules for ties and for equal endings.
pub(super) struct Selection<const H: usize> {
    settings: Settings,
    ranking: Vec<u64>,
    endings: FxHashSet<Bits<H>>,
}

impl<const H: usize> Selection<H> {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ranking: Vec::new(), endings: FxHashSet::default() }
    }

    /// Fills `chosen`, best first. `survivors` are the last choice's costs, which are in order.
    #[inline(always)]
    pub fn choose(
        &mut self,
        children: impl ExactSizeIterator<Item = u32>,
        survivors: impl ExactSizeIterator<Item = u32> + Clone,
        ending: impl Fn(Entrant) -> Bits<H>,
        chosen: &mut Vec<Entrant>,
    ) {
        const LOSES_TIES: u64 = 1 << 31;
        let wanted = self.settings.survivors;
        let child_mark = if self.settings.ties == Ties::Newer { 0 } else { LOSES_TIES };
        // A child that is worse than a full set of survivors need not be ranked.
        let bar = survivors.clone().nth(wanted - 1).unwrap_or(u32::MAX);
        self.ranking.resize(children.len(), 0);
        let mut entered = 0;
        for (index, cost) in (0..).zip(children) {
            self.ranking[entered] = u64::from(cost) << 32 | child_mark | index;
            entered += usize::from(cost <= bar);
        }
        self.ranking.truncate(entered);
        let key = |(index, cost)| u64::from(cost) << 32 | (child_mark ^ LOSES_TIES) | index;
        self.ranking.extend((0..).zip(survivors).map(key));
        self.ranking.sort_unstable();

        chosen.clear();
        self.endings.clear();
        for key in &self.ranking {
            let index = (key % LOSES_TIES) as usize;
            let is_child = key & LOSES_TIES == child_mark;
            let entrant = if is_child { Entrant::Child(index) } else { Entrant::Survivor(index) };
            if !self.settings.distinct || self.endings.insert(ending(entrant)) {
                chosen.push(entrant);
                if chosen.len() == wanted {
                    break;
                }
            }
        }
    }
}

/// Scores a position without leaving the search's own representation.
#[derive(Clone, Copy)]
pub(super) struct Scorer<const H: usize> {
    pub goal_holes: Bits<H>,
}

impl<const H: usize> Scorer<H> {
    #[inline(always)]
    pub fn score(self, pegs: Bits<H>) -> u8 {
        let count = pegs.len() as u8;
        count - u8::from((count == 1) & !(pegs & self.goal_holes).is_empty())
    }
}
