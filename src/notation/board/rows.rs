//! Finds the board's rows among titles, size headers and axis labels.

use std::collections::BTreeSet;

use super::context::{Context, Doubt, Line, SEVERAL, Topic};
use super::labels::{column_labels, counts, label};
use super::words::{self, Word, is_prose, keyword};
use super::{decoration, numbered};
use crate::notation::ReadError;
use crate::notation::error::Place;
use crate::rules::{Board, Cell};

/// Enough for the largest box with a space after each cell, and few enough to keep every later
/// step quick.
const MAX_SYMBOLS: usize = 2 * Board::MAX_SIDE * Board::MAX_SIDE + 2000;

/// One symbol of a row.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub symbol: char,
    pub x: usize,
    pub place: Place,
}

pub(super) struct Table {
    pub rows: Vec<Vec<Mark>>,
    /// The distance between columns, where labels or separators give it.
    pub pitch: Option<usize>,
    /// The rows have column labels, so where they stand is deliberate.
    pub labeled: bool,
    /// Where a wider gap than usual splits the rows.
    pub gaps: Vec<(usize, Place)>,
    /// A line such as `7 7` above the rows.
    pub size: Option<(Vec<usize>, Place)>,
}

struct Row {
    words: Vec<Word>,
    start: Place,
    blank_lines_before: usize,
    prose_before: Option<Place>,
}

pub(super) fn find(lines: &[Line], context: &mut Context) -> Result<Table, ReadError> {
    let mut known = context.symbols.clone().unwrap_or_default();
    let mut lines = decoration::strip(lines, &known);
    if !context.literal {
        numbered::redraw(&mut lines, context);
    }
    let has_symbols = |line: &&Line| !words::split(line, None).is_empty();
    if lines.iter().filter(has_symbols).all(|line| is_prose(&line.text, &known)) && lines.len() > 2
    {
        known.extend(commonest(&lines));
    }
    let alphabet = commonest(lines.iter().filter(|line| !is_prose(&line.text, &known)));
    // A row with a slip in it must be reported, not taken for a title.
    let is_row = |line: &Line| {
        let symbols = || line.text.chars().filter(|c| !c.is_whitespace());
        let mostly_symbols =
            3 * symbols().filter(|c| alphabet.contains(c)).count() > 2 * symbols().count();
        let has_words = line
            .text
            .split_whitespace()
            .any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
        let words = words::split(line, None);
        let is_cell = |word: &&Word| word.text.parse().is_ok_and(|c| alphabet.contains(&c));
        let cells = words.iter().filter(is_cell).count();
        !is_prose(&line.text, &known)
            || cells > 1 && 2 * cells >= words.len()
            || mostly_symbols && (!has_words || !line.text.trim().contains(' '))
            || column_labels(&words).is_some()
    };
    let candidates: Vec<&Line> =
        lines.iter().filter(|line| has_symbols(line) && is_row(line)).collect();
    if candidates.iter().map(|line| line.text.trim_end().chars().count()).sum::<usize>()
        > MAX_SYMBOLS
    {
        return Err(ReadError::new(format!("there are far too many cells: {}", Board::LIMITS)));
    }
    let separator = words::find_separator(&candidates);
    let mut bracketed =
        candidates.iter().flat_map(|&line| line.text.matches(['(', '[']).map(move |_| line));
    if let (Some(line), None, true) = (bracketed.next(), bracketed.next(), candidates.len() > 1) {
        context.doubts.push(Doubt { topic: Topic::Goal(None), text: line.text.trim().to_owned() });
    }

    let (mut rows, mut blank_lines_before, mut prose_before) = (Vec::new(), 0, None);
    for line in &lines {
        if !has_symbols(&line) {
            blank_lines_before += 1;
        } else if is_row(line) {
            // Column labels stand outside a table's bars.
            let is_outside = |&separator: &char| {
                !line.text.contains(separator) && column_labels(&words::split(line, None)).is_some()
            };
            let words = words::split(line, separator.filter(|separator| !is_outside(separator)));
            rows.push(Row {
                words,
                start: line.start,
                blank_lines_before,
                prose_before: prose_before.take(),
            });
            blank_lines_before = 0;
        } else {
            prose_before = prose_before.or(Some(line.start));
        }
    }
    let size = if context.literal { None } else { take_size(&mut rows) };
    let label_pitch = take_labels(&mut rows, context);
    drop_strays(&mut rows, context);
    if let Some(row) =
        rows.iter().skip(1).find(|row| row.prose_before.is_some() && !context.literal)
    {
        let message = "this line splits the rows: if it is a row, mend its symbols; \
                       if it starts a second board, keep one board to a file, or label it `Goal`";
        return Err(row.prose_before.unwrap_or(row.start).error(message));
    }
    let usual_gap = rows.iter().skip(1).map(|row| row.blank_lines_before).min().unwrap_or(0);
    let gaps =
        rows.iter().enumerate().skip(1).filter(|(_, row)| row.blank_lines_before > usual_gap);
    let mut table = Table {
        gaps: gaps.map(|(index, row)| (index, row.start)).collect(),
        rows: rows.iter().map(|row| marks(row, separator.is_some())).collect::<Result<_, _>>()?,
        pitch: separator.map(|_| 1).or(label_pitch.filter(|&pitch| pitch > 0)),
        labeled: label_pitch.is_some(),
        size,
    };
    if table.rows.iter().all(Vec::is_empty) {
        return Err(ReadError::new(
            "no board was found; write rows of `1` (peg), `0` (empty hole) and `-` (no hole)",
        ));
    }
    fold_square(&mut table, context)?;
    Ok(table)
}

