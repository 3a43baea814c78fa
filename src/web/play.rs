//! The routes under `/api`. Each request carries its whole game, so the server keeps no sessions.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::searches::{Refusal, Searches};
use crate::evolution::{Evolution, Settings, Strategy};
use crate::notation::{FORMAT, ProblemJson, built_in, built_in_names, check_format};
use crate::record::{GameRecord, JumpJson, evolve_command};
use crate::render::{self, ColorError, Look, Style};
use crate::rules::{Cell, Game, Problem};
use crate::solver::Limits;
use crate::web::advice::Adviser;
use crate::web::view;
use crate::words::to_type;

const HINT_TIME: Duration = Duration::from_millis(2500);
const REWIND_TIME: Duration = Duration::from_secs(8);
/// Generations in one answer.
const BATCH: usize = 250;

pub(super) struct Shared {
    /// The built-in problems, and then the one that was given unless it is among them.
    problems: Vec<Problem>,
    given: Option<usize>,
    adviser: Adviser,
    searches: Searches,
}

impl Shared {
    pub fn new(given: Option<Problem>) -> Self {
        let mut problems: Vec<_> = built_in_names().flat_map(built_in).collect();
        problems.extend(given.clone().filter(|given| !problems.contains(given)));
        let given = problems.iter().position(|problem| Some(problem) == given.as_ref());
        let adviser = Adviser::new(&problems);
        adviser.warm_up(&problems[given.unwrap_or(0)]);
        Self { problems, given, adviser, searches: Searches::new() }
    }
}

pub(super) fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/boards", get(boards))
        .route("/api/game", post(game))
        .route("/api/hint", post(hint))
        .route("/api/coach", post(coach))
        .route("/api/rewind", post(rewind))
        .route("/api/gif", post(gif))
        .route("/api/evolve", post(evolve))
}

type Answer = Result<Json<Value>, Refusal>;

fn bad(error: impl Display) -> Refusal {
    (StatusCode::BAD_REQUEST, error.to_string())
}

/// A request's problem. The request need not name its format, but a record does.
fn problem(format: Option<u64>, problem: &ProblemJson) -> Result<Problem, Refusal> {
    check_format(format.unwrap_or(FORMAT)).and_then(|()| problem.problem()).map_err(bad)
}

#[derive(Deserialize)]
struct GameRequest {
    format: Option<u64>,
    problem: ProblemJson,
    #[serde(default)]
    jumps: Vec<JumpRequest>,
    style: Option<Style>,
    background: Option<String>,
    peg_color: Option<String>,
    #[serde(default)]
    bare: bool,
    loops: Option<u32>,
}

#[derive(Deserialize)]
struct JumpRequest {
    from: String,
    to: String,
}

impl GameRequest {
    fn game(&self) -> Result<Game, Refusal> {
        let mut game = Game::new(problem(self.format, &self.problem)?);
        for JumpRequest { from, to } in &self.jumps {
            let (from, to) =
                Cell::named(from).zip(Cell::named(to)).ok_or_else(|| bad("name holes as `d4`"))?;
            game.play(from, to).map_err(bad)?;
        }
        Ok(game)
    }

    fn look(&self) -> Result<Look, Refusal> {
        fn color<T: FromStr<Err = ColorError>>(text: Option<&str>) -> Result<Option<T>, Refusal> {
            text.map(|text| text.parse().map_err(|cause| bad(format!("{text:?}: {cause}"))))
                .transpose()
        }
        Ok(Look {
            style: self.style.unwrap_or(Style::Wood),
            background: color(self.background.as_deref())?,
            peg_color: color(self.peg_color.as_deref())?,
            bare: self.bare,
            loops: self.loops,
            ..Look::default()
        })
    }
}

async fn boards(State(shared): State<Arc<Shared>>) -> Json<Value> {
    let boards: Vec<_> = shared.problems.iter().map(ProblemJson::new).collect();
    Json(json!({"format": FORMAT, "boards": boards, "given": shared.given}))
}

