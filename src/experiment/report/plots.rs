//! The three plots of a comparison. None grows with the number of runs.

use crate::experiment::sample::{Results, Sample};
use crate::experiment::statistics::FAILED;
use crate::experiment::summary::{Summary, generations_to};
use crate::render::chart::{Axis, Chart, Ink};
use crate::render::figure::{Figure, shortened};
use crate::words::grouped;

const MOST_DOTS: usize = 120;
const PANEL: [f64; 2] = [270.0, 170.0];

/// One plot as its panels.
pub(super) struct Plot {
    pub file: &'static str,
    pub title: &'static str,
    pub caption: &'static str,
    pub panels: Vec<Figure>,
}

pub(super) fn plots(results: &Results, summary: &Summary) -> [Plot; 3] {
    let longest =
        results.samples.iter().flatten().map(|sample| sample.generations).max().unwrap_or(0);
    let plotter =
        Plotter { results, summary, axis: Axis::log("Generation (log scale)", longest.into()) };
    [
        Plot {
            file: "solved.svg",
            title: "Share of runs solved",
            caption: "The share of all runs that had reached the goal by each generation.",
            panels: plotter.solved(),
        },
        Plot {
            file: "generations.svg",
            title: "Generations to the goal",
            caption: "Boxes span the quartiles of all runs, with a line at the median. Dots are winning runs, \
                      thinned evenly where there are many. Runs that spent their budget are counted on the right.",
            panels: vec![plotter.boxes()],
        },
        Plot {
            file: "convergence.svg",
            title: "Convergence",
            caption: "The best score so far: the median of all runs, in a band from the first to the third \
                      quartile. The score is the pegs left, or 0 for one peg on the goal.",
            panels: (0..results.plan.problems.len())
                .map(|problem| plotter.convergence(problem))
                .collect(),
        },
    ]
}

struct Plotter<'a> {
    results: &'a Results,
    summary: &'a Summary,
    axis: Axis,
}

