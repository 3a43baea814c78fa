//! A run's figures, generation by generation and in stretches.

use super::member::Member;
use super::thinning::is_round;
use crate::evolution::{Generation, Logbook, Merit};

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
}

impl History {
    pub(super) fn new() -> Self {
        Self { rows: Logbook::new(), stretches: Vec::new() }
    }

    /// `record` is the run's best walk so far.
    pub(super) fn add(&mut self, generation: Generation, diversity: f32, record: &Member) {
        let Generation { number, evaluations, best, mean, worst } = generation;
        let row = Row { evaluations, best, mean, worst, diversity, moves: record.merit.moves };
        self.rows.add(row, record.merit);
        // A gain begins a stretch, so that every record is plotted.
        let is_gain = record.born == number;
        match self.stretches.last_mut().filter(|_| !is_gain && !is_round(number, STRETCH_BITS)) {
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

    /// A point for each stretch that has a value, at its last generation.
    pub fn series(&self, value: impl Fn(&Row) -> Option<f64>) -> Vec<(f64, f64)> {
        let point = |stretch: &Stretch| Some((f64::from(stretch.last), value(&stretch.row)?));
        self.stretches.iter().filter_map(point).collect()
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
