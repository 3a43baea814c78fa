//! A group's runs as the statistics and the plots take them, whichever program made them.

use std::borrow::Cow;

use super::algorithm::Algorithm;
use super::run_row::{GenerationSizes, Improvement, Results, RunRow};
use super::statistics::FAILED;
use crate::evolution::Run;
use crate::rules::{Objective, Problem};

/// What is known of one run. Another program's file may hold no more than the first four fields.
#[derive(Clone, PartialEq)]
pub struct RunFigures<'a> {
    pub seed: u64,
    pub is_won: bool,
    /// Whether the run says that the goal is out of reach.
    pub is_impossible: bool,
    /// The cost of the win, or of the failure.
    pub evaluations: u64,
    pub generations: Option<u32>,
    pub pegs_left: Option<u8>,
    /// The first generation with one peg left, or [`FAILED`]. A pattern has none.
    pub one_peg_generation: Option<u64>,
    /// As in a [`RunRow`], or empty.
    pub improvements: Cow<'a, [Improvement]>,
    /// The winning game, if another program's file has it.
    pub game: Option<ClaimedGame>,
}

/// A game that a file gives as a win.
#[derive(Clone)]
pub struct ClaimedGame {
    pub text: String,
    /// The byte at which its row starts.
    pub start: u64,
    /// Whether it has been replayed, and wins.
    pub is_verified: bool,
}

/// A run is the same wherever it stands in a file.
impl PartialEq for ClaimedGame {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl<'a> RunFigures<'a> {
    fn of(row: &'a RunRow, objective: Objective, has_generations: bool) -> Self {
        Self {
            seed: row.seed,
            is_won: row.is_won(),
            is_impossible: row.is_impossible,
            evaluations: row.evaluations,
            generations: has_generations.then_some(row.generations),
            pegs_left: Some(row.pegs_left),
            one_peg_generation: objective
                .near_miss()
                .filter(|_| has_generations)
                .map(|_| row.first_with_one_peg(objective).map_or(FAILED, u64::from)),
            improvements: Cow::Borrowed(&row.improvements),
            game: None,
        }
    }

    /// The best score, and a measure of how late it came. Less is better.
    pub fn merit(&self) -> (u8, u64) {
        match self.improvements.last() {
            Some(best) if self.generations.is_none() => (best.score, best.extra),
            Some(best) => (best.score, best.generation.into()),
            None if self.is_won => (0, self.evaluations),
            None => (self.pegs_left.unwrap_or(u8::MAX), self.evaluations),
        }
    }

    /// Whether a run that was bred again is this one, as far as it was let go.
    pub fn is_repeated_by(&self, run: &Run) -> bool {
        let is_reached = |one: &&Improvement| match run.settings.strategy.has_generations() {
            true => one.generation <= run.settings.generations,
            false => one.extra <= run.settings.evaluations,
        };
        let so_far = self.improvements.iter().filter(is_reached);
        RunRow::of(run).improvements.iter().eq(so_far)
    }

    pub fn keeps(&self, sizes: GenerationSizes) -> bool {
        self.generations.map(|last| sizes.evaluations(last)) == Some(self.evaluations)
            && self.improvements.iter().all(|improvement| improvement.extra == 0)
    }

    pub fn spent(&self, unit: Unit) -> Option<u64> {
        match unit {
            Unit::Generations => self.generations.map(u64::from),
            Unit::Evaluations => Some(self.evaluations),
        }
    }

