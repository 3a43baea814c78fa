//! Hints, the coach's marks and the way back from a lost game.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use crate::clock::Instant;
use crate::rules::{Aim, Game, Jump, Outcome, Problem};
use crate::solver::{Hint, Limits, WinningPositions, best_finish, hint, solve};
use crate::sorting::sort;

/// A larger board has too many winning positions to list them while the player waits.
const MOST_MAPPED_HOLES: usize = 33;
/// With fewer pegs, a search is as good as instant.
const FEWEST_MAPPED_PEGS: usize = 22;
const MOMENT: Duration = Duration::from_millis(5);
const GRACE: Duration = Duration::from_millis(400);

/// Where a game can be taken up again.
#[derive(Debug, PartialEq)]
pub(super) struct WayBack {
    /// The jumps to keep, and the best score that is known to be possible after them.
    pub place: Option<(usize, usize)>,
    /// Whether every later position is known to fall short.
    pub is_certain: bool,
}

pub(super) struct Adviser {
    /// The listed problems that are worth a table, each with its own once it is made.
    tables: Vec<(Problem, OnceLock<WinningPositions>)>,
    /// Held while a table is made, so that their memory does not add up.
    mapping: Mutex<()>,
}

impl Adviser {
    pub fn new(problems: &[Problem]) -> Self {
        let is_worth = |p: &&Problem| {
            p.aim() == Aim::Goal
                && p.board().holes().len() <= MOST_MAPPED_HOLES
                && p.start().pegs() >= FEWEST_MAPPED_PEGS
        };
        let tables = problems.iter().filter(is_worth).map(|p| (p.clone(), OnceLock::new()));
        Self { tables: tables.collect(), mapping: Mutex::default() }
    }

    fn table(&self, problem: &Problem) -> Option<&OnceLock<WinningPositions>> {
        self.tables.iter().find(|(ours, _)| ours.is_same_as(problem)).map(|(_, table)| table)
    }

    /// Makes a problem's table if it is worth one, and says whether it has one now. Without it,
    /// hints come from searches.
    pub fn map(&self, problem: &Problem, limits: &Limits) -> bool {
        let Some(table) = self.table(problem) else { return false };
        let _turn = self.mapping.lock();
        table.get().is_some()
            || WinningPositions::new(problem, limits).is_ok_and(|made| table.set(made).is_ok())
    }