async fn game(State(shared): State<Arc<Shared>>, Json(request): Json<GameRequest>) -> Answer {
    let game = request.game()?;
    shared.adviser.warm_up(game.problem());
    Ok(Json(view::game(&game)))
}

async fn advise(
    shared: Arc<Shared>,
    request: GameRequest,
    time: Duration,
    advice: fn(&Adviser, &Game, &Limits) -> Value,
) -> Answer {
    let (game, inner) = (request.game()?, shared.clone());
    let mut answer =
        shared.searches.run(time, move |limits| advice(&inner.adviser, &game, limits)).await?;
    answer["format"] = FORMAT.into();
    Ok(Json(answer))
}

async fn hint(State(shared): State<Arc<Shared>>, Json(request): Json<GameRequest>) -> Answer {
    advise(shared, request, HINT_TIME, |adviser, game, limits| {
        let hint = adviser.hint(game, limits);
        let (prospect, line) = view::prospect(&hint);
        json!({"prospect": prospect, "line": line.map(JumpJson::all).unwrap_or_default()})
    })
    .await
}

async fn coach(State(shared): State<Arc<Shared>>, Json(request): Json<GameRequest>) -> Answer {
    advise(shared, request, HINT_TIME, |adviser, game, limits| {
        let mark = |(jump, hint)| json!({"jump": JumpJson::new(game.problem().board(), jump), "prospect": view::prospect(&hint).0});
        json!({"marks": adviser.coach(game, limits).into_iter().map(mark).collect::<Vec<_>>()})
    })
    .await
}

async fn rewind(State(shared): State<Arc<Shared>>, Json(request): Json<GameRequest>) -> Answer {
    advise(shared, request, REWIND_TIME, |adviser, game, limits| {
        let (played, certain) = adviser.rewind(game, limits);
        json!({"played": played, "certain": certain})
    })
    .await
}

async fn gif(
    State(shared): State<Arc<Shared>>,
    Json(request): Json<GameRequest>,
) -> Result<impl IntoResponse, Refusal> {
    let game = request.game()?;
    let look = Look { size: Look::size_for(game.problem().board()), ..request.look()? };
    // Drawing is not a search: the longest game bounds its time.
    let bytes = shared
        .searches
        .run(Duration::MAX, move |_| render::gif(&game, &look))
        .await?
        .map_err(bad)?;
    Ok(([(header::CONTENT_TYPE, "image/gif")], bytes))
}

#[derive(Deserialize)]
struct EvolveRequest {
    format: Option<u64>,
    problem: ProblemJson,
    strategy: Strategy,
    /// Text, since a JavaScript number cannot hold every seed.
    seed: String,
    /// The first generation to send. Breeding the earlier ones again is cheaper than keeping runs.
    #[serde(default)]
    from: u32,
}

async fn evolve(State(shared): State<Arc<Shared>>, Json(request): Json<EvolveRequest>) -> Answer {
    let problem = problem(request.format, &request.problem)?;
    let seed = request
        .seed
        .trim()
        .parse()
        .map_err(|_| bad(format!("the seed must be a whole number from 0 to {}", u64::MAX)))?;
    let settings = Settings { strategy: request.strategy, ..Settings::default() };
    let breed = move |limits: &Limits| {
        let mut evolution = Evolution::new(&problem, settings, seed).map_err(bad)?;
        let mut generations = Vec::new();
        while generations.len() < BATCH
            && let Some(generation) = evolution.step_unless(&|| limits.monitor.is_cancelled())
        {
            if generation.number >= request.from {
                generations.push(view::generation(
                    problem.board(),
                    generation,
                    &evolution.survivors(),
                ));
            }
        }
        let (reason, run) =
            (evolution.proof().map(|proof| proof.explanation.clone()), evolution.finish());
        let command = evolve_command(&problem, &settings, seed);
        Ok(Json(json!({
            "format": FORMAT,
            "command_to_type": to_type(&command),
            "command": command,
            "reason": reason,
            "generations": generations,
            "record": (!run.interrupted).then(|| GameRecord::of_run(&run)),
        })))
    };
    // The budget of generations is this work's time limit.
    shared.searches.run(Duration::MAX, breed).await?
}
