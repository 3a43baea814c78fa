//! A game written as its positions, one board string a line, as in `steps.md`.

use super::replay::Written;
use crate::notation::{BoardOptions, ReadError, Reading, read_problem, text};
use crate::rules::{Board, Position, Problem};

/// The problem that a game's own text holds: the board file in a `steps.md`, or the first position.
pub(crate) fn embedded_problem(
    bytes: &[u8],
    options: &BoardOptions,
) -> Result<Option<Reading>, ReadError> {
    let text = text::decode(bytes)?;
    let fenced = text.split("\n```").find(|part| part.contains("\nformat: "));
    let is_board = |word: &&str| {
        word.len() == 49 || word.contains('/') && word.chars().all(|c| "-01/".contains(c))
    };
    let first = || text.lines().find_map(|line| words(line).find(is_board));
    fenced.or_else(first).map(|board| read_problem(board.as_bytes(), options)).transpose()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', '`', '|', ',', ';', '"', '\'', '[', ']']).filter(|word| !word.is_empty())
}

/// The jumps between the positions, if the text is a list of this board's positions.
pub(super) fn read(problem: &Problem, text: &str) -> Option<Vec<Written>> {
    let board = problem.board();
    let is_table = text.contains("` |");
    let strings: Vec<(usize, Vec<char>)> = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| {
            let line = if is_table {
                line.strip_prefix('|').and_then(|row| row.split('`').nth(1)).unwrap_or("")
            } else {
                line
            };
            words(line).filter_map(move |word| Some((number, hole_symbols(board, word, is_table)?)))
        })
        .take(1000)
        .collect();
    let (_, first) = strings.first()?;
    // Other symbols than ours are told apart by the start, which must then come first.
    let start = problem.start();
    let is_native = first.iter().all(|c| "01".contains(*c));
    let peg = if is_native { '1' } else { first[start.holes().next()?.index()] };
    let position = |symbols: &[char]| -> Position {
        board.holes().filter(|hole| symbols[hole.index()] == peg).collect()
    };

    let (mut jumps, mut before) = (Vec::new(), start);
    for (line, symbols) in &strings[usize::from(position(first) == start)..] {
        let after = position(symbols);
        let jump = board.legal_jumps(before).find(|jump| jump.holes() == before ^ after);
        let cells =
            jump.map(|jump| (board.cell(jump.from), None, board.cell(jump.to))).ok_or_else(|| {
                match before ^ after {
                    same if same.pegs() == 0 => {
                        "this position is the same as the one before".to_owned()
                    }
                    changed => format!(
                        "this position is not one jump from the one before: it differs at {}",
                        board.names(changed)
                    ),
                }
            });
        jumps.push(Written { cells, line: Some(*line) });
        before = after;
    }
    Some(jumps)
}

/// The symbol at each hole, if a word is a position on this board.
fn hole_symbols(board: &Board, word: &str, certain: bool) -> Option<Vec<char>> {
    let symbols: Vec<char> =
        word.chars().filter(|&c| c != '/').take(Board::MAX_CELLS + 1).collect();
    let mut kinds = symbols.clone();
    kinds.sort_unstable();
    kinds.dedup();
    let is_native = kinds.iter().all(|c| "-01".contains(*c));
    // A short word could as well be a number or a move.
    if kinds.len() > 3
        || symbols.len() < 9 && !(is_native && (certain || word.contains('/')))
        || kinds == ['-']
        || kinds == ['=']
    {
        return None;
    }
    if symbols.len() == (board.width() * board.height()) as usize {
        let at = |hole| {
            symbols[(board.cell(hole).row * board.width() + board.cell(hole).column) as usize]
        };
        return Some(board.holes().map(at).collect());
    }
    (symbols.len() == board.holes().len() && kinds.len() < 3).then_some(symbols)
}
