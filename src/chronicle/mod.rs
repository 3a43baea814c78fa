//! What happened in a run: who survived, who came from whom, and where walks were lost.
//!
//! A [`Run`] keeps none of that, so that a comparison of many runs does not pay for it. But a seed
//! fixes its run, so a [`Chronicle`] gathers it by breeding the run a second time.
//!
//! Strategies keep only each walk's id and its parents' ids. After each generation, `family` ties
//! the survivors to those before, and `chronicler` keeps what the pictures will show. `thinning`
//! drops ever more of it, so memory grows only with the logarithm of a run's length.
//!
//! ```
//! use peglab::chronicle::Chronicle;
//! use peglab::evolution::{Settings, evolve};
//! use peglab::record::{history_svg, write_trace};
//! use peglab::render::{Animation, Look, lineage_svg};
//! use peglab::solver::Limits;
//!
//! let run = evolve(&peglab::notation::built_in("triangle")?, Settings::default(), 7)?;
//! let mut chronicle = Chronicle::of(&run);
//! chronicle.analyze(&Limits::default());
//!
//! let look = Look::default();
//! assert!(Animation::of_run(&chronicle, &look)?.gif()?.starts_with(b"GIF"));
//! assert!(lineage_svg(&chronicle, &look).contains("lost at jump"));
//! assert!(history_svg(&chronicle, &look).contains("Diversity"));
//! write_trace(&chronicle, std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chronicler;
mod descent;
mod diversity;
mod family;
mod history;
mod member;
mod records;
mod thinning;

use std::fmt;
use std::iter::successors;
use std::sync::Arc;

pub(crate) use self::chronicler::Snapshot;
use self::chronicler::{Chronicler, FirstWalk};
pub(crate) use self::descent::{Descent, Source};
pub(crate) use self::family::{Family, Relative};
pub(crate) use self::history::{History, Row};
pub(crate) use self::member::Member;
use crate::clock::Instant;
use crate::evolution::{
    Evolution, Generation, NotRepeatable, Operators, Run, Settings, watched_search,
};
use crate::rules::{Aim, Problem};
use crate::solver::{Fate, Judge, Limits, Monitor};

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
    /// A strategy that has no generations has each of its records here, and nothing in the two above.
    pub(crate) lineage: Vec<Arc<Descent>>,
    judge: Option<Judge>,
    is_of_its_run: bool,
}

/// Some walks to analyze.
enum Scope {
    Lineage,
    Pictures,
    Trace,
}

impl Chronicle {
    /// Breeds a run again, and watches it.
    ///
    /// [`Operators`] that do not repeat themselves give another run.
    /// Each picture or file of the chronicle then says so, in place of showing that one.
    pub fn of(run: &Run) -> Self {
        if !run.settings.strategy.has_generations() {
            return records::chronicle(run.clone());
        }
        let mut chronicler = Chronicler::new(Evolution::repeating(run));
        while chronicler.step_unless(&|| false).is_some() {}
        let chronicle = chronicler.finish();
        Self { is_of_its_run: chronicle.run.is_repeat_of(run), ..chronicle }
    }

    /// Makes a run of checked settings and its chronicle at once. Each entry of its history is
    /// shown as it comes, and the monitor can end it early.
    pub(crate) fn make(
        problem: &Problem,
        settings: Settings,
        operators: Option<&Operators>,
        seed: u64,
        monitor: &Monitor,
        show: impl Fn(Generation) + Send + Sync + 'static,
    ) -> Self {
        if !settings.strategy.has_generations() {
            let monitor = monitor.clone();
            let watcher = Box::new(move |entry| {
                show(entry);
                monitor.is_cancelled()
            });
            return records::chronicle(watched_search(problem, settings, operators, seed, watcher));
        }
        let mut chronicler = Chronicler::new(Evolution::start(problem, settings, operators, seed));
        while let Some(generation) = chronicler.step_unless(&|| monitor.is_cancelled()) {
            show(generation);
        }
        chronicler.finish()
    }

    pub(crate) fn has_generations(&self) -> bool {
        self.run.settings.strategy.has_generations()
    }

