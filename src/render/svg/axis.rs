//! The scales of a plot, and their ticks.

use super::figure::{CHARACTER, shortened};
use crate::evolution::Run;
use crate::words::{abbreviated, grouped};

/// A scale from `least` to `most`.
#[derive(Clone)]
pub(crate) struct Axis {
    pub(crate) label: String,
    least: f64,
    most: f64,
    is_log: bool,
    pub(crate) ticks: Vec<(f64, String)>,
}

impl Axis {
    pub fn linear(label: &str, most: f64) -> Self {
        Self::between(label, 0.0, most)
    }

    /// Linear, between round numbers that hold these two.
    pub fn between(label: &str, least: f64, most: f64) -> Self {
        let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = steps.into_iter().find(|&step| (most - least) / step as f64 <= 6.0).unwrap_or(1);
        let first = least as u64 / step;
        let last = ((most / step as f64).ceil() as u64).max(first + 1);
        let ticks = (first..=last).map(|n| ((n * step) as f64, grouped(n * step))).collect();
        Self {
            label: label.to_owned(),
            least: (first * step) as f64,
            most: (last * step) as f64,
            is_log: false,
            ticks,
        }
    }

    /// Logarithmic from 1 on, with 0 a short way before it, since generation 0 can win.
    pub fn log(label: &str, most: f64) -> Self {
        let most = most.max(10.0);
        let values =
            [0].into_iter().chain((0..10).map(|power| 10_u64.pow(power))).map(|n| n as f64);
        let ticks = values.filter(|&n| n <= most).map(|n| (n, abbreviated(n))).collect();
        Self { label: label.to_owned(), least: 0.0, most, is_log: true, ticks }
    }

    /// For the course of one run. In a long one, most of what happens is early.
    pub fn of_run(run: &Run) -> Self {
        match run.last_generation {
            _ if !run.settings.strategy.has_generations() => {
                Self::log_between("Evaluations (log scale)", 1.0, run.evaluations as f64)
            }
            last @ ..=500 => Self::linear("Generation", last.into()),
            last => Self::log("Generation (log scale)", last.into()),
        }
    }

    /// Logarithmic, between round numbers from 1 up that hold these two.
    pub fn log_between(label: &str, least: f64, most: f64) -> Self {
        let rounds = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let rounds: Vec<_> = rounds.map(|round| round as f64).collect();
        let first = rounds.partition_point(|&round| round <= least).clamp(1, rounds.len() - 1) - 1;
        let last = rounds.partition_point(|&round| round < most).clamp(first + 1, rounds.len() - 1);
        // Every third is a power of ten.
        let step = if last - first < 6 { 1 } else { 3 * (last - first).div_ceil(18) };
        let ticks = (first..=last).filter(|at| at % step == 0).map(|at| rounds[at]);
        let ticks = ticks.map(|round| (round, abbreviated(round))).collect();
        Self {
            label: label.to_owned(),
            least: rounds[first],
            most: rounds[last],
            is_log: true,
            ticks,
        }
    }

    /// Names side by side across `width`. The first is at the value 0.5, the next at 1.5.
    pub fn columns(label: &str, names: &[String], width: f64) -> Self {
        let room = width / names.len() as f64 / CHARACTER;
        // Numbers can be left out, where a word must be cut.
        let widest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let step = (widest.min(7) as f64 / room).ceil().max(1.0);
        let tick = |(at, name): (usize, &String)| {
            (at as f64 + 0.5, shortened(name, (room * step).ceil() as usize))
        };
        let ticks = names.iter().enumerate().step_by(step as usize).map(tick).collect();
        Self { label: label.to_owned(), least: 0.0, most: names.len() as f64, is_log: false, ticks }
    }

    /// A scale of pixels, with nothing written on it.
    pub(crate) fn blank(most: f64) -> Self {
        Self { label: String::new(), least: 0.0, most, is_log: false, ticks: Vec::new() }
    }

    pub fn least(&self) -> f64 {
        self.least
    }

    pub fn most(&self) -> f64 {
        self.most
    }

    pub(crate) fn share(&self, value: f64) -> f64 {
        let scaled = |value: f64| match value {
            ..1.0 if self.is_log => 0.3 * value,
            _ if self.is_log => 0.3 + libm::log10(value),
            _ => value,
        };
        (scaled(value) - scaled(self.least)) / (scaled(self.most) - scaled(self.least))
    }
}
