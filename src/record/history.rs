//! A run's scores, generation by generation.

use std::io::{self, Write};

use crate::evolution::{Generation, Run};
use crate::render::chart::{Axis, Chart, Ink};
use crate::render::figure::shortened;

/// A longer run is plotted as the means of stretches of generations.
const MOST_POINTS: usize = 400;

pub(crate) fn write_history_csv(run: &Run, file: &mut dyn Write) -> io::Result<()> {
    writeln!(file, "generation,evaluations,best,mean,worst")?;
    run.kept_history().try_for_each(|Generation { number, evaluations, best, mean, worst }| {
        writeln!(file, "{number},{evaluations},{best},{mean:.3},{worst}")
    })
}

pub(crate) fn history_svg(run: &Run) -> String {
    let generations = run.last_generation as usize + 1;
    let stretch = generations.div_ceil(MOST_POINTS);
    let mut sums = vec![[0.0; 5]; generations.div_ceil(stretch)];
    for Generation { number, best, mean, worst, .. } in run.kept_history() {
        let terms = [best.into(), mean, worst.into(), number.into(), 1.0];
        sums[number as usize / stretch].iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }
    let series = |score: usize| -> Vec<_> {
        sums.iter().map(|sum| (sum[3] / sum[4], sum[score] / sum[4])).collect()
    };

    let name = shortened(run.game.problem().name(), 40);
    let title = format!("{name}: {} strategy, seed {}", run.strategy_name(), run.seed);
    let label = if stretch > 1 { "Generation (means of stretches)" } else { "Generation" };
    let x = Axis::linear(label, run.last_generation.into());
    let y = Axis::linear(
        "Score: pegs left, or 0 for the goal",
        series(2).iter().map(|point| point.1).fold(0.0, f64::max),
    );
    let mut chart = Chart::new(&title, x, y, [620.0, 300.0]);
    for (score, name, ink) in [(2, "worst", Ink(4)), (1, "mean", Ink(2)), (0, "best", Ink(0))] {
        let points = series(score);
        chart.line(&points, ink);
        chart.name(name, ink);
        if let [only] = points[..] {
            chart.dot(only, ink);
        }
    }
    chart.finish(36.0).svg()
}