    /// Checks that the run had survivors and parents to tell of.
    pub(crate) fn check_family(&self) -> Result<(), String> {
        self.check().map_err(|cause| cause.to_string())?;
        let name = self.run.strategy_name();
        self.has_generations()
            .then_some(())
            .ok_or(format!("the {name} strategy has no survivors and no parents"))
    }

    /// Checks that this is the chronicle of the run that it was made from.
    pub fn check(&self) -> Result<(), NotRepeatable> {
        if self.is_of_its_run { Ok(()) } else { Err(NotRepeatable::of(&self.run)) }
    }

    /// Has the exact solver find the jump that lost each walk in the pictures. They and the trace
    /// then show it, or "undecided" where the limits were too tight. Says whether it finished.
    ///
    /// It does nothing where the problem's [`Aim`] asks for more than the goal.
    pub fn analyze(&mut self, limits: &Limits) -> bool {
        self.examine(&[Scope::Lineage, Scope::Pictures], limits)
    }

    /// The same for the pictures and then for every walk of the trace, which can be far more.
    pub fn analyze_trace(&mut self, limits: &Limits) -> bool {
        if !self.has_generations() {
            return self.analyze(limits);
        }
        self.examine(&[Scope::Lineage, Scope::Pictures, Scope::Trace], limits)
    }

    /// Each scope has an equal share of the time left, so the few walks that matter most get the
    /// longest searches. Each includes those before it.
    fn examine(&mut self, scopes: &[Scope], limits: &Limits) -> bool {
        if self.run.game.problem().aim() != Aim::Goal {
            return false;
        }
        let mut judge = self.judge.take().unwrap_or_else(|| Judge::new(self.run.game.problem()));
        let (began, mut is_finished) = (Instant::now(), false);
        for (done, scope) in scopes.iter().enumerate() {
            let mut share = limits.left_since(began);
            share.time /= (scopes.len() - done) as u32;
            let jumps = |walk: &Member| walk.jumps.clone();
            let newborn = |family: Family| -> Vec<_> {
                family.newborn().map(|one| jumps(&one.walk)).collect()
            };
            is_finished = match scope {
                Scope::Lineage => judge.examine(|| self.ancestors().map(jumps), &share),
                Scope::Pictures => judge.examine(|| self.drawn().map(jumps), &share),
                // Each of the judge's rounds breeds the run again.
                Scope::Trace => judge.examine(|| self.families().flat_map(newborn), &share),
            };
        }
        self.judge = Some(judge);
        is_finished
    }

    /// The walks of the lineage, and their parents, the latest first.
    fn ancestors(&self) -> impl Iterator<Item = &Member> {
        self.lineage.iter().rev().flat_map(|step| step.with_parents())
    }

    /// The walks that the pictures can show, the most prominent first.
    fn drawn(&self) -> impl Iterator<Item = &Member> {
        let survivors = self.snapshots.iter().rev().flat_map(|snapshot| &snapshot.survivors);
        // A survivor of generation 1 is shown with its parents.
        let children = survivors.clone().filter(|step| step.walk.born == 1);
        let survivors = survivors.map(|step| &*step.walk);
        self.ancestors().chain(survivors).chain(children.flat_map(|step| step.with_parents()))
    }

    pub(crate) fn is_analyzed(&self) -> bool {
        self.judge.is_some()
    }

    /// There is none unless the chronicle has been analyzed.
    pub(crate) fn fate(&self, walk: &Member) -> Option<Fate> {
        self.judge.as_ref().map(|judge| judge.fate(&walk.jumps))
    }

    pub(crate) fn sources(&self, step: &Descent) -> Vec<Source> {
        step.sources(self.run.settings.variation)
    }

    /// The walk that is the run's game.
    pub(crate) fn best(&self) -> &Descent {
        self.lineage.last().expect("a lineage ends in the best walk")
    }

    /// Every generation in turn, bred again as it is read.
    pub(crate) fn families(&self) -> impl Iterator<Item = Family> {
        let mut evolution = Evolution::repeating(&self.run);
        let mut next = move |earlier: Option<&Family>| {
            evolution.step().map(|generation| Family::new(&evolution, generation, earlier))
        };
        successors(next(None), move |earlier| next(Some(earlier)))
    }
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
