//! The routes under `/api`.

use std::sync::Arc;

use hyper::body::Bytes;
use hyper::http::request::Parts;
use hyper::{Method, header};
use serde_json::Value;

use super::searches::{MEMORY, Searches};
use crate::rules::Problem;
use crate::solver::Limits;
use crate::web::cache::Cache;
use crate::web::reply::{Answer, Refusal};
use crate::web::routes::{Cost, Route};

#[derive(Clone)]
pub(super) struct Api {
    cache: Arc<Cache>,
    searches: Searches,
}

impl Api {
    pub fn new(given: Option<Problem>) -> Self {
        let cache = Arc::new(Cache::new(given));
        let mapper = cache.clone();
        // The first board's hints are then instant by the time that the browser is open.
        std::thread::spawn(move || {
            let first = &mapper.problems[mapper.given.unwrap_or(0)];
            mapper.adviser.map(first, &Limits { memory: MEMORY, ..Limits::default() })
        });
        Self { cache, searches: Searches::new() }
    }

    pub async fn answer(self, name: &str, head: &Parts, body: &Bytes) -> Answer {
        let route = Route::named(name)?;
        let body = match (route.cost, &head.method) {
            (Cost::Constant, &Method::GET | &Method::HEAD) => Value::Null,
            (Cost::Constant, _) => return Err(Refusal::new(405, "this route takes GET")),
            (_, &Method::POST) => json(head, body)?,
            _ => return Err(Refusal::new(405, "this route takes POST")),
        };
        let work = move |limits: &Limits| route.answer(&self.cache, &body, limits);
        match route.cost {
            Cost::Constant | Cost::Quick => work(&Limits::default()),
            Cost::Search(_) | Cost::Bounded => self.searches.run(work).await.flatten(),
        }
    }
}

/// Another site's form cannot send this media type, so it is required.
fn json(head: &Parts, body: &[u8]) -> Result<Value, Refusal> {
    let kind = head.headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    if !kind.is_some_and(|kind| kind.to_lowercase().starts_with("application/json")) {
        return Err(Refusal::new(415, "the request needs `Content-Type: application/json`"));
    }
    serde_json::from_slice(body).map_err(|error| Refusal::bad(format!("bad JSON: {error}")))
}
