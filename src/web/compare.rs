//! The route that compares boards and strategies, a few seeds at a time.

use serde_json::{Value, json};

use super::recent::SLICE;
use super::reply::{Answer, Refusal, Reply};
use super::request::{BOARDS, RUNS, Request, check_range, plain};
use crate::clock::Instant;
use crate::experiment::{LiveComparison, Plan, Width};
use crate::notation::{ProblemJson, write_problem};

fn plan(request: &Request) -> Result<Plan, Refusal> {
    let (problems, runs): (Vec<ProblemJson>, _) =
        (request.field("problems")?, request.field("runs")?);
    check_range("boards", problems.len(), BOARDS)?;
    check_range("runs", runs, RUNS)?;
    let problems = problems.iter().map(plain).collect::<Result<_, _>>()?;
    let first = request.seed()?;
    let last = first.checked_add(runs - 1);
    let last = last.ok_or_else(|| Refusal::bad(format!("seed is too large for {runs} runs")))?;
    let (algorithms, _) = request.sweep()?.algorithms().map_err(Refusal::bad)?;
    Plan::new(problems, algorithms, vec![[first, last]]).map_err(Refusal::bad)
}

/// The boards that the plan's command reads from files.
fn files(plan: &Plan) -> Value {
    let file = |(index, problem)| {
        Some(json!({"name": plan.board_file(index)?, "text": write_problem(problem)}))
    };
    plan.problems.iter().enumerate().filter_map(file).collect()
}

/// Runs at least one seed past those that are `done`, but none past `until`. Without `done`, it only
/// checks the plan.
pub(super) fn compare(request: &Request) -> Answer {
    let (plan, theme) = (plan(request)?, request.look()?.plot_theme());
    let width = if request.field::<Option<bool>>("narrow")? == Some(true) {
        Width::Narrow
    } else {
        Width::Wide
    };
    let command = plan.commands(false).pop().unwrap_or_default().to_string();
    let mut answer =
        json!({"command_to_type": command, "files": files(&plan), "groups": plan.groups().len()});
    let Some(done) = request.field::<Option<usize>>("done")? else {
        return Ok(Reply::json(answer));
    };

    let until = request.field::<Option<usize>>("until")?.unwrap_or(usize::MAX).max(1);
    let kept = request.cache.comparisons.take(&plan).filter(|live| live.seeds_done() <= until);
    let (mut live, began) =
        (kept.unwrap_or_else(|| LiveComparison::new(plan.clone())), Instant::now());
    while live.seeds_done() < until
        && (live.seeds_done() <= done || began.elapsed() < SLICE)
        && live.run_a_seed(&request.limits.monitor)
    {}
    if request.is_abandoned() {
        // The page may only have paused.
        request.cache.comparisons.keep(plan, live);
        return Err(Refusal::abandoned());
    }

    let (summary, plot) = live.draw(theme, width);
    answer["done"] = live.seeds_done().into();
    answer["panels"] = plot.panels.iter().map(|panel| panel.svg(theme)).collect();
    answer["caption"] = plot.caption.into();
    if live.is_finished() {
        answer["summary"] = json!(summary);
    } else {
        request.cache.comparisons.keep(plan, live);
    }
    Ok(Reply::json(answer))
}
