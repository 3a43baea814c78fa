//! The routes that turn pasted text into a game, and a game into text to copy.

use serde_json::json;

use super::reply::{Answer, Refusal, Reply};
use super::request::Request;
use crate::notation::{
    BoardOptions, ProblemJson, ReadError, built_in, drawn_problem, picture, read_problem,
};
use crate::record::{JumpJson, is_record, problem_arguments, read_record};
use crate::rules::{Game, Problem};
use crate::words::CommandLine;

fn options(request: &Request) -> Result<BoardOptions, Refusal> {
    Ok(BoardOptions {
        name: request.field("name")?,
        default_name: Some("Pasted board".to_owned()),
        symbols: request.field("symbols")?,
        lattice: request.field("lattice")?,
        empty: request.field("empty")?,
        pegs: request.field("pegs")?,
        goal: request.field("goal")?,
        objective: request.field("objective")?,
        marked: request.field("marked")?,
        ..BoardOptions::default()
    })
}

/// The problems that a text may be, if it is refused for having several.
pub(super) fn readings(request: &Request) -> Answer {
    let refusal = game_in(&request.field::<String>("text")?, &options(request)?).err();
    let reading = |(symbols, problem): &(String, Problem)| json!({"symbols": symbols, "picture": picture(problem.board(), problem.start())});
    let readings: Vec<_> = refusal.iter().flat_map(ReadError::readings).map(reading).collect();
    Ok(Reply::json(json!({"readings": readings})))
}

pub(super) fn read(request: &Request) -> Answer {
    let (game, notes) =
        game_in(&request.field::<String>("text")?, &options(request)?).map_err(Refusal::bad)?;
    Ok(Reply::json(json!({
        "problem": ProblemJson::new(game.problem()),
        "jumps": JumpJson::all(&game),
        "notes": notes,
    })))
}

/// A board in any form, with its jumps if it is a game record, and what was passed over to read it.
fn game_in(text: &str, options: &BoardOptions) -> Result<(Game, Vec<String>), ReadError> {
    if let Ok(problem) = built_in(text.trim()) {
        return Ok((Game::new(options.apply(&problem)?), Vec::new()));
    }
    let reading = read_problem(text.as_bytes(), options)?;
    let replay = is_record(text.as_bytes()).then(|| read_record(text.as_bytes()).ok()).flatten();
    // The jumps do not fit a problem that the options have changed.
    let replay = replay.filter(|replay| replay.game.problem().is_same_as(&reading.problem));
    let mut notes = reading.notes;
    if let Some(fault) = replay.as_ref().and_then(|replay| replay.fault.as_ref()) {
        notes.push(format!("the game is cut before jump {}: {}", fault.jump, fault.reason));
    }
    let jumps = replay.as_ref().map_or(&[][..], |replay| replay.game.jumps());
    Ok((Game::of(&reading.problem, jumps), notes))
}

pub(super) fn write(request: &Request) -> Answer {
    let game = request.game()?;
    let position = game.problem_after(game.jumps().len());
    let command = |name, problem| CommandLine::peglab(name).then(problem_arguments(problem));
    let replay = || command("replay", game.problem()).word(&game).to_string();
    Ok(Reply::json(json!({
        "text": drawn_problem(&position),
        "solve": command("solve", &position).to_string(),
        "replay": (!game.jumps().is_empty()).then(replay),
    })))
}
