//! The routes under `/api`.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::Value;

use super::searches::{MEMORY, Searches};
use crate::rules::Problem;
use crate::solver::Limits;
use crate::web::cache::Cache;
use crate::web::reply::{Refusal, Reply};
use crate::web::routes::{Cost, ROUTES, Route};

#[derive(Clone)]
struct Shared {
    cache: Arc<Cache>,
    searches: Searches,
}

pub(super) fn routes(given: Option<Problem>) -> Router {
    let cache = Arc::new(Cache::new(given));
    let mapper = cache.clone();
    // The first board's hints are then instant by the time that the browser is open.
    std::thread::spawn(move || {
        let first = &mapper.problems[mapper.given.unwrap_or(0)];
        mapper.adviser.map(first, &Limits { memory: MEMORY, ..Limits::default() })
    });
    let add = |router: Router<Shared>, route: &'static Route| {
        let handler = if route.cost == Cost::Constant {
            get(move |State(shared)| answer(route, shared, Value::Null))
        } else {
            post(move |State(shared), Json(body)| answer(route, shared, body))
        };
        router.route(&format!("/api/{}", route.name), handler)
    };
    ROUTES.iter().fold(Router::new(), add).with_state(Shared { cache, searches: Searches::new() })
}

async fn answer(
    route: &'static Route,
    Shared { cache, searches }: Shared,
    body: Value,
) -> Response {
    let work = move |limits: &Limits| route.answer(&cache, &body, limits);
    let answer = match route.cost {
        Cost::Constant | Cost::Quick => work(&Limits::default()),
        Cost::Search(_) | Cost::Bounded => searches.run(work).await.flatten(),
    };
    match answer {
        Ok(Reply { kind, body }) => ([(header::CONTENT_TYPE, kind)], body).into_response(),
        Err(Refusal { status, message }) => {
            (StatusCode::from_u16(status).expect("a status has three digits"), message)
                .into_response()
        }
    }
}
