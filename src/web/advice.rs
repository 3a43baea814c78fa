//! Hints, the coach's marks and the way back from a lost game.

use std::sync::{Arc, Mutex, Once, OnceLock};
use std::time::{Duration, Instant};

use super::server::searches::MEMORY;
use crate::rules::{Game, Jump, Problem};
use crate::solver::{Atlas, Hint, Limits, hint};

/// A larger board has too many winning positions to list them while the player waits.
const MOST_MAPPED_HOLES: usize = 33;
/// With fewer pegs, a search is as good as instant.
const FEWEST_MAPPED_PEGS: usize = 22;
const MOMENT: Duration = Duration::from_millis(5);
const GRACE: Duration = Duration::from_millis(400);

struct Entry {
    problem: Problem,
    begun: Once,
    atlas: Arc<OnceLock<Atlas>>,
}

pub(super) struct Adviser {
    /// The listed problems that are worth an atlas, each with its own once it is made.
    atlases: Vec<Entry>,
    /// Held while an atlas is made, so that their memory does not add up.
    mapping: Arc<Mutex<()>>,
}

impl Adviser {
    pub fn new(problems: &[Problem]) -> Self {
        let is_worth = |p: &&Problem| {
            p.board().holes().len() <= MOST_MAPPED_HOLES && p.start().pegs() >= FEWEST_MAPPED_PEGS
        };
        let atlases = problems.iter().filter(is_worth).map(|problem| Entry {
            problem: problem.clone(),
            begun: Once::new(),
            atlas: Arc::default(),
        });
        Self { atlases: atlases.collect(), mapping: Arc::default() }
    }

    fn entry(&self, problem: &Problem) -> Option<&Entry> {
        let is_same = |ours: &Problem| {
            (ours.board(), ours.start(), ours.goal())
                == (problem.board(), problem.start(), problem.goal())
        };
        self.atlases.iter().find(|entry| is_same(&entry.problem))
    }

    /// Starts on a problem's atlas in the background, the first time that it is played.
    pub fn warm_up(&self, problem: &Problem) {
        let Some(Entry { problem, begun, atlas }) = self.entry(problem) else {
            return;
        };
        begun.call_once(|| {
            let (problem, atlas, mapping) = (problem.clone(), atlas.clone(), self.mapping.clone());
            std::thread::spawn(move || {
                let _turn = mapping.lock();
                let limits =
                    Limits { time: Duration::from_secs(10), memory: MEMORY, ..Limits::default() };
                // Without an atlas, hints come from searches.
                Atlas::new(&problem, &limits).map(|made| atlas.set(made).is_ok())
            });
        });
    }

    pub fn hint(&self, game: &Game, limits: &Limits) -> Hint {
        let atlas = self.entry(game.problem()).and_then(|entry| entry.atlas.get());
        atlas.map_or_else(|| hint(game, limits), |atlas| atlas.hint(game, limits))
    }

    /// What is still possible after each legal jump.
    pub fn coach(&self, game: &Game, limits: &Limits) -> Vec<(Jump, Hint)> {
        let began = Instant::now();
        let mut marks: Vec<_> = game.legal_jumps().map(|jump| (jump, Hint::Unknown)).collect();
        // A quick round first, so that one hard jump does not use up the time of the easy ones.
        for slice in [limits.time / 40, limits.time / 3] {
            for (jump, mark) in marks.iter_mut().filter(|(_, mark)| *mark == Hint::Unknown) {
                let Some(limits) = within(limits, began, slice) else { break };
                *mark = self.hint(&game.clone().then(*jump), &limits);
            }
        }
        marks
    }

    /// The most jumps after which one peg, or the pattern, is known to be possible, and whether every later
    /// position is known to be lost.
    pub fn rewind(&self, game: &Game, limits: &Limits) -> (Option<usize>, bool) {
        let (began, mut is_certain) = (Instant::now(), true);
        for played in (0..=game.jumps().len()).rev() {
            let Some(limits) = within(limits, began, limits.time / 4) else { return (None, false) };
            let earlier = Game::of(game.problem(), &game.jumps()[..played]);
            match self.hint(&earlier, &limits) {
                Hint::Goal(_) | Hint::OtherHole(_) => return (Some(played), is_certain),
                Hint::Lost => {}
                Hint::Unknown => is_certain = false,
            }
        }
        (None, is_certain)
    }
}

/// A slice of the time that is left, unless the request is abandoned or overdue. Just past the
/// limit, a moment still decides an easy position.
fn within(limits: &Limits, began: Instant, slice: Duration) -> Option<Limits> {
    let left = limits.left_since(began);
    let is_wanted = !limits.monitor.is_cancelled() && began.elapsed() < limits.time + GRACE;
    is_wanted.then(|| Limits { time: left.time.max(MOMENT).min(slice), ..left })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::built_in;

    #[test]
    fn an_abandoned_request_looks_at_no_further_position() {
        let game = Game::new(built_in("triangle").unwrap()).played_while(|_| true);
        let (adviser, limits) = (Adviser::new(&[]), Limits::default());
        let start = Game::new(built_in("french-center").unwrap());
        let marks = || adviser.coach(&start, &limits).into_iter().map(|(_, mark)| mark);
        assert!(adviser.rewind(&game, &limits).1 && marks().all(|mark| mark == Hint::Lost));
        limits.monitor.cancel();
        assert_eq!(adviser.rewind(&game, &limits), (None, false));
        assert!(marks().all(|mark| mark == Hint::Unknown));
    }
}
