//! How the runs came on: the share that had won, and the best score so far.

use super::panels::{Panel, panels};
use super::plotter::{Plot, Plotter};
use crate::chart::Chart;
use crate::experiment::group_runs::{GroupRuns, RunFigures, Unit};
use crate::experiment::run_row::Improvement;
use crate::experiment::sweep::without_repeats;
use crate::render::svg::axis::Axis;
use crate::rules::{Objective, Problem};

/// More bands than this hide each other.
const MOST_BANDS: usize = 3;

pub fn solved(plotter: &Plotter) -> Plot {
    let groups = &plotter.summary.groups;
    let panels = panels(groups, &(0..groups.len()).collect::<Vec<_>>(), false);
    let figure = |panel: &Panel| {
        let (y, size) = (Axis::linear("Runs solved, %", 100.0), plotter.size(panels.len()));
        let title = if panels.len() == 1 { "Runs solved" } else { &panel.title };
        let mut chart = Chart::new(plotter.theme, title, plotter.axis.clone(), y, size);
        for series in &panel.series {
            if let Some(exclusion) = groups[series.group].exclusion {
                chart.remark(&format!("{}: {exclusion}", series.name));
                continue;
            }
            let group_runs = &plotter.all_runs[series.group];
            let costs = group_runs.to_goal(plotter.unit).unwrap_or_default();
            let share = |station: u64| {
                (
                    station,
                    100.0 * costs.partition_point(|&cost| cost <= station) as f64
                        / costs.len() as f64,
                )
            };
            chart
                .line(&stairs(stations(plotter, group_runs, 0).into_iter().map(share)), series.ink);
            chart.name(&series.name, series.ink);
        }
        chart.finish(24.0)
    };
    let caption = match plotter.unit {
        Unit::Generations => "The share of all runs that had won by each generation.",
        Unit::Evaluations => {
            "The share of all runs that had won after so many evaluations. Generations would mislead \
             here, since not every group has them, or the same work in each."
        }
    };
    Plot {
        file: "solved.svg",
        title: "Share of runs solved".to_owned(),
        caption: caption.to_owned(),
        panels: panels.iter().map(figure).collect(),
    }
}

pub fn convergence(plotter: &Plotter) -> Plot {
    let curve = |group_runs: &GroupRuns| {
        let sizes = group_runs.sizes.filter(|_| group_runs.has_improvements())?;
        let cost_of = |improvement: Improvement| match plotter.unit {
            Unit::Generations => improvement.generation.into(),
            Unit::Evaluations => sizes.cost(improvement),
        };
        let first = group_runs.runs.iter().map(|run| cost_of(run.improvements[0])).max()?;
        Some(score_quartiles(&group_runs.runs, &stations(plotter, group_runs, first), cost_of))
    };
    let curves: Vec<_> =
        plotter.all_runs.iter().map(|group_runs| curve(group_runs).unwrap_or_default()).collect();
    let groups = &plotter.summary.groups;
    let drawn: Vec<_> = (0..groups.len()).filter(|&group| !curves[group].is_empty()).collect();
    let panels = panels(groups, &drawn, true);
    let figure = |panel: &Panel| {
        let on_board =
            drawn.iter().filter(|&&at| groups[at].board == groups[panel.series[0].group].board);
        let highest = on_board.map(|&group| curves[group][0].1[2]).max().unwrap_or(1);
        let (y, size) = (Axis::linear("Best score", highest.into()), plotter.size(panels.len()));
        let mut chart = Chart::new(plotter.theme, &panel.title, plotter.axis.clone(), y, size);
        for series in &panel.series {
            let [low, median, high] = [0, 1, 2].map(|quartile| {
                stairs(
                    curves[series.group].iter().map(|(at, scores)| (*at, scores[quartile].into())),
                )
            });
            if panel.series.len() <= MOST_BANDS {
                chart.area(
                    &low.into_iter().chain(high.into_iter().rev()).collect::<Vec<_>>(),
                    series.ink,
                );
            }
            chart.line(&median, series.ink);
            if !series.name.is_empty() {
                chart.name(&series.name, series.ink);
            }
        }
        chart.finish(24.0)
    };
    let left_out = if drawn.len() < groups.len() {
        " Outside runs that do not list their improvements are left out."
    } else {
        ""
    };
    let objectives =
        plotter.all_runs.iter().flat_map(|group_runs| &group_runs.problem).map(Problem::objective);
    let meanings =
        without_repeats(objectives.map(Objective::score_meaning)).join(", or on other boards the ");
    Plot {
        file: "convergence.svg",
        title: "Convergence".to_owned(),
        caption: format!(
            "The best score so far: the median of all runs and, where there is room, a band from the first to \
             the third quartile. The score is the {meanings}.{left_out}"
        ),
        panels: panels.iter().map(figure).collect(),
    }
}

/// The costs at which a group's curve is drawn, from `first` on, evenly spaced on the log axis.
fn stations(plotter: &Plotter, group_runs: &GroupRuns, first: u64) -> Vec<u64> {
    let first = first.max(plotter.axis.least() as u64);
    let last = group_runs.budget(plotter.unit).unwrap_or(u64::MAX).min(plotter.axis.most() as u64);
    let before = std::iter::successors(Some(first), |cost| Some(cost + 1 + cost / 30));
    before.take_while(|&cost| cost < last).chain([last]).collect()
}

/// The corners of a curve that holds each value until the next.
fn stairs(values: impl Iterator<Item = (u64, f64)>) -> Vec<(f64, f64)> {
    let mut corners: Vec<(f64, f64)> = Vec::new();
    for (cost, value) in values {
        let held = corners.last().map_or(value, |corner| corner.1);
        if matches!(corners[..], [.., before, _] if before.1 == held) {
            corners.pop();
        }
        corners.push((cost as f64, held));
        if value != held {
            corners.push((cost as f64, value));
        }
    }
    corners
}

/// The quartiles of the best score so far, at each station.
fn score_quartiles(
    runs: &[RunFigures],
    stations: &[u64],
    cost_of: impl Fn(Improvement) -> u64,
) -> Vec<(u64, [u8; 3])> {
    let mut changes = vec![[0_i64; 256]; stations.len()];
    for run in runs {
        let mut before = None;
        for &improvement @ Improvement { score, .. } in run.improvements.iter() {
            let change =
                &mut changes[stations.partition_point(|&station| station < cost_of(improvement))];
            change[usize::from(score)] += 1;
            before.replace(usize::from(score)).into_iter().for_each(|old| change[old] -= 1);
        }
    }
    let mut runs_with = [0_i64; 256];
    let at_station = |(&station, change): (&u64, [i64; 256])| {
        runs_with.iter_mut().zip(change).for_each(|(runs, more)| *runs += more);
        let quartile = |quarters: i64| {
            let mut below = 0;
            let is_past = |count: &i64| {
                below += count;
                4 * below >= quarters * runs.len() as i64
            };
            runs_with.iter().position(is_past).unwrap_or(0) as u8
        };
        (station, [1, 2, 3].map(quartile))
    };
    stations.iter().zip(changes).map(at_station).collect()
}
