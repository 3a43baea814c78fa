//! Decides among the numberings, which collide: one legal game, an illegal jump, or a refusal.

use super::attempt::{Attempt, TELLING, attempts};
use super::drawings::Drawings;
use super::numbering::{Numbering, Rank};
use super::phrases::{Part, Phrase, Role};
use super::replay::{Replay, Written, is_in_line, replay};
use super::script::Script;
use crate::notation::error::{Place, quoted};
use crate::notation::{BoardOptions, ReadError};
use crate::rules::{Cell, Game, Lattice, Problem};
use crate::sorting::distinct;
use crate::words::{Remedy, listed};

/// The game that a script spells out, or nothing if it has no jumps.
pub(super) fn read(
    problem: &Problem,
    script: &Script,
    drawings: &Drawings,
    forced: Option<Numbering>,
) -> Result<Option<Replay>, ReadError> {
    let all = attempts(problem, script, drawings, forced);
    let Some(best) = all.first() else { return Ok(None) };
    let taken = best.phrases.iter().filter(|phrase| phrase.role != Role::Remark);
    let taken = distinct(taken.map(|phrase| phrase.line.start.line));
    let is_dropped = |phrase: &&Phrase| {
        let is_plain = phrase.wording.is_empty() && phrase.jumps().any(Part::is_tied);
        is_plain && !taken.contains(&phrase.line.start.line)
    };
    if let Some(phrase) = all.iter().flat_map(|attempt| &attempt.phrases).find(is_dropped) {
        let others = best.numbering.description;
        return Err(phrase
            .line
            .refuse(format!("has jumps, but others use {others}; write all alike")));
    } else if best.is_legal() {
        return legal(&all, script).map(Some);
    }
    let wider = [Lattice::Triangular, Lattice::Diagonal].into_iter().filter(|&lattice| {
        let options = BoardOptions { lattice: Some(lattice), ..BoardOptions::default() };
        let reads = |other: Problem| {
            let all = attempts(&other, script, drawings, forced);
            all.first()
                .is_some_and(|first| first.is_legal() && first.written.len() >= best.written.len())
        };
        lattice.axes().len() > problem.board().lattice().axes().len()
            && options.apply(problem).is_ok_and(reads)
    });
    let wider: Vec<_> = wider.map(|lattice| lattice.to_string()).collect();
    if !wider.is_empty() {
        let (lattice, others) = (problem.board().lattice(), listed(&wider, "or"));
        let cause = format!(
            "this game has diagonal jumps that the {lattice} lattice lacks; it is legal on the {others} one"
        );
        return Err(ReadError::new(cause).with_remedies(Remedy::each("lattice", wider)));
    }
    illegal(best).map(Some)
}

/// The best of the attempts, which is legal, unless another is as good.
fn legal(attempts: &[Attempt], script: &Script) -> Result<Replay, ReadError> {
    let (best, mut replay) = (&attempts[0], attempts[0].replay.clone());
    if let Some(line) = best.unreached {
        return Err(Place { line, column: 1 }.error(
            "the jumps do not reach the position that is drawn here; mend one or the other",
        ));
    }
    let is_a_rival = |other: &&Attempt| {
        other.is_legal()
            && other.unreached.is_none()
            && other.explained == best.explained
            && other.replay.game != replay.game
    };
    let notation = |attempt: &Attempt| format!("the notation {}", attempt.numbering.name);
    match attempts.iter().find(is_a_rival) {
        Some(rival) if rival.numbering.rank == best.numbering.rank => {
            let [first, second] = [best, rival]
                .map(|a| format!("in {} as {}", notation(a), quoted(&a.replay.game.to_string())));
            return Err(ReadError::new(format!(
                "the game can be read in two ways: {first}, or {second}"
            ))
            .with_remedies(Remedy::each("notation", [best, rival].map(|a| a.numbering.name))));
        }
        Some(rival) if script.has_columns_first && rival.numbering.name.contains("column-row") => {
            replay = rival.replay.clone();
        }
        Some(rival) if rival.numbering.rank == Rank::Mirror => {
            replay.notes.push(format!("{} would give this game's mirror image", notation(rival)));
        }
        _ => {}
    }
    Ok(replay)
}

