//! The routes about one game.

use serde_json::json;

use super::reply::{Answer, Refusal, Reply};
use super::request::Request;
use super::view;
use crate::notation::{ProblemJson, built_in_names};
use crate::record::JumpJson;
use crate::render::{self, Look};
use crate::rules::Lattice;
use crate::solver::solve;

pub(super) fn boards(request: &Request) -> Answer {
    let boards: Vec<_> = request.cache.problems.iter().map(ProblemJson::new).collect();
    let (given, built_in) = (request.cache.given, built_in_names().count());
    Ok(Reply::json(
        json!({"boards": boards, "given": given, "built_in": built_in, "lattices": Lattice::ALL}),
    ))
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
    let answer = solve(&game.problem_after(game.jumps().len()), &request.limits);
    Ok(Reply::json(json!({
        "outcome": answer.outcome.name(),
        "reason": answer.outcome.proof().map(|proof| &proof.explanation),
        "line": JumpJson::all(&answer.game),
        "score": answer.game.score(),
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
