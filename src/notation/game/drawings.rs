//! Finds the positions that a game's text draws, as diagrams or as board strings.
//!
//! The board is known, so a drawing is any few symbols that have its shape.

use super::tokens::too_long;
use crate::notation::board::context::Line;
use crate::notation::board::words::{self, Word};
use crate::notation::board::{decoration, labels, numbered};
use crate::notation::error::Place;
use crate::notation::{ReadError, text};
use crate::rules::{Board, Cell};

/// Far more than a game has. The reader of jumps refuses a text with more lines.
const MOST_LINES: usize = 25_000;
const MOST_DRAWINGS: usize = 1000;
/// The bytes that may be tried as a diagram in vain. Each row is tried as every row of the board.
const MOST_TRIED_IN_VAIN: usize = 1_000_000;
/// A smaller diagram could as well be a few jumps.
const FEWEST_HOLES: usize = 9;
/// A peg, an empty hole, and two more that point out the last jump.
const MOST_SYMBOLS: usize = 4;

pub(super) struct Drawing {
    pub line: usize,
    /// One for each hole.
    pub symbols: Vec<char>,
    pub is_diagram: bool,
}

/// The drawings in order, and the text's lines with the drawings blanked out.
pub(super) fn take(board: &Board, text: &str) -> Result<(Vec<Drawing>, Vec<String>), ReadError> {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    // A table of steps has its board strings in backticks, and its start once more above it.
    let is_table = text.contains("` |");
    let mut drawings = Vec::new();
    for (number, line) in (1..MOST_LINES).zip(&mut lines) {
        let (strings, rest) = strings(board, line, is_table);
        let drawing = |symbols| Drawing { line: number, symbols, is_diagram: false };
        drawings.extend(strings.into_iter().map(drawing));
        *line = rest;
        if drawings.len() > MOST_DRAWINGS {
            break;
        }
    }
    if !is_table {
        drawings.extend(take_diagrams(board, &mut lines)?);
    }
    drawings.sort_by_key(|drawing| drawing.line);
    drawings.truncate(MOST_DRAWINGS);
    Ok((drawings, lines))
}

fn take_diagrams(board: &Board, text: &mut [String]) -> Result<Vec<Drawing>, ReadError> {
    let line = |(text, line): (&String, usize)| Line {
        text: text::plain(text),
        start: Place { line, column: 1 },
    };
    let lines: Vec<_> = text.iter().zip(1..MOST_LINES).map(line).collect();
    let lines = decoration::strip(&lines, &[]);
    let mut rows: Vec<_> = lines.iter().map(|line| words::split(line, None)).collect();
    rows.retain(|row| !row.is_empty());
    let shape = Shape::of(board);
    let height = shape.0.len();
    let diagrams_at = |top: usize| shape.read(rows.get(top..top + height)?);
    let variety =
        |diagrams: &[Vec<char>]| diagrams.iter().map(|symbols| kinds(symbols).len()).max();

    let (mut drawings, mut top, mut misses) = (Vec::new(), 0, 0);
    while top < rows.len() && height > 1 && board.holes().len() >= FEWEST_HOLES {
        // A rule above a rectangle fits too, but brings a symbol of its own.
        let is_best = |found: &Vec<_>| {
            variety(found) <= Some(2)
                || diagrams_at(top + 1).is_none_or(|next| variety(&next) > Some(2))
        };
        let Some(diagrams) = diagrams_at(top).filter(is_best) else {
            let tried = rows[top..].iter().take(height).flatten();
            misses += tried.map(|word| word.text.len()).sum::<usize>();
            if misses > MOST_TRIED_IN_VAIN {
                return Err(too_long());
            }
            top += 1;
            continue;
        };
        let line = rows[top][0].place.line;
        drawings.extend(diagrams.into_iter().map(|symbols| Drawing {
            line,
            symbols,
            is_diagram: true,
        }));
        let is_margin = |row: &&Vec<Word>| {
            let symbols = symbols(row);
            symbols.len() >= board.width() as usize
                && (kinds(&symbols).len() == 1 || labels::column_labels(row).is_some())
        };
        let above = rows[..top].iter().rev().take(2).take_while(is_margin);
        let below = rows[top + height..].iter().take(2).take_while(is_margin);
        for row in above.chain(&rows[top..top + height]).chain(below) {
            text[row[0].place.line - 1].clear();
        }
        top += height;
    }
    Ok(drawings)
}

