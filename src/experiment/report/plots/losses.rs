//! Where games are lost: by random play, and in slow runs.

use super::plotter::{Plot, Plotter};
use crate::chart::{Chart, Ink};
use crate::experiment::difficulty::{Difficulty, SAMPLE, SlowRun};
use crate::render::svg::axis::Axis;
use crate::render::svg::figure::{Figure, shortened};
use crate::sorting::sort_by_key;
use crate::words::listed;

pub fn winnable(plotter: &Plotter) -> Plot {
    // In the order of the other plots, so that a board keeps its color.
    let boards: Vec<_> = plotter.summary.difficulty.iter().collect();
    let panels = boards.chunks(Ink::COLORS);
    let size = plotter.size(panels.len());
    let figure = |some: &[&Difficulty]| {
        let (x, y) = (jumps("Jumps played", &boards), Axis::linear("Can still be won, %", 100.0));
        let mut chart = Chart::new(plotter.theme, "Random walks still in the game", x, y, size);
        for (series, one) in some.iter().enumerate() {
            if one.at_most(0) == 0.0 {
                chart.remark(&format!("{}: impossible", one.board));
                continue;
            }
            let point = |jumps: usize, share: f64| (jumps as f64, 100.0 * share);
            let known: Vec<_> =
                (0..=one.jumps()).map(|k| point(k, one.still_winnable[k])).collect();
            if one.undecided.iter().any(|&share| share > 0.0) {
                let possible = (0..=one.jumps()).rev().map(|k| point(k, one.at_most(k)));
                chart.area(&known.iter().copied().chain(possible).collect::<Vec<_>>(), Ink(series));
            }
            chart.line(&known, Ink(series));
            chart.name(&one.board, Ink(series));
        }
        if some.iter().flat_map(|one| &one.undecided).any(|&share| share > 0.0) {
            chart.footnote("Shaded: undecided");
        }
        chart.finish(24.0)
    };
    let sampled: Vec<_> =
        boards.iter().filter(|one| one.walks.is_some()).map(|one| &one.board).collect();
    let basis = match sampled.len() {
        0 => "The shares are exact.".to_owned(),
        count => format!(
            "For {} it is from {SAMPLE} seeded walks, and the shade above a line holds those that the solver could not decide.{}",
            listed(&sampled, "and"),
            if count < boards.len() { " The others are exact." } else { "" }
        ),
    };
    Plot {
        file: "winnable.svg",
        title: "How fast random play loses".to_owned(),
        caption: format!(
            "The share of uniformly random walks that can still reach the goal after each jump. {basis}"
        ),
        panels: panels.map(figure).collect(),
    }
}

pub fn slow_runs(plotter: &Plotter) -> Plot {
    let mut boards = plotter.summary.ranked_difficulty();
    boards.retain(|one| !one.slow_runs.is_empty());
    // Up to three stand under each other, where their jumps line up.
    let width =
        if boards.len() <= 3 { plotter.row_width() } else { plotter.size(boards.len())[0] + 46.0 };
    let caption = "Each mark is a run from the slowest quarter: the jump that had lost the game for its best walk, \
                   midway through the run. No later jump can save that walk, so only a mutation at or before \
                   that one helps. The upright line is the end of a winning game.";
    Plot {
        file: "losses.svg",
        title: "Where slow runs were lost".to_owned(),
        caption: caption.to_owned(),
        panels: boards.iter().map(|one| slow_rows(plotter, one, &boards, width)).collect(),
    }
}

/// A row for each run, so that no undecided span hides another.
fn slow_rows(plotter: &Plotter, one: &Difficulty, boards: &[&Difficulty], width: f64) -> Figure {
    let mut runs: Vec<&SlowRun> = one.slow_runs.iter().collect();
    sort_by_key(&mut runs, |run| run.lost_between);
    let height = (5.0 * runs.len() as f64).max(30.0) + 10.0;
    let x = jumps("The jump that lost the game", boards);
    let mut chart = Chart::strip(plotter.theme, &shortened(&one.board, 32), x, [width, height]);
    let mut kinds = [false; 3];
    for (place, run) in runs.iter().enumerate() {
        let y = height - 5.0 - (place as f64 + 0.5) * (height - 10.0) / runs.len() as f64;
        let ([earliest, latest], ink) =
            (run.lost_between.map(|at| (at as f64, y)), Ink(usize::from(!run.solved)));
        kinds[ink.0] = true;
        if earliest == latest {
            chart.end(latest, ink);
        } else {
            kinds[2] = true;
            chart.faint_line(&[earliest, latest], ink);
            [earliest, latest].into_iter().for_each(|end| chart.ring(end, ink));
        }
    }
    chart.line(&[(one.jumps() as f64, 0.0), (one.jumps() as f64, height)], Ink::DARK);
    for (kind, name) in ["the run won later", "the run never won"]
        .into_iter()
        .enumerate()
        .filter(|&(kind, _)| kinds[kind])
    {
        chart.name(name, Ink(kind));
    }
    if kinds[2] {
        chart.footnote("Between two rings: undecided");
    }
    chart.finish(24.0)
}

fn jumps(label: &'static str, boards: &[&Difficulty]) -> Axis {
    Axis::linear(label, boards.iter().map(|one| one.jumps()).max().unwrap_or(0) as f64)
}
