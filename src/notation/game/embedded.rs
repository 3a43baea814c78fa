//! The problem that a game's own text holds.

use crate::notation::board::{has_words, read_lines};
use crate::notation::{BoardOptions, ReadError, Reading, read_problem, text};

/// The heading in a `steps.md` under which it draws the positions. They only repeat its table.
pub(crate) const POSITIONS: &str = "## Positions";
/// More than the start and the goal of the largest board take.
const MOST_LINES: usize = 300;

/// The board file in a `steps.md`, or the board string or diagram that a game begins with.
pub(crate) fn embedded_problem(
    bytes: &[u8],
    options: &BoardOptions,
) -> Result<Option<Reading>, ReadError> {
    let text = text::decode(bytes)?;
    let is_a_string = |word: &&str| {
        (word.len() == 49 || word.contains('/') && word.contains('1'))
            && word.chars().all(|c| "-01/".contains(c))
    };
    if let Some(board) =
        board_file(&text).or_else(|| text.split([' ', '\n', '`']).find(is_a_string))
    {
        return read_problem(board.as_bytes(), options).map(Some);
    }
    // The problem is the longest beginning that reads as one, and ends before a blank line or words.
    let lines = text::lines(&text);
    let is_an_end = |&end: &usize| {
        lines.get(end).is_none_or(|next| next.text.trim().is_empty() || has_words(&next.text, ""))
    };
    let is_decisive = |read: &Result<Reading, ReadError>| match read {
        Ok(reading) => reading.problem.board().height() > 2,
        Err(error) => !error.readings().is_empty(),
    };
    let mut ends: Vec<_> = (1..=lines.len().min(MOST_LINES)).filter(is_an_end).take(40).collect();
    ends.retain(|&end| lines[..end].iter().map(|line| line.text.len()).sum::<usize>() < 50_000);
    ends.into_iter()
        .rev()
        .map(|end| read_lines(&lines[..end], options))
        .find(is_decisive)
        .transpose()
}

/// The board file in a `steps.md`.
pub(super) fn board_file(text: &str) -> Option<&str> {
    text.split("\n```").skip(1).find(|part| part.trim_start().starts_with("format: "))
}