/// For each row of a board that has holes, whether each of its cells is one.
struct Shape(Vec<Vec<bool>>);

impl Shape {
    fn of(board: &Board) -> Self {
        let is_hole = |row, column| board.hole_at(Cell::new(row, column)).is_some();
        let row = |row| (0..board.width()).map(|column| is_hole(row, column)).collect::<Vec<_>>();
        Self((0..board.height()).map(row).filter(|row| row.contains(&true)).collect())
    }

    /// The symbols on the holes of each diagram that these rows draw side by side, if they do.
    fn read(&self, rows: &[Vec<Word>]) -> Option<Vec<Vec<char>>> {
        let is_label = |word: &Word| labels::label(&word.text).is_some();
        [[0, 0], [1, 0], [1, 1]].into_iter().find_map(|[left, right]| {
            let unlabeled = |row: &'_ Vec<Word>| {
                let cells = left..row.len().checked_sub(right).filter(|&end| end > left)?;
                row[..left].iter().chain(&row[cells.end..]).all(is_label).then_some(cells)
            };
            let rows: Option<Vec<_>> = rows.iter().map(|row| Some(&row[unlabeled(row)?])).collect();
            self.read_unlabeled(&rows?)
        })
    }

    fn read_unlabeled(&self, rows: &[&[Word]]) -> Option<Vec<Vec<char>>> {
        let is_plain = |diagrams: &Vec<Vec<char>>| diagrams.iter().all(|d| is_position(d, 2));
        let may_be_several = rows.iter().any(|row| has_gutter(row));
        let on_holes = |rows| self.on_holes(rows).find(|all| all.len() == 1 || may_be_several);
        let drawn = on_holes(rows.iter().map(|row| symbols(row)).collect());
        if drawn.as_ref().is_some_and(is_plain) {
            return drawn;
        }
        let by_number = || {
            let texts: Vec<_> = rows.iter().copied().flatten().map(|w| w.text.as_str()).collect();
            let mut fillers = numbered::fillers(&texts)?.into_iter().map(|f| f.unwrap_or('●'));
            on_holes(rows.iter().map(|row| fillers.by_ref().take(row.len()).collect()).collect())
        };
        by_number().or(drawn.filter(|all| all.iter().all(|d| is_position(d, MOST_SYMBOLS))))
    }

    /// Rows may draw only the holes, or every cell, or any margin in a symbol of its own.
    fn on_holes(&self, rows: Vec<Vec<char>>) -> impl Iterator<Item = Vec<Vec<char>>> {
        let only_holes: Vec<_> = self.0.iter().map(|row| vec![true; holes(row)]).collect();
        let without = |off: Option<&char>| -> Vec<Vec<char>> {
            rows.iter()
                .map(|row| row.iter().copied().filter(|c| Some(c) != off).collect())
                .collect()
        };
        let mut readings: Vec<_> = [
            side_by_side(&only_holes, &rows),
            side_by_side(&self.0, &rows),
            side_by_side(&only_holes, &without(rows[0].first())),
            side_by_side(&only_holes, &without(rows[0].last())),
        ]
        .into_iter()
        .flatten()
        .collect();
        // A margin can pass for a second diagram, but brings a symbol of its own.
        readings.sort_by_key(|all| kinds(&all.concat()).len().max(2));
        readings.into_iter()
    }
}

/// Whether some of a row's symbols stand further apart than others.
fn has_gutter(row: &[Word]) -> bool {
    let width = |word: &Word| words::keyword(&word.text).map_or(word.text.chars().count(), |_| 1);
    let gaps = row.windows(2).map(|pair| pair[1].x - pair[0].x - pair[0].text.chars().count());
    row.len() > 1 && (row.iter().any(|word| width(word) > 1) || gaps.clone().min() != gaps.max())
}

fn holes(row: &[bool]) -> usize {
    row.iter().filter(|&&is_hole| is_hole).count()
}

