//! The library's way in: what `peglab compare` does, for a program.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use super::algorithm::EvaluationBudget;
use super::group_runs::GroupRuns;
use super::repeats::check_repeatable;
use super::runner::run_missing;
use super::summary::Analysis;
use super::{
    Algorithm, ExperimentError, Folder, Plan, ReportOptions, Results, Summary, gather, run_into,
    write_report,
};
use crate::evolution::{Operators, Settings};
use crate::render::Look;
use crate::rules::Problem;
use crate::solver::Monitor;

/// Runs each of some strategies on each problem and seed, and compares them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison {
    problems: Vec<Problem>,
    algorithms: Vec<Algorithm>,
    seeds: RangeInclusive<u64>,
    evaluations: Option<u64>,
    options: ReportOptions,
}

impl Comparison {
    /// A comparison that has no strategy yet.
    pub fn new(problems: impl IntoIterator<Item = Problem>, seeds: RangeInclusive<u64>) -> Self {
        Self {
            problems: problems.into_iter().collect(),
            algorithms: Vec::new(),
            seeds,
            evaluations: None,
            options: ReportOptions::default(),
        }
    }

    /// Adds a built-in strategy, which runs as in [`evolve`](crate::evolution::evolve).
    pub fn with(mut self, settings: Settings) -> Self {
        self.algorithms.push(Algorithm::stock(settings));
        self
    }

    /// Adds a strategy of your own, which runs as in [`evolve_with`](crate::evolution::evolve_with).
    pub fn with_operators(mut self, settings: Settings, operators: &Operators) -> Self {
        self.algorithms.push(Algorithm::own(settings, operators));
        self
    }

    /// Gives every strategy the same budget in evaluations, in place of its own. That is the fair
    /// way to compare populations of different sizes, and strategies that have none.
    pub fn evaluations(mut self, evaluations: u64) -> Self {
        self.evaluations = Some(evaluations);
        self
    }

    /// Lets [`run`](Self::run) replace another comparison, or files that peglab did not write.
    pub fn force(mut self) -> Self {
        self.options.force = true;
        self
    }

    /// Has the exact solver show where each board's games are lost.
    pub fn analyze(mut self) -> Self {
        self.options.analyze = true;
        self
    }

    /// Draws the report's games in a look, at the report's own size, and its plots on that background.
    pub fn look(mut self, look: Look) -> Self {
        self.options.look = look;
        self
    }

    /// Runs it and gives its figures, without any file. It uses every thread of the current rayon
    /// pool, which is all cores unless you set one up.
    pub fn summary(&self) -> Result<Summary, ComparisonError> {
        self.run_in_memory().map_err(ComparisonError)
    }

    /// The same, but it also writes `report.html` and the other files of `peglab compare` into a
    /// folder.
    ///
    /// If the folder holds this comparison already, the runs of built-in strategies are kept. Your
    /// own are always run again, since their code may have changed.
    pub fn run(&self, folder: impl AsRef<Path>) -> Result<Summary, ComparisonError> {
        self.run_on_disk(folder.as_ref()).map_err(ComparisonError)
    }

    fn plan(&self) -> Result<Plan, ExperimentError> {
        let mut algorithms = self.algorithms.clone();
        for algorithm in &mut algorithms {
            algorithm.evaluation_budget = self
                .evaluations
                .map(|evaluations| EvaluationBudget { evaluations, generations: None });
        }
        Plan::new(self.problems.clone(), algorithms, vec![[*self.seeds.start(), *self.seeds.end()]])
    }

    fn run_in_memory(&self) -> Result<Summary, ExperimentError> {
        let (mut results, monitor) = (Results::new(self.plan()?), Monitor::default());
        run_missing(&mut results, &monitor, &|_, _, _| Ok(()))?;
        check_repeatable(&results, &monitor)?;
        let analysis = if self.options.analyze { Analysis::Solver } else { Analysis::None };
        Ok(Summary::of(&results.plan, &GroupRuns::planned(&results), analysis, &monitor))
    }

    fn run_on_disk(&self, path: &Path) -> Result<Summary, ExperimentError> {
        self.options.look.check()?;
        let (plan, monitor) = (self.plan()?, Monitor::default());
        let folder = Folder::claim(path, &plan, self.options)?;
        let mut results = folder.resume(&plan, &monitor)?;
        run_into(&folder, &mut results, None, &monitor, &|| ())?;
        check_repeatable(&results, &monitor)?;
        write_report(&folder, &results, &gather(&plan, &[], &folder, Vec::new())?.files, &monitor)
    }
}

/// Why a comparison could not be run or written. Its text names the cause.
#[derive(thiserror::Error)]
#[error(transparent)]
pub struct ComparisonError(ExperimentError);

/// The text too, since this is what a `main` that returns the error prints.
impl fmt::Debug for ComparisonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