    /// Where the aim is a long sweep or many pegs, only a game that has `at_least` so many wins.
    pub fn hint(&self, game: &Game, limits: &Limits) -> Hint {
        if game.problem().aim().measure().is_some() {
            return hint_for_enough(game, limits);
        }
        let table = self.table(game.problem()).and_then(OnceLock::get);
        table.map_or_else(|| hint(game, limits), |table| table.hint(game, limits))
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

    /// The last position of a game from which a score, or a better one, can be reached.
    pub fn rewind(&self, game: &Game, wanted: usize, limits: &Limits) -> WayBack {
        let (began, mut place) = (Instant::now(), None);
        let mut open: Vec<_> = (0..=game.jumps().len()).rev().collect();
        // A quick round first, so that hard positions do not use up the time of the easy ones.
        for slice in [limits.time / 80, limits.time / 16, limits.time / 3] {
            for played in open.clone() {
                let Some(limits) = within(limits, began, slice) else { break };
                if !open.contains(&played) {
                    continue;
                }
                // No jump brings back what was lost, so an answer settles all on one side of it.
                match self.score_in_reach(
                    &Game::of(game.problem(), &game.jumps()[..played]),
                    wanted,
                    &limits,
                ) {
                    None => {}
                    Some(score) if score <= wanted => {
                        place = Some((played, score));
                        open.retain(|&other| other > played);
                    }
                    _ => open.retain(|&other| other < played),
                }
            }
            // What is left is hard. A win is quicker to find than a loss is to prove, and wins come first.
            sort(&mut open);
        }
        WayBack { place, is_certain: open.is_empty() }
    }

    /// A score within reach that is good enough, or else one that shows that none is.
    fn score_in_reach(&self, game: &Game, wanted: usize, limits: &Limits) -> Option<usize> {
        if wanted > game.problem().objective().near_miss().unwrap_or(0) {
            let answer = solve(&game.problem_after(game.jumps().len()), limits);
            return Some(answer.game.score()).filter(|&score| score <= wanted || answer.proven);
        }
        match self.hint(game, limits) {
            Hint::Goal(_) => Some(0),
            Hint::OtherHole(_) => Some(1),
            Hint::Lost => Some(usize::MAX),
            Hint::Unknown => None,
        }
    }
}

fn hint_for_enough(game: &Game, limits: &Limits) -> Hint {
    let (answer, played) = (best_finish(game, limits), game.jumps().len());
    if answer.game.is_won() && answer.game.score() == 0 {
        Hint::Goal(Game::of(&game.problem_after(played), &answer.game.jumps()[played..]))
    } else if answer.proven || matches!(answer.outcome, Outcome::Impossible(_)) {
        Hint::Lost
    } else {
        Hint::Unknown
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
    use crate::rules::arbitrary::{check, games, problems};

    /// The most that any way on from a game has of its aim's measure.
    fn most(game: &Game) -> Option<usize> {
        let further = game.legal_jumps().filter_map(|jump| most(&game.clone().then(jump)));
        further.max().or(game.measure())
    }

    #[test]
    fn hints_toward_a_sweep_or_many_pegs_agree_with_every_way_on() {
        let (adviser, limits, mut under_way) = (Adviser::new(&[]), Limits::default(), 0);
        let mut agree = |game: &Game| {
            let best = best_finish(game, &limits);
            assert_eq!(best.game.measure(), most(game), "{game:?}");
            assert!(best.game.jumps().starts_with(game.jumps()));
            let Some(most) = most(game) else { return };
            under_way +=
                usize::from(best.game.sweep() > best.game.jumps().len() - game.jumps().len());
            assert!(best.proven);
            for wanted in [most, most + 1] {
                let aim = game.problem().aim().content_with(Some(wanted));
                let Ok(problem) = game.problem().with_aim(aim) else { continue };
                match adviser.hint(&Game::of(&problem, game.jumps()), &limits) {
                    Hint::Goal(line) => {
                        let whole = Game::of(&problem, &[game.jumps(), line.jumps()].concat());
                        assert_eq!(whole.measure(), Some(wanted));
                    }
                    hint => assert_eq!((hint, wanted), (Hint::Lost, most + 1)),
                }
            }
        };
        check(600, games(problems(12), &[0, 1, 2, 3]), |game| {
            for aim in [Aim::LongestSweep { at_least: None }, Aim::MostPegs { at_least: None }] {
                let problem = game.problem().with_aim(aim).unwrap();
                agree(&Game::of(&problem, game.jumps()));
                let best = solve(&problem, &limits).game;
                (1..best.jumps().len())
                    .for_each(|cut| agree(&Game::of(&problem, &best.jumps()[..cut])));
            }
        });
        assert!(under_way > 5, "{under_way}");
    }

    #[test]
    fn an_abandoned_request_looks_at_no_further_position() {
        let game = Game::new(built_in("triangle").unwrap()).played_while(|_| true);
        let (adviser, limits) = (Adviser::new(&[]), Limits::default());
        let start = Game::new(built_in("french-center").unwrap());
        let marks = || adviser.coach(&start, &limits).into_iter().map(|(_, mark)| mark);
        let rewind = || adviser.rewind(&game, 1, &limits);
        assert!(rewind().is_certain && marks().all(|mark| mark == Hint::Lost));
        limits.monitor.cancel();
        assert_eq!(rewind(), WayBack { place: None, is_certain: false });
        assert!(marks().all(|mark| mark == Hint::Unknown));
    }
}
