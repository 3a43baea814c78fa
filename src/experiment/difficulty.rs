//! Why a board is hard: how soon random play loses it, and where slow runs had lost it.
//!
//! Each limit is a count of positions or of evaluations, never a time, so the figures repeat.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::group::Group;
use super::group_runs::{GroupRuns, RunFigures};
use crate::evolution::{Dice, Walk};
use crate::parallel;
use crate::rules::{Jump, Problem};
use crate::solver::{Fate, Judge, Monitor, still_winnable};
use crate::sorting::{sort, sort_by_key};

/// The positions that the solver may visit for one board: to follow all winning play, which is
/// enough for the English board, to judge a sample in its place, and to judge the slow runs.
const FOR_ALL_PLAY: u64 = 15_000_000;
const FOR_THE_SAMPLE: u64 = 35_000_000;
const FOR_SLOW_RUNS: u64 = 25_000_000;
pub(super) const SAMPLE: usize = 200;
pub(super) const MOST_SLOW_RUNS: usize = 30;
/// How far a slow run is bred again, at most.
pub(super) const MOST_EVALUATIONS: u64 = 500_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Difficulty {
    pub board: String,
    /// For each number of jumps, the share of random walks that are known to keep the goal in reach.
    pub still_winnable: Vec<f64>,
    /// The further share that may.
    pub undecided: Vec<f64>,
    /// The size of the sample, or none if the shares are exact.
    pub walks: Option<usize>,
    pub slow_runs: Vec<SlowRun>,
}

/// The best survivor, or else the best walk, of a slow or failed run, halfway through that run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SlowRun {
    group: usize,
    seed: u64,
    seed_text: String,
    pub solved: bool,
    generation: Option<u32>,
    /// The jump that lost it is one of these, from the first to the second. 0 is the start.
    pub lost_between: [usize; 2],
}

impl Difficulty {
    pub fn of(
        problem: &Problem,
        is_impossible: bool,
        all_runs: &[GroupRuns],
        monitor: &Monitor,
    ) -> Self {
        let zeros = vec![0.0; problem.most_jumps() + 1];
        let mut difficulty = Self {
            board: problem.name().to_owned(),
            still_winnable: zeros.clone(),
            undecided: zeros,
            walks: None,
            slow_runs: Vec::new(),
        };
        if !is_impossible {
            let mut judge = Judge::new(problem);
            match still_winnable(problem, FOR_ALL_PLAY, monitor) {
                Some(shares) => difficulty.still_winnable = shares,
                None => difficulty.sample(problem, &mut judge, monitor),
            }
            difficulty.slow_runs = slow_runs(problem, all_runs, &mut judge, monitor);
        }
        difficulty
    }

    /// Those of the boards that may be won, in the order of some groups.
    pub fn ranked<'a, 'b>(
        all: &'a [Self],
        groups: impl Iterator<Item = &'b Group> + Clone,
    ) -> Vec<&'a Self> {
        let mut open: Vec<_> = all.iter().filter(|one| one.at_most(0) > 0.0).collect();
        sort_by_key(&mut open, |one| groups.clone().position(|group| group.board == one.board));
        open
    }

    fn sample(&mut self, problem: &Problem, judge: &mut Judge, monitor: &Monitor) {
        let (start, mut dice) = (Walk::new(problem), Dice::new(0));
        let walks: Vec<_> =
            (0..SAMPLE).map(|_| start.clone().played_out(&mut dice).jumps().to_vec()).collect();
        judge.examine_within(&walks, FOR_THE_SAMPLE, monitor);
        let won = [usize::MAX; 2];
        let losses: Vec<_> =
            walks.iter().map(|walk| lost_between(judge, walk).unwrap_or(won)).collect();
        for jumps in 0..=self.jumps() {
            let [surely, perhaps] =
                [0, 1].map(|end| losses.iter().filter(|loss| loss[end] > jumps).count());
            self.still_winnable[jumps] = surely as f64 / SAMPLE as f64;
            self.undecided[jumps] = (perhaps - surely) as f64 / SAMPLE as f64;
        }
        self.walks = Some(SAMPLE);
    }

    /// The jumps in a winning game.
    pub fn jumps(&self) -> usize {
        self.still_winnable.len() - 1
    }

    /// The share that is not known to be lost.
    pub fn at_most(&self, jumps: usize) -> f64 {
        self.still_winnable[jumps] + self.undecided[jumps]
    }

    /// The earliest and the latest jump by which half of all random walks may be lost.
    pub fn half_lost(&self) -> Option<[usize; 2]> {
        // A half may be a hair off, from rounding in a sum.
        let first =
            |share: &dyn Fn(usize) -> f64| (0..=self.jumps()).find(|&k| share(k) < 0.5 + 1e-9);
        Some([first(&|jumps| self.still_winnable[jumps])?, first(&|jumps| self.at_most(jumps))?])
    }

    /// The same for the slow runs' walks.
    pub fn half_of_slow_runs_lost(&self) -> Option<[usize; 2]> {
        let median = |end: usize| {
            let mut jumps: Vec<_> =
                self.slow_runs.iter().map(|run| run.lost_between[end]).collect();
            sort(&mut jumps);
            jumps.get(jumps.len().saturating_sub(1) / 2).copied()
        };
        Some([median(0)?, median(1)?])
    }
}

