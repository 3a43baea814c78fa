//! Splits a diagram's lines into cells, and finds the column of each.

use super::labels::{column_labels, counting};
use super::outline;
use super::words::{Word, cell_symbols, keyword, numbered, split};
use crate::notation::ReadError;
use crate::notation::error::Place;
use crate::notation::text::TextLine;
use crate::rules::{Board, Cell, Lattice};

/// What is known before a diagram is looked at.
pub(super) struct Layout<'a> {
    /// The symbols of the legend.
    pub known: &'a str,
    pub lattice: Option<Lattice>,
    pub is_exact: bool,
}

/// One symbol of a row.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub symbol: char,
    x: usize,
    pub place: Place,
}

pub(super) struct Table {
    pub rows: Vec<Vec<Mark>>,
    /// The distance between columns, where labels or separators give it.
    pitch: Option<usize>,
    /// The columns have labels, so where the rows stand is deliberate.
    is_labeled: bool,
    /// Tabs or words of unequal width keep the cells from standing in line.
    is_loose: bool,
    /// Its labels count the rows from the bottom, or give them letters.
    pub has_other_names: bool,
}

impl Table {
    pub fn new(lines: &[TextLine], known: &str) -> Self {
        let words = |lines: &[TextLine], separator| {
            lines.iter().map(|line| split(line, separator)).collect()
        };
        let mut rows: Vec<Vec<Word>> = words(lines, None);
        let numbers = numbered(&Vec::from_iter(rows.iter().flatten())).filter(|_| known.len() < 2);
        let mut is_loose = numbers.is_some();
        let (mut lines, mut labels, mut has_other_names) = (lines, None, false);
        if let Some(symbols) = numbers {
            for (word, symbol) in rows.iter_mut().flatten().zip(symbols) {
                *word =
                    Word { text: symbol.into(), x: word.x + word.text.chars().count(), ..*word };
            }
        } else {
            for take in [<[TextLine]>::split_first, <[TextLine]>::split_last] {
                if let Some((end, rest)) =
                    take(lines).filter(|(end, _)| column_labels(end, known).is_some())
                {
                    (labels, lines) = (Some(end), rest);
                }
            }
            rows = words(lines, separator(lines));
            let first_column =
                labels.and_then(|line| Some(split(line, separator(lines)).first()?.x));
            has_other_names = take_row_labels(&mut rows, first_column);
        }
        let label_pitch = labels.and_then(|line| column_labels(line, known));
        let is_separated = !is_loose && separator(lines).is_some();
        is_loose |= !is_separated && lines.iter().any(|line| line.text.trim_end().contains('\t'));
        is_loose |=
            rows.iter().any(|row| row.len() > 1 && row.iter().any(|w| keyword(&w.text).is_some()));
        let marks = |row: &Vec<Word>| -> Vec<Mark> {
            let of_word = |word: &Word| {
                let (x, place) = (word.x, word.place);
                let mark = move |(at, symbol)| Mark {
                    symbol,
                    x: x + at,
                    place: Place { column: place.column + at, ..place },
                };
                cell_symbols(word, row).into_iter().enumerate().map(mark)
            };
            row.iter().flat_map(of_word).collect()
        };
        Self {
            rows: rows.iter().map(marks).collect(),
            pitch: if is_separated { Some(1) } else { label_pitch.filter(|&pitch| pitch > 0) },
            is_labeled: label_pitch.is_some(),
            is_loose: is_loose && !is_separated,
            has_other_names,
        }
    }

    /// Cuts a board that is given as one run of cells: a square, or a traditional board's holes.
    pub fn fold(&mut self) -> Result<(), ReadError> {
        let marks = self.rows.concat();
        let has_a_line_each = marks.is_sorted_by(|a, b| a.place.line < b.place.line);
        let is_a_run = self.rows.len() == 1 || has_a_line_each;
        if !is_a_run || self.is_labeled || marks.len() < 15 {
            return Ok(());
        }
        let side = marks.len().isqrt() as i32;
        let square: Vec<_> = (0..side * side).map(|at| Cell::new(at / side, at % side)).collect();
        let outline = outline::traditional(|outline| outline.len() == marks.len());
        let outline =
            outline.or(Some(&square[..]).filter(|square| side > 4 && square.len() == marks.len()));
        if outline.is_none() && marks.len() > Board::MAX_SIDE {
            // The rules refuse it, and name their limits.
            return Ok(());
        }
        let Some(cells) = outline.filter(|_| self.rows.len() == 1) else {
            return Err(marks[0].place.error(format!(
                "these {} cells do not show where their rows end; give each row a line, or put `/` after it",
                marks.len()
            )));
        };
        let mut marks = marks.into_iter();
        let mut place = |cell: &Cell| Some(Mark { x: cell.column as usize, ..marks.next()? });
        self.rows =
            outline::rows(cells).map(|row| row.iter().filter_map(&mut place).collect()).collect();
        (self.pitch, self.is_loose) = (Some(1), false);
        Ok(())
    }

