//! A comparison in memory, run seed by seed, for a caller that shows it as it fills.

use super::group_runs::GroupRuns;
use super::report::plots::{Plot, Width, solved};
use super::run_row::{Results, RunRow};
use super::summary::Analysis;
use super::{Plan, Summary};
use crate::render::theme::Theme;
use crate::solver::Monitor;

pub struct LiveComparison(Results);

impl LiveComparison {
    pub fn new(plan: Plan) -> Self {
        Self(Results::new(plan))
    }

    /// The seeds that every group has run.
    pub fn seeds_done(&self) -> usize {
        self.0.rows[0].len()
    }

    pub fn is_finished(&self) -> bool {
        self.0.runs() == self.0.plan.runs()
    }

    /// Runs the next seed in every group. Says no if there is none, or the monitor was cancelled.
    pub fn run_a_seed(&mut self, monitor: &Monitor) -> bool {
        let Some(seed) = self.0.plan.all_seeds().nth(self.seeds_done()) else { return false };
        let groups = 0..self.0.rows.len();
        let runs = groups.map(|group| RunRow::run(&self.0.plan, group, seed, monitor));
        let Some(fresh) = runs.collect::<Option<Vec<_>>>() else { return false };
        self.0.rows.iter_mut().zip(fresh).for_each(|(all, row)| all.push(row));
        true
    }

    /// The figures so far, and the share of runs solved. Call it only after a seed has run.
    pub fn draw(&self, theme: Theme, width: Width) -> (Summary, Plot) {
        let (plan, all_runs) = (&self.0.plan, GroupRuns::planned(&self.0));
        let summary = if self.is_finished() {
            Summary::of(plan, &all_runs, Analysis::None, &Monitor::default())
        } else {
            Summary::so_far(plan, &all_runs)
        };
        let plot = solved(&all_runs, &summary, theme, width);
        (summary, plot)
    }
}
