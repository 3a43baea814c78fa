//! A request, and the parts that several routes read from one.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::slice;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::cache::{Cache, RunKey};
use super::reply::Refusal;
use crate::evolution::Settings;
use crate::experiment::Sweep;
use crate::notation::ProblemJson;
use crate::record::evolve_command;
use crate::render::{ColorError, Look, Style};
use crate::rules::{Cell, Game, Problem};
use crate::solver::Limits;
use crate::words::grouped;

/// What a page can wait for and a phone can hold. The command line takes far more.
pub(super) const POPULATIONS: RangeInclusive<usize> = 2..=10_000;
pub(super) const SURVIVORS: RangeInclusive<usize> = 1..=200;
pub(super) const GENERATIONS: RangeInclusive<u32> = 0..=100_000;
pub(super) const EVALUATIONS: RangeInclusive<u64> = 1..=10_000_000;
pub(super) const RUNS: RangeInclusive<u64> = 1..=1000;
pub(super) const BOARDS: RangeInclusive<usize> = 1..=30;

pub(super) struct Request<'a> {
    pub cache: &'a Cache,
    pub body: &'a Value,
    pub limits: Limits,
}

impl Request<'_> {
    /// One field. An optional one may be missing.
    pub fn field<T: DeserializeOwned>(&self, name: &str) -> Result<T, Refusal> {
        T::deserialize(&self.body[name])
            .map_err(|error| Refusal::new(422, format!("{name}: {error}")))
    }

    pub fn problem(&self) -> Result<Problem, Refusal> {
        self.field::<ProblemJson>("problem")?.problem().map_err(Refusal::bad)
    }

    /// The problem of a run.
    pub fn plain_problem(&self) -> Result<Problem, Refusal> {
        plain(&self.field("problem")?)
    }

    pub fn game(&self) -> Result<Game, Refusal> {
        #[derive(Deserialize)]
        struct JumpEnds {
            from: String,
            to: String,
        }

        let jumps: Option<Vec<JumpEnds>> = self.field("jumps")?;
        let mut game = Game::new(self.problem()?);
        for (JumpEnds { from, to }, number) in jumps.unwrap_or_default().into_iter().zip(1..) {
            let refusal = |cause: &dyn Display| Refusal::bad(format!("jump {number}: {cause}"));
            let cells = Cell::named(&from).zip(Cell::named(&to));
            let (from, to) =
                cells.ok_or_else(|| refusal(&"it must name two holes, such as `d4`"))?;
            game.play(from, to).map_err(|cause| refusal(&cause))?;
        }
        Ok(game)
    }

    /// It comes as text, since a JavaScript number cannot hold every seed.
    pub fn seed(&self) -> Result<u64, Refusal> {
        let seed = self.field::<String>("seed")?.trim().parse();
        seed.map_err(|_| {
            Refusal::bad(format!("seed must be a whole number from 0 to {}", u64::MAX))
        })
    }

    pub fn settings(&self) -> Result<Settings, Refusal> {
        let settings = self.field::<Option<Settings>>("settings")?.unwrap_or_default();
        check_limits(&settings)?;
        settings.settled(None).map_err(Refusal::bad)
    }

    /// The settings of a comparison, where each has a value or a list of them.
    pub fn sweep(&self) -> Result<Sweep, Refusal> {
        let given = self.field::<Option<Map<String, Value>>>("settings")?.unwrap_or_default();
        let text = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Bool(is_on) => if *is_on { "yes" } else { "no" }.to_owned(),
            other => other.to_string(),
        };
        let mut sweep = Sweep::default();
        for name in Settings::NAMES {
            let Some(value) = given.get(name) else { continue };
            let values = value.as_array().map_or(slice::from_ref(value), Vec::as_slice);
            for value in values {
                check_limits(&Settings::with(name, &text(value)).map_err(Refusal::bad)?)?;
            }
            sweep.0.push((name, values.iter().map(text).collect()));
        }
        Ok(sweep)
    }

    /// The command that gives a run and the page's pictures of it.
    pub fn command(&self, (problem, settings, seed): &RunKey) -> Result<String, Refusal> {
        let style = Some(self.look()?.style).filter(|&style| style != Look::default().style);
        Ok(evolve_command(problem, settings, *seed).flag_if("style", style).to_string())
    }

    pub fn look(&self) -> Result<Look, Refusal> {
        Ok(Look {
            style: self.field::<Option<_>>("style")?.unwrap_or(Style::Wood),
            background: self.color("background")?,
            peg_color: self.color("peg_color")?,
            bare: self.field::<Option<_>>("bare")?.unwrap_or(false),
            loops: self.field("loops")?,
            ..Look::default()
        })
    }

    fn color<T: FromStr<Err = ColorError>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let parse =
            |text: String| text.parse().map_err(|cause| Refusal::bad(format!("{text:?}: {cause}")));
        self.field::<Option<String>>(name)?.map(parse).transpose()
    }

    pub fn is_abandoned(&self) -> bool {
        self.limits.monitor.is_cancelled()
    }
}

/// The laboratory's views know only the scores of a goal alone.
pub(super) fn plain(problem: &ProblemJson) -> Result<Problem, Refusal> {
    let problem = problem.problem().map_err(Refusal::bad)?;
    problem.aim().only_goal("evolving on the page").map_err(Refusal::bad)?;
    Ok(problem)
}

fn check_limits(settings: &Settings) -> Result<(), Refusal> {
    check_range("population", settings.population, POPULATIONS)?;
    check_range("survivors", settings.survivors, SURVIVORS)?;
    check_range("generations", settings.generations, GENERATIONS)?;
    check_range("evaluations", settings.evaluations, EVALUATIONS)
}

pub(super) fn check_range<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Refusal> {
    if range.contains(&value) {
        return Ok(());
    }
    let [least, most] = [range.start(), range.end()].map(grouped);
    Err(Refusal::bad(format!("{name} is {value}, but the page takes from {least} to {most}")))
}
