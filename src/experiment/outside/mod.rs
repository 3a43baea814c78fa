//! Runs that another program, or another comparison, wrote into a CSV file.

mod cells;
mod file;
mod games;
mod gathering;
mod origin;
mod table;

pub use self::file::Outside;
pub use self::gathering::{Gathered, Given, gather};
use self::table::Key;
use super::algorithm::Value;
use super::group_runs::{GroupRuns, Origin, RunFigures};
use super::plan::{Plan, group_label, problem_id, value_label};
use super::run_row::{GenerationSizes, Results};
use super::sweep::without_repeats;
use crate::notation::built_in;
use crate::rules::Problem;

/// The name of each problem in a report, and its id if that is known. No two share a name.
struct Boards(Vec<(String, Option<String>)>);

impl Boards {
    fn of(plan: &Plan) -> Self {
        let names = plan.problems.iter().map(|problem| problem.name().to_owned());
        Self(names.zip(plan.problem_ids.iter().cloned().map(Some)).collect())
    }

    fn name_for(&mut self, Key { board, problem_id, .. }: &Key) -> String {
        let is_named = |name: &str| name.eq_ignore_ascii_case(board);
        let is_it = |(name, id): &&(String, Option<String>)| match problem_id {
            Some(_) => id == problem_id,
            None => is_named(name),
        };
        if let Some((name, _)) =
            self.0.iter().filter(is_it).min_by_key(|(name, _)| (name != board, !is_named(name)))
        {
            return name.clone();
        }
        let candidate = |number| match number {
            0 => board.clone(),
            1 => format!("{board} (another problem)"),
            _ => format!("{board} (another problem {number})"),
        };
        let is_free = |new: &String| self.0.iter().all(|(name, _)| !name.eq_ignore_ascii_case(new));
        let name = (0..).map(candidate).find(is_free).expect("the numbers do not end");
        self.0.push((name.clone(), problem_id.clone()));
        name
    }
}

impl Key {
    /// The problem of its runs, if that is one of the plan's or a built-in one.
    fn problem(&self, plan: &Plan) -> Option<Problem> {
        let mut known = plan.problems.iter().cloned().chain(built_in(&self.board));
        known.find(|one| Some(problem_id(one)) == self.problem_id)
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

    fn all_runs<'a>(&'a self, results: &'a Results, boards: &mut Boards) -> Vec<GroupRuns<'a>> {
        let group_runs = |(key, runs): &(Key, Vec<RunFigures<'static>>)| GroupRuns {
            board: boards.name_for(key),
            problem: key.problem(&results.plan),
            strategy: key.strategy.clone(),
            origin: Origin::File(&self.name),
            variant: self.variant(key),
            label: String::new(),
            sizes: sizes(key, runs, results),
            runs: runs.clone(),
        };
        self.groups.iter().map(group_runs).collect()
    }
}

/// The plan's groups, and then those of each file.
pub(super) fn side_by_side<'a>(results: &'a Results, files: &'a [Outside]) -> Vec<GroupRuns<'a>> {
    let mut all_runs = GroupRuns::planned(results);
    if files.is_empty() {
        return all_runs;
    }
    // Beside other programs, even a lone strategy needs its name.
    if without_repeats(all_runs.iter().map(|group_runs| &group_runs.strategy)).len() == 1 {
        for GroupRuns { strategy, variant, .. } in &mut all_runs {
            *variant = if variant.is_empty() {
                strategy.clone()
            } else {
                format!("{strategy}, {variant}")
            };
        }
    }
    let mut boards = Boards::of(&results.plan);
    all_runs.extend(files.iter().flat_map(|file| file.all_runs(results, &mut boards)));
    let has_one_board = all_runs.iter().all(|group_runs| group_runs.board == all_runs[0].board);
    for group_runs in &mut all_runs {
        group_runs.label = group_label(&group_runs.board, &group_runs.variant, has_one_board);
    }
    all_runs
}

/// The size of a generation, if the file's own settings or any of the plan's explain every row.
fn sizes(key: &Key, runs: &[RunFigures], results: &Results) -> Option<GenerationSizes> {
    if runs.iter().all(|run| run.generations.is_none() && !run.improvements.is_empty()) {
        return Some(GenerationSizes::NONE);
    }
    let size = |name| key.settings.iter().find(|value| value.0 == name)?.1.parse::<u32>().ok();
    let own = size("population").zip(size("survivors")).map(|(all, kept)| GenerationSizes {
        first: all.into(),
        later: all.saturating_sub(kept).into(),
    });
    let planned =
        results.plan.algorithms.iter().map(|algorithm| GenerationSizes::of(&algorithm.settings));
    let explains = |sizes: &GenerationSizes| runs.iter().all(|run| run.keeps(*sizes));
    own.into_iter().chain(planned).find(explains)
}
