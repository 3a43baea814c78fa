//! The routes about one run of the evolution.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::recent::SLICE;
use super::reply::{Answer, Refusal, Reply};
use super::request::{BOARDS, EVALUATIONS, GENERATIONS, POPULATIONS, RUNS, Request, SURVIVORS};
use super::{rival, view};
use crate::chronicle::{Chronicle, Family};
use crate::clock::Instant;
use crate::evolution::{Evolution, Settings, Strategy};
use crate::experiment::Plan;
use crate::render::{Animation, Look, lineage_svg};

/// Each setting's default, and the values that it can take.
pub(super) fn settings(_: &Request) -> Answer {
    let names = Settings::NAMES;
    let by_name = |value: &dyn Fn(&str) -> Option<Value>| -> Map<_, _> {
        names.iter().filter_map(|&name| Some((name.to_owned(), value(name)?))).collect()
    };
    // Each strategy writes only the settings that it has.
    let mut defaults = Map::new();
    for &strategy in Strategy::VARIANTS.iter().rev() {
        defaults.extend(
            json!(Settings { strategy, ..Settings::default() })
                .as_object()
                .cloned()
                .unwrap_or_default(),
        );
    }
    let users = |name: &str| Vec::from_iter(Strategy::VARIANTS.iter().filter(|one| one.has(name)));
    Ok(Reply::json(json!({
        "defaults": defaults,
        "users": by_name(&|name| Some(json!(users(name)))),
        "compared": Plan::DEFAULT_BOARDS,
        "choices": by_name(&|name| Some(Settings::choices(name)).filter(|all| !all.is_empty()).map(Value::from)),
        "ranges": {
            "population": [POPULATIONS.start(), POPULATIONS.end()],
            "survivors": [SURVIVORS.start(), SURVIVORS.end()],
            "generations": [GENERATIONS.start(), GENERATIONS.end()],
            "crossover": [0, 1],
            "mutations": [0, Settings::MAX_MUTATIONS],
            "evaluations": [EVALUATIONS.start(), EVALUATIONS.end()],
            "patience": [1, Settings::MAX_EVALUATIONS],
            "temperature": [0, Settings::MAX_CONSTANT],
            "exploration": [0, Settings::MAX_CONSTANT],
            "level": [1, Settings::MAX_LEVEL],
            "iterations": [1, Settings::MAX_ITERATIONS],
            "runs": [RUNS.start(), RUNS.end()],
            "boards": [BOARDS.start(), BOARDS.end()],
        },
    })))
}

/// Breeds generation `from`, and goes on toward `to` for a moment. Gives the scores from the one
/// to where it got, and the survivors there.
pub(super) fn generation(request: &Request) -> Answer {
    let (from, to): (u32, u32) = (request.field("from")?, request.field("to")?);
    let key = (request.plain_problem()?, request.settings()?, request.seed()?);
    let (problem, settings, seed) = &key;
    if !settings.strategy.has_generations() {
        return rival::steps(request, key, from, to);
    }
    let kept = request.cache.evolutions.take(&key);
    let (mut evolution, mut latest) = match kept {
        Some((evolution, family)) if family.generation.number < from => (evolution, Some(family)),
        _ => (Evolution::new(problem, *settings, *seed).map_err(Refusal::bad)?, None),
    };

    let (began, mut history) = (Instant::now(), Vec::new());
    while let Some(generation) = evolution.step_unless(&|| request.is_abandoned()) {
        latest = Some(Family::new(&evolution, generation, latest.as_ref()));
        if generation.number >= from {
            history.push(view::generation(generation));
            if generation.number >= to || began.elapsed() > SLICE {
                break;
            }
        }
    }
    let family = latest.filter(|_| !request.is_abandoned()).ok_or_else(Refusal::abandoned)?;

    let relative = |relative| view::relative(relative, settings.variation);
    let survivors = family.survivors.iter().take(view::MOST_WALKS).map(relative);
    let mut answer = json!({
        "command_to_type": request.command(&key)?,
        "reason": evolution.proof().map(|proof| &proof.explanation),
        "history": history,
        "survivors": survivors.collect::<Vec<_>>(),
        "survivor_count": family.survivors.len(),
        "record": null,
    });
    if evolution.has_ended() {
        answer["best"] = relative(&family.best);
        view::add_ending(&mut answer, &evolution.finish());
    } else {
        request.cache.evolutions.keep(key, (evolution, family));
    }
    Ok(Reply::json(answer))
}

fn chronicle(request: &Request) -> Result<Chronicle, Refusal> {
    let (problem, settings, seed) =
        (request.plain_problem()?, request.settings()?, request.seed()?);
    let chronicle = Chronicle::make(&problem, settings, None, seed, &request.limits.monitor, drop);
    if request.is_abandoned() { Err(Refusal::abandoned()) } else { Ok(chronicle) }
}

/// The run's `lineage.svg`.
pub(super) fn lineage(request: &Request) -> Answer {
    let look = request.look()?;
    Ok(Reply::svg(lineage_svg(&chronicle(request)?, &look)))
}

/// The run's `evolution.gif`.
pub(super) fn film(request: &Request) -> Answer {
    let look = Look { size: Look::size_for(request.plain_problem()?.board()), ..request.look()? };
    let film = Animation::of_run(&chronicle(request)?, &look).and_then(|film| film.gif());
    film.map(Reply::gif).map_err(Refusal::bad)
}