/// The three symbols that a text uses most.
fn commonest<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Vec<char> {
    let mut symbols: Vec<char> = lines.into_iter().flat_map(|line| line.text.chars()).collect();
    symbols.retain(|c| !c.is_whitespace());
    symbols.sort_unstable();
    let mut runs: Vec<&[char]> =
        symbols.chunk_by(|a, b| a == b).filter(|run| run.len() > 1).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    runs.iter().take(3).map(|run| run[0]).collect()
}

fn text_of(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect()
}

/// Whether a line such as `10` stands above rows of digits, and is laid out as the top or bottom one.
fn fits_above(row: &Row, below: &[Row]) -> bool {
    let widths = |row: &Row| row.words.iter().map(|word| word.text.len()).collect::<Vec<_>>();
    let mut ends = [below.first(), below.last()].into_iter().flatten();
    ends.any(|end| widths(end) == widths(row) && text_of(&end.words).contains(['0', '1']))
}

/// Removes the lines of numbers above the rows, and returns the last as the board's size.
fn take_size(rows: &mut Vec<Row>) -> Option<(Vec<usize>, Place)> {
    let numbers = |row: &Row| {
        let parts = row.words.iter().flat_map(|word| word.text.split(['x', 'X', '×']));
        let numbers: Option<Vec<usize>> =
            parts.filter(|p| !p.is_empty()).map(|p| p.parse().ok()).collect();
        numbers
            .filter(|numbers| (1..=2).contains(&numbers.len()) && numbers.iter().all(|&n| n < 100))
    };
    let index = (0..rows.len().saturating_sub(1).min(2)).rev().find(|&index| {
        let below = &rows[index + 1..];
        numbers(&rows[index]).is_some_and(|size| {
            let unusual = text_of(&rows[index].words).contains(|c| ('3'..='9').contains(&c));
            let is_label = below[0].words[0].text.parse() == Ok(size[0] + 1);
            let is_height = below.len() > 3 && size.contains(&below.len());
            unusual && !is_label || is_height && !fits_above(&rows[index], below)
        }) && rows[..index].iter().all(|row| numbers(row).is_some_and(|count| count.len() == 1))
    })?;
    let size = numbers(&rows[index]).map(|size| (size, rows[index].start));
    rows.drain(..=index);
    size
}

/// Removes axis labels from all four sides. Returns the pitch of the column labels, if any.
fn take_labels(rows: &mut Vec<Row>, context: &mut Context) -> Option<usize> {
    let mut pitch = None;
    for side in [0, 1] {
        let index = side * rows.len().saturating_sub(1);
        if let Some(found) = rows.get(index).and_then(|row| column_labels(&row.words)) {
            pitch = Some(found);
            rows.remove(index);
        }
    }
    let lone = |row: &Row| row.words.len() == 1;
    for side in [0, 1] {
        let index = |row: &Row| side * row.words.len().saturating_sub(1);
        let labels: Option<Vec<_>> =
            rows.iter().map(|row| label(&row.words.get(index(row))?.text)).collect();
        let expected = rows.len() > 3 || pitch.is_some() && side == 0;
        if let Some(labels) =
            labels.filter(|labels| counts(labels) && expected && !rows.iter().all(lone))
        {
            if labels.len() > 1 && labels[0] > labels[1] {
                context.notes.push(
                    "the rows are labeled from the bottom, but peglab counts them from the top, for --goal too"
                        .into(),
                );
            }
            for row in rows.iter_mut() {
                row.words.remove(index(row));
            }
        }
    }
    pitch
}

