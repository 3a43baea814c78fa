//! Problems and positions as text. All of it reads back.

use super::{AimText, format_of, is_numbered};
use crate::rules::{Aim, Board, Cell, Goal, Hole, Lattice, Position, Problem};

/// A problem in the format of the files in `boards/`.
pub fn write_problem(problem: &Problem) -> String {
    header(problem) + &problem.board().rows(problem.start()).join("\n") + "\n"
}

/// The same, with a picture in place of the rows.
pub(crate) fn drawn_problem(problem: &Problem) -> String {
    // A second diagram with as many pegs as the first would not read back.
    let goal = drawn_pattern(problem).filter(|_| problem.most_jumps() > 0);
    header(problem)
        + &picture(problem.board(), problem.start())
        + &goal.map_or(String::new(), |goal| format!("\n{goal}"))
}

/// A labeled picture of the goal, if that is a pattern.
pub(crate) fn drawn_pattern(problem: &Problem) -> Option<String> {
    let Goal::Pattern(holes) = problem.goal() else { return None };
    Some(format!("Goal\n{}", plain_picture(problem.board(), holes)))
}

fn header(problem: &Problem) -> String {
    let (format, name, lattice) = (format_of([problem]), problem.name(), problem.board().lattice());
    let goal = match problem.aim() {
        Aim::MostPegs { .. } => String::new(),
        _ => format!("goal: {}\n", problem.goal_name()),
    };
    let aim = AimText::of(problem).lines();
    format!("format: {format}\nname: {name}\nlattice: {lattice}\n{goal}{aim}\n")
}

/// A position on one line: the 49 characters of a 7x7 board, or else rows joined by `/`.
pub(crate) fn board_string(board: &Board, position: Position) -> String {
    match (board.width(), board.height()) {
        (7, 7) => board.rows(position).concat(),
        // The slash keeps a single row from being read as a square.
        (_, 1) => board.rows(position).concat() + "/",
        _ => board.rows(position).join("/"),
    }
}

/// A position for the terminal. A triangle has its holes' numbers beside it, as a comment.
pub(crate) fn picture(board: &Board, position: Position) -> String {
    let drawn = plain_picture(board, position);
    let width = drawn.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let numbered = |(line, row): (&str, i32)| {
        let holes = board.holes().filter(|&hole| board.cell(hole).row == row);
        let numbers: Vec<_> = holes.map(|hole| hole.number().to_string()).collect();
        match numbers.len() {
            1 if is_numbered(board) => format!("{line:width$}   # hole  {}\n", numbers[0]),
            2.. if is_numbered(board) => format!("{line:width$}   # holes {}\n", numbers.join(" ")),
            _ => format!("{line}\n"),
        }
    };
    drawn.lines().zip(0..).map(numbered).collect()
}

/// A position with only its row numbers and column letters.
pub(crate) fn plain_picture(board: &Board, position: Position) -> String {
    marked_picture(board, |hole| if position.contains(hole) { '●' } else { '○' })
}

pub(crate) fn marked_picture(board: &Board, mark: impl Fn(Hole) -> char) -> String {
    let slant = i32::from(board.lattice() == Lattice::Triangular);
    let half_pitch = if board.width() > 26 { 2 } else { 1 };
    let margin = board.height().to_string().len();
    let line = |label: String, row: i32, symbol: &dyn Fn(i32) -> String| {
        let indent = " ".repeat((slant * (board.height() - row) * half_pitch) as usize);
        let pitch = 2 * half_pitch as usize;
        let cells: String =
            (0..board.width()).map(|column| format!("{:pitch$}", symbol(column))).collect();
        format!("{label:>margin$}  {indent}{cells}").trim_end().to_owned() + "\n"
    };
    let rows = (0..board.height()).map(|row| {
        let symbol =
            |column| board.hole_at(Cell::new(row, column)).map(&mark).into_iter().collect();
        line((row + 1).to_string(), row, &symbol)
    });
    let (rows, letters): (String, _) =
        (rows.collect(), line(String::new(), board.height(), &Cell::column_name));
    // A triangle's columns slant, and only its base has them all.
    if slant == 1 { rows + &letters } else { letters + &rows }
}
