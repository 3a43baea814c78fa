//! The cost of a win against the settings: a line for one that varies, and a heat map for two.

use super::plotter::{Plot, Plotter};
use crate::chart::{Chart, HeatCell, Ink, heat_map};
use crate::experiment::group::Group;
use crate::experiment::plan::Plan;
use crate::experiment::sweep::without_repeats;
use crate::render::svg::axis::Axis;
use crate::render::svg::figure::{Figure, shortened};
use crate::sorting::sort_by_key;
use crate::words::abbreviated;

/// A setting's name and its values.
type Varied = (&'static str, Vec<String>);

pub fn sweep(plotter: &Plotter, plan: &Plan) -> Plot {
    let open =
        plotter.summary.groups.iter().filter(|g| g.impossible.is_none() && g.source.is_none());
    let boards = without_repeats(open.map(|group| group.board.as_str()));
    let mut varied = plan.varied();
    for (_, values) in &mut varied {
        sort_by_key(values, |value| number(value).unwrap_or(0.0));
    }
    // The longer list goes down the page.
    sort_by_key(&mut varied, |(_, values)| std::cmp::Reverse(values.len()));
    let (title, caption, panels) = match &varied[..] {
        [only] => (
            format!("The cost of a win, by {}", only.0),
            "The ERT, with 95% intervals. Lower is better. The values of the \
             setting are evenly spaced. An interval that reaches the top goes on past it, and a ring there never won.",
            boards.chunks(Ink::COLORS).map(|some| lines(plotter, some, only)).collect(),
        ),
        [rows, columns] => (
            format!("The cost of a win, by {} and {}", rows.0, columns.0),
            "The ERT, and the share of runs won if not all were. A stronger \
             color costs more on that board, and the cheapest is outlined. A dash was not run.",
            boards.iter().map(|board| map(plotter, board, [rows, columns], boards.len())).collect(),
        ),
        _ => Default::default(),
    };
    Plot { file: "sweep.svg", title, caption: caption.to_owned(), panels }
}

fn number(value: &str) -> Option<f64> {
    value.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The plan's group on a board with some values. One that lacks a setting stands for its default,
/// and one that ignores it for every value.
fn group_with<'a>(
    plotter: &Plotter<'a>,
    board: &str,
    values: &[(&str, &String)],
) -> Option<&'a Group> {
    let index = plotter.all_runs.iter().position(|group_runs| {
        let has = |&(name, value): &(&str, &String)| {
            group_runs.algorithm().is_some_and(|algorithm| {
                algorithm.settings.ignores(name)
                    || algorithm.value_or_default(name).as_ref() == Some(value)
            })
        };
        group_runs.board == board && values.iter().all(has)
    });
    Some(&plotter.summary.groups[index?])
}

fn lines(plotter: &Plotter, boards: &[&str], (name, values): &Varied) -> Figure {
    let point = |board: &str, value: &String| {
        let group = group_with(plotter, board, &[(name, value)])?;
        group.ert_evaluations.zip(group.ert_confidence_interval)
    };
    let series: Vec<Vec<_>> = boards
        .iter()
        .map(|board| values.iter().map(|value| point(board, value)).collect())
        .collect();
    let points = series.iter().flatten().flatten();
    let least = points.clone().map(|&(_, (low, _))| low).reduce(f64::min).unwrap_or(1.0);
    // An interval far longer than its estimate runs off the top, and leaves the others their room.
    let most = points
        .map(|&(ert, (_, high))| high.unwrap_or(f64::MAX).min(10.0 * ert))
        .fold(least, f64::max);
    let (size, y) = (plotter.size(1), Axis::log_between("ERT (log scale)", least, most));
    let (x, top) = (Axis::columns(name, values, size[0]), y.most());
    let mut chart = Chart::new(plotter.theme, "Evaluations per win", x, y, size);
    for (index, (board, points)) in boards.iter().zip(&series).enumerate() {
        // Side by side, so that no interval hides another.
        let shift = 0.5 + 0.04 * (index as f64 - (boards.len() - 1) as f64 / 2.0);
        let placed: Vec<_> = points
            .iter()
            .enumerate()
            .map(|(at, point)| Some((at as f64 + shift, (*point)?)))
            .collect();
        for &(x, (ert, (low, high))) in placed.iter().flatten() {
            chart.faint_line(&[(x, low), (x, high.unwrap_or(top).min(top))], Ink(index));
            chart.end((x, ert), Ink(index));
        }
        for (at, value) in values.iter().enumerate() {
            if group_with(plotter, board, &[(name, value)]).is_some_and(|group| group.solved == 0) {
                chart.ring((at as f64 + shift, top), Ink(index));
                chart.footnote("Ring: no win");
            }
        }
        // A line would claim an order that names do not have.
        if values.iter().all(|value| number(value).is_some()) {
            for unbroken in placed.split(Option::is_none) {
                let corners: Vec<_> =
                    unbroken.iter().flatten().map(|&(x, (ert, _))| (x, ert)).collect();
                chart.line(&corners, Ink(index));
            }
        }
        chart.name(board, Ink(index));
    }
    chart.finish(24.0)
}

fn map(plotter: &Plotter, board: &str, [rows, columns]: [&Varied; 2], boards: usize) -> Figure {
    let group = |row: usize, column: usize| {
        group_with(plotter, board, &[(rows.0, &rows.1[row]), (columns.0, &columns.1[column])])
    };
    let places =
        (0..rows.1.len()).flat_map(|row| (0..columns.1.len()).map(move |column| (row, column)));
    let costs: Vec<_> =
        places.filter_map(|(row, column)| group(row, column)?.ert_evaluations).collect();
    let least = costs.iter().copied().fold(f64::MAX, f64::min);
    // Costs within a factor of two stay pale, so that chance does not look like a pattern.
    let most = costs.iter().copied().fold(2.0 * least, f64::max);
    let cell = |row, column| match group(row, column) {
        None => {
            HeatCell { lines: ["–".to_owned(), String::new()], heat: None, is_outlined: false }
        }
        Some(group) => HeatCell {
            lines: [
                group.ert_evaluations.map_or("no win".to_owned(), abbreviated),
                match 100 * group.solved / group.runs {
                    _ if group.solved == 0 => String::new(),
                    100 => String::new(),
                    0 => "<1% won".to_owned(),
                    percent => format!("{percent}% won"),
                },
            ],
            heat: Some(
                group
                    .ert_evaluations
                    .map_or(1.0, |ert| libm::log(ert / least) / libm::log(most / least)),
            ),
            is_outlined: group.cost() == least,
        },
    };
    let headings = [rows, columns].map(|(name, values)| (*name, &values[..]));
    heat_map(plotter.theme, &shortened(board, 34), headings, plotter.size(boards)[0] + 70.0, cell)
}
