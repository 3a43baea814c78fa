//! Where the runs spend their evaluations, as a divided bar for each group.

use super::plotter::{Plot, Plotter};
use crate::chart::{Chart, Ink};
use crate::experiment::group::Group;
use crate::experiment::stages::Stage;
use crate::render::svg::axis::Axis;
use crate::rules::Objective;
use crate::words::rounded;

pub fn stages(plotter: &Plotter) -> Plot {
    let groups: Vec<_> =
        plotter.summary.ranked().filter(|group| !group.stages.is_empty()).collect();
    let caption = |group: &&Group| {
        let mean = group.stages.iter().map(|stage| stage.evaluations).sum();
        [group.label.clone(), format!("{} a run", rounded(mean))]
    };
    let (title, x) =
        ("Where the evaluations go", Axis::linear("Share of all evaluations, %", 100.0));
    let captions: Vec<_> = groups.iter().map(caption).collect();
    let (mut chart, rows) = Chart::rows(plotter.theme, title, x, &captions, plotter.row_width());
    for (group, y) in groups.iter().zip(rows) {
        let mut left = 0.0;
        for stage in &group.stages {
            let ink =
                stage.score.map_or(Ink::DARK, |score| Ink(usize::from(score) % (Ink::COLORS - 1)));
            let right = left + 100.0 * stage.share;
            chart.bar([left, right], y, ink, &labels(group, stage));
            left = right;
        }
    }
    chart.footnote("Each part is a best score so far.");
    let caption = "Each bar is all the evaluations of a group, split into parts by the best score that a run had when it spent \
                   them. A run goes from left to right, so a wide part is a score that is hard to improve on. The \
                   first walks come before any best score.";
    Plot {
        file: "stages.svg",
        title: title.to_owned(),
        caption: caption.to_owned(),
        panels: vec![chart.finish(24.0)],
    }
}

/// The longest first.
fn labels(group: &Group, stage: &Stage) -> Vec<String> {
    let short = stage.score.map_or("first".to_owned(), |score| score.to_string());
    let name = match stage.score.zip(group.objective) {
        Some((score, objective)) => objective.describe_briefly(score.into()),
        None if stage.score.is_none() => "first walks".to_owned(),
        None => short.clone(),
    };
    // Beside `sweep 7`, a bare score of 3 would be read as a sweep of 3.
    let is_shortfall = matches!(
        group.objective,
        Some(Objective::LongestSweep { .. } | Objective::MostPegs { .. })
    );
    let short = Some(short).filter(|_| !is_shortfall);
    [format!("{name}: {:.0}%", 100.0 * stage.share), name].into_iter().chain(short).collect()
}
