//! Which single-vacancy starts of a board can finish where.

use super::limits::{Budget, Limits};
use super::search::{Extent, search};
use crate::machinery::bound::Bound;
use crate::machinery::class::Classes;
use crate::machinery::symmetry::Symmetry;
use crate::parallel;
use crate::rules::{Goal, Hole, Outcome, Position, Problem};

/// A full board with one hole empty, and a hole for the last peg.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SurveyEntry {
    /// The hole that starts empty.
    pub empty: Hole,
    /// The goal.
    pub finish: Hole,
    /// Whether it can be done.
    pub outcome: Outcome,
}

/// Decides every pair of holes on a problem's board, up to symmetry, on the current rayon pool.
///
/// The problem's own start and goal play no part. Pairs that the limits leave open are unknown.
pub fn survey(problem: &Problem, limits: &Limits) -> Vec<SurveyEntry> {
    survey_from(problem, problem.board().full(), limits)
}

/// Like [`survey`], where only one of these holes may start empty.
pub(crate) fn survey_from(
    problem: &Problem,
    starts: Position,
    limits: &Limits,
) -> Vec<SurveyEntry> {
    let (board, budget) = (problem.board(), Budget::new(limits));
    let symmetries = Symmetry::fixing(board, &[starts]);
    let pair = |empty, finish| problem.with(board.full().without(empty), Goal::Hole(finish)).ok();
    // Position classes cost next to nothing, so they have their say whatever the limits are.
    let mut entries = Vec::new();
    for empty in starts.holes() {
        let classes = Classes::new(board, board.full().without(empty));
        let is_least = |&finish: &Hole| {
            symmetries.iter().all(|turn| (empty, finish) <= (turn.hole(empty), turn.hole(finish)))
        };
        for finish in board.holes().filter(is_least) {
            let proof = pair(empty, finish).and_then(|pair| Bound::by(&pair, &classes).proof);
            let outcome = proof.map_or(Outcome::Unknown, Outcome::Impossible);
            entries.push(SurveyEntry { empty, finish, outcome });
        }
    }
    for (round, slice) in Budget::slices().enumerate() {
        let is_open = |entry: &&mut SurveyEntry| entry.outcome == Outcome::Unknown;
        parallel::map(entries.iter_mut().filter(is_open), |entry| {
            // Played backward on the complement, a game swaps its two holes. One way may be easier.
            let (empty, finish) = if round % 2 == 0 {
                (entry.empty, entry.finish)
            } else {
                (entry.finish, entry.empty)
            };
            if budget.spend(0).is_ok()
                && let Some(pair) = pair(empty, finish)
            {
                entry.outcome = search(&pair, Extent::Goal, &budget.slice(slice)).outcome;
            }
        });
    }
    entries
}
