//! `solve --each-jump`: every legal jump with its outcome, on a board and in a table.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::terminal;
use crate::notation::jump_with_numbers;
use crate::rules::{Board, Cell, Direction, Jump, Lattice, Outcome, Position, Problem};

pub fn json(board: &Board, jumps: &[(Jump, Outcome)]) -> Value {
    let entry = |(jump, outcome): &(Jump, Outcome)| {
        let [from, to] = [jump.from, jump.to].map(|hole| board.cell(hole).to_string());
        json!({"from": from, "to": to, "outcome": outcome.name()})
    };
    jumps.iter().map(entry).collect()
}

/// The board with a mark beside the hole where each jump lands.
pub fn picture(problem: &Problem, jumps: &[(Jump, Outcome)]) -> String {
    let board = problem.board();
    let mut canvas = Canvas::of(board, problem.start());
    for (jump, outcome) in jumps {
        let [over, to] = [jump.over, jump.to].map(|hole| canvas.place(board.cell(hole)));
        let (y, x) = ((over.0 + to.0) / 2, (over.1 + to.1) / 2);
        // Two diagonals can cross in one gap.
        let x = x + i32::from(canvas.symbols.contains_key(&(y, x)));
        canvas.symbols.insert((y, x), mark(jump.direction, outcome));
    }
    canvas.text() + "\nOn the way into an empty hole: an arrow wins, × loses, ? is unknown."
}

/// The winning jumps first.
pub fn table(board: &Board, jumps: &[(Jump, Outcome)]) -> String {
    let mut rows = vec![["Jump", "Direction", "Outcome"].map(str::to_owned).to_vec()];
    for wanted in ["winning", "unknown", "losing"] {
        for (jump, _) in jumps.iter().filter(|(_, outcome)| word(outcome) == wanted) {
            rows.push(vec![
                jump_with_numbers(board, *jump),
                jump.direction.to_string(),
                wanted.to_owned(),
            ]);
        }
    }
    terminal::table(&rows)
}

fn word(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Solved => "winning",
        Outcome::Impossible(_) => "losing",
        Outcome::Unknown => "unknown",
    }
}

fn mark(direction: Direction, outcome: &Outcome) -> char {
    match outcome {
        Outcome::Solved => ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][direction as usize],
        Outcome::Impossible(_) => '×',
        Outcome::Unknown => '?',
    }
}

/// A board drawn with a gap between any two holes.
struct Canvas<'a> {
    board: &'a Board,
    /// By line and column.
    symbols: HashMap<(i32, i32), char>,
}

impl<'a> Canvas<'a> {
    fn of(board: &'a Board, position: Position) -> Self {
        let mut canvas = Self { board, symbols: HashMap::new() };
        for hole in board.holes() {
            let symbol = if position.contains(hole) { '●' } else { '○' };
            canvas.symbols.insert(canvas.place(board.cell(hole)), symbol);
        }
        // Slanted columns are named where they come out, below the board.
        let letters = if board.lattice() == Lattice::Triangular { board.height() } else { -1 };
        for column in 0..board.width() {
            let (y, x) = canvas.place(Cell::new(letters, column));
            canvas.symbols.extend((x..).map(|x| (y, x)).zip(Cell::column_name(column).chars()));
        }
        canvas
    }

    fn place(&self, Cell { row, column }: Cell) -> (i32, i32) {
        let slant = if self.board.lattice() == Lattice::Triangular { 2 * row } else { 0 };
        (2 * row, 4 * column - slant)
    }

    fn text(&self) -> String {
        let span = |part: fn(&(i32, i32)) -> i32| {
            let parts = || self.symbols.keys().map(part);
            parts().min().unwrap_or(0)..=parts().max().unwrap_or(0)
        };
        let (columns, margin) = (span(|place| place.1), self.board.height().to_string().len());
        let line = |y: i32| {
            let is_row = y % 2 == 0 && (0..self.board.height()).contains(&(y / 2));
            let label = if is_row { (y / 2 + 1).to_string() } else { String::new() };
            let symbols = columns.clone().map(|x| self.symbols.get(&(y, x)).unwrap_or(&' '));
            format!("{label:>margin$}  {}", String::from_iter(symbols)).trim_end().to_owned() + "\n"
        };
        span(|place| place.0).map(line).collect()
    }
}
