//! The plots of a comparison. None grows with the number of runs.

mod boxes;
mod curves;
mod losses;
mod panels;
mod plotter;
mod stages;
mod sweep;

use self::plotter::Plotter;
pub(crate) use self::plotter::{Plot, Width};
use crate::experiment::group_runs::GroupRuns;
use crate::experiment::plan::Plan;
use crate::experiment::summary::Summary;
use crate::render::theme::Theme;

/// Those that the runs allow, in the order of the report. Each width gives the same list.
pub(super) fn plots(
    plan: &Plan,
    all_runs: &[GroupRuns],
    summary: &Summary,
    theme: Theme,
    width: Width,
) -> Vec<Plot> {
    let plotter = Plotter::new(all_runs, summary, theme, width);
    let all = [
        sweep::sweep(&plotter, plan),
        curves::solved(&plotter),
        stages::stages(&plotter),
        losses::winnable(&plotter),
        losses::slow_runs(&plotter),
        boxes::boxes(&plotter),
        curves::convergence(&plotter),
    ];
    all.into_iter().filter(|plot| !plot.panels.is_empty()).collect()
}

/// The first plot of a comparison of boards, alone.
pub(in crate::experiment) fn solved(
    all_runs: &[GroupRuns],
    summary: &Summary,
    theme: Theme,
    width: Width,
) -> Plot {
    curves::solved(&Plotter::new(all_runs, summary, theme, width))
}
