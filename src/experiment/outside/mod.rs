//! Runs that another program, or another comparison, wrote into a CSV file.

mod cells;
mod files;
mod table;

use std::fmt;

pub(super) use self::files::{KEPT, to_json};
pub use self::files::{gather, kept_in};
use self::table::{Key, Runs};
use super::cohort::{Cohort, Origin, Pace, Trial};
use super::contender::Value;
use super::plan::{group_label, value_label};
use super::sample::Results;
use super::sweep::without_repeats;
use crate::rules::Problem;
use crate::words::counted;

/// One file, and the groups in it.
pub struct Outside {
    /// The name that the report shows.
    name: String,
    /// The file's name and its folder's, as they were typed. A later file from there replaces it.
    place: String,
    text: String,
    groups: Vec<(Key, Runs)>,
}

/// Such as `ann.csv: 30 runs in 1 group`.
impl fmt::Display for Outside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs: usize = self.groups.iter().map(|(_, runs)| runs.len()).sum();
        write!(
            f,
            "{}: {} in {}",
            self.name,
            counted(runs, "run"),
            counted(self.groups.len(), "group")
        )
    }
}

impl Outside {
    /// The strategy, what sets the group apart from that strategy's others, and the file.
    fn variant(&self, key: &Key) -> String {
        let kin: Vec<_> = self
            .groups
            .iter()
            .map(|group| &group.0)
            .filter(|k| k.strategy == key.strategy)
            .collect();
        // Under a budget in evaluations, the one in generations only follows the population.
        let is_budget = |value: &&Value| value.0 == "budget";
        let is_alike = |other: &Key| {
            other
                .settings
                .iter()
                .filter(|v| !is_budget(v))
                .eq(key.settings.iter().filter(|v| !is_budget(v)))
        };
        let sets_apart = |value: &&Value| {
            kin.iter().any(|other| {
                !other.settings.contains(value) && (!is_budget(value) || is_alike(other))
            })
        };
        let words = key.settings.iter().filter(sets_apart).cloned().map(value_label);
        let words: Vec<_> = [key.strategy.clone()].into_iter().chain(words).collect();
        format!("{} ({})", words.join(", "), self.name)
    }

    fn cohorts<'a>(&'a self, results: &'a Results) -> impl Iterator<Item = Cohort<'a>> {
        self.groups.iter().map(|(key, trials)| {
            let mut boards = results.plan.problems.iter().map(Problem::name);
            let board = boards.clone().find(|name| *name == key.board);
            let board = board.or_else(|| boards.find(|name| name.eq_ignore_ascii_case(&key.board)));
            Cohort {
                board: board.unwrap_or(&key.board),
                has_pattern: false,
                strategy: key.strategy.clone(),
                origin: Origin::File(&self.name),
                variant: self.variant(key),
                label: String::new(),
                pace: pace(key, trials, results),
                trials: trials.clone(),
            }
        })
    }
}

/// The plan's groups, and then those of each file.
pub(super) fn side_by_side<'a>(results: &'a Results, files: &'a [Outside]) -> Vec<Cohort<'a>> {
    let mut cohorts = Cohort::planned(results);
    if files.is_empty() {
        return cohorts;
    }
    // Beside other programs, even a lone strategy needs its name.
    if without_repeats(cohorts.iter().map(|cohort| &cohort.strategy)).len() == 1 {
        for Cohort { strategy, variant, .. } in &mut cohorts {
            *variant = if variant.is_empty() {
                strategy.clone()
            } else {
                format!("{strategy}, {variant}")
            };
        }
    }
    cohorts.extend(files.iter().flat_map(|file| file.cohorts(results)));
    let has_one_board = cohorts.iter().all(|cohort| cohort.board == cohorts[0].board);
    for cohort in &mut cohorts {
        cohort.label = group_label(cohort.board, &cohort.variant, has_one_board);
    }
    cohorts
}

/// The size of a generation, if the file's own settings or any of the plan's explain every row.
fn pace(key: &Key, trials: &[Trial], results: &Results) -> Option<Pace> {
    let size = |name| key.settings.iter().find(|value| value.0 == name)?.1.parse::<u32>().ok();
    let own = size("population")
        .zip(size("survivors"))
        .map(|(all, kept)| Pace { first: all.into(), later: all.saturating_sub(kept).into() });
    let planned = results.plan.contenders.iter().map(|contender| Pace::of(&contender.settings));
    let explains = |pace: &Pace| trials.iter().all(|trial| trial.keeps(*pace));
    own.into_iter().chain(planned).find(explains)
}
