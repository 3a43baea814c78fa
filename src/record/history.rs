//! A run's scores and diversity, generation by generation.

use std::io::{self, Write};

use crate::chronicle::{Chronicle, Row};
use crate::render::chart::{Axis, Chart, Ink};
use crate::render::figure::{Figure, run_title};

/// A line of a plot, and its name if it shares the plot.
type Series = (Vec<(f64, f64)>, Option<&'static str>, Ink);

/// Writes `history.csv`: a row for each generation, up to 200,000 rows.
pub fn write_history_csv(chronicle: &Chronicle, writer: impl Write) -> io::Result<()> {
    let (settings, mut writer) = (chronicle.run.settings, io::BufWriter::new(writer));
    let moves = if settings.fewest_moves { ",moves" } else { "" };
    writeln!(writer, "generation,evaluations,best,mean,worst,diversity{moves}")?;
    for &(number, Row { best, mean, worst, diversity, moves }) in chronicle.history.rows() {
        let evaluations = settings.evaluations(number);
        write!(writer, "{number},{evaluations},{best},{mean:.3},{worst},{diversity:.3}")?;
        match moves {
            Some(moves) => writeln!(writer, ",{moves}")?,
            None if settings.fewest_moves => writeln!(writer, ",")?,
            None => writeln!(writer)?,
        }
    }
    writer.flush()
}

/// The text of `history.svg`: plots of the scores, of any moves being shortened, and of diversity.
pub fn history_svg(chronicle: &Chronicle) -> String {
    let (run, history) = (&chronicle.run, &chronicle.history);
    let chart = |title: &str, label, least_top: f64, height, all: &[Series]| {
        let values = all.iter().flat_map(|series| &series.0).map(|point| point.1);
        let y = Axis::linear(label, values.fold(least_top, f64::max));
        let mut chart =
            Chart::new(title, Axis::generations(run.last_generation), y, [620.0, height]);
        for (points, name, ink) in all {
            chart.line(points, *ink);
            chart.end(points[points.len() - 1], *ink);
            name.inspect(|name| chart.name(name, *ink));
        }
        chart
    };

    let title = run_title(run);
    let mut scores = chart(
        &title,
        "Score: pegs left, or 0 for the goal",
        0.0,
        260.0,
        &[
            (history.series(|row| Some(row.worst.into())), Some("worst"), Ink(4)),
            (history.series(|row| Some(row.mean)), Some("mean"), Ink(2)),
            (history.series(|row| Some(row.best.into())), Some("best"), Ink(0)),
        ],
    );
    if let Some(stretch) = history.stretches.iter().find(|stretch| stretch.last > stretch.first) {
        let first = stretch.first;
        scores.footnote(&format!(
            "From generation {first}, a point stands for several: their best, their mean and their worst."
        ));
    }
    let mut charts = vec![scores];

    let moves = history.series(|row| row.moves.map(f64::from));
    if let (Some(&(_, first)), Some(&(_, last))) = (moves.first(), moves.last()) {
        let title = format!("Moves of the shortest game so far: from {first} to {last}");
        charts.push(chart(&title, "Moves", 0.0, 160.0, &[(moves, None, Ink(1))]));
    }
    let diversity = history.series(|row| Some(100.0 * f64::from(row.diversity)));
    let about = "Diversity: the chance that a jump of one survivor is missing from another";
    charts.push(chart(about, "Diversity, %", 50.0, 130.0, &[(diversity, None, Ink(3))]));

    let figures: Vec<_> = charts.into_iter().map(|chart| chart.finish(36.0)).collect();
    Figure::stack(&title, &figures).svg()
}