/// Drops what stands above or below the board and cannot be one of its rows: rules, dates, counts.
fn drop_strays(rows: &mut Vec<Row>, context: &mut Context) {
    for side in [0, 1] {
        while rows.len() > 2 {
            let index = side * (rows.len() - 1);
            let own: BTreeSet<char> = text_of(&rows[index].words).chars().collect();
            let others = rows.iter().enumerate().filter(|&(other, _)| other != index);
            let others: Vec<String> = others.map(|(_, row)| text_of(&row.words)).collect();
            let foreign =
                own.iter().filter(|&&c| !others.iter().any(|row| row.contains(c))).count();
            let length = text_of(&rows[index].words).chars().count();
            let fits = others.iter().any(|row| row.chars().count() == length) && foreign == 0;
            let is_rule = rows[index].words.len() == 1
                && own == BTreeSet::from(['-'])
                && length > 2
                && (foreign > 0
                    || !fits && others.iter().all(|row| row.chars().count() < length)
                    || side == 0 && rows[0].prose_before.is_some() && !fits);
            let is_number = foreign > 0
                && own.iter().all(|c| !c.is_alphabetic())
                && own.iter().any(|c| ('3'..='9').contains(c))
                && 2 * foreign >= own.len();
            let apart = rows[index.max(1)].prose_before.is_some() && length < 3;
            if context.literal || !(is_rule || is_number || apart) {
                break;
            }
            let words: Vec<_> =
                rows.remove(index).words.into_iter().map(|word| word.text).collect();
            let numbers: Option<Vec<_>> =
                words.iter().map(|word| word.parse::<u8>().ok()).collect();
            if let Some(numbers) = numbers {
                let cell =
                    numbers.last_chunk().map(|&[row, column]| Cell::new(row.into(), column.into()));
                context.doubts.push(Doubt { topic: Topic::Goal(cell), text: words.join(" ") });
            }
        }
    }
}

fn marks(row: &Row, separated: bool) -> Result<Vec<Mark>, ReadError> {
    let mut marks = Vec::new();
    for word in &row.words {
        let alone = row.words.len() == 1 && !separated;
        match keyword(&word.text).filter(|_| !alone) {
            Some(symbol) => marks.push(Mark { symbol, x: word.x, place: word.place }),
            None if separated && word.text.chars().count() > 1 => {
                let field = crate::notation::error::quoted(&word.text);
                return Err(word
                    .place
                    .error(format!("{field} is not a cell; write one symbol in each field")));
            }
            None => marks.extend(word.text.chars().enumerate().map(|(offset, symbol)| Mark {
                symbol,
                x: word.x + offset,
                place: Place { column: word.place.column + offset, ..word.place },
            })),
        }
    }
    Ok(marks)
}

/// Cuts one long line into the rows of a square, or into the rows that its spaces set apart.
fn fold_square(table: &mut Table, context: &mut Context) -> Result<(), ReadError> {
    if context.literal || table.labeled {
        return Ok(());
    }
    let [row] = &table.rows[..] else {
        let whole_boards = table.rows.iter().all(|row| row.len() == 49);
        return if whole_boards { Err(table.rows[1][0].place.error(SEVERAL)) } else { Ok(()) };
    };
    let runs: Vec<&[Mark]> = row.chunk_by(|a, b| b.x == a.x + 1).collect();
    let side = row.len().isqrt();
    let rows: Vec<&[Mark]> = if side * side == row.len() && side >= 5 {
        if side != 7 {
            context.notes.push(format!(
                "read one line as {side} rows of {side}; end it with `/` if it is a single row"
            ));
        }
        row.chunks(side).collect()
    } else if runs.len() > 2 && runs.iter().any(|run| run.len() > 2) && table.pitch.is_none() {
        context
            .notes
            .push("read each word of the line as a row; join rows with `/` to be sure".into());
        runs
    } else if (45..=53).contains(&row.len()) {
        let message = format!(
            "a 7x7 board string has 49 characters, but this has {}; for a single row, end it with `/`",
            row.len()
        );
        return Err(row[0].place.error(message));
    } else {
        if row.len() > 12 {
            context.notes.push(format!(
                "read the line as one row of {} cells; join rows with `/` if it has more",
                row.len()
            ));
        }
        return Ok(());
    };
    let renumbered =
        |row: &&[Mark]| row.iter().enumerate().map(|(x, &mark)| Mark { x, ..mark }).collect();
    table.rows = rows.iter().map(renumbered).collect();
    table.pitch = Some(1);
    Ok(())
}
