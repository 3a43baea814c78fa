//! The routes about one run of the evolution.

use serde_json::json;
use strum::VariantArray;

use super::recent::SLICE;
use super::reply::{Answer, Refusal, Reply};
use super::request::{BOARDS, GENERATIONS, POPULATIONS, RUNS, Request, SURVIVORS};
use super::view;
use crate::chronicle::{Chronicle, Chronicler, Family};
use crate::clock::Instant;
use crate::evolution::{Evolution, Fitness, Selection, Settings, Strategy, Ties, Variation};
use crate::experiment::Plan;
use crate::record::{GameRecord, evolve_command};
use crate::render::{Animation, Look, lineage_svg};

/// More would not fit a page.
const MOST_SURVIVORS_SHOWN: usize = 30;

/// Each setting's default, and the values that it can take.
pub(super) fn settings(_: &Request) -> Answer {
    // Only `textbook` writes its operators.
    let mut defaults = json!(Settings { strategy: Strategy::Textbook, ..Settings::default() });
    defaults["strategy"] = json!(Settings::default().strategy);
    Ok(Reply::json(json!({
        "defaults": defaults,
        "operators": Settings::OPERATOR_NAMES,
        "compared": Plan::DEFAULT_BOARDS,
        "choices": {
            "strategy": Strategy::VARIANTS,
            "variation": Variation::VARIANTS,
            "ties": Ties::VARIANTS,
            "selection": Selection::VARIANTS,
            "fitness": Fitness::VARIANTS,
        },
        "ranges": {
            "population": [POPULATIONS.start(), POPULATIONS.end()],
            "survivors": [SURVIVORS.start(), SURVIVORS.end()],
            "generations": [GENERATIONS.start(), GENERATIONS.end()],
            "crossover": [0, 1],
            "mutations": [0, Settings::MAX_MUTATIONS],
            "runs": [RUNS.start(), RUNS.end()],
            "boards": [BOARDS.start(), BOARDS.end()],
        },
    })))
}

/// Breeds generation `from`, and goes on toward `to` for a moment. Gives the scores from the one
/// to where it got, and the survivors there.
pub(super) fn generation(request: &Request) -> Answer {
    let (from, to): (u32, u32) = (request.field("from")?, request.field("to")?);
    let key = (request.problem()?, request.settings()?, request.seed()?);
    let (problem, settings, seed) = &key;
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
    let survivors = family.survivors.iter().take(MOST_SURVIVORS_SHOWN).map(relative);
    let mut answer = json!({
        "command_to_type": evolve_command(problem, settings, *seed).to_string(),
        "reason": evolution.proof().map(|proof| &proof.explanation),
        "history": history,
        "survivors": survivors.collect::<Vec<_>>(),
        "survivor_count": family.survivors.len(),
        "record": null,
    });
    if evolution.has_ended() {
        answer["best"] = relative(&family.best);
        answer["record"] = json!(GameRecord::of_run(&evolution.finish()));
    } else {
        request.cache.evolutions.keep(key, (evolution, family));
    }
    Ok(Reply::json(answer))
}

fn chronicle(request: &Request) -> Result<Chronicle, Refusal> {
    let evolution = Evolution::new(&request.problem()?, request.settings()?, request.seed()?);
    let mut chronicler = Chronicler::new(evolution.map_err(Refusal::bad)?);
    while chronicler.step_unless(&|| request.is_abandoned()).is_some() {}
    if request.is_abandoned() { Err(Refusal::abandoned()) } else { Ok(chronicler.finish()) }
}

/// The run's `lineage.svg`.
pub(super) fn lineage(request: &Request) -> Answer {
    let look = request.look()?;
    Ok(Reply::svg(lineage_svg(&chronicle(request)?, &look)))
}

/// The run's `evolution.gif`.
pub(super) fn film(request: &Request) -> Answer {
    let look = Look { size: Look::size_for(request.problem()?.board()), ..request.look()? };
    let film = Animation::of_run(&chronicle(request)?, &look).and_then(|film| film.gif());
    film.map(Reply::gif).map_err(Refusal::bad)
}
