//! The routes about one game.

use serde_json::json;

use super::catalog::{Grade, challenges};
use super::reply::{Answer, Refusal, Reply};
use super::request::Request;
use super::view;
use crate::machinery::bound::colors_in;
use crate::notation::{ProblemJson, built_in_names};
use crate::puzzles::{self, Level, Settings};
use crate::record::JumpJson;
use crate::render::{self, Look};
use crate::rules::{Goal, Lattice};
use crate::solver::best_finish;

pub(super) fn boards(request: &Request) -> Answer {
    let boards: Vec<_> = request.cache.problems.iter().map(ProblemJson::new).collect();
    let (given, built_in) = (request.cache.given, built_in_names().count());
    Ok(Reply::json(json!({
        "boards": boards,
        "given": given,
        "built_in": built_in,
        "challenges": Vec::from_iter(challenges(&request.cache.problems).iter().map(ProblemJson::new)),
        "lattices": Lattice::ALL,
        "levels": Level::ALL,
    })))
}

pub(super) fn grade(request: &Request) -> Answer {
    let built_in = &request.cache.problems[..built_in_names().count()];
    Ok(Reply::json(json!(Grade::of(&request.problem()?, built_in))))
}

/// The first puzzle of a seed, on a problem's board. Its last peg may stand anywhere.
pub(super) fn puzzle(request: &Request) -> Answer {
    let (problem, seed) = (request.problem()?, request.seed()?);
    let board = problem.with(problem.start(), Goal::Any).map_err(Refusal::bad)?;
    let settings = Settings { level: request.field("level")?, count: 1, ..Settings::default() };
    let games = puzzles::games(&board, &settings, seed, &request.limits.monitor);
    Ok(Reply::json(json!({"problem": ProblemJson::new(games.map_err(Refusal::bad)?[0].problem())})))
}

pub(super) fn game(request: &Request) -> Answer {
    Ok(Reply::json(view::game(&request.game()?)))
}

/// Prepares for instant hints, on a board that allows it.
pub(super) fn map(request: &Request) -> Answer {
    let is_mapped = request.cache.adviser.map(&request.problem()?, &request.limits);
    Ok(Reply::json(json!({"mapped": is_mapped})))
}

pub(super) fn hint(request: &Request) -> Answer {
    let hint = request.cache.adviser.hint(&request.game()?, &request.limits);
    let (prospect, line) = view::prospect(&hint);
    let line = line.map(JumpJson::all).unwrap_or_default();
    Ok(Reply::json(json!({"prospect": prospect, "line": line})))
}

/// The best finish from a game's last position, and why that is no win if it is none.
pub(super) fn best(request: &Request) -> Answer {
    let game = request.game()?;
    let (answer, played) = (best_finish(&game, &request.limits), game.jumps().len());
    let proof = answer.outcome.proof();
    Ok(Reply::json(json!({
        "outcome": answer.outcome.name(),
        "reason": proof.map(|proof| &proof.explanation),
        "colors": proof.and_then(|proof| colors_in(proof, &game.problem_after(played))),
        "line": JumpJson::all(&answer.game)[played..],
        "score": view::score(&answer.game),
        "measure": answer.game.measure(),
        "proven": answer.proven,
    })))
}

pub(super) fn coach(request: &Request) -> Answer {
    let game = request.game()?;
    let mark = |(jump, hint)| {
        let jump = JumpJson::new(game.problem().board(), jump);
        json!({"jump": jump, "prospect": view::prospect(&hint).0})
    };
    let marks = request.cache.adviser.coach(&game, &request.limits).into_iter().map(mark);
    Ok(Reply::json(json!({"marks": marks.collect::<Vec<_>>()})))
}

pub(super) fn rewind(request: &Request) -> Answer {
    let way =
        request.cache.adviser.rewind(&request.game()?, request.field("score")?, &request.limits);
    let (played, score) = way.place.unzip();
    Ok(Reply::json(json!({"played": played, "score": score, "certain": way.is_certain})))
}

pub(super) fn gif(request: &Request) -> Answer {
    let game = request.game()?;
    let look = Look { size: Look::size_for(game.problem().board()), ..request.look()? };
    render::gif(&game, &look).map(Reply::gif).map_err(Refusal::bad)
}
