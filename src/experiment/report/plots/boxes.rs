//! What each run took to win, as a box and some dots for each group.

use super::plotter::{Plot, Plotter};
use crate::chart::{Chart, Ink};
use crate::experiment::group::quartiles;
use crate::experiment::group_runs::Unit;
use crate::experiment::statistics::FAILED;
use crate::words::grouped;

const MOST_DOTS: usize = 120;

pub fn boxes(plotter: &Plotter) -> Plot {
    let Plotter { all_runs, summary, unit, .. } = *plotter;
    let budget = |index: usize| all_runs[index].budget(unit).unwrap_or_default();
    let caption = |&index: &usize| {
        let group = &summary.groups[index];
        let note = match (group.exclusion, group.runs - group.solved) {
            (Some(exclusion), _) => exclusion.to_owned(),
            (None, 0) => String::new(),
            (None, failed) => format!("{} > budget of {}", grouped(failed), grouped(budget(index))),
        };
        [group.label.clone(), note]
    };
    let captions: Vec<_> = summary.ranking.iter().map(caption).collect();
    let title = match unit {
        Unit::Generations => "Generations to the goal",
        Unit::Evaluations => "Evaluations to the goal",
    };
    let (mut chart, rows) =
        Chart::rows(plotter.theme, title, plotter.axis.clone(), &captions, plotter.row_width());
    for (&index, y) in summary.ranking.iter().zip(rows) {
        let ink = Ink(usize::from(summary.groups[index].source.is_some()));
        let costs = all_runs[index].to_goal(unit).unwrap_or_default();
        let [low, median, high] = quartiles(&costs);
        if let Some(low) = low {
            let end = high.unwrap_or(budget(index) as f64);
            chart.area(&[(end, y - 10.0), (low, y - 10.0), (low, y + 10.0), (end, y + 10.0)], ink);
        }
        let dots = costs.len().min(MOST_DOTS);
        for dot in 0..dots {
            let cost = costs[dot * (costs.len() - 1) / (dots - 1).max(1)];
            // Multiples of the golden ratio scatter evenly.
            let scatter = (dot as f64 * 0.618 + 0.5).fract() - 0.5;
            if cost != FAILED {
                chart.dot((cost as f64, y + 17.0 * scatter), ink);
            }
        }
        if let Some(median) = median {
            chart.line(&[(median, y - 11.0), (median, y + 11.0)], Ink::DARK);
        }
    }
    let caption = "Boxes span the quartiles of all runs, with a line at the median. Dots are winning runs, \
                   thinned evenly where there are many. Runs that spent their budget are counted on the right.";
    Plot {
        file: "generations.svg",
        title: title.to_owned(),
        caption: caption.to_owned(),
        panels: vec![chart.finish(24.0)],
    }
}
