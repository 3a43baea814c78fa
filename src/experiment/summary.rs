//! The figures of a finished comparison, as `summary.json` holds them.

use std::collections::BTreeMap;
use std::time::Duration;

use rayon::prelude::*;
use serde::Serialize;

use super::sample::{Results, Sample};
use super::statistics::{FAILED, bootstrap, expected_cost, holm, mann_whitney, quantile, wilson};
use crate::evolution::{Description, Settings};
use crate::notation::FORMAT;
use crate::rules::Problem;
use crate::solver::{Limits, solve};

/// The figures of a finished [`Comparison`](super::Comparison).
///
/// It displays as the tables that `peglab compare` prints, and serializes as `summary.json`, which
/// holds more figures than the fields here.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    format: u64,
    /// Each problem with each strategy, in the order in which they were given.
    pub groups: Vec<Group>,
    /// The pairs of groups that can fairly be set against each other.
    #[serde(rename = "comparisons")]
    pub pairs: Vec<Pair>,
    seeds: Vec<[u64; 2]>,
    /// JavaScript and jq round a number above 2^53.
    seeds_text: Vec<[String; 2]>,
    commands: Vec<String>,
}

/// The runs that differ only in their seeds.
#[derive(Clone, Debug, Serialize)]
pub struct Group {
    /// The problem's name.
    pub board: String,
    /// The strategy's name, or that of your own operators.
    pub strategy: String,
    /// What sets the group apart from the others.
    pub label: String,
    /// The same, without the problem.
    #[serde(skip)]
    pub(super) contender_label: String,
    /// The settings that were run.
    pub settings: Settings,
    #[serde(skip_serializing_if = "Option::is_none")]
    operators: Option<Description>,
    outcome: &'static str,
    #[serde(flatten)]
    pub(super) impossible: Option<Impossible>,
    /// How many seeds were run.
    pub runs: usize,
    /// How many of the runs met the goal.
    pub solved: usize,
    pub(super) success_interval: Option<[f64; 2]>,
    /// The median generation of the win, over all runs, or `None` if that is past the budget.
    pub median_generations: Option<f64>,
    pub(super) quartile_generations: [Option<f64>; 2],
    pub(super) median_one_peg_generations: Option<f64>,
    pub(super) quartile_one_peg_generations: [Option<f64>; 2],
    /// The expected running time: all evaluations divided by the wins, if there were any.
    pub ert_evaluations: Option<f64>,
    pub(super) ert_interval: Option<[Option<f64>; 2]>,
    /// How many runs left each number of pegs.
    pub(super) pegs_left: BTreeMap<u8, usize>,
    /// The seed that reached the best score soonest.
    pub best_seed: u64,
    best_seed_text: String,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Impossible {
    pub reason: String,
    pub fewest_pegs: usize,
    pub fewest_pegs_proven: bool,
}

/// Two groups, set against each other by the evaluations that their runs needed.
#[derive(Clone, Debug, Serialize)]
pub struct Pair {
    /// The first group's index in [`Summary::groups`].
    pub a: usize,
    /// The second group's.
    pub b: usize,
    pub(super) p_value: f64,
    pub(super) p_holm: f64,
    /// The chance that a run of `a` needs more evaluations than one of `b`, ties counting half.
    pub a12: f64,
    /// The evaluations that both groups could spend. A later win counts as a failure.
    pub(super) horizon: u64,
}

impl Summary {
    pub(crate) fn of(results: &Results) -> Self {
        let plan = &results.plan;
        let by_problem =
            plan.problems.par_iter().zip(results.samples.par_chunks(plan.contenders.len()));
        let proofs: Vec<_> =
            by_problem.map(|(problem, samples)| Impossible::of(problem, samples)).collect();
        let group =
            |index: usize| Group::of(results, index, proofs[index / plan.contenders.len()].clone());
        let groups: Vec<_> = (0..results.samples.len()).into_par_iter().map(group).collect();
        let pairs = compare(results, &groups);
        Self {
            format: FORMAT,
            groups,
            pairs,
            seeds: plan.seeds.clone(),
            seeds_text: plan.seeds.iter().map(|range| range.map(|seed| seed.to_string())).collect(),
            commands: plan.commands(),
        }
    }

