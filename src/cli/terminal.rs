//! Printing that survives a closed pipe, and is plain in a pipe or under NO_COLOR.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::adapter::strip_str;
use anyhow::{Context, Result};
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use super::caller;
use crate::notation::{built_in, drawn_pattern, hole_numbers, json_text, picture, write_json};
use crate::render::verdict_in_context;
use crate::rules::{Game, Lattice, Problem, Proof};
use crate::words::{aligned, counted, printable, wrapped};

/// Prints a line. A reader that has left is no failure.
pub fn print(text: impl Display) -> Result<()> {
    let line = format!("{text}\n");
    if let Some(caller) = caller::current() {
        caller.output().text.extend(strip_str(&line));
        return Ok(());
    }
    check(anstream::stdout().write_all(line.as_bytes()))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    if let Some(caller) = caller::current() {
        caller.output().json = json_text(value);
        return Ok(());
    }
    let mut out = BufWriter::new(io::stdout().lock());
    check(write_json(&mut out, value).and_then(|()| out.flush()))
}

/// Prints a command's result in the form that was asked for. A caller gets both.
pub fn answer(is_json: bool, json: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
    if is_json || caller::current().is_some() {
        print_json(json)?;
    }
    if is_json { Ok(()) } else { print(text()) }
}

pub fn check(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a line on standard error.
pub fn tell(text: impl Display) {
    if caller::current().is_none() {
        // There is nowhere left to report a failure of this.
        let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
    }
}

pub fn note(text: impl Display) {
    announce("note:", AnsiColor::Yellow, text);
}

pub fn error(text: impl Display) {
    announce("error:", AnsiColor::Red, text);
}

pub fn help(text: impl Display) {
    announce("help:", AnsiColor::Cyan, text);
}

/// A message may quote a file or its name, so none of it may steer the terminal.
fn announce(label: &str, color: AnsiColor, text: impl Display) {
    let lines: Vec<_> = text.to_string().split('\n').map(printable).collect();
    match caller::current() {
        Some(caller) => caller.output().notes.push(format!("{label} {}", lines.join("\n"))),
        None => tell(format!("{} {}", styled(label, color.on_default().bold()), lines.join("\n"))),
    }
}

/// Such as `GIF: output/game.gif`.
pub fn file_line(what: &str, path: &Path) -> String {
    format!("{what}: {}", printable(&path.to_string_lossy()))
}

/// Says where files are. Output that is meant for a program has no room for that.
pub fn point_to(files: &str, is_for_a_program: bool) -> Result<()> {
    if is_for_a_program {
        tell(files);
        return Ok(());
    }
    print(format!("\n{files}"))
}

pub fn bold(text: impl Display) -> String {
    styled(text, Style::new().bold())
}

fn styled(text: impl Display, style: Style) -> String {
    format!("{style}{text}{style:#}")
}

/// Rows in columns, the first as their header.
pub fn table(rows: &[Vec<String>]) -> String {
    let mut lines = aligned(rows);
    lines[0] = bold(&lines[0]);
    lines.join("\n")
}

/// Such as `english: 32 pegs in 33 holes, goal d4`.
pub fn heading(problem: &Problem) -> String {
    let (pegs, holes) = (problem.start().pegs(), problem.board().holes().len());
    let counts = [(pegs, "peg"), (holes, "hole")].map(|(count, noun)| counted(count, noun));
    let (name, goal) = (bold(problem.name()), problem.goal_name());
    let numbers = hole_numbers(problem.board(), problem.goal().position().unwrap_or_default());
    // A picture shows the other lattices.
    let jumps =
        if problem.board().lattice() == Lattice::Diagonal { ", diagonal jumps" } else { "" };
    format!("{name}: {}, {}{jumps}", counts.join(" in "), problem.goal_and_aim(&(goal + &numbers)))
}

/// The start and any pattern, drawn to follow a heading, so that a misreading is seen. A built-in
/// problem needs none.
pub fn as_read(problem: &Problem) -> String {
    if built_in(problem.name()).is_ok_and(|usual| usual == problem.plain()) {
        return String::new();
    }
    let pictures = [Some(picture(problem.board(), problem.start())), drawn_pattern(problem)];
    pictures.iter().flatten().map(|picture| format!("\n\n{}", picture.trim_end())).collect()
}

pub fn impossibility(proof: &Proof) -> String {
    wrapped(&format!("The goal is impossible. Proof by {proof}"))
}

/// A game's last position and how it stands.
pub fn ending(game: &Game) -> String {
    format!(
        "{}\n{}",
        picture(game.problem().board(), game.position()),
        bold(verdict_in_context(game))
    )
}

/// Opens a file or an address with the user's usual program.
pub fn open(target: impl AsRef<Path>) {
    if let Err(error) = open::that_detached(target.as_ref()) {
        note(format!("could not open {}: {error}", target.as_ref().display()));
    }
}