/// An attempt that is not legal, if its text was understood well enough to blame a jump.
fn illegal(attempt: &Attempt) -> Result<Replay, ReadError> {
    let Attempt { written, phrases, replay: read, .. } = attempt;
    if !is_understood(attempt) {
        return Err(written[0].place().error(
            "no notation makes this text jumps on this board; check the board, or write the \
             jumps as `d2-d4, f3-d3`",
        ));
    } else if let Some(error) = &attempt.error {
        return Err(error.clone());
    }
    let (played, rest) = written.split_at(read.game.jumps().len());
    let lines = played.last().and_then(|jump| jump.line).unwrap_or(0)..=rest[0].place().line;
    let has_plain_lines = phrases.iter().any(|phrase| phrase.role == Role::Jumps);
    let is_doubtful = |phrase: &&Phrase| match phrase.role {
        _ if !lines.contains(&phrase.line.start.line) => false,
        Role::Jumps => false,
        Role::Odd => has_plain_lines,
        Role::Remark => {
            phrase.parts.len() > 1 && !played.is_empty()
                || phrase.begins_with_a_hole()
                || phrase.jumps().count() > 0
        }
    };
    if let Some(phrase) = phrases.iter().find(is_doubtful) {
        return Err(phrase.line.refuse(
            "is worded unlike the other lines, and the game breaks off there. Write its jumps \
             like the others, or put `#` before it if it is a remark",
        ));
    }
    let again = replay(read.game.problem(), rest, "");
    let is_over = |game: &Game| game.legal_jumps().next().is_none();
    let fewest = if is_over(&read.game) { 2 } else { TELLING };
    let is_whole = again.fault.is_none() || is_over(&again.game);
    if is_whole && again.game.jumps().len().min(played.len()) >= fewest {
        return Err(rest[0].place().error("a second game begins here; keep one game to a file"));
    }
    Ok(read.clone())
}

/// Whether so many of the jumps could be legal somewhere that the numbering must be the right one.
fn is_understood(attempt: &Attempt) -> bool {
    let Attempt { written, phrases, replay: Replay { game, .. }, .. } = attempt;
    let (problem, has_names) = (game.problem(), attempt.numbering.has_names());
    let in_line = |jumps: &[Written]| jumps.iter().filter(|jump| is_in_line(problem, jump)).count();
    let has_own_words = phrases.iter().any(|line| line.parts.len() > 1 && !line.wording.is_empty());
    match (&written[..], game.jumps().len()) {
        ([], _) => true,
        // Among words of their own, a few numbers may as well be rows and columns.
        (few, 0) if few.len() < 2 * TELLING && has_own_words && !has_names => false,
        ([_, _, ..], 0) if is_legal_otherwise(problem, written) => false,
        // The first line may give a size.
        ([first, second, ..], 0)
            if !has_names && first.line != second.line && !is_in_line(problem, first) =>
        {
            in_line(written) == written.len() - 1
                && replay(problem, &written[1..], "").fault.is_some()
        }
        (few, _) if few.len() < TELLING => in_line(few) > 0 || has_names,
        ([_, rest @ ..], 0) => in_line(rest) == rest.len(),
        (all, _) => 3 * in_line(all) >= 2 * all.len(),
    }
}

/// Whether the jumps would be legal if each were written backward, or from the peg that it takes.
fn is_legal_otherwise(problem: &Problem, written: &[Written]) -> bool {
    let backward = |[from, to]: [Cell; 2]| [to, from];
    let from_the_taken = |[over, far]: [Cell; 2]| {
        let to = Cell::new(over.row.midpoint(far.row), over.column.midpoint(far.column));
        [over.beyond(to), to]
    };
    [backward, from_the_taken].into_iter().any(|mend| {
        let mut game = Game::new(problem.clone());
        let mut jumps = written.iter().map(|jump| jump.ends().map(mend));
        jumps.all(|ends| ends.is_some_and(|[from, to]| game.play(from, to).is_ok()))
    })
}
