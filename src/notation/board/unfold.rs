//! Rewrites the forms that do not give each row a line: lists, game IDs and joined rows.

use std::collections::BTreeSet;

use serde_json::Value;

use super::context::{Context, Line, SEVERAL};
use super::lists::list;
use super::remarks::{Remarks, labels};
use super::shapes::{Mask, OUTLINES};
use super::words::is_prose;
use crate::notation::ReadError;

/// Another program's JSON object, as header lines, remarks, and its lists under their names.
pub(super) fn object(object: &Value) -> Result<String, ReadError> {
    let (mut text, mut boards, mut goals) = (String::new(), Vec::new(), Vec::new());
    for (key, value) in object.as_object().into_iter().flatten() {
        let plain = value.as_str().map_or(value.to_string(), str::to_owned);
        match value {
            Value::Array(items)
                if items.iter().any(|item| !item.is_number()) || items.len() > 2 =>
            {
                if labels(key)[1] { &mut goals } else { &mut boards }.push(plain);
            }
            Value::Null => {}
            _ if ["name", "lattice", "goal"].contains(&key.as_str()) => {
                text += &format!("{key}: {plain}\n");
            }
            _ => {
                let remark = format!("{key} {plain}").replace(|c| "[]{}():=\"\n".contains(c), " ");
                if Remarks::bears_on_the_problem(&remark) {
                    text += &format!("{remark}\n");
                }
            }
        }
    }
    let goals: String = goals.iter().map(|goal| format!("goal: {goal}\n")).collect();
    match &boards[..] {
        [board] => Ok(format!("{text}{board}\n{goals}")),
        _ => Err(ReadError::new(format!(
            "the JSON object has {} lists; it needs one, of the board's rows",
            boards.len()
        ))),
    }
}

pub(super) fn unfold(lines: Vec<Line>, context: &mut Context) -> Result<Vec<Line>, ReadError> {
    if let Some(rows) = list(&lines)? {
        return Ok(rows);
    }
    let mut filled = lines.iter().filter(|line| !line.text.trim().is_empty());
    if let (Some(only), None, false) = (filled.next(), filled.next(), context.literal)
        && let Some(rows) = familiar_string(only, context)
    {
        return Ok(rows);
    }
    let mut boards = Vec::new();
    for line in &lines {
        if let Some(rows) = tatham(line)? {
            context.symbols.get_or_insert(vec!['P', 'H', 'O']);
            context.literal = true;
            boards.push(rows);
        } else if let Some(rows) = joined(line) {
            context.literal |= rows.len() == 1;
            boards.push(rows);
        }
        if boards.len() > 1 {
            return Err(line.start.error(SEVERAL));
        }
    }
    Ok(boards.pop().unwrap_or(lines))
}

/// One line with a character for each hole of a traditional board, or for each of its cells if its
/// corners are blanks.
fn familiar_string(line: &Line, context: &mut Context) -> Option<Vec<Line>> {
    let symbols: Vec<char> = line.text.trim().chars().take(200).collect();
    let (has_blanks, count) = (symbols.contains(&' '), symbols.len());
    let kinds: BTreeSet<_> = symbols.iter().filter(|&&c| c != ' ').collect();
    let cut = |outline: &Mask| {
        let mut rest = symbols.iter().copied();
        let first = outline[0].iter().position(|&hole| hole)?;
        let mut cell = |at: usize, is_hole: bool| {
            let symbol = if is_hole || has_blanks && at >= first { rest.next() } else { None };
            Some(symbol.unwrap_or(' ')).filter(|&symbol| (symbol != ' ') == is_hole)
        };
        let cells = outline.iter().flatten().enumerate().map(|(at, &is_hole)| cell(at, is_hole));
        let cells: Vec<char> = cells.collect::<Option<_>>()?;
        let row = |row: &[char]| Line { text: row.iter().collect(), start: line.start };
        rest.next().is_none().then(|| cells.chunks(outline[0].len()).map(row).collect())
    };
    let is_plain = kinds.len() == 2 && !kinds.iter().any(|c| "/,;|\t".contains(**c));
    let rows = OUTLINES.iter().filter(|_| is_plain).find_map(cut)?;
    if !has_blanks {
        context.notes.push(format!(
            "read the line as the usual board of {count} holes; end it with `/` if it is a single row"
        ));
    }
    Some(rows)
}

/// The width, the height and the rest of a game ID of Simon Tatham's Pegs, alone or in a link.
/// The rest is `:` and a letter a cell, or `#` and a seed for that program's own generator.
fn game_id(text: &str) -> Option<(usize, usize, String)> {
    let text = text.replace("%3A", ":").replace("%3a", ":").replace("%23", "#");
    let (before, rest) = text.split_at(text.rfind([':', '#'])?);
    let (width, height) = before.rsplit([' ', '#', '`', '"', '<', '(']).next()?.split_once('x')?;
    let size = |text: &str| text.trim_end_matches(char::is_alphabetic).parse::<u16>().ok();
    let value = rest[1..].trim().trim_end_matches(['`', '"', '>', ')']).to_uppercase();
    let symbols = if rest.starts_with(':') { "PHO" } else { "0123456789" };
    let fits = !value.is_empty() && value.chars().all(|c| symbols.contains(c));
    Some((size(width)?.into(), size(height)?.into(), fits.then_some(value)?))
}

pub(crate) fn is_game_id(text: &str) -> bool {
    game_id(text).is_some()
}

fn tatham(line: &Line) -> Result<Option<Vec<Line>>, ReadError> {
    let Some((width, height, cells)) = game_id(&line.text) else { return Ok(None) };
    if cells.starts_with(|c: char| c.is_ascii_digit()) {
        let message = "this is a random seed, which holds no board; copy the game ID in its place";
        return if line.text.contains("pegs") { Err(line.start.error(message)) } else { Ok(None) };
    }
    if cells.len() != width * height {
        let (needed, found) = (width * height, cells.len());
        let message = format!("a {width}x{height} game ID needs {needed} letters, but has {found}");
        return Err(line.start.error(message));
    }
    let rows = (0..height).map(|row| cells[row * width..][..width].to_owned());
    Ok(Some(rows.map(|text| Line { text, start: line.start }).collect()))
}

/// Rows joined by `/`, or by a `\n` that was never turned into a line end.
fn joined(line: &Line) -> Option<Vec<Line>> {
    let text = line.text.replace("\\n", " /").replace(['`', '"'], " ");
    let connects = text.contains('\\') || text.chars().all(|c| " /|".contains(c));
    if !text.contains('/') || text.contains("//") || connects || is_prose(&text, &[]) {
        return None;
    }
    let digits = text.chars().filter(|c| ('3'..='8').contains(c)).count();
    let (mut rows, mut start) = (Vec::new(), line.start);
    let spaced = text.matches(" / ").count() == text.matches('/').count();
    for row in text.trim_end().trim_end_matches('/').split('/') {
        let is_padded = rows.is_empty() && spaced && !line.text.contains("\\n");
        let shown = if is_padded { format!(" {row}") } else { row.to_owned() };
        rows.push(Line { text: shown, start });
        start.column += row.chars().count() + 1;
    }
    // A date or a fraction in a title is not a board.
    (digits == 0).then_some(rows)
}
