//! The figures of a finished comparison, as `summary.json` holds them.

use std::collections::BTreeMap;
use std::time::Duration;

use rayon::prelude::*;
use serde::Serialize;

use super::sample::{Results, Sample};
use super::statistics::{FAILED, bootstrap, expected_cost, holm, mann_whitney, quantile, wilson};
use crate::evolution::Settings;
use crate::notation::FORMAT;
use crate::rules::Problem;
use crate::solver::{Limits, solve};

#[derive(Serialize)]
pub struct Summary {
    format: u64,
    pub groups: Vec<Group>,
    pub comparisons: Vec<Comparison>,
    seeds: Vec<[u64; 2]>,
    /// JavaScript and jq round a number above 2^53.
    seeds_text: Vec<[String; 2]>,
    commands: Vec<String>,
}

#[derive(Serialize)]
pub struct Group {
    pub board: String,
    strategy: String,
    pub label: String,
    pub settings: Settings,
    outcome: &'static str,
    #[serde(flatten)]
    pub impossible: Option<Impossible>,
    pub runs: usize,
    pub solved: usize,
    pub success_interval: Option<[f64; 2]>,
    pub median_generations: Option<f64>,
    pub quartile_generations: [Option<f64>; 2],
    pub median_one_peg_generations: Option<f64>,
    pub quartile_one_peg_generations: [Option<f64>; 2],
    pub ert_evaluations: Option<f64>,
    pub ert_interval: Option<[Option<f64>; 2]>,
    /// How many runs left each number of pegs.
    pub pegs_left: BTreeMap<u8, usize>,
    pub best_seed: u64,
    best_seed_text: String,
}

#[derive(Clone, Serialize)]
pub struct Impossible {
    pub reason: String,
    pub fewest_pegs: usize,
    pub fewest_pegs_proven: bool,
}

#[derive(Serialize)]
pub struct Comparison {
    pub a: usize,
    pub b: usize,
    pub p_value: f64,
    pub p_holm: f64,
    pub a12: f64,
    /// The evaluations that both groups could spend. A later win counts as a failure.
    pub horizon: u64,
}

impl Summary {
    pub fn of(results: &Results) -> Self {
        let plan = &results.plan;
        let by_problem =
            plan.problems.par_iter().zip(results.samples.par_chunks(plan.settings.len()));
        let proofs: Vec<_> =
            by_problem.map(|(problem, samples)| Impossible::of(problem, samples)).collect();
        let group =
            |index: usize| Group::of(results, index, proofs[index / plan.settings.len()].clone());
        let groups: Vec<_> = (0..results.samples.len()).into_par_iter().map(group).collect();
        let comparisons = compare(results, &groups);
        Self {
            format: FORMAT,
            groups,
            comparisons,
            seeds: plan.seeds.clone(),
            seeds_text: plan.seeds.iter().map(|range| range.map(|seed| seed.to_string())).collect(),
            commands: plan.commands(),
        }
    }

    pub fn differing_pairs(&self) -> usize {
        self.comparisons.iter().filter(|pair| pair.differs()).count()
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
        let ((problem, settings), samples) = (results.plan.group(index), &results.samples[index]);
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
            strategy: settings.strategy.to_string(),
            label: results.plan.label(index),
            settings: *settings,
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

fn compare(results: &Results, groups: &[Group]) -> Vec<Comparison> {
    let generations: Vec<_> =
        results.samples.iter().map(|samples| generations_to(samples, 0)).collect();
    let budget = |group: usize| groups[group].settings.generations;
    // Failures tie only if they are failures within the same number of evaluations.
    let horizon = |a: usize, b: usize| {
        groups[a].settings.evaluations(budget(a)).min(groups[b].settings.evaluations(budget(b)))
    };
    let is_fair = |a: usize, b: usize| {
        budget(a) == budget(b)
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
    let comparison = |(i, [a, b]): (usize, [usize; 2])| Comparison {
        a,
        b,
        p_value: p_values[i],
        p_holm: adjusted[i],
        a12: effects[i],
        horizon: horizon(a, b),
    };
    pairs.into_iter().enumerate().map(comparison).collect()
}

impl Comparison {
    pub fn differs(&self) -> bool {
        self.p_holm < 0.05
    }
}
