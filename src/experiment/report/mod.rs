//! Writes a finished comparison's summary, plots and page.

mod best_game;
mod html;
mod latex;
pub(super) mod plots;
mod prose;
mod tables;
mod text;

use self::best_game::best_game;
use self::plots::{Width, plots};
pub use self::text::overview;
use super::folder::{KEPT, SUMMARY};
use super::ioh::write_ioh;
use super::outside::{Outside, side_by_side};
use super::{ExperimentError, Folder, Results, Summary};
use crate::notation::json_text;
use crate::parallel;
use crate::solver::Monitor;

/// Replaces any earlier report in the folder, unless the monitor is cancelled first.
pub fn write_report(
    folder: &Folder,
    results: &Results,
    files: &[Outside],
    monitor: &Monitor,
) -> Result<Summary, ExperimentError> {
    let (plan, all_runs) = (&results.plan, side_by_side(results, files));
    let summary = Summary::of(plan, &all_runs, folder.analysis(plan), monitor);
    let (look, theme) = (&folder.options.look, folder.options.look.plot_theme());
    let [wide, narrow] =
        [Width::Wide, Width::Narrow].map(|width| plots(plan, &all_runs, &summary, theme, width));
    let best_games =
        parallel::try_map(&plan.problems, |one| best_game(one, &all_runs, look, monitor))?;
    let best_games: Vec<_> = best_games.into_iter().flatten().collect();

    let is_stopped = || monitor.is_cancelled();
    let mut draft = folder.draft()?.unless(&is_stopped);
    draft.write(SUMMARY, json_text(&summary))?;
    draft.write("summary.md", text::markdown_page(plan, &summary))?;
    draft.write("summary.tex", latex::tables(&summary))?;
    for plot in &wide {
        draft.write(plot.file, plot.svg(theme))?;
    }
    draft.write("report.html", html::page(plan, &summary, [&wide, &narrow], theme, &best_games))?;
    if !files.is_empty() {
        draft.write(KEPT, Outside::to_json(files))?;
    }
    if folder.wants_export(plan) {
        write_ioh(&mut draft, results)?;
    }
    draft.publish(&|name| name.starts_with("boards/"))?;
    folder.note_code(&[])?;
    Ok(summary)
}
