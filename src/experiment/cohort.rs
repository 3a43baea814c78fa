//! A group's runs as the statistics and the plots take them, whichever program made them.

use std::borrow::Cow;

use super::contender::Contender;
use super::sample::{Improvement, Results, Sample};
use super::statistics::FAILED;
use crate::evolution::{Run, Settings};
use crate::rules::Goal;

/// What is known of one run. Another program's file may hold no more than the first four fields.
#[derive(Clone, PartialEq)]
pub struct Trial<'a> {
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
    /// As in a [`Sample`], or empty.
    pub improvements: Cow<'a, [Improvement]>,
}

impl<'a> Trial<'a> {
    fn of(sample: &'a Sample, goal: Goal) -> Self {
        Self {
            seed: sample.seed,
            is_won: sample.is_won(),
            is_impossible: sample.is_impossible,
            evaluations: sample.evaluations,
            generations: Some(sample.generations),
            pegs_left: Some(sample.pegs_left),
            one_peg_generation: (!goal.is_pattern())
                .then(|| sample.first_with_one_peg(goal).map_or(FAILED, u64::from)),
            improvements: Cow::Borrowed(&sample.improvements),
        }
    }

    /// The best score, and a measure of how late it came. Less is better.
    pub fn merit(&self) -> (u8, u64) {
        match self.improvements.last() {
            Some(best) => (best.score, best.generation.into()),
            None if self.is_won => (0, self.evaluations),
            None => (self.pegs_left.unwrap_or(u8::MAX), self.evaluations),
        }
    }

    /// Whether a run that was bred again is this one, as far as it was let go.
    pub fn is_repeated_by(&self, run: &Run) -> bool {
        let so_far =
            self.improvements.iter().filter(|one| one.generation <= run.settings.generations);
        Sample::of(run).improvements.iter().eq(so_far)
    }

    pub fn keeps(&self, pace: Pace) -> bool {
        self.generations.map(|last| pace.evaluations(last)) == Some(self.evaluations)
            && self.improvements.iter().all(|improvement| improvement.trials == 0)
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

/// The evaluations in generation 0, and in each later one.
#[derive(Clone, Copy, PartialEq)]
pub struct Pace {
    pub first: u64,
    pub later: u64,
}

impl Pace {
    pub fn of(settings: &Settings) -> Self {
        Self { first: settings.population as u64, later: settings.children() as u64 }
    }

    pub fn evaluations(self, generation: u32) -> u64 {
        self.first + self.later * u64::from(generation)
    }

    /// The evaluations that an improvement took.
    pub fn cost(self, improvement: Improvement) -> u64 {
        self.evaluations(improvement.generation).saturating_add(improvement.trials)
    }
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Plan(&'a Contender),
    /// The name of another program's file.
    File(&'a str),
}

pub struct Cohort<'a> {
    pub board: String,
    /// Whether its goal is known to be a pattern.
    pub has_pattern: bool,
    pub strategy: String,
    pub origin: Origin<'a>,
    /// What sets it apart from the other groups of its board.
    pub variant: String,
    /// What sets it apart from all the others.
    pub label: String,
    pub pace: Option<Pace>,
    /// By seed. There is at least one.
    pub trials: Vec<Trial<'a>>,
}

impl<'a> Cohort<'a> {
    /// The groups of a finished plan, in its order.
    pub fn planned(results: &'a Results) -> Vec<Self> {
        let plan = &results.plan;
        let cohort = |(index, samples): (usize, &'a Vec<Sample>)| {
            let (problem, contender) = plan.group(index);
            Self {
                board: problem.name().to_owned(),
                has_pattern: problem.goal().is_pattern(),
                strategy: contender.name(),
                origin: Origin::Plan(contender),
                variant: plan.contender_label(contender),
                label: plan.label(index),
                pace: Some(Pace::of(&contender.settings)),
                trials: samples.iter().map(|one| Trial::of(one, problem.goal())).collect(),
            }
        };
        results.samples.iter().enumerate().map(cohort).collect()
    }

    pub fn contender(&self) -> Option<&'a Contender> {
        match self.origin {
            Origin::Plan(contender) => Some(contender),
            Origin::File(_) => None,
        }
    }

    /// The most that a run could spend. Another program shows that only by a failure.
    pub fn budget(&self, unit: Unit) -> Option<u64> {
        match (self.contender().map(|contender| contender.settings), unit) {
            (Some(settings), Unit::Generations) => Some(settings.generations.into()),
            (Some(settings), Unit::Evaluations) => {
                // A user's operators add the walks that they score.
                self.most_spent(unit).max(Some(settings.evaluations(settings.generations)))
            }
            (None, _) if self.trials.iter().all(|trial| trial.is_won) => None,
            (None, _) => self.most_spent(unit),
        }
    }

    /// The evaluations up to which it is known of each run whether it won.
    pub fn horizon(&self) -> Option<u64> {
        let failures =
            self.trials.iter().filter(|trial| !trial.is_won && self.contender().is_some());
        failures.map(|trial| trial.evaluations).min().or(self.budget(Unit::Evaluations))
    }

    /// The pace, if every generation of every run has kept it.
    pub fn steady_pace(&self) -> Option<Pace> {
        self.pace.filter(|pace| self.trials.iter().all(|trial| trial.keeps(*pace)))
    }

    pub fn most_spent(&self, unit: Unit) -> Option<u64> {
        self.trials.iter().filter_map(|trial| trial.spent(unit)).max()
    }

    /// What each run took to win, sorted, if that is known of all.
    pub fn to_goal(&self, unit: Unit) -> Option<Vec<u64>> {
        self.sorted(|trial| trial.to_goal(unit))
    }

    pub fn sorted(&self, figure: impl Fn(&Trial) -> Option<u64>) -> Option<Vec<u64>> {
        let mut figures: Vec<_> = self.trials.iter().map(figure).collect::<Option<_>>()?;
        figures.sort_unstable();
        Some(figures)
    }

    /// The run that reached the best score soonest.
    pub fn best(&self) -> &Trial<'a> {
        self.trials.iter().min_by_key(|trial| trial.merit()).expect("a group has a run")
    }
}
