//! Reads a game as people write it. Numberings collide, so the text is replayed under each, and
//! the one that is legal throughout is kept.

mod moves;
mod numbering;
mod parts;
mod positions;
mod replay;
mod tokens;

use super::{ReadError, text};
use crate::rules::Problem;
pub(crate) use numbering::Numbering;
pub(crate) use positions::embedded_problem;
pub(crate) use replay::replay_cells;
pub use replay::{Fault, Replay};
use replay::{Written, is_in_line, replay};
use tokens::Script;

/// What the user says about a game, beside its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOptions {
    /// How holes are written, such as `holes-0`, for a text that is legal in several ways.
    pub notation: Option<String>,
}

/// Reads a game in any of the notations that `docs/notation.md` shows.
pub fn read_game(
    problem: &Problem,
    bytes: &[u8],
    options: &GameOptions,
) -> Result<Replay, ReadError> {
    let text = text::decode(bytes)?;
    let forced = options.notation.as_deref().map(Numbering::named).transpose()?;
    if let Some(jumps) = positions::read(problem, &text) {
        return Ok(replay(problem, &jumps, "one position a line".to_owned()));
    }
    let script = Script::new(&text)?;
    let (mut readings, mut errors) = (Vec::new(), Vec::new());
    for numbering in Numbering::ALL.into_iter().filter(|n| forced.is_none_or(|forced| forced == *n))
    {
        for reading in moves::read(&script, numbering, problem.board()) {
            match reading {
                Ok(mut moves) => {
                    drop_echo(&mut moves.jumps);
                    let mut replay = replay(
                        problem,
                        &moves.jumps,
                        format!("{}{}", numbering.describe(), moves.form),
                    );
                    replay.notes = moves.notes;
                    // A few jumps that fit a rare numbering are more likely a slip in a usual one.
                    let credible =
                        forced.is_some() || !numbering.is_rare() || replay.game.jumps().len() > 3;
                    let in_line =
                        moves.jumps.iter().filter(|jump| is_in_line(problem, jump)).count();
                    let merit =
                        (credible, replay.fault.is_none(), in_line, replay.game.jumps().len());
                    readings.push((merit, numbering, replay));
                }
                Err(error) => errors.push(error),
            }
        }
    }
    readings.sort_by_key(|reading| std::cmp::Reverse(reading.0));
    // The error that came furthest is the one from the notation that the writer meant.
    let furthest = errors.into_iter().rev().max_by_key(|(jumps, _)| *jumps);
    let mut readings = readings.into_iter().filter(|(merit, ..)| {
        merit.0 && furthest.as_ref().is_none_or(|error| merit.1 || merit.2 >= error.0)
    });
    let Some((merit, _, mut best)) = readings.next() else {
        let nothing = || ReadError::new("no jumps were found; write them as `d2-d4, f3-d3`");
        return Err(furthest.map_or_else(nothing, |(_, error)| error));
    };
    if let Some((_, other, _)) = readings
        .find(|other| merit.1 && other.0.1 && !other.1.is_rare() && other.2.game != best.game)
    {
        best.notes.push(format!(
            "the text is also legal as {}, which is another game; --notation {} reads it so",
            other.describe(),
            other.name()
        ));
    }
    Ok(best)
}

/// `solve` prints a game twice: as a table with the middle holes, and then in short without them.
fn drop_echo(jumps: &mut Vec<Written>) {
    let (table, short) = jumps.split_at(jumps.len() / 2);
    let echoes = |(row, jump): (&Written, &Written)| match row.cells {
        Ok((from, Some(_), to)) => jump.cells == Ok((from, None, to)),
        _ => false,
    };
    if table.len() == short.len() && table.iter().zip(short).all(echoes) {
        jumps.truncate(table.len());
    }
}
