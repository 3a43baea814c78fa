//! `peglab show`

use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::board_argument::{self, BoardFlags};
use super::{Status, terminal};
use crate::notation::{ProblemJson, drawn_problem, format_of};

/// Draw a problem as it was read
#[derive(Args)]
#[command(
    after_help = "Examples:\n  peglab show french\n  peglab show english --empty c1 --goal c1 > my-board.txt"
)]
pub struct Show {
    #[arg(help = board_argument::HELP)]
    board: OsString,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: BoardFlags,
}

impl Show {
    pub fn run(self) -> Result<Status> {
        let problem = self.flags.problem(&self.board)?;
        if self.json {
            terminal::print_json(
                &json!({"format": format_of([&problem]), "problem": ProblemJson::new(&problem)}),
            )?;
        } else {
            terminal::print(drawn_problem(&problem).trim_end())?;
        }
        Ok(Status::Done)
    }
}
