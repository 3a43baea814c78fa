//! A rival's run, shown in steps as if they were generations.
//!
//! A rival cannot be paused, but a larger budget only lengthens its run. So it is run again with
//! twice the budget whenever the page catches up, which at most doubles the work.

use serde_json::json;

use super::cache::RunKey;
use super::reply::{Answer, Refusal, Reply};
use super::request::Request;
use super::view;
use crate::evolution::{Generation, Run, Settings, run_unless};

/// The evaluations in a step. A run's history has an entry at the end of each.
const STEP: u64 = 100;
const FIRST_BUDGET: u64 = 200 * STEP;

/// As the route `generation`, with the walks that set a record in place of the survivors.
pub(super) fn steps(request: &Request, key: RunKey, from: u32, to: u32) -> Answer {
    let (problem, settings, seed) = &key;
    let [before, wanted] = [u64::from(from), u64::from(to.max(from)) + 1].map(|step| STEP * step);
    let is_whole =
        |run: &Run| run.evaluations < run.settings.evaluations || run.settings == *settings;
    let kept = request
        .cache
        .rivals
        .take(&key)
        .filter(|run| run.evaluations > before + STEP || is_whole(run));
    let run = kept.unwrap_or_else(|| {
        // One more than the steps hold shows whether the run ends with the last of them.
        let evaluations = (FIRST_BUDGET.max(2 * before) + 1).min(settings.evaluations);
        let monitor = request.limits.monitor.clone();
        let settings = Settings { evaluations, ..*settings };
        run_unless(problem, settings, None, *seed, move || monitor.is_cancelled())
    });
    if request.is_abandoned() {
        return Err(Refusal::abandoned());
    }

    let reached = wanted.min(if is_whole(&run) { run.evaluations } else { run.evaluations - 1 });
    let history = run.history().filter(|entry| (before + 1..=reached).contains(&entry.evaluations));
    let step =
        |entry: Generation| Generation { number: ((entry.evaluations - 1) / STEP) as u32, ..entry };
    let records = run.records.iter().rev().filter(|record| record.evaluations <= reached);
    let shown: Vec<_> = records.clone().take(view::MOST_WALKS).map(view::record).collect();
    let mut answer = json!({
        "command_to_type": request.command(&key)?,
        "reason": run.outcome.proof().map(|proof| &proof.explanation),
        "history": history.map(step).map(view::generation).collect::<Vec<_>>(),
        "survivors": shown,
        "survivor_count": records.count(),
        "record": null,
    });
    if reached == run.evaluations {
        answer["best"] = shown[0].clone();
        let mut run = run;
        run.settings = *settings;
        view::add_ending(&mut answer, &run);
    } else {
        request.cache.rivals.keep(key, run);
    }
    Ok(Reply::json(answer))
}
