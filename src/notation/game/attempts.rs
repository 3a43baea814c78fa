//! Reads written jumps in every way, since notations collide, and keeps the best reading.

use std::cmp::Reverse;

use super::moves::groupings;
use super::numbering::Numbering;
use super::parts::phrases;
use super::remarks::{Selection, selections};
use super::replay::{Replay, Written, is_in_line, replay};
use super::tokens::{Kind, Script};
use crate::notation::ReadError;
use crate::rules::{Position, Problem};

const UNKNOWN_NOTATION: &str = "from here on, no notation makes the text jumps on this board; \
                                check the board, or write the jumps as `d2-d4, f3-d3`";

/// What is known of a text, beside its tokens.
pub(super) struct Evidence<'a> {
    pub problem: &'a Problem,
    pub lines: &'a [&'a str],
    pub forced: Option<Numbering>,
    /// The positions that it draws.
    pub drawn: &'a [Position],
}

/// One reading, as far as it got.
struct Attempt {
    numbering: Numbering,
    replay: Replay,
    error: Option<ReadError>,
    /// Its jumps that some position allows, less those that none does.
    fit: isize,
    /// How many of its positions the text draws.
    confirmed: usize,
}

impl Attempt {
    fn is_legal(&self) -> bool {
        self.replay.fault.is_none() && self.error.is_none()
    }

    /// Greater is better. An error counts only as far as it came, and gives way to an illegal jump.
    fn merit(&self) -> impl Ord + use<> {
        let is_empty_error = self.error.is_some() && self.fit <= 0;
        let played = self.replay.game.jumps().len();
        (self.is_legal(), self.confirmed, !is_empty_error, self.fit, self.error.is_none(), played)
    }

    /// Between selections of lines, the one that reads further has not taken a title for a jump.
    fn reach(&self) -> impl Ord + use<> {
        let fault = self.replay.fault.as_ref().and_then(|fault| fault.line);
        let error = self.error.as_ref().and_then(ReadError::line_and_column).map(|(line, _)| line);
        let played = if self.is_legal() { self.replay.game.jumps().len() } else { 0 };
        (self.is_legal(), fault.into_iter().chain(error).min(), played)
    }
}

/// The best reading, or nothing if the text has no holes.
pub(super) fn read(script: &Script, evidence: &Evidence) -> Result<Option<Replay>, ReadError> {
    let (board, variants) = (evidence.problem.board(), script.variants());
    let is_allowed = |numbering: &Numbering| evidence.forced.is_none_or(|f| f == *numbering);
    let mut attempts = Vec::new();
    for numbering in Numbering::ALL.into_iter().filter(is_allowed) {
        for script in variants.iter().filter(|_| numbering.suits(&variants[0], board)) {
            let selections = selections(&phrases(script, numbering, board), board);
            let bests = selections.iter().filter_map(|lines| best(lines, numbering, evidence));
            attempts.extend(bests.max_by_key(Attempt::reach));
        }
    }
    // A few jumps that fit a rare numbering are more likely a slip in a usual one.
    attempts.retain(|attempt| {
        evidence.forced.is_some()
            || !attempt.numbering.is_rare()
            || attempt.replay.game.jumps().len() > 3
    });
    attempts.sort_by_key(|attempt| Reverse(attempt.merit()));
    let Some((best, others)) = attempts.split_first() else { return Ok(None) };
    let mut replay = best.error.clone().map_or_else(|| Ok(best.replay.clone()), Err)?;
    let is_rival = |other: &&Attempt| {
        other.is_legal()
            && other.confirmed == best.confirmed
            && other.numbering != best.numbering
            && !other.numbering.is_rare()
            && other.replay.game != replay.game
            && other.replay.game.jumps().len() == replay.game.jumps().len()
    };
    if let Some(Attempt { numbering, .. }) = others.iter().find(is_rival) {
        replay.notes.push(format!(
            "the text is also legal as {}, which is another game; --notation {} reads it so",
            numbering.describe(),
            numbering.name()
        ));
    }
    Ok(Some(replay))
}

/// The best way to group some lines' parts.
fn best(selection: &Selection, numbering: Numbering, evidence: &Evidence) -> Option<Attempt> {
    let Evidence { problem, lines, drawn, .. } = *evidence;
    if selection.parts.is_empty() && selection.error.is_none() {
        return None;
    }
    let attempts = groupings(&selection.parts).into_iter().filter_map(|grouping| {
        let (mut jumps, error) = grouping.jumps(problem.board().lattice(), lines);
        drop_echo(&mut jumps);
        let form = if grouping.has_directions() { ", each with a direction" } else { "" };
        let mut replay = replay(problem, &jumps, lines, numbering.describe() + form);
        // A won game has no room for a jump that was passed over.
        if !replay.game.is_won() {
            replay.notes.clone_from(&selection.notes);
        }
        let fit = jumps.iter().map(|jump| if is_in_line(problem, jump) { 1 } else { -1 }).sum();
        // Numbers that mostly make no jumps were not meant this way, so none of them is to blame.
        let is_misread = fit < 0 && jumps.len() > 2 && numbering.kind() != Kind::Name;
        let misread = is_misread.then(|| selection.parts[0].place.error(UNKNOWN_NOTATION));
        let attempt = Attempt {
            numbering,
            error: misread.or(error).or(selection.error.clone()),
            fit,
            confirmed: replay.game.positions()[1..].iter().filter(|p| drawn.contains(p)).count(),
            replay,
        };
        let is_won = attempt.is_legal() && attempt.replay.game.is_won();
        let counts =
            if selection.must_win { is_won } else { attempt.is_legal() || !grouping.is_a_guess };
        counts.then_some(attempt)
    });
    attempts.rev().max_by_key(Attempt::merit)
}

/// A solver may print its game twice, in short and at length. `solve` does, with a table that has
/// the middle holes. Without that sign, a few jumps that repeat are more likely a slip.
fn drop_echo(jumps: &mut Vec<Written>) {
    let (first, second) = jumps.split_at(jumps.len() / 2);
    let echoes = |(a, b): (&Written, &Written)| match (&a.cells, &b.cells) {
        (Ok(a), Ok(b)) => {
            (a.0, a.2) == (b.0, b.2) && (first.len() > 3 || a.1.is_some() && b.1.is_none())
        }
        _ => false,
    };
    if first.len() == second.len() && first.iter().zip(second).all(echoes) {
        jumps.truncate(first.len());
    }
}
