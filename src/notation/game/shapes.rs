//! Finds the diagrams and board strings in a game's text.
//!
//! The board is known, so a drawing is any two symbols that have its shape.

use super::script::too_long;
use crate::notation::ReadError;
use crate::notation::board::{
    Word, cell_symbols, column_labels, has_words, is_box_side, is_goal_label, is_label, numbered,
    split, without_comment, without_frame,
};
use crate::notation::text::TextLine;
use crate::rules::{Board, Cell};
use crate::sorting::{distinct, sort_by_key};

/// Far more than a game has.
const MOST_LINES: usize = 25_000;
const MOST_DRAWINGS: usize = 1000;
/// A smaller diagram could as well be a few jumps.
const FEWEST_HOLES: usize = 9;

pub(super) struct Drawing {
    pub line: usize,
    /// One for each hole.
    pub symbols: Vec<char>,
    /// The line above calls it the goal.
    pub is_goal: bool,
}

/// The drawings in order. They are blanked out of the lines.
pub(super) fn take(board: &Board, lines: &mut [TextLine]) -> Result<Vec<Drawing>, ReadError> {
    if lines.iter().filter(|line| !line.text.trim().is_empty()).count() > MOST_LINES {
        return Err(too_long());
    }
    let mut drawings = Vec::new();
    for line in lines.iter_mut() {
        let number = line.start.line;
        let drawing = |symbols| Drawing { line: number, symbols, is_goal: false };
        drawings.extend(take_string(board, line).map(drawing));
    }
    if board.height() > 1 && board.holes().len() >= FEWEST_HOLES {
        take_diagrams(board, lines, &mut drawings);
    }
    sort_by_key(&mut drawings, |drawing| drawing.line);
    if drawings.len() > MOST_DRAWINGS { Err(too_long()) } else { Ok(drawings) }
}

pub(super) fn kinds(symbols: &[char]) -> Vec<char> {
    distinct(symbols.iter().copied())
}

fn symbols(words: &[Word]) -> Vec<char> {
    words.iter().flat_map(|word| cell_symbols(word, words)).collect()
}

/// The symbols on the holes, if there is one for each hole, or one for each cell with the cells
/// off the board all alike.
fn on_holes(board: &Board, symbols: &[char]) -> Option<Vec<char>> {
    let is_hole =
        |at: i32| board.hole_at(Cell::new(at / board.width(), at % board.width())).is_some();
    let of = |holes: bool| {
        Vec::from_iter((0..).zip(symbols).filter(|&(at, _)| is_hole(at) == holes).map(|(_, &c)| c))
    };
    let has_every_cell = symbols.len() == (board.width() * board.height()) as usize;
    let holes =
        if has_every_cell && kinds(&of(false)).len() < 2 { of(true) } else { symbols.to_vec() };
    (holes.len() == board.holes().len() && kinds(&holes).len() <= 2).then_some(holes)
}

/// Takes a position that is given in one line: as the last word, or as a list after any label.
fn take_string(board: &Board, line: &mut TextLine) -> Option<Vec<char>> {
    let start = line.text.rfind([':', '=']).map_or(0, |at| at + 1);
    let words = split(&TextLine { text: line.text[start..].replace('/', ""), ..*line }, None);
    // A short word could as well be a number or a move, and a run of one sign is a rule.
    let is_ours =
        line.text.contains(['`', '/']) && words.last()?.text.chars().all(|c| "-01".contains(c));
    let is_telling =
        |symbols: &Vec<char>| is_ours || symbols.len() >= FEWEST_HOLES && kinds(symbols).len() == 2;
    let is_a_list = words.len() == 1 || line.text.contains([',', '[']);
    if let Some(found) =
        on_holes(board, &symbols(&words)).filter(|found| is_a_list && is_telling(found))
    {
        line.text.truncate(start);
        return Some(found);
    }
    let found =
        on_holes(board, &symbols(&words[words.len().checked_sub(1)?..])).filter(is_telling)?;
    let end = line.text.trim_end_matches([' ', '|', '`']).rfind([' ', '\t', '`', ',', '|']);
    line.text.truncate(end.unwrap_or(0));
    Some(found)
}

