//! `peglab survey`

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::board_argument::{self, BoardFlags};
use super::flags::{self, SearchFlags};
use super::{Status, progress, terminal};
use crate::machinery::symmetry::Symmetry;
use crate::notation::{BoardOptions, FORMAT, ProblemJson, hole_numbers, marked_picture};
use crate::rules::{Board, Goal, Hole, Outcome, Position, ProofKind};
use crate::solver::{SurveyEntry, survey_from};
use crate::words::{counted, side_by_side};

/// Map which single-vacancy starts can finish where
#[derive(Args)]
#[command(
    mut_args = board_argument::without_objectives,
    after_help = "Examples:\n  peglab survey english\n  peglab survey wiegleb --empty e5\n  peglab survey 111111/111111/111111/111111"
)]
pub struct Survey {
    #[arg(help = board_argument::HELP, long_help = board_argument::LONG_HELP)]
    board: OsString,
    /// Leave what is still open as unknown after this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = flags::seconds)]
    time_limit: Duration,
    #[command(flatten)]
    search: SearchFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: BoardFlags,
}

impl Survey {
    pub fn run(self) -> Result<Status> {
        let problem = self.flags.problem(&self.board)?;
        problem.aim().only_goal("a survey")?;
        let BoardOptions { empty, pegs, goal, .. } = self.flags.options()?;
        let (board, vacant) = (problem.board(), problem.board().full() ^ problem.start());
        let is_chosen = empty.or(pegs).is_some();
        if is_chosen && vacant.pegs() != 1 {
            terminal::note("a survey starts with one hole empty, so it tries each hole in turn");
        }
        if goal.is_some() && problem.goal() != Goal::Any {
            terminal::note("a survey tries every finish, whatever --goal says");
        }
        let starts = if is_chosen && vacant.pegs() == 1 { vacant } else { board.full() };
        let limits = self.search.limits(self.time_limit)?;
        let search = || survey_from(&problem, starts, &limits);
        let entries = progress::search_until_stopped(&limits.monitor, search);
        if self.json {
            let entry = |SurveyEntry { empty, finish, outcome }: &SurveyEntry| {
                let [empty, finish] = [empty, finish].map(|&hole| board.cell(hole).to_string());
                json!({"empty": empty, "finish": finish, "outcome": outcome.name(), "proof": outcome.proof().map(|proof| proof.kind)})
            };
            let problems: Vec<_> = entries.iter().map(entry).collect();
            terminal::print_json(
                &json!({"format": FORMAT, "problem": ProblemJson::new(&problem), "problems": problems}),
            )?;
        } else {
            let (name, drawn) = (terminal::bold(problem.name()), terminal::as_read(&problem));
            let gap = if drawn.is_empty() { " " } else { "\n\n" };
            terminal::print(format!("{name}:{drawn}{gap}{}", describe(board, &entries)))?;
        }
        Ok(Status::Done)
    }
}

fn describe(board: &Board, entries: &[SurveyEntry]) -> String {
    let with = |outcome: Outcome| entries.iter().filter(|entry| entry.outcome == outcome).count();
    let is_allowed = |entry: &&SurveyEntry| {
        entry.outcome.proof().is_none_or(|proof| proof.kind != ProofKind::PositionClass)
    };
    let (solvable, allowed) = (
        counted(with(Outcome::Solved), "solvable problem"),
        entries.iter().filter(is_allowed).count(),
    );
    let mut text =
        format!("{solvable} up to symmetry, of {allowed} that position classes allow.\n");
    if let open @ 1.. = with(Outcome::Unknown) {
        text += &format!(
            "{open} more are unknown (?) within the limits; raise --time-limit or --memory-limit.\n"
        );
    }
    text += "○ starts empty   ● a last peg can stand here   ◉ both";
    let maps: Vec<_> =
        entries.chunk_by(|a, b| a.empty == b.empty).map(|entries| map(board, entries)).collect();
    text + "\n\n" + &side_by_side(&maps)
}

/// One start's map.
fn map(board: &Board, entries: &[SurveyEntry]) -> String {
    let empty = entries[0].empty;
    let symmetries = Symmetry::fixing(board, &[empty.into()]);
    let holes_with = |outcome: Outcome| -> Position {
        let found = entries.iter().filter(|entry| entry.outcome == outcome);
        found
            .flat_map(|entry| symmetries.iter().map(|symmetry| symmetry.hole(entry.finish)))
            .collect()
    };
    let (finishes, open) = (holes_with(Outcome::Solved), holes_with(Outcome::Unknown));
    let symbol = |hole: Hole| match (hole == empty, finishes.contains(hole)) {
        (true, true) => '◉',
        (false, true) => '●',
        _ if open.contains(hole) => '?',
        (true, false) => '○',
        (false, false) => '·',
    };
    format!(
        "{}{} empty\n{}",
        board.cell(empty),
        hole_numbers(board, empty.into()),
        marked_picture(board, symbol)
    )
}
