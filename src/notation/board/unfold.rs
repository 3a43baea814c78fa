//! Gives each row a line, in the forms that do not: lists, game IDs and joined rows.

use serde_json::Value;

use super::words::{has_words, keyword, split};
use crate::notation::ReadError;
use crate::notation::error::Place;
use crate::notation::text::{TextLine, regex};

/// Another program's JSON object, as a `key: value` line for each of its members.
pub(super) fn object(object: &Value, text: &str) -> Vec<TextLine> {
    let line = |(key, value): (&String, &Value)| {
        let before = text.split(&format!("\"{key}\"")).next().unwrap_or("");
        let start = Place { line: before.matches('\n').count() + 1, column: 1 };
        let value = value.as_str().map_or(value.to_string(), |text| text.replace('\n', "/"));
        TextLine { text: format!("{key}: {value}"), start }
    };
    // A board has a few members, and each costs a search for its line.
    object.as_object().into_iter().flatten().take(100).map(line).collect()
}

/// Where a list starts on a line, after any declaration such as `int[] board = new int[]`.
pub(super) fn list_start(text: &str, known: &str) -> Option<usize> {
    let declaration = regex!(r"^(.*[=:])?\s*([\w\s\[\]<>.,]*\{|[\w.]*[(&]?\[|\()");
    let start = declaration.find(text)?.end() - 1;
    // Brackets around a single cell, as in `[ 5]`, are no list, and neither is a pair such as `(0, 2)`.
    let inside = text[start + 1..].split([']', '}', ')']).next()?;
    let is_list = start + 1 + inside.len() == text.len()
        || inside.contains(['[', '{', '(', '"', '\''])
        || inside.split([',', ' ']).filter(|cell| !cell.is_empty()).count() > 2;
    (is_list && !has_words(inside, known)).then_some(start)
}

/// The rows of the list that starts in the first line, and how many lines it takes. The rest of
/// its last line is left there.
pub(super) fn list(
    lines: &mut [TextLine],
    start: usize,
) -> Result<(Vec<TextLine>, usize), ReadError> {
    // The lines of each innermost list.
    let (mut groups, mut group, mut depth) = (Vec::new(), None::<Vec<TextLine>>, 0);
    for (index, line) in lines.iter_mut().enumerate() {
        group.iter_mut().for_each(|group| group.push(TextLine { text: String::new(), ..*line }));
        let skipped = if index == 0 { start } else { 0 };
        for (column, (at, c)) in line.text.char_indices().enumerate().filter(|c| c.1.0 >= skipped) {
            match (c, group.as_mut().and_then(|group| group.last_mut())) {
                ('[' | '{' | '(', _) => {
                    let start = Place { column: column + 2, ..line.start };
                    (group, depth) =
                        (Some(vec![TextLine { text: String::new(), start }]), depth + 1);
                }
                (']' | '}' | ')', _) => {
                    groups.extend(group.take());
                    depth -= 1;
                    if depth == 0 {
                        line.text.drain(..=at);
                        return Ok((rows(groups), index));
                    }
                }
                (c, Some(last)) => last.text.push(c),
                (' ' | '\t' | ',', None) => {}
                (_, None) => return Err(line.start.error("this list holds more than rows")),
            }
        }
    }
    Err(lines[0].start.error("this list is never closed; is the file cut short?"))
}

fn rows(mut groups: Vec<Vec<TextLine>>) -> Vec<TextLine> {
    let joined = |group: &Vec<TextLine>| {
        let texts: Vec<_> = group.iter().map(|line| line.text.trim()).collect();
        TextLine { text: texts.join(" "), start: group[0].start }
    };
    let [group] = &mut groups[..] else { return groups.iter().map(joined).collect() };
    let strings = |line: &TextLine| {
        let texts = line.text.split(['"', '\'']).skip(1).step_by(2);
        texts.map(|text| TextLine { text: text.to_owned(), ..*line }).collect::<Vec<_>>()
    };
    let strings: Vec<_> = group.iter().flat_map(strings).collect();
    if strings.iter().any(|row| row.text.chars().count() > 1 && keyword(&row.text).is_none()) {
        return strings;
    }
    // A list of all the cells may be laid out as the board is, or wrapped at any width.
    let whole = joined(group);
    group.retain(|line| !line.text.trim().is_empty());
    let counts: Vec<_> = group.iter().map(|line| split(line, None).len()).collect();
    let is_laid_out = counts.iter().all(|&count| count == counts[0] && count > 1)
        || counts.iter().copied().eq(1..=counts.len());
    if is_laid_out { std::mem::take(group) } else { vec![whole] }
}

/// A game ID of Simon Tatham's Pegs, alone or in a link: the size, and then a letter for each
/// cell or a seed for that program's own generator.
fn game_id(text: &str) -> Option<regex_lite::Captures<'_>> {
    regex!(r"(?i)(?:^|#) *(\d{1,4})x(\d{1,4})[a-z]*(?:(?::|%3A) *([PHO]+)|(?:#|%23)\d+)\s*$")
        .captures(text)
}

pub(crate) fn is_game_id(text: &str) -> bool {
    game_id(text).is_some()
}

/// The rows of a game ID, in our own symbols.
pub(super) fn tatham(line: &TextLine) -> Result<Option<Vec<TextLine>>, ReadError> {
    let Some(id) = game_id(&line.text) else { return Ok(None) };
    let [width, height] =
        [1, 2].map(|group| id[group].parse::<usize>().expect("it has four digits"));
    let cells = id.get(3).ok_or_else(|| {
        line.start
            .error("this is a random seed, which holds no board; copy the game ID in its place")
    })?;
    let (needed, found) = (width * height, cells.len());
    if needed != found {
        let message = format!("a {width}x{height} game ID needs {needed} letters, but has {found}");
        return Err(line.start.error(message));
    }
    let cells = cells.as_str().to_uppercase().replace('P', "1").replace('H', "0").replace('O', "-");
    let row = |row| TextLine { text: cells[row * width..][..width].to_owned(), ..*line };
    Ok(Some((0..height).map(row).collect()))
}

/// Rows joined by `/`, or by a `\n` that was never turned into a line end.
pub(super) fn joined(line: &TextLine, known: &str) -> Option<Vec<TextLine>> {
    let text = line.text.replace("\\n", " /").replace(['`', '"'], " ");
    let is_drawing = regex!(r"\\|//|^[ /|]*$").is_match(&text);
    if !text.contains('/') || is_drawing || has_words(&text, known) {
        return None;
    }
    // With a space on each side of the slashes, all rows but the first start with one.
    let is_spaced = line.text.matches(" / ").count() == text.matches('/').count();
    let text = if is_spaced { format!(" {text}") } else { text };
    let mut start = line.start;
    let row = |text: &str| {
        let row = TextLine { text: text.to_owned(), start };
        start.column += text.chars().count() + 1;
        row
    };
    Some(text.trim_end().trim_end_matches('/').split('/').map(row).collect())
}
