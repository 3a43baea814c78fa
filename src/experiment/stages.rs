//! Where a group's runs spend their evaluations, score by score.

use std::collections::BTreeMap;

use serde::Serialize;

use super::group_runs::GroupRuns;

/// The time in which the best walk so far had one score.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stage {
    /// There is none for the first walks, which come before any best.
    pub score: Option<u8>,
    /// The mean of all the runs. The stages add up to the mean cost of a run.
    pub evaluations: f64,
    /// Its part of that cost.
    #[serde(skip)]
    pub share: f64,
}

/// In the order in which a run meets them. There are none unless every run lists its improvements.
pub fn stages(group_runs: &GroupRuns) -> Vec<Stage> {
    let Some(sizes) = group_runs.sizes.filter(|_| group_runs.has_improvements()) else {
        return Vec::new();
    };
    // By the score, with the first walks above any.
    let mut totals = BTreeMap::<u16, f64>::new();
    for run in &group_runs.runs {
        let (mut score, mut since) = (u16::MAX, 0);
        let gains = run.improvements.iter().map(|&gain| (gain.score.into(), sizes.cost(gain)));
        for (next_score, now) in gains.chain([(0, run.evaluations)]) {
            if now > since {
                *totals.entry(score).or_default() += (now - since) as f64;
            }
            (score, since) = (next_score, now.max(since));
        }
    }
    let (all, runs) = (totals.values().sum::<f64>(), group_runs.runs.len() as f64);
    let stage = |(score, total): (u16, f64)| Stage {
        score: score.try_into().ok(),
        evaluations: total / runs,
        share: total / all,
    };
    totals.into_iter().rev().map(stage).collect()
}