fn lost_between(judge: &Judge, walk: &[Jump]) -> Option<[usize; 2]> {
    match judge.fate(walk) {
        Fate::Won => None,
        Fate::LostFromStart => Some([0, 0]),
        Fate::LostAt(jump) => Some([jump, jump]),
        Fate::Undecided { earliest, latest } => Some([earliest, latest]),
    }
}

fn slow_runs(
    problem: &Problem,
    all_runs: &[GroupRuns],
    judge: &mut Judge,
    monitor: &Monitor,
) -> Vec<SlowRun> {
    let halfway = |&(group, run): &(usize, &RunFigures)| {
        let algorithm = all_runs[group].algorithm()?;
        let farthest = algorithm.settings.generations_within(MOST_EVALUATIONS).unwrap_or(0);
        let generation = run.generations.map(|last| (last / 2).min(farthest));
        let evaluations = run.evaluations.div_ceil(2).min(MOST_EVALUATIONS);
        let settings = algorithm.settings.cut_at(generation.unwrap_or(0), evaluations);
        let (again, walk) = algorithm.run_with_leader(problem, settings, run.seed, monitor)?;
        // Operators that do not repeat themselves have bred another run.
        if !run.is_repeated_by(&again) {
            return None;
        }
        let (seed, seed_text, solved) = (run.seed, run.seed.to_string(), run.is_won);
        Some((SlowRun { group, seed, seed_text, solved, generation, lost_between: [0; 2] }, walk))
    };
    let (runs, walks): (Vec<_>, Vec<_>) =
        parallel::map(&slowest(problem, all_runs), halfway).into_iter().flatten().unzip();
    judge.examine_within(&walks, FOR_SLOW_RUNS, monitor);
    let judged = |(run, walk): (SlowRun, &Vec<Jump>)| {
        Some(SlowRun { lost_between: lost_between(judge, walk)?, ..run })
    };
    runs.into_iter().zip(&walks).filter_map(judged).collect()
}

/// Some of the slowest quarter of each of the plan's groups on a board, with the group's index.
fn slowest<'a>(problem: &Problem, all_runs: &'a [GroupRuns]) -> Vec<(usize, &'a RunFigures<'a>)> {
    let mut slow = Vec::new();
    for (group, group_runs) in all_runs.iter().enumerate() {
        if group_runs.board == problem.name() && group_runs.algorithm().is_some() {
            let mut runs: Vec<_> = group_runs.runs.iter().collect();
            sort_by_key(&mut runs, |run| (run.is_won, Reverse(run.evaluations)));
            runs.truncate(runs.len().div_ceil(4));
            // A run that won at once was never stuck.
            runs.retain(|run| !run.is_won || run.generations != Some(0));
            slow.extend(runs.into_iter().map(|run| (group, run)));
        }
    }
    let count = slow.len().min(MOST_SLOW_RUNS);
    (0..count).map(|pick| slow[pick * slow.len() / count]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::built_in;

    #[test]
    fn a_sample_agrees_with_the_exact_shares() {
        for name in ["triangle", "pyramid"] {
            let problem = built_in(name).unwrap();
            let exact = Difficulty::of(&problem, false, &[], &Monitor::default());
            let mut sampled = exact.clone();
            sampled.sample(&problem, &mut Judge::new(&problem), &Monitor::default());
            assert_eq!([exact.walks, sampled.walks], [None, Some(SAMPLE)]);
            for (jumps, share) in exact.still_winnable.iter().enumerate() {
                let error = (share * (1.0 - share) / SAMPLE as f64).sqrt();
                let miss = (sampled.still_winnable[jumps] - share).abs();
                assert!(
                    miss <= 3.0 * error + 0.005 && sampled.undecided[jumps] == 0.0,
                    "{name} {jumps}"
                );
            }
        }
    }
}