fn take_diagrams(board: &Board, lines: &mut [TextLine], drawings: &mut Vec<Drawing>) {
    let row = |line: &TextLine| {
        let text = without_frame(without_comment(&line.text, "").0)
            .filter(|text| !(is_box_side(text) && text.contains("--+")))?;
        let words = split(&TextLine { text, ..*line }, None);
        (!words.is_empty()).then_some(words)
    };
    // Each line that is not blank, with its words.
    let (indexes, rows): (Vec<usize>, Vec<Vec<Word>>) =
        lines.iter().enumerate().filter_map(|(index, line)| Some((index, row(line)?))).unzip();
    let holes_in = |row| {
        (0..board.width()).filter(|&column| board.hole_at(Cell::new(row, column)).is_some()).count()
    };
    let counts: Vec<usize> = (0..board.height()).map(holes_in).collect();

    let mut top = 0;
    while top < rows.len() && drawings.len() <= MOST_DRAWINGS {
        let first = indexes[top];
        let drawn =
            rows.get(top..top + counts.len()).and_then(|rows| diagrams(board, &counts, rows));
        let drawn = drawn.map(|diagrams| (diagrams, indexes[top + counts.len() - 1]));
        let with_blanks = || {
            Some((
                vec![with_blank_holes(board, lines.get(first..first + counts.len())?)?],
                first + counts.len() - 1,
            ))
        };
        let Some((diagrams, last)) = drawn.or_else(with_blanks) else {
            top += 1;
            continue;
        };
        let after = indexes.partition_point(|&index| index <= last);
        let has_labels = |at: &usize| {
            rows.get(*at).is_some_and(|row| symbols(row).len() >= board.width() as usize)
                && column_labels(&lines[indexes[*at]], "").is_some()
        };
        let above = top.checked_sub(1).filter(has_labels).unwrap_or(top);
        let below = Some(after).filter(has_labels).map_or(last, |at| indexes[at]);
        let is_goal =
            above.checked_sub(1).is_some_and(|at| is_goal_label(&lines[indexes[at]].text));
        drawings.extend(diagrams.into_iter().map(|symbols| Drawing {
            line: first + 1,
            symbols,
            is_goal,
        }));
        lines[indexes[above]..=below].iter_mut().for_each(|line| line.text.clear());
        top = after;
    }
}

/// The diagrams that these rows draw side by side, if they do. `counts` are the board's holes in each row.
fn diagrams(board: &Board, counts: &[usize], rows: &[Vec<Word>]) -> Option<Vec<Vec<char>>> {
    let widths = vec![board.width() as usize; counts.len()];
    let cut = |rows: &[&[Word]], lengths: &[usize], margin: usize| -> Option<Vec<Vec<char>>> {
        let copies = symbols(rows[0]).len().checked_sub(2 * margin)? / lengths[0].max(1);
        let fitting = |(row, length): (&&[Word], &usize)| {
            let fits = |row: &Vec<char>| {
                (1..20).contains(&copies) && row.len() == copies * length + 2 * margin
            };
            Some(symbols(row)).filter(fits).map(|row| row[margin..].to_vec())
        };
        let rows: Vec<_> = rows.iter().zip(lengths).map(fitting).collect::<Option<_>>()?;
        let copy = |copy: usize| {
            Vec::from_iter(
                rows.iter()
                    .zip(lengths)
                    .flat_map(|(row, length)| &row[copy * length..][..*length])
                    .copied(),
            )
        };
        (0..copies).map(|at| on_holes(board, &copy(at))).collect()
    };
    let read = |labels: usize| {
        let is_labeled = |row: &&Vec<Word>| row[..labels].iter().all(is_label);
        let rows: Vec<_> = rows.iter().take_while(is_labeled).map(|row| &row[labels..]).collect();
        let has_prose = rows.first()?.iter().any(|word| has_words(&word.text, ""));
        let in_a_square = || (0..3).find_map(|margin| cut(&rows, &widths, margin));
        let by_number = || {
            let fits = rows.iter().map(|row| row.len()).eq(counts.iter().copied());
            on_holes(
                board,
                &numbered(&Vec::from_iter(rows.iter().copied().flatten().filter(|_| fits)))?,
            )
            .map(|symbols| vec![symbols])
        };
        (rows.len() == counts.len() && !has_prose)
            .then(|| cut(&rows, counts, 0).or_else(in_a_square).or_else(by_number))?
    };
    read(0).or_else(|| read(1))
}

/// A diagram whose empty holes are blanks, so that the cells off the board must show its place.
fn with_blank_holes(board: &Board, lines: &[TextLine]) -> Option<Vec<char>> {
    let (width, indent) = (board.width() as usize, lines[0].text.find(|c| c != ' ')?);
    let read = |pitch: usize| {
        let row = |line: &TextLine| {
            let length = indent + pitch * (width - 1) + 1;
            let chars: Vec<_> = line.text.trim_end().chars().take(length + 1).collect();
            let is_in_line = |(x, &c): (usize, &char)| {
                c == ' ' || x >= indent && x < length && (x - indent) % pitch == 0
            };
            let cell = |column| chars.get(indent + pitch * column).copied().unwrap_or(' ');
            chars.iter().enumerate().all(is_in_line).then(|| Vec::from_iter((0..width).map(cell)))
        };
        let cells = lines.iter().map(row).collect::<Option<Vec<_>>>()?.concat();
        on_holes(board, &cells).filter(|holes| holes.contains(&' ') && !holes.contains(&cells[0]))
    };
    board.hole_at(Cell::new(0, 0)).is_none().then(|| (1..=3).find_map(read))?
}
