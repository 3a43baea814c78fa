//! A run of a strategy that has no generations: a rival, or a user's whole algorithm.

use super::progress::Watcher;
use super::{Operators, Run, Settings, Strategy, Task, rivals};
use crate::rules::Problem;

/// For settled settings. The run ends early if the watcher says so.
pub(crate) fn watched_search(
    problem: &Problem,
    settings: Settings,
    operators: Option<&Operators>,
    seed: u64,
    watcher: Watcher,
) -> Run {
    let Settings { evaluations, patience, temperature, exploration, level, iterations, .. } =
        settings;
    let mut task = Task::new(problem, seed, evaluations);
    task.watch(watcher);
    task.run(|task| match settings.strategy {
        Strategy::Climb => rivals::climb(task, patience),
        Strategy::Anneal => rivals::anneal(task, temperature),
        Strategy::Mcts => rivals::mcts(task, exploration),
        Strategy::Nrpa => rivals::nrpa(task, level, iterations),
        _ => operators.and_then(|own| own.algorithm.as_ref()).expect("it is settled")(task),
    });
    let (logbook, interrupted) = task.close();
    Run {
        game: task.best(),
        outcome: task.outcome(),
        settings,
        seed,
        generation: 0,
        first_one_peg_generation: None,
        goal_generation: None,
        last_generation: 0,
        evaluations: task.evaluations(),
        interrupted,
        operators: operators.cloned(),
        logbook,
        records: task.into_records(),
    }
}
