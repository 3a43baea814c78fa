//! What happened in a run: who survived, who came from whom, and where walks were lost.
//!
//! A [`Run`] keeps none of that, so that a comparison of many runs does not pay for it. But a seed
//! fixes its run, so a [`Chronicle`] gathers it by breeding the run a second time.
//!
//! ```
//! use peglab::chronicle::Chronicle;
//! use peglab::evolution::{Settings, evolve};
//! use peglab::record::{history_svg, write_trace};
//! use peglab::render::{Look, evolution_gif, lineage_svg};
//! use peglab::solver::Limits;
//!
//! let run = evolve(&peglab::notation::built_in("triangle")?, Settings::default(), 7)?;
//! let mut chronicle = Chronicle::of(&run);
//! chronicle.analyze(&Limits::default());
//!
//! assert!(evolution_gif(&chronicle, &Look::default())?.starts_with(b"GIF"));
//! assert!(lineage_svg(&chronicle).contains("lost at jump"));
//! assert!(history_svg(&chronicle).contains("Diversity"));
//! write_trace(&chronicle, std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chronicler;
mod descent;
mod diversity;
mod family;
mod history;
mod member;
mod thinning;

use std::fmt;
use std::iter::successors;
use std::sync::Arc;

pub(crate) use self::chronicler::{Chronicler, FirstWalk, Snapshot};
pub(crate) use self::descent::{Source, Step};
pub(crate) use self::family::Family;
pub(crate) use self::history::{History, Row};
pub(crate) use self::member::Member;
use crate::evolution::Run;
use crate::solver::{Fate, Judge, Limits};

/// All that the pictures of one run need. Its size is bounded, however long the run was.
#[derive(Clone)]
pub struct Chronicle {
    pub(crate) run: Run,
    pub(crate) history: History,
    /// Some walks of generation 0, in the order of birth.
    pub(crate) first_walks: Vec<FirstWalk>,
    /// Some generations in order: the first, the last, every gain, and others between.
    pub(crate) snapshots: Vec<Snapshot>,
    /// Some of the best walk's line, oldest first: both ends, every gain, and others between.
    pub(crate) lineage: Vec<Arc<Step>>,
    judge: Option<Judge>,
}

impl Chronicle {
    /// Breeds a run again, and watches it. [`Operators`](crate::evolution::Operators) that do not
    /// repeat themselves give the chronicle of another run.
    pub fn of(run: &Run) -> Self {
        let mut chronicler = Chronicler::new(run.again());
        while chronicler.step_unless(&|| false).is_some() {}
        chronicler.finish()
    }

    /// Has the exact solver find the jump that lost each walk in the pictures. They and the trace
    /// then show it, or "undecided" where the limits were too tight.
    pub fn analyze(&mut self, limits: &Limits) {
        let drawn: Vec<_> = self.drawn().map(|walk| walk.jumps.clone()).collect();
        self.judge().examine(|| drawn.iter().cloned(), limits);
    }

    /// The same for every walk of the trace, which can be far more.
    pub fn analyze_trace(&mut self, limits: &Limits) {
        let run = self.run.clone();
        let newborn = |family: Family| -> Vec<_> {
            family.newborn().map(|relative| relative.walk.jumps.clone()).collect()
        };
        self.judge().examine(|| families(&run).flat_map(newborn), limits);
    }

    fn judge(&mut self) -> &mut Judge {
        self.judge.get_or_insert_with(|| Judge::new(self.run.game.problem()))
    }

    /// The walks of the lineage, and their parents.
    pub(crate) fn ancestors(&self) -> impl Iterator<Item = &Member> {
        self.lineage.iter().flat_map(|step| step.with_parents())
    }

    /// The walks that the pictures can show, the most prominent first.
    pub(crate) fn drawn(&self) -> impl Iterator<Item = &Member> {
        let survivors = self.snapshots.iter().rev().flat_map(|snapshot| &snapshot.survivors);
        self.ancestors().chain(survivors.map(|step| &*step.walk))
    }

    pub(crate) fn is_analyzed(&self) -> bool {
        self.judge.is_some()
    }

    /// There is none unless the chronicle has been analyzed.
    pub(crate) fn fate(&self, walk: &Member) -> Option<Fate> {
        self.judge.as_ref().map(|judge| judge.fate(&walk.jumps))
    }

    /// The walk that is the run's game.
    pub(crate) fn best(&self) -> &Step {
        self.lineage.last().expect("a lineage ends in the best walk")
    }

    /// Every generation in turn, bred again as it is read.
    pub(crate) fn families(&self) -> impl Iterator<Item = Family> {
        families(&self.run)
    }
}

fn families(run: &Run) -> impl Iterator<Item = Family> + use<> {
    let mut evolution = run.again();
    let mut next = move |earlier: Option<&Family>| {
        evolution.step().map(|generation| Family::new(&evolution, generation, earlier))
    };
    successors(next(None), move |earlier| next(Some(earlier)))
}

impl fmt::Debug for Chronicle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Run { seed, settings, last_generation, .. } = &self.run;
        f.debug_struct("Chronicle")
            .field("seed", seed)
            .field("settings", settings)
            .field("last_generation", last_generation)
            .finish_non_exhaustive()
    }
}
