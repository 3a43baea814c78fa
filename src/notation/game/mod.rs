//! Reads a game as people write it: as jumps in any numbering, as drawn positions, or as both.

mod attempts;
mod drawings;
mod moves;
mod numbering;
mod parts;
mod positions;
mod remarks;
mod replay;
mod tokens;
mod words;

use super::board::header;
use super::error::Place;
use super::{ReadError, check_format, text};
use crate::rules::Problem;
use attempts::Evidence;
pub(crate) use numbering::Numbering;
use positions::Drawn;
pub(crate) use positions::embedded_problem;
pub(crate) use replay::replay_cells;
pub use replay::{Fault, Replay};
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
    let stored = positions::board_file(&text).and_then(|file| file.split_once("format: "));
    stored.and_then(|(_, rest)| rest.lines().next()?.parse().ok()).map(check_format).transpose()?;

    let (drawings, mut rest) = drawings::take(problem.board(), &text)?;
    // A pattern's holes would pass for jumps.
    rest.iter_mut().filter(|line| header::is_goal(line)).for_each(String::clear);
    let drawn = positions::read(problem, &drawings);
    let positions: Vec<_> = drawn.iter().flat_map(|d| &d.positions).map(|&(_, at)| at).collect();
    let lines: Vec<_> = text.lines().collect();
    let evidence = Evidence { problem, lines: &lines, forced, drawn: &positions };
    let written = Script::new(&rest).and_then(|script| attempts::read(&script, &evidence));
    match drawn {
        Some(drawn) => reconcile(drawn, written),
        None => written?
            .ok_or_else(|| ReadError::new("no jumps were found; write them as `d2-d4, f3-d3`")),
    }
}

/// Chooses between the game that a text draws and the one that it spells out.
fn reconcile(
    drawn: Drawn,
    written: Result<Option<Replay>, ReadError>,
) -> Result<Replay, ReadError> {
    let Drawn { positions, replay: mut shown, has_diagrams } = drawn;
    let (problem, played) = (shown.game.problem(), shown.game.jumps().len());
    let is_a_game = shown.fault.is_none() && played > 0;
    let is_alone = positions.len() < 2;
    match written {
        // Board strings are exact, and a table of them has numbers that are no jumps.
        _ if is_a_game && !has_diagrams => Ok(shown),
        Ok(Some(mut replay)) if replay.fault.is_none() => {
            // A lone drawing does not show which of its symbols is the peg.
            let has = |position| replay.game.positions().contains(&position);
            let stray =
                positions.iter().find(|&&(_, at)| !has(at) && !has(at ^ problem.board().full()));
            let Some((line, _)) = stray else { return Ok(replay) };
            let disagreement =
                format!("the position on line {line} is not one that the jumps reach");
            if is_a_game && played >= replay.game.jumps().len() {
                shown
                    .notes
                    .push(format!("{disagreement}, so the game was taken from the diagrams"));
                return Ok(shown);
            }
            replay.notes.push(format!("{disagreement}, and was passed over"));
            Ok(replay)
        }
        Ok(Some(replay)) if !replay.game.jumps().is_empty() || is_alone && has_diagrams => {
            Ok(replay)
        }
        Err(error) if is_alone && has_diagrams => Err(error),
        unread => {
            if is_a_game && !matches!(unread, Ok(None)) {
                shown.notes.push("the text between the diagrams was not read as jumps".to_owned());
            }
            match (&shown.fault, positions.first()) {
                // No jump is to blame for a diagram of another problem.
                (Some(Fault { jump: 1, line: Some(line), reason }), Some(first))
                    if has_diagrams && first.0 == *line =>
                {
                    let mend = "name the board that the game is for, or give its start with --pegs";
                    Err(Place { line: *line, column: 1 }.error(format!("{reason}; {mend}")))
                }
                _ => Ok(shown),
            }
        }
    }
}
