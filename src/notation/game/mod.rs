//! Reads a game as people write it: as jumps in any numbering, as drawn positions, or as both.
//!
//! `drawings` takes out whatever has the board's shape, and `script` clears the rest of talk. An
//! `attempt` reads that under one `numbering`, with `phrases` and `jumps`. `choice` keeps the one
//! legal reading, blames an illegal jump if the text was understood, or refuses.

mod attempt;
mod choice;
mod drawings;
mod embedded;
mod jumps;
mod numbering;
mod phrases;
mod replay;
mod script;
mod shapes;

use super::text::{self, regex};
use super::{ReadError, check_format};
use crate::rules::Problem;
use drawings::Drawings;
pub(crate) use embedded::{POSITIONS, embedded_problem};
pub(crate) use numbering::Numbering;
pub(crate) use replay::replay_cells;
pub use replay::{Fault, Replay};
use script::Script;

/// What the user says about a game, beside its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOptions {
    /// How holes are written, such as `holes-0`, for a text that is legal in several ways.
    pub notation: Option<String>,
}

/// Reads a game in any of the notations that `docs/notation.md` shows.
///
/// A [`Fault`] means that the text was understood and has an illegal jump. Text that was not
/// understood is an error.
pub fn read_game(
    problem: &Problem,
    bytes: &[u8],
    options: &GameOptions,
) -> Result<Replay, ReadError> {
    let (mut text, mut is_page_of_steps) = (text::decode(bytes)?, false);
    let forced = options.notation.as_deref().map(Numbering::named).transpose()?;
    if let Some(file) = embedded::board_file(&text) {
        let format =
            regex!(r"format: (\d{1,9})").captures(file).and_then(|found| found[1].parse().ok());
        format.map(check_format).transpose()?;
        text = text.replacen(file, &"\n".repeat(file.matches('\n').count()), 1);
        if let Some(positions) = text.find(&format!("\n{POSITIONS}")) {
            text.truncate(positions);
            is_page_of_steps = true;
        }
    } else if text.contains(['{', '[']) && serde_json::from_str::<serde_json::Value>(&text).is_ok()
    {
        // JSON may give each number a line.
        text = Vec::from_iter(text.split_whitespace()).join(" ");
    }
    let mut lines = text::lines(&text);
    lines.iter_mut().for_each(|line| line.text = text::plain(&line.text));

    let drawings = Drawings::take(problem.board(), &mut lines)?;
    let script = Script::new(lines)?;
    match choice::read(problem, &script, &drawings, forced) {
        Ok(Some(written)) => Ok(written),
        Ok(None) if is_page_of_steps => Ok(replay_cells(problem, &[], "a table of steps")),
        Ok(None) => drawings.replay(problem).unwrap_or_else(|| {
            Err(ReadError::new("no jumps were found; write them as `d2-d4, f3-d3`"))
        }),
        // Diagrams that lead to the very end leave no room for a jump that was not understood.
        Err(error) => match drawings.replay(problem) {
            Some(Ok(drawn)) if drawn.is_finished() && forced.is_none() => Ok(drawn),
            _ => Err(error),
        },
    }
}
