//! An entry for each of a run's generations, in bounded memory.

/// More than any default budget, so that only a run far past those is thinned.
const MOST_ENTRIES: usize = 200_000;

/// Keeps every generation at first. Whenever it is full, it goes on with half as many, evenly
/// spaced. It always has the latest generation, and each one that set a record:
/// a lower `Score` than any before.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Logbook<Entry, Score> {
    entries: Vec<(u32, Entry)>,
    spacing: u32,
    records: Vec<(u32, Score)>,
}

impl<Entry, Score: Ord + Copy> Logbook<Entry, Score> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), spacing: 1, records: Vec::new() }
    }

    /// The generations so far, which is the number of the next.
    pub fn generations(&self) -> u32 {
        self.entries.last().map_or(0, |(number, _)| number + 1)
    }

    pub fn add(&mut self, entry: Entry, score: Score) {
        let number = self.generations();
        if self.records.last().is_none_or(|&(_, best)| score < best) {
            self.records.push((number, score));
        }
        let is_full = self.entries.len() == MOST_ENTRIES;
        self.spacing *= if is_full { 2 } else { 1 };
        let is_kept = |(number, _): &(u32, Entry)| {
            number.is_multiple_of(self.spacing) || self.records.iter().any(|r| r.0 == *number)
        };
        if is_full {
            self.entries.retain(is_kept);
        }
        self.entries.pop_if(|latest| !is_kept(latest));
        self.entries.push((number, entry));
    }

    /// The generations that are kept, in order.
    pub fn entries(&self) -> &[(u32, Entry)] {
        &self.entries
    }

    /// A generation's entry, if it is kept.
    pub fn entry(&self, number: u32) -> Option<&Entry> {
        let place = self.entries.binary_search_by_key(&number, |entry| entry.0).ok()?;
        Some(&self.entries[place].1)
    }

    /// Each generation that beat all before it, with its best score. Generation 0 is the first.
    pub fn records(&self) -> &[(u32, Score)] {
        &self.records
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_even_steps_its_records_and_its_end() {
        let (mut logbook, records) = (Logbook::new(), [(0, 9), (7, 5), (1_234_567, 2)]);
        for number in 0..3_000_002 {
            let best =
                records.iter().find(|record| record.0 == number).map_or(9, |record| record.1);
            logbook.add((), best);
            assert!(logbook.entries().len() <= MOST_ENTRIES);
            assert_eq!(logbook.spacing == 1, (number as usize) < MOST_ENTRIES);
        }
        let is_kept = |n: &u32| n.is_multiple_of(16) || [7, 1_234_567, 3_000_001].contains(n);
        assert!(logbook.entries().iter().map(|entry| entry.0).eq((0..3_000_002).filter(is_kept)));
        assert_eq!(logbook.records(), records);
    }
}
