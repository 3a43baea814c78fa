//! What is drawn around a board's cells: quote marks, frames, ruled lines and strokes.

use super::labels::column_labels;
use super::words::split;
use crate::notation::text::{TextLine, regex};
use crate::sorting::distinct;

/// Leaves only the cells, the labels and the bars between them. Returns what may be more than
/// decoration: slanting strokes, and brackets around a single cell.
pub(super) fn strip(rows: &mut Vec<TextLine>, known: &str) -> [Option<TextLine>; 2] {
    blank_prefix(rows, known);
    let drawn_slant = rows.iter().find(|row| row.text.contains(['╱', '╲', '╳'])).cloned();
    rows.retain_mut(|row| without_frame(&row.text).map(|text| row.text = text).is_some());

    // Strokes stand between rows that have no bars, and then dashes connect the cells.
    let top = rows.iter().find(|row| !row.text.trim().is_empty());
    let is_boxed = top.is_some_and(|top| top.text.contains('|') || is_box_side(&top.text));
    let stroke = regex!(r"^[ X]*[|/\\][ |/\\X]*$");
    let strokes =
        Vec::from_iter(rows.extract_if(.., |row| !is_boxed && stroke.is_match(&row.text)));
    if !strokes.is_empty() {
        rows.iter_mut().for_each(|row| row.text = row.text.replace('-', " "));
    }
    let has_bars = rows.iter().any(|row| row.text.contains('|'));
    rows.retain(|row| !(has_bars && is_box_side(&row.text)));
    let header = rows.iter().position(|row| column_labels(row, known).is_some());
    let is_table_rule =
        |&at: &usize| rows.get(at).is_some_and(|row| regex!(r"^\|(:?-:?\|)+$").is_match(&row.text));
    if let Some(at) = header.map(|at| at + 1).filter(is_table_rule) {
        rows.remove(at);
    }
    drop_rules(rows, known);

    let slant = strokes.into_iter().find(|row| row.text.contains(['/', '\\', 'X']));
    let bracketed = rows.iter().flat_map(|row| {
        let found = regex!(r"[(\[{].[)\]}]").find_iter(&row.text);
        found.map(|cell| TextLine { text: cell.as_str().to_owned(), ..*row })
    });
    let bracketed = Vec::from_iter(bracketed.take(2));
    [drawn_slant.or(slant), bracketed.first().filter(|_| bracketed.len() == 1).cloned()]
}

/// Blanks the mark of a mail's quote, or of a comment that holds the whole diagram.
fn blank_prefix(rows: &mut [TextLine], known: &str) {
    let opens_all = |&mark: &char| {
        let opens = |text: &str| {
            let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
            first.chars().all(|c| c == mark) && !rest.contains(mark)
        };
        !known.contains(mark) && rows.iter().all(|row| opens(row.text.trim()))
    };
    if let Some(mark) = ">/;%#".chars().find(opens_all) {
        rows.iter_mut().for_each(|row| row.text = row.text.replace(mark, " "));
    }
}

/// A row with each upright of a box as `|`, and each pair of empty brackets as an empty hole.
/// A line of box-drawing characters alone is no row.
pub(in crate::notation) fn without_frame(text: &str) -> Option<String> {
    let barred = text.replace(['│', '║', '┃'], "|");
    let plain = regex!(r"[─-╿]").replace_all(&barred, " ");
    let filled = regex!(r"([\[(] ?) ( ?[\])])").replace_all(&plain, "${1}○${2}");
    (!regex!(r"^ *[─-╿][ ─-╿]*$").is_match(text)).then(|| filled.into_owned())
}

/// Such as `+---+---+`, or the `|---|:-:|` of a Markdown table.
pub(in crate::notation) fn is_box_side(text: &str) -> bool {
    regex!(r"^ *((\+[-=]+)+\+ *)+$|^ *\|( ?[-=:+]{3,} ?\|){2,} *$|^ *\|(---+\+)+-+\| *$")
        .is_match(text)
}

/// The sign that a line repeats, and how often.
fn repeated(row: &TextLine) -> Option<(char, usize)> {
    let text = row.text.trim_matches([' ', ',', ';', '\t']);
    let (sign, length) = (text.chars().next()?, text.chars().count());
    (length > 2 && text.chars().all(|c| c == sign)).then_some((sign, length))
}

fn cells(row: &TextLine) -> Vec<char> {
    split(row, None).iter().flat_map(|word| word.text.chars()).collect()
}

/// Drops each ruled line whose sign is no cell, or that is tight among spaced rows.
fn drop_rules(rows: &mut Vec<TextLine>, known: &str) {
    let others = || rows.iter().filter(|row| repeated(row).is_none());
    let used = distinct(others().flat_map(cells));
    let is_spaced = others().any(|row| split(row, None).len() > 2);
    let width = others().map(|row| cells(row).len()).max();
    let is_cell = |sign: char, length| {
        known.contains(sign)
            || used.contains(&sign)
            || "._".contains(sign)
            || sign == '-' && Some(length) == width && used.contains(&'1')
            || used.len() < 2 && !"=~".contains(sign)
    };
    let is_a_rule =
        |(sign, length)| "-=_*#~+.".contains(sign) && (is_spaced || !is_cell(sign, length));
    rows.retain(|row| !repeated(row).is_some_and(is_a_rule));
}

/// Drops a first or last line that repeats a cell's sign, and juts out more than a pyramid's base.
/// Returns it if it may be a row all the same.
pub(super) fn drop_outer_rules(rows: &mut Vec<TextLine>) -> Option<TextLine> {
    let is_outer = |at: usize, cells: &[char]| {
        (at == 0 || at + 1 == rows.len()) && cells.len() > 2 && cells.iter().all(|&c| c == cells[0])
    };
    let (outer, inner): (Vec<_>, Vec<_>) =
        rows.iter().map(cells).enumerate().partition(|(at, cells)| is_outer(*at, cells));
    let widths = distinct(inner.iter().map(|(_, cells)| cells.len()));
    let (&widest, mut doubtful) = (widths.last()?, None);
    for (at, cells) in outer.into_iter().rev() {
        let may_be_off = "#-".contains(cells[0]);
        let is_misfit = cells.len() > widest
            || widths.len() == 1 && cells.len() < widest && !rows[at].text.contains(' ');
        if may_be_off && is_misfit || cells.len() >= 2 * widest.max(7) {
            rows.remove(at);
        } else if cells.len() > widest + 4 {
            doubtful = Some(rows.remove(at));
        }
    }
    doubtful
}
