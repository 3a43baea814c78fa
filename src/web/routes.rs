#![doc = include_str!("routes.md")]

use std::time::Duration;

use serde_json::Value;

use super::cache::Cache;
use super::reply::{Answer, Refusal};
use super::request::Request;
use super::{compare, evolve, play, text};
use crate::notation::{FORMAT, check_format};
use crate::solver::Limits;

/// What a route's work costs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cost {
    /// None, and it needs no body.
    Constant,
    /// Too little to notice.
    Quick,
    /// A search, which gives up after so many milliseconds.
    Search(u64),
    /// As much as a budget of generations, or the length of a game, allows.
    Bounded,
}

pub(super) struct Route {
    name: &'static str,
    pub cost: Cost,
    handler: fn(&Request) -> Answer,
}

const fn route(name: &'static str, cost: Cost, handler: fn(&Request) -> Answer) -> Route {
    Route { name, cost, handler }
}

const ROUTES: &[Route] = &[
    route("boards", Cost::Constant, play::boards),
    route("game", Cost::Quick, play::game),
    route("grade", Cost::Bounded, play::grade),
    route("puzzle", Cost::Bounded, play::puzzle),
    route("map", Cost::Search(30_000), play::map),
    route("hint", Cost::Search(2500), play::hint),
    route("best", Cost::Search(2500), play::best),
    route("coach", Cost::Search(2500), play::coach),
    route("rewind", Cost::Search(8000), play::rewind),
    route("gif", Cost::Bounded, play::gif),
    route("read", Cost::Quick, text::read),
    route("readings", Cost::Quick, text::readings),
    route("write", Cost::Quick, text::write),
    route("settings", Cost::Constant, evolve::settings),
    route("generation", Cost::Bounded, evolve::generation),
    route("lineage", Cost::Bounded, evolve::lineage),
    route("film", Cost::Bounded, evolve::film),
    route("compare", Cost::Bounded, compare::compare),
];

impl Route {
    pub fn named(name: &str) -> Result<&'static Self, Refusal> {
        let route = ROUTES.iter().find(|route| route.name == name);
        route.ok_or_else(|| Refusal::new(404, "there is no such route"))
    }

    /// The shell's limits give the memory, and the monitor that stops the work.
    pub fn answer(&self, cache: &Cache, body: &Value, limits: &Limits) -> Answer {
        let time = match self.cost {
            Cost::Search(milliseconds) => Duration::from_millis(milliseconds),
            Cost::Constant | Cost::Quick | Cost::Bounded => Duration::MAX,
        };
        let request = Request { cache, body, limits: Limits { time, ..limits.clone() } };
        // A request need not name its format, but a record does.
        let format = request.field::<Option<u64>>("format")?;
        check_format(format.unwrap_or(FORMAT)).map_err(Refusal::bad)?;
        (self.handler)(&request)
    }
}