    /// What it took to win, or [`FAILED`].
    pub fn to_goal(&self, unit: Unit) -> Option<u64> {
        self.spent(unit).map(|spent| if self.is_won { spent } else { FAILED })
    }
}

/// What a cost is counted in.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Generations,
    Evaluations,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Plan(&'a Algorithm),
    /// The name of another program's file.
    File(&'a str),
}

pub struct GroupRuns<'a> {
    pub board: String,
    /// Another program's may not be known.
    pub problem: Option<Problem>,
    pub strategy: String,
    pub origin: Origin<'a>,
    /// What sets it apart from the other groups of its board.
    pub variant: String,
    /// What sets it apart from all the others.
    pub label: String,
    pub sizes: Option<GenerationSizes>,
    /// By seed. There is at least one.
    pub runs: Vec<RunFigures<'a>>,
}

impl<'a> GroupRuns<'a> {
    /// The groups of a finished plan, in its order.
    pub fn planned(results: &'a Results) -> Vec<Self> {
        let plan = &results.plan;
        let group_runs = |(index, rows): (usize, &'a Vec<RunRow>)| {
            let (problem, algorithm) = plan.group(index);
            Self {
                board: problem.name().to_owned(),
                problem: Some(problem.clone()),
                strategy: algorithm.name(),
                origin: Origin::Plan(algorithm),
                variant: plan.algorithm_label(algorithm),
                label: plan.label(index),
                sizes: Some(GenerationSizes::of(&algorithm.settings)),
                runs: rows
                    .iter()
                    .map(|one| {
                        RunFigures::of(one, problem.objective(), algorithm.has_generations())
                    })
                    .collect(),
            }
        };
        results.rows.iter().enumerate().map(group_runs).collect()
    }

    pub fn algorithm(&self) -> Option<&'a Algorithm> {
        match self.origin {
            Origin::Plan(algorithm) => Some(algorithm),
            Origin::File(_) => None,
        }
    }

    /// The most that a run could spend. Another program shows that only by a failure.
    pub fn budget(&self, unit: Unit) -> Option<u64> {
        match (self.algorithm().map(|algorithm| algorithm.settings), unit) {
            (Some(settings), _) if !settings.strategy.has_generations() => {
                (unit == Unit::Evaluations).then_some(settings.evaluations)
            }
            (Some(settings), Unit::Generations) => Some(settings.generations.into()),
            (Some(settings), Unit::Evaluations) => {
                // A user's operators add the walks that they score.
                self.most_spent(unit).max(Some(settings.evaluations(settings.generations)))
            }
            (None, _) if self.runs.iter().all(|run| run.is_won) => None,
            (None, _) => self.most_spent(unit),
        }
    }

    /// The evaluations up to which it is known of each run whether it won.
    pub fn horizon(&self) -> Option<u64> {
        // A user's algorithm may give up early, which is a failure within its whole budget.
        let is_cut_off = self.algorithm().is_some_and(Algorithm::has_generations);
        let failures = self.runs.iter().filter(|run| !run.is_won && is_cut_off);
        failures.map(|run| run.evaluations).min().or(self.budget(Unit::Evaluations))
    }

    pub fn has_improvements(&self) -> bool {
        self.runs.iter().all(|run| !run.improvements.is_empty())
    }

    /// The sizes, if every generation of every run has kept to them.
    pub fn steady_sizes(&self) -> Option<GenerationSizes> {
        self.sizes.filter(|sizes| self.runs.iter().all(|run| run.keeps(*sizes)))
    }

    pub fn most_spent(&self, unit: Unit) -> Option<u64> {
        self.runs.iter().filter_map(|run| run.spent(unit)).max()
    }

    /// What each run took to win, sorted, if that is known of all.
    pub fn to_goal(&self, unit: Unit) -> Option<Vec<u64>> {
        self.sorted(|run| run.to_goal(unit))
    }

    pub fn sorted(&self, figure: impl Fn(&RunFigures) -> Option<u64>) -> Option<Vec<u64>> {
        let mut figures: Vec<_> = self.runs.iter().map(figure).collect::<Option<_>>()?;
        figures.sort_unstable();
        Some(figures)
    }

    /// The run that reached the best score soonest.
    pub fn best(&self) -> &RunFigures<'a> {
        self.runs.iter().min_by_key(|run| run.merit()).expect("a group has a run")
    }
}