/// Cuts rows into copies of a shape, whose cells off the board must all look alike.
fn side_by_side(shape: &[Vec<bool>], rows: &[Vec<char>]) -> Option<Vec<Vec<char>>> {
    let copies = rows[0].len() / shape[0].len();
    let fits = shape.iter().zip(rows).all(|(cells, row)| row.len() == copies * cells.len());
    let copy = |copy: usize| {
        let cells = shape
            .iter()
            .zip(rows)
            .flat_map(|(cells, row)| cells.iter().zip(&row[copy * cells.len()..]));
        let (on, off): (Vec<_>, Vec<_>) = cells.partition(|&(&is_hole, _)| is_hole);
        off.iter()
            .all(|cell| cell == &off[0])
            .then(|| on.iter().map(|&(_, &symbol)| symbol).collect())
    };
    (fits && copies > 0).then(|| (0..copies).map(copy).collect())?
}

fn symbols(words: &[Word]) -> Vec<char> {
    let of_word = |word: &Word| match words::keyword(&word.text).filter(|_| words.len() > 1) {
        Some(symbol) => vec![symbol],
        None => word.text.chars().collect(),
    };
    words.iter().flat_map(of_word).collect()
}

pub(super) fn kinds(symbols: &[char]) -> Vec<char> {
    let mut kinds = symbols.to_vec();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

/// A jump's two ends are two apart, so digits that differ by more than one may be jumps.
fn is_position(symbols: &[char], most: usize) -> bool {
    let kinds = kinds(symbols);
    let digits: Vec<_> = kinds.iter().filter_map(|c| c.to_digit(10)).collect();
    kinds.len() <= most && digits.iter().all(|digit| digit - digits[0] <= 1)
}

pub(super) fn words_of(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', '`', '|', ',', ';', '"', '\'', '[', ']']).filter(|word| !word.is_empty())
}

/// The positions that a line holds whole, and the rest of it.
fn strings(board: &Board, line: &str, is_table: bool) -> (Vec<Vec<char>>, String) {
    let in_backticks = || line.strip_prefix('|').and_then(|row| row.split('`').nth(1));
    let field = if is_table { in_backticks().unwrap_or("") } else { line };
    let (mut found, mut rest) = (Vec::new(), line.to_owned());
    for word in words_of(field).take(MOST_DRAWINGS) {
        let symbols: Vec<_> = word.chars().filter(|&c| c != '/').collect();
        let is_native = symbols.iter().all(|c| "-01".contains(*c));
        // A short word could as well be a number or a move.
        let is_telling =
            symbols.len() >= FEWEST_HOLES || is_native && (is_table || word.contains('/'));
        if let Some(symbols) = in_one_line(board, &symbols).filter(|_| is_telling) {
            found.push(symbols);
            rest = rest.replacen(word, &" ".repeat(word.chars().count()), 1);
        }
    }
    // A program may print its list of cells, after a label.
    let list = field.rsplit([':', '=']).next().unwrap_or_default();
    let cells = || {
        let list = Line { text: list.to_owned(), start: Place { line: 1, column: 1 } };
        let cells = words::split(&list, None);
        in_one_line(board, &symbols(&cells))
            .filter(|_| !has_gutter(&cells) || list.text.contains('['))
    };
    if found.is_empty()
        && !is_table
        && board.holes().len() >= FEWEST_HOLES
        && let Some(symbols) = cells().filter(|symbols| is_position(symbols, 2))
    {
        return (vec![symbols], line[..line.len() - list.len()].to_owned());
    }
    (found, rest)
}

/// The symbol at each hole, if there is one for each hole or for each cell.
fn in_one_line(board: &Board, symbols: &[char]) -> Option<Vec<char>> {
    let (width, cells) = (board.width(), (board.width() * board.height()) as usize);
    let at = |hole| symbols[(board.cell(hole).row * width + board.cell(hole).column) as usize];
    let kinds = kinds(symbols);
    match kinds[..] {
        ['-'] | ['='] => None,
        _ if symbols.len() == cells && kinds.len() <= 3 => Some(board.holes().map(at).collect()),
        _ => (symbols.len() == board.holes().len() && kinds.len() <= 2).then(|| symbols.to_vec()),
    }
}