impl Plotter<'_> {
    fn groups_of(&self, problem: usize) -> std::ops::Range<usize> {
        let count = self.results.plan.contenders.len();
        problem * count..(problem + 1) * count
    }

    /// The generations at which a group's curve is drawn, evenly spaced on the log axis.
    fn stations(&self, group: usize) -> Vec<u32> {
        let last = self.summary.groups[group].settings.generations.min(self.axis.most() as u32);
        let before =
            std::iter::successors(Some(0), |generation| Some(generation + 1 + generation / 30));
        before.take_while(|&generation| generation < last).chain([last]).collect()
    }

    fn solved(&self) -> Vec<Figure> {
        let plan = &self.results.plan;
        if plan.problems.len() == 1 || plan.contenders.len() == 1 {
            let name = |group| plan.label(group);
            return vec![self.solved_panel(
                "Runs solved by each generation",
                0..plan.groups().len(),
                name,
                [640.0, 320.0],
            )];
        }
        let name = |group| plan.contender_label(plan.group(group).1);
        let panel = |problem: usize| {
            self.solved_panel(
                &shortened(plan.problems[problem].name(), 34),
                self.groups_of(problem),
                name,
                PANEL,
            )
        };
        (0..plan.problems.len()).map(panel).collect()
    }

    fn solved_panel(
        &self,
        title: &str,
        groups: std::ops::Range<usize>,
        name: impl Fn(usize) -> String,
        size: [f64; 2],
    ) -> Figure {
        let mut chart =
            Chart::new(title, self.axis.clone(), Axis::linear("Runs solved, %", 100.0), size);
        for (series, group) in groups.enumerate() {
            if self.summary.groups[group].impossible.is_some() {
                chart.remark(&format!("{}: impossible", name(group)));
                continue;
            }
            let generations = generations_to(&self.results.samples[group], 0);
            let share = |station: u32| {
                100.0 * generations.partition_point(|&g| g <= station.into()) as f64
                    / generations.len() as f64
            };
            chart.line(
                &stairs(self.stations(group).into_iter().map(|station| (station, share(station)))),
                Ink(series),
            );
            chart.name(&name(group), Ink(series));
        }
        chart.finish(24.0)
    }

    fn boxes(&self) -> Figure {
        let (groups, settings) = (&self.summary.groups, self.results.plan.contenders.len());
        let labels: Vec<_> = groups.iter().map(|group| group.label.clone()).collect();
        let size = [520.0, 32.0 * groups.len() as f64];
        let mut chart = Chart::new(
            "Generations to the goal, run by run",
            self.axis.clone(),
            Axis::rows(&labels),
            size,
        );
        for (index, group) in groups.iter().enumerate() {
            let (y, ink) = (
                (groups.len() - index) as f64 - 0.5,
                Ink(if settings > 1 { index % settings } else { index }),
            );
            if group.impossible.is_some() {
                chart.note(y, "impossible");
            } else if group.solved < group.runs {
                chart.note(y, &format!("{} > budget", grouped(group.runs - group.solved)));
            }
            if let [Some(low), high] = group.quartile_generations {
                let end = high.unwrap_or(group.settings.generations.into());
                let outline = [(end, y - 0.34), (low, y - 0.34), (low, y + 0.34), (end, y + 0.34)];
                chart.area(&outline, ink);
            }
            let generations = generations_to(&self.results.samples[index], 0);
            let dots = generations.len().min(MOST_DOTS);
            for dot in 0..dots {
                let generation = generations[dot * (generations.len() - 1) / (dots - 1).max(1)];
                // Multiples of the golden ratio scatter evenly.
                let scatter = (dot as f64 * 0.618 + 0.5).fract() - 0.5;
                if generation != FAILED {
                    chart.dot((generation as f64, y + 0.56 * scatter), ink);
                }
            }
            if let Some(median) = group.median_generations {
                chart.line(&[(median, y - 0.38), (median, y + 0.38)], Ink::DARK);
            }
        }
        chart.finish(if groups.iter().all(|group| group.solved == group.runs) {
            24.0
        } else {
            130.0
        })
    }

    fn convergence(&self, problem: usize) -> Figure {
        let plan = &self.results.plan;
        let curve =
            |group: usize| score_quartiles(&self.results.samples[group], &self.stations(group));
        let curves: Vec<_> = self.groups_of(problem).map(curve).collect();
        let highest = curves.iter().map(|curve| curve[0].1[2]).max().unwrap_or(1);
        let (title, y) = (
            shortened(plan.problems[problem].name(), 34),
            Axis::linear("Best score", highest.into()),
        );
        let size = if plan.problems.len() == 1 { [640.0, 280.0] } else { PANEL };
        let mut chart = Chart::new(&title, self.axis.clone(), y, size);
        for (series, curve) in curves.iter().enumerate() {
            let [low, median, high] = [0, 1, 2].map(|quartile| {
                stairs(curve.iter().map(|(at, scores)| (*at, scores[quartile].into())))
            });
            chart.area(
                &low.into_iter().chain(high.into_iter().rev()).collect::<Vec<_>>(),
                Ink(series),
            );
            chart.line(&median, Ink(series));
            if curves.len() > 1 {
                chart.name(&plan.contender_label(&plan.contenders[series]), Ink(series));
            }
        }
        chart.finish(24.0)
    }
}

/// The corners of a curve that holds each value until the next.
fn stairs(values: impl Iterator<Item = (u32, f64)>) -> Vec<(f64, f64)> {
    let mut corners: Vec<(f64, f64)> = Vec::new();
    for (generation, value) in values {
        let held = corners.last().map_or(value, |corner| corner.1);
        if matches!(corners[..], [.., before, _] if before.1 == held) {
            corners.pop();
        }
        corners.push((generation.into(), held));
        if value != held {
            corners.push((generation.into(), value));
        }
    }
    corners
}

/// The quartiles of the best score so far, at each station.
fn score_quartiles(samples: &[Sample], stations: &[u32]) -> Vec<(u32, [u8; 3])> {
    let mut changes = vec![[0_i64; 256]; stations.len()];
    for sample in samples {
        let mut before = None;
        for &(generation, score) in &sample.improvements {
            let change = &mut changes[stations.partition_point(|&station| station < generation)];
            change[usize::from(score)] += 1;
            before.replace(usize::from(score)).into_iter().for_each(|old| change[old] -= 1);
        }
    }
    let mut runs_with = [0_i64; 256];
    let at_station = |(&station, change): (&u32, [i64; 256])| {
        runs_with.iter_mut().zip(change).for_each(|(runs, more)| *runs += more);
        let quartile = |quarters: i64| {
            let mut below = 0;
            let is_past = |runs: &i64| {
                below += runs;
                4 * below >= quarters * samples.len() as i64
            };
            runs_with.iter().position(is_past).unwrap_or(0) as u8
        };
        (station, [1, 2, 3].map(quartile))
    };
    stations.iter().zip(changes).map(at_station).collect()
}
