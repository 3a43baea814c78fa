//! Watches an evolution, and keeps what its pictures will show.

use std::sync::Arc;

use super::Chronicle;
use super::descent::Descent;
use super::diversity::JumpCounts;
use super::family::Family;
use super::history::History;
use super::thinning::{is_round, thinned};
use crate::evolution::{Evolution, Generation};
use crate::rules::{Jump, Position};

/// As many as fit a picture.
const MOST_FIRST_WALKS: usize = 100;
const MOST_SURVIVORS: usize = 10;
/// The generations, and the steps of the lineage, that are kept besides the gains and the ends.
const OTHER_SNAPSHOTS: usize = 60;
const OTHER_STEPS: usize = 10;
/// A lineage of up to this many steps is kept whole.
const WHOLE_LINEAGE: usize = 30;
/// While the run lasts, the first 32 generations are kept, and then 16 for each doubling.
const SNAPSHOT_BITS: u32 = 5;

/// A walk of generation 0.
#[derive(Clone)]
pub(crate) struct FirstWalk {
    pub ending: Position,
    /// None are kept where only the ending counts.
    pub jumps: Vec<Jump>,
    pub has_survived: bool,
}

/// One generation, as far as a picture shows it.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub generation: Generation,
    /// The best few, best first.
    pub survivors: Vec<Arc<Descent>>,
    /// How many there were in all.
    pub survivor_count: usize,
    /// The run's best walk so far.
    pub best: Arc<Descent>,
}

impl Snapshot {
    fn of(family: &Family) -> Self {
        let shown = family.survivors.iter().take(MOST_SURVIVORS);
        Self {
            generation: family.generation,
            survivors: shown.map(|survivor| survivor.step.clone()).collect(),
            survivor_count: family.survivors.len(),
            best: family.best.step.clone(),
        }
    }

    pub fn is_gain(&self) -> bool {
        self.best.walk.born == self.generation.number
    }
}

/// An [`Evolution`] that ends in a [`Chronicle`], for a caller that would not breed it twice.
pub(super) struct Chronicler {
    evolution: Evolution,
    latest: Option<Family>,
    jump_counts: JumpCounts,
    history: History,
    first_walks: Vec<FirstWalk>,
    snapshots: Vec<Snapshot>,
}

impl Chronicler {
    /// For an evolution that has not begun.
    pub fn new(evolution: Evolution) -> Self {
        Self {
            jump_counts: JumpCounts::new(evolution.problem().board()),
            evolution,
            latest: None,
            history: History::new(),
            first_walks: Vec::new(),
            snapshots: Vec::new(),
        }
    }

    /// As [`Evolution::step_unless`], which always breeds generation 0.
    pub fn step_unless(&mut self, is_stopped: &dyn Fn() -> bool) -> Option<Generation> {
        let generation = self.evolution.step_unless(is_stopped)?;
        let family = Family::new(&self.evolution, generation, self.latest.as_ref());
        let walks = family.survivors.iter().map(|survivor| &survivor.walk.jumps[..]);
        self.history.add(generation, self.jump_counts.diversity(walks), family.best.walk.merit);
        if generation.number == 0 {
            self.first_walks = self.first_walks(&family);
        }
        let is_gain = family.best.walk.born == generation.number;
        if is_gain || is_round(generation.number, SNAPSHOT_BITS) {
            self.snapshots.push(Snapshot::of(&family));
        }
        self.latest = Some(family);
        Some(generation)
    }

    /// The survivors that are shown, and as many of the earliest others as fit beside them.
    fn first_walks(&self, family: &Family) -> Vec<FirstWalk> {
        let survivors: Vec<_> = family.survivors.iter().map(|survivor| survivor.walk.id).collect();
        let shown = &survivors[..survivors.len().min(MOST_SURVIVORS)];
        let (mut walks, mut room) = (Vec::new(), MOST_FIRST_WALKS - shown.len());
        for (id, ending) in self.evolution.first_endings() {
            let is_shown = shown.contains(&id);
            if is_shown || room > 0 {
                let jumps = self.evolution.first_jumps(id);
                walks.push(FirstWalk { ending, jumps, has_survived: survivors.contains(&id) });
                room -= usize::from(!is_shown);
            }
        }
        walks
    }

    /// Call it only after a step.
    pub fn finish(mut self) -> Chronicle {
        let last = self.latest.expect("generation 0 has been bred");
        self.snapshots.pop_if(|snapshot| snapshot.generation == last.generation);
        self.snapshots.push(Snapshot::of(&last));
        // Generation 1 is where a picture first shows children.
        let is_notable =
            |snapshot: &Snapshot| snapshot.is_gain() || snapshot.generation.number == 1;
        let line = last.best.step.line();
        let other_steps = if line.len() <= WHOLE_LINEAGE { line.len() } else { OTHER_STEPS };
        Chronicle {
            run: self.evolution.finish(),
            history: self.history,
            first_walks: self.first_walks,
            snapshots: thinned(self.snapshots, OTHER_SNAPSHOTS, is_notable),
            lineage: thinned(line, other_steps, |step| step.is_gain),
            judge: None,
            is_of_its_run: true,
        }
    }
}
