//! A run's figures, generation by generation and in stretches.

use super::thinning::is_round;
use crate::evolution::{Generation, Logbook, Merit, Run};

/// A stretch is one generation up to the 256th, and after that under 1% of those before it.
const STRETCH_BITS: u32 = 8;

/// One generation's figures.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub evaluations: u64,
    pub best: u8,
    pub mean: f64,
    pub worst: u8,
    pub diversity: f32,
    /// Those of the shortest game so far, once moves are being shortened.
    pub moves: Option<u8>,
}

/// Some generations in a row, as one point of a plot.
#[derive(Clone, Copy)]
struct Stretch {
    first: u32,
    last: u32,
    /// The extremes of the best and the worst, and the means of the rest.
    row: Row,
}

#[derive(Clone)]
pub(crate) struct History {
    rows: Logbook<Row, Merit>,
    /// Every generation counts in these, even where the rows are thinned.
    stretches: Vec<Stretch>,
    /// Whether the run has no generations, and so no diversity either.
    is_by_evaluations: bool,
}

impl History {
    pub(super) fn new() -> Self {
        Self { rows: Logbook::new(), stretches: Vec::new(), is_by_evaluations: false }
    }

    /// For a strategy that has no generations.
    pub(super) fn by_evaluations(run: &Run) -> Self {
        let mut history = Self { is_by_evaluations: true, ..Self::new() };
        for (number, entry) in (0..).zip(run.history()) {
            history.add(
                Generation { number, ..entry },
                0.0,
                Merit { score: entry.best, moves: None },
            );
        }
        history
    }

    /// `record` is that of the run's best walk so far.
    pub(super) fn add(&mut self, generation: Generation, diversity: f32, record: Merit) {
        let Generation { number, evaluations, best, mean, worst } = generation;
        let row = Row { evaluations, best, mean, worst, diversity, moves: record.moves };
        self.rows.add(row, record);
        // A gain begins a stretch, so that every record is plotted.
        let is_gain = self.rows.records().last().is_some_and(|gain| gain.0 == number);
        let is_joined = |last: &&mut Stretch| {
            // Without generations it also ends one, so that it is plotted at its own evaluation.
            let is_after_gain = self.is_by_evaluations
                && self.rows.records().iter().any(|gain| gain.0 == last.last);
            !is_gain && !is_after_gain && !is_round(number, STRETCH_BITS)
        };
        match self.stretches.last_mut().filter(is_joined) {
            Some(stretch) => stretch.extend(row),
            None => self.stretches.push(Stretch { first: number, last: number, row }),
        }
    }

    /// Every generation by its number, unless the run was very long.
    pub fn rows(&self) -> &[(u32, Row)] {
        self.rows.entries()
    }

    /// The walks scored up to a generation that set a record.
    pub fn evaluations_by(&self, number: u32) -> Option<u64> {
        self.rows.entry(number).map(|row| row.evaluations)
    }

    /// The first generation that shares its stretch with another.
    pub fn first_merged(&self) -> Option<u32> {
        self.stretches
            .iter()
            .find(|stretch| stretch.last > stretch.first)
            .map(|stretch| stretch.first)
    }

    /// A point for each stretch that has a value, at its last generation or evaluation.
    pub fn series(&self, value: impl Fn(&Row) -> Option<f64>) -> Vec<(f64, f64)> {
        let point = |Stretch { last, row, .. }: &Stretch| {
            let time =
                if self.is_by_evaluations { row.evaluations as f64 } else { f64::from(*last) };
            Some((time, value(row)?))
        };
        self.stretches.iter().filter_map(point).collect()
    }

    /// The best score. Between the evaluations that have a point, it is known to have stood still.
    pub fn best(&self) -> Vec<(f64, f64)> {
        let mut corners: Vec<(f64, f64)> = Vec::new();
        for (time, best) in self.series(|row| Some(row.best.into())) {
            let held = corners.last().map(|corner| (time, corner.1));
            corners.extend(held.filter(|held| self.is_by_evaluations && held.1 != best));
            corners.push((time, best));
        }
        corners
    }
}

impl Stretch {
    fn extend(&mut self, next: Row) {
        self.last += 1;
        let (row, count) = (self.row, self.last - self.first + 1);
        self.row = Row {
            evaluations: next.evaluations,
            best: row.best.min(next.best),
            mean: row.mean + (next.mean - row.mean) / f64::from(count),
            worst: row.worst.max(next.worst),
            diversity: row.diversity + (next.diversity - row.diversity) / count as f32,
            moves: row.moves,
        };
    }
}