    pub(super) fn differing_pairs(&self) -> usize {
        self.pairs.iter().filter(|pair| pair.differs()).count()
    }
}

impl Impossible {
    /// Asks the solver about a problem that no run won.
    fn of(problem: &Problem, groups: &[Vec<Sample>]) -> Option<Self> {
        let best = groups
            .iter()
            .flatten()
            .map(|sample| sample.best().0)
            .min()
            .filter(|&score| score > 0)?;
        // A limit on memory alone ends the search at the same point on every machine.
        let answer =
            solve(problem, &Limits { time: Duration::MAX, memory: 32 << 20, ..Limits::default() });
        Some(Self {
            reason: answer.outcome.proof()?.to_string(),
            fewest_pegs: answer.game.position().pegs().min(best.into()),
            fewest_pegs_proven: answer.proven || best == 1,
        })
    }
}

impl Group {
    fn of(results: &Results, index: usize, impossible: Option<Impossible>) -> Self {
        let ((problem, contender), samples) = (results.plan.group(index), &results.samples[index]);
        let settings = contender.settings;
        let costs: Vec<_> = samples
            .iter()
            .map(|sample| (settings.evaluations(sample.generations), sample.is_won()))
            .collect();
        let solved = costs.iter().filter(|(_, won)| *won).count();
        let [goal, one_peg] = [0, 1].map(|score| {
            let generations = generations_to(samples, score);
            [0.25, 0.5, 0.75].map(|share| quantile(&generations, share))
        });
        let mut pegs_left = BTreeMap::new();
        samples.iter().for_each(|sample| *pegs_left.entry(sample.pegs_left()).or_default() += 1);
        let best_seed = best_sample(samples).seed;
        let lost = if impossible.is_some() { "impossible" } else { "unknown" };
        Self {
            board: problem.name().to_owned(),
            strategy: contender.name(),
            label: results.plan.label(index),
            contender_label: results.plan.contender_label(contender),
            settings,
            operators: contender.own.clone(),
            outcome: if solved > 0 { "solved" } else { lost },
            runs: samples.len(),
            solved,
            success_interval: impossible.is_none().then(|| wilson(solved, samples.len())),
            median_generations: goal[1],
            quartile_generations: [goal[0], goal[2]],
            median_one_peg_generations: one_peg[1],
            quartile_one_peg_generations: [one_peg[0], one_peg[2]],
            ert_evaluations: expected_cost(costs.iter().copied()),
            ert_interval: (solved > 0).then(|| bootstrap(&costs)),
            pegs_left,
            best_seed,
            best_seed_text: best_seed.to_string(),
            impossible,
        }
    }
}

/// The run that reached the best score soonest.
pub(super) fn best_sample(samples: &[Sample]) -> &Sample {
    samples.iter().min_by_key(|sample| sample.best()).expect("a finished group has a run")
}

/// The generations that the runs took to reach a score, sorted.
pub(super) fn generations_to(samples: &[Sample], score: u8) -> Vec<u64> {
    let mut generations: Vec<_> =
        samples.iter().map(|sample| sample.first_with(score).map_or(FAILED, u64::from)).collect();
    generations.sort_unstable();
    generations
}

fn compare(results: &Results, groups: &[Group]) -> Vec<Pair> {
    let generations: Vec<_> =
        results.samples.iter().map(|samples| generations_to(samples, 0)).collect();
    let budget = |group: usize| groups[group].settings.generations;
    // Failures tie only if they are failures within the same number of evaluations.
    let horizon = |a: usize, b: usize| {
        groups[a].settings.evaluations(budget(a)).min(groups[b].settings.evaluations(budget(b)))
    };
    let is_fair = |a: usize, b: usize| {
        results.plan.group(a).1.budget() == results.plan.group(b).1.budget()
            && [a, b].iter().all(|&group| groups[group].settings.evaluations(0) <= horizon(a, b))
    };
    let open = || (0..groups.len()).filter(|&group| groups[group].impossible.is_none());
    let pairs: Vec<_> = open()
        .flat_map(|a| open().filter(move |&b| a < b && is_fair(a, b)).map(move |b| [a, b]))
        .collect();
    let test = |pair: &[usize; 2]| {
        let [a, b] = pair.map(|group| {
            let cost = |&generation: &u64| {
                let cost = u32::try_from(generation)
                    .map(|generation| groups[group].settings.evaluations(generation));
                cost.ok().filter(|&cost| cost <= horizon(pair[0], pair[1])).unwrap_or(FAILED)
            };
            generations[group].iter().map(cost).collect::<Vec<_>>()
        });
        mann_whitney(&a, &b)
    };
    let (p_values, effects): (Vec<_>, Vec<_>) = pairs.par_iter().map(test).unzip();
    let adjusted = holm(&p_values);
    let comparison = |(i, [a, b]): (usize, [usize; 2])| Pair {
        a,
        b,
        p_value: p_values[i],
        p_holm: adjusted[i],
        a12: effects[i],
        horizon: horizon(a, b),
    };
    pairs.into_iter().enumerate().map(comparison).collect()
}

impl Pair {
    /// Whether the runs show a difference, at the 5% level over all pairs. The report names the test.
    pub fn differs(&self) -> bool {
        self.p_holm < 0.05
    }
}
