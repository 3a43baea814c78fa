//! A problem as JSON, and the format version of stored boards and JSON files.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::quoted;
use super::options::read_goal;
use super::{AimText, ReadError};
use crate::rules::{Aim, Board, Cell, Lattice, Problem};

/// The format of every file whose problems are played for their goals alone.
pub(crate) const FORMAT: u64 = 1;
/// That of the others. A reader of format 1 would pass over their aims.
const FORMAT_WITH_AIMS: u64 = 2;

/// Indented JSON and a line end. Each type is compiled anew for each kind of writer, so there is one.
pub(crate) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

pub(crate) fn json_text(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    write_json(&mut bytes, value).expect("every key is text or a number");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// The oldest format that holds these problems.
pub(crate) fn format_of<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> u64 {
    let is_plain = problems.into_iter().all(|problem| problem.aim() == Aim::Goal);
    if is_plain { FORMAT } else { FORMAT_WITH_AIMS }
}

/// For a file that may hold a problem.
pub(crate) fn check_format(format: u64) -> Result<(), ReadError> {
    check_format_up_to(FORMAT_WITH_AIMS, format)
}

pub(crate) fn check_format_up_to(newest: u64, format: u64) -> Result<(), ReadError> {
    match format {
        1.. if format <= newest => Ok(()),
        0 => Err(ReadError::new("there is no format 0; write format 1")),
        _ => Err(ReadError::new(format!(
            "this file has format {format}, newer than this peglab reads (format {newest}); upgrade peglab to open it"
        ))),
    }
}

/// Refuses a `puzzles.json` where one problem or game is wanted.
pub(crate) fn check_single(object: &Value) -> Result<(), ReadError> {
    let cause =
        "this file holds a set of puzzles; give one of them, such as the puzzle-1.txt beside it";
    if object["puzzles"].is_array() { Err(ReadError::new(cause)) } else { Ok(()) }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ProblemJson {
    pub name: String,
    pub lattice: Lattice,
    pub goal: String,
    pub rows: Vec<String>,
    #[serde(flatten)]
    pub aim: AimText,
}

impl ProblemJson {
    pub fn new(problem: &Problem) -> Self {
        Self {
            name: problem.name().to_owned(),
            lattice: problem.board().lattice(),
            goal: problem.goal_name(),
            rows: problem.board().rows(problem.start()),
            aim: AimText::of(problem),
        }
    }

    /// The problem of a game record, which may name its objective beside the problem alone.
    pub fn of_record(record: &Value) -> Result<Self, serde_json::Error> {
        let mut problem = Self::deserialize(&record["problem"])?;
        let beside = record["objective"].as_str().map(str::to_owned);
        problem.aim.objective = problem.aim.objective.or(beside);
        Ok(problem)
    }

    pub fn problem(&self) -> Result<Problem, ReadError> {
        let mut holes = Vec::new();
        for (row, text) in (0..).zip(&self.rows) {
            if text.len() != self.rows[0].len() || text.contains(|c| !matches!(c, '-' | '0' | '1'))
            {
                let message = "must be as long as the first row, and hold only `-`, `1` and `0`";
                return Err(ReadError::new(format!(
                    "row {}, {}, {message}",
                    row + 1,
                    quoted(text)
                )));
            }
            let symbols = (0..).zip(text.chars()).filter(|&(_, symbol)| symbol != '-');
            holes.extend(symbols.map(|(column, symbol)| (Cell::new(row, column), symbol == '1')));
        }
        let board = Board::new(self.lattice, holes.iter().map(|&(cell, _)| cell))
            .map_err(ReadError::new)?;
        let start = board.holes().filter(|hole| holes[hole.index()].1).collect();
        let goal = read_goal(&board, start, &self.goal)?;
        let aim = self.aim.read(&board)?;
        Problem::new(&self.name, board, start, goal)
            .and_then(|plain| plain.with_aim(aim))
            .map_err(ReadError::new)
    }
}
