//! A triangle's holes go by their numbers in pictures. Text gives those beside the holes' names.

use crate::rules::{Board, Game, Hole, Jump, Lattice, Position};
use crate::words::{LINE_WIDTH, lines_of};

/// A triangle's slanted columns are hard to follow, and players know its holes by their numbers.
pub(crate) fn is_numbered(board: &Board) -> bool {
    board.lattice() == Lattice::Triangular
}

/// What a picture calls a hole.
pub(crate) fn hole_label(board: &Board, hole: Hole) -> String {
    if is_numbered(board) { hole.number().to_string() } else { board.cell(hole).to_string() }
}

/// What follows the names of some holes, such as ` (hole 4)`. It is empty on other boards.
pub(crate) fn hole_numbers(board: &Board, holes: Position) -> String {
    let numbers: Vec<_> = holes.holes().map(|hole| hole.number().to_string()).collect();
    match numbers.len() {
        1 if is_numbered(board) => format!(" (hole {})", numbers[0]),
        2.. if is_numbered(board) => format!(" (holes {})", numbers.join(",")),
        _ => String::new(),
    }
}

/// Such as `4-1` or `13-6-1`, for the jumps of one move.
pub(crate) fn move_numbers(jumps: &[Jump]) -> String {
    written_move(jumps, |hole| hole.number().to_string())
}

/// What a picture calls a move.
pub(crate) fn move_label(board: &Board, jumps: &[Jump]) -> String {
    written_move(jumps, |hole| hole_label(board, hole))
}

fn written_move(jumps: &[Jump], name: impl Fn(Hole) -> String) -> String {
    let holes = jumps.first().map(|jump| jump.from).into_iter().chain(jumps.iter().map(|j| j.to));
    holes.map(name).collect::<Vec<_>>().join("-")
}

/// Such as `d2-d4`, or `a3-a1 (4-1)` on a triangle.
pub(crate) fn jump_with_numbers(board: &Board, jump: Jump) -> String {
    let name = board.jump_name(jump);
    if is_numbered(board) { format!("{name} ({})", move_numbers(&[jump])) } else { name }
}

/// A game's moves in lines. Their numbers follow as a comment, so that the whole reads back.
pub(crate) fn moves_with_numbers(game: &Game) -> String {
    let mut lines = lines_of(&game.to_string(), LINE_WIDTH);
    if is_numbered(game.problem().board()) && !game.jumps().is_empty() {
        let moves: Vec<_> = game.moves().map(move_numbers).collect();
        let numbers = lines_of(&format!("By number: {}", moves.join(", ")), LINE_WIDTH - 2);
        lines.extend(numbers.iter().map(|line| format!("# {line}")));
    }
    lines.join("\n")
}
