//! The cost of a win against the settings: a line for one number that varies, a heat map for two
//! settings, and otherwise a row for each group.

use super::plotter::{Plot, Plotter};
use crate::chart::{Chart, HeatCell, Ink, heat_map};
use crate::experiment::group::Group;
use crate::experiment::plan::Plan;
use crate::experiment::sweep::without_repeats;
use crate::render::svg::axis::Axis;
use crate::render::svg::figure::{Figure, shortened};
use crate::sorting::sort_by_key;
use crate::words::{abbreviated, counted, grouped, rounded};

/// A setting's name and its values.
type Varied = (&'static str, Vec<String>);

pub fn sweep(plotter: &Plotter, plan: &Plan) -> Plot {
    let open: Vec<_> = plotter.summary.ranked().filter(|group| group.exclusion.is_none()).collect();
    let planned = plotter.summary.groups.iter().filter(|group| group.exclusion.is_none());
    let boards = without_repeats(planned.map(|group| group.board.as_str()));
    // A line or a grid has no place for an outside group, or for a rival beside another strategy.
    let has_one_strategy =
        plan.algorithms.iter().all(|one| one.name() == plan.algorithms[0].name());
    let is_grid = open.iter().all(|group| group.source.is_none())
        && (has_one_strategy || plotter.summary.has_generations());
    let are_all_won = open.iter().all(|group| group.solved > 0);
    let mut varied = plan.varied();
    for (_, values) in &mut varied {
        sort_by_key(values, |value| number(value).unwrap_or(0.0));
    }
    // The longer list goes down the page.
    sort_by_key(&mut varied, |(_, values)| std::cmp::Reverse(values.len()));
    let (title, caption, panels) = match &varied[..] {
        [only] if is_grid && are_all_won && only.1.iter().all(|value| number(value).is_some()) => (
            format!("The cost of a win, by {}", only.0),
            "The ERT, with 95% intervals. Lower is better. The values of the \
             setting are evenly spaced. An interval that reaches the top goes on past it.",
            boards.chunks(Ink::COLORS).map(|some| lines(plotter, some, only)).collect(),
        ),
        [rows, columns] if is_grid => (
            format!("The cost of a win, by {} and {}", rows.0, columns.0),
            "The ERT, and the share of runs won if not all were. A stronger \
             color costs more on that board, and the cheapest is outlined. A dash was not run.",
            boards.iter().map(|board| map(plotter, board, [rows, columns], boards.len())).collect(),
        ),
        _ if open.len() > boards.len() => (
            "The cost of a win".to_owned(),
            "The ERT of each group, with its 95% interval. Farther left is better. An interval that reaches \
             the right edge goes on past it. A group that never won has no ERT, and so no mark.",
            boards.iter().map(|board| rows(plotter, board, &open, boards.len())).collect(),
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

/// An ERT and its interval.
type Cost = (f64, (f64, Option<f64>));

fn cost(group: &Group) -> Option<Cost> {
    group.ert_evaluations.zip(group.ert_confidence_interval)
}

fn cost_axis(costs: impl Iterator<Item = Cost> + Clone) -> Axis {
    let least = costs.clone().map(|(_, (low, _))| low).reduce(f64::min).unwrap_or(1.0);
    // An interval far longer than its estimate runs off the end, and leaves the others their room.
    let ends = costs.map(|(ert, (_, high))| high.unwrap_or(f64::MAX).min(10.0 * ert));
    Axis::log_between("Evaluations per win (log scale)", least, ends.fold(least, f64::max))
}

/// One board's groups, the best first. All boards have the same axis.
fn rows(plotter: &Plotter, board: &str, all: &[&Group], boards: usize) -> Figure {
    let groups: Vec<_> = all.iter().filter(|group| group.board == board).collect();
    let caption = |group: &&&Group| {
        let note = match group.ert_evaluations.map(rounded) {
            None => format!("no win in {}", counted(group.runs, "run")),
            Some(ert) if group.solved == group.runs => ert,
            Some(ert) => {
                format!("{ert} ({} of {} won)", grouped(group.solved), grouped(group.runs))
            }
        };
        [group.who().to_owned(), note]
    };
    let (x, captions) = (
        cost_axis(all.iter().filter_map(|group| cost(group))),
        Vec::from_iter(groups.iter().map(caption)),
    );
    let (end, width) = (x.most(), plotter.size(boards)[0] + 46.0);
    let title = shortened(&groups[0].problem, (width / 9.0) as usize);
    let (mut chart, heights) = Chart::rows(plotter.theme, &title, x, &captions, width);
    for (group, y) in groups.iter().zip(heights) {
        let Some((ert, (low, high))) = cost(group) else { continue };
        let (ink, high) = (Ink(usize::from(group.source.is_some())), high.unwrap_or(end).min(end));
        chart.area(&[(low, y - 6.0), (high, y - 6.0), (high, y + 6.0), (low, y + 6.0)], ink);
        chart.end((ert, y), ink);
    }
    chart.finish(24.0)
}

fn lines(plotter: &Plotter, boards: &[&str], (name, values): &Varied) -> Figure {
    let point = |board: &str, value: &String| cost(group_with(plotter, board, &[(name, value)])?);
    let series: Vec<Vec<_>> = boards
        .iter()
        .map(|board| values.iter().map(|value| point(board, value)).collect())
        .collect();
    let (size, y) = (plotter.size(1), cost_axis(series.iter().flatten().flatten().copied()));
    let (x, top) = (Axis::columns(name, values, size[0]), y.most());
    let mut chart = Chart::new(plotter.theme, "The cost of a win", x, y, size);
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
        for unbroken in placed.split(Option::is_none) {
            let corners: Vec<_> =
                unbroken.iter().flatten().map(|&(x, (ert, _))| (x, ert)).collect();
            chart.line(&corners, Ink(index));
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
