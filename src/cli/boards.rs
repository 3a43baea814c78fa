//! `peglab boards`

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::{Status, terminal};
use crate::notation::{FORMAT, ProblemJson, built_in, built_in_names};
use crate::rules::Problem;

/// List the built-in problems
#[derive(Args)]
#[command(after_help = "Example:\n  peglab boards")]
pub struct Boards {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Boards {
    pub fn run(self) -> Result<Status> {
        let problems: Vec<_> = built_in_names().map(built_in).collect::<Result<_, _>>()?;
        if self.json {
            let boards: Vec<_> = problems.iter().map(ProblemJson::new).collect();
            terminal::print_json(&json!({"format": FORMAT, "boards": boards}))?;
        } else {
            let header = ["Name", "Lattice", "Holes", "Start", "Goal"].map(str::to_owned).to_vec();
            let rows: Vec<_> = [header].into_iter().chain(problems.iter().map(row)).collect();
            terminal::print(terminal::table(&rows) + "\n\nDraw one with `peglab show NAME`.")?;
        }
        Ok(Status::Done)
    }
}

fn row(problem: &Problem) -> Vec<String> {
    let (board, empty) = (problem.board(), problem.board().full() ^ problem.start());
    let start = match empty.pegs() {
        1 => format!("{} empty", board.names(empty)),
        _ => format!("{} pegs", problem.start().pegs()),
    };
    vec![
        problem.name().to_owned(),
        board.lattice().to_string(),
        board.holes().len().to_string(),
        start,
        problem.goal_name(),
    ]
}