    /// The column of each mark, and whether the rows are staggered as on a triangle.
    pub fn columns(&self, layout: &Layout) -> Result<(Vec<Vec<usize>>, bool), ReadError> {
        let rows = &self.rows;
        let gaps =
            rows.iter().flat_map(|row| row.windows(2).map(|pair| pair[1].x.abs_diff(pair[0].x)));
        let pitch = self.pitch.or(gaps.reduce(gcd)).unwrap_or(1 + usize::from(self.is_labeled));
        let stacked = in_line(rows, pitch, 0);
        let staggered = in_line(rows, pitch, pitch / 2).filter(|_| pitch.is_multiple_of(2));
        let counts: Vec<usize> = rows.iter().map(Vec::len).collect();
        let from_the_left = || counts.iter().map(|&count| (0..count).collect()).collect();

        if !layout.is_exact && !self.is_labeled {
            let is_solid =
                rows.iter().flat_map(|row| row.windows(2)).all(|p| p[1].x == p[0].x + pitch);
            let is_flush = |rows: &[Vec<Mark>]| {
                let left = self.rows.iter().flatten().map(|mark| mark.x).min();
                is_solid && rows.iter().all(|row| row.first().map(|mark| mark.x) == left)
            };
            let is_pyramid = rows.len() > 2 && counts.iter().copied().eq(1..=rows.len());
            if is_pyramid && (self.is_loose || stacked.is_none()) {
                return Ok((from_the_left(), true));
            } else if self.is_loose && counts.iter().all(|&count| count == counts[0]) {
                return Ok((from_the_left(), false));
            }
            // Pasting may take the indentation of every row, or of the first.
            let fits = |outline: &[Cell]| {
                outline::rows(outline).map(<[Cell]>::len).eq(counts.iter().copied())
            };
            let is_trimmed = rows[0].first().is_some_and(|first| first.x == 0) && is_solid;
            if let Some(outline) =
                outline::traditional(fits).filter(|_| self.is_loose || is_trimmed || is_flush(rows))
            {
                let columns = |row: &[Cell]| row.iter().map(|cell| cell.column as usize).collect();
                return Ok((outline::rows(outline).map(columns).collect(), false));
            }
            let widest = counts.iter().copied().max().unwrap_or(0);
            let may_be_centered = counts[counts.len() - 1] < widest
                || counts.iter().all(|count| (widest - count).is_multiple_of(2));
            if rows.len() > 2 && counts[0] < widest && may_be_centered && is_flush(rows) {
                return Err(rows[0][0].place.error(
                    "the rows may have lost their indentation; fill them with `-` for each cell \
                     off the board, or begin the file with `format: 1` if they are meant so",
                ));
            }
        }
        let is_our_triangle = self.is_labeled && layout.lattice == Some(Lattice::Triangular);
        match (stacked, staggered) {
            (stacked, Some(staggered)) if stacked.is_none() || is_our_triangle => {
                Ok((staggered, true))
            }
            (Some(stacked), _) => Ok((stacked, false)),
            _ => {
                let widest = rows.iter().max_by_key(|row| row.len()).map_or(0, |row| row[0].x);
                let mut marks = rows.iter().flatten();
                let stray = marks.find(|mark| mark.x % pitch != widest % pitch);
                Err(stray.expect("or they would be stacked").place.error(
                    "this symbol is not in line with the other rows; line the columns up, or \
                     write `-` for each cell off the board",
                ))
            }
        }
    }
}

/// The character that splits every row into single cells, as in a spreadsheet or a table.
fn separator(lines: &[TextLine]) -> Option<char> {
    ['\t', ',', ';', '|'].into_iter().find(|&separator| {
        let rows = Vec::from_iter(lines.iter().map(|line| split(line, Some(separator))));
        let labels = counting(rows.iter().map(|row| row.first().map_or("", |word| &word.text)));
        let mut cells = rows
            .iter()
            .flat_map(|row| row.iter().skip(usize::from(labels.is_some() && rows.len() > 9)));
        let is_cell = |word: &Word| word.text.chars().count() == 1 || keyword(&word.text).is_some();
        let count = |line: &TextLine| line.text.matches(separator).count();
        // Where only the holes are boxed, a row's bars do not count its columns.
        let is_regular =
            separator != '|' || lines.iter().all(|line| count(line) == count(&lines[0]));
        lines.iter().any(|line| count(line) > 0) && is_regular && cells.all(is_cell)
    })
}

/// Removes the labels on either side. Returns whether they name the rows otherwise than we do.
fn take_row_labels(rows: &mut [Vec<Word>], first_column: Option<usize>) -> bool {
    let mut has_other_names = false;
    for is_left in [true, false] {
        let at = |row: &Vec<Word>| if is_left { 0 } else { row.len().saturating_sub(1) };
        let labels = rows.iter().map(|row| row.get(at(row)).map_or("", |word| &word.text));
        // A few rows may begin with 0, 1 and 2 by chance.
        let is_outside = |row: &Vec<Word>| row.first().map(|word| word.x) < first_column;
        let is_expected = rows.len() > 3 || is_left && rows.iter().all(is_outside);
        if let Some(is_backward) = counting(labels).filter(|_| is_expected) {
            has_other_names |= is_backward || !rows[0][at(&rows[0])].text.starts_with('1');
            rows.iter_mut().for_each(|row| drop(row.remove(at(row))));
        }
    }
    has_other_names
}

/// Each mark's column, if all stand on columns `pitch` apart that lean left by `lean` a row.
fn in_line(rows: &[Vec<Mark>], pitch: usize, lean: usize) -> Option<Vec<Vec<usize>>> {
    let shifted = || {
        rows.iter()
            .enumerate()
            .map(|(row, marks)| marks.iter().map(move |mark| mark.x + row * lean))
    };
    let left = shifted().flatten().min()?;
    let column = |x: usize| (x - left).is_multiple_of(pitch).then_some((x - left) / pitch);
    shifted().map(|row| row.map(column).collect()).collect()
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
