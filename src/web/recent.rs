//! Unfinished work, kept so that the next request need not start it again.
//!
//! A request always says all that it wants, so losing what is kept here costs only time.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

/// Enough for a few tabs.
const MOST_KEPT: usize = 4;
/// How long new work goes on before the page is shown how far it has come.
pub(super) const SLICE: Duration = Duration::from_millis(150);
const UNPOISONED: &str = "nothing panics while holding it";

pub(super) struct Recent<K, V>(Mutex<VecDeque<(K, V)>>);

impl<K: PartialEq, V> Recent<K, V> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn take(&self, key: &K) -> Option<V> {
        let mut kept = self.0.lock().expect(UNPOISONED);
        let place = kept.iter().position(|(other, _)| other == key)?;
        kept.remove(place).map(|(_, work)| work)
    }

    pub fn keep(&self, key: K, work: V) {
        let mut kept = self.0.lock().expect(UNPOISONED);
        kept.push_front((key, work));
        kept.truncate(MOST_KEPT);
    }
}
