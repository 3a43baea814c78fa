//! The best game on each board, for the report to show.

use crate::evolution::NotRepeatable;
use crate::experiment::group_runs::GroupRuns;
use crate::experiment::run_row::{GenerationSizes, RunRow};
use crate::record::evolve_command;
use crate::render::{Look, RenderError, gif, verdict};
use crate::rules::Problem;
use crate::solver::Monitor;
use crate::sorting::sort_by_key;
use crate::words::grouped;

pub struct BestGameFigure {
    pub name: String,
    pub gif: Vec<u8>,
    pub caption: String,
    /// The command that finds it, or else its strategy and seed.
    pub source: String,
}

/// A problem's best run, bred again from its seed, of those whose operators are at hand.
pub fn best_game(
    problem: &Problem,
    all_runs: &[GroupRuns],
    look: &Look,
    monitor: &Monitor,
) -> Result<Option<BestGameFigure>, RenderError> {
    let on_board = all_runs.iter().filter(|group_runs| group_runs.board == problem.name());
    let mut bests: Vec<_> = on_board
        .filter_map(|group_runs| {
            let (algorithm, best) = (group_runs.algorithm()?, group_runs.best());
            Some((algorithm, best.seed, *best.improvements.last()?))
        })
        .collect();
    sort_by_key(&mut bests, |&(algorithm, _, best)| {
        (best.score, GenerationSizes::of(&algorithm.settings).cost(best))
    });
    let bred = bests.into_iter().find_map(|(algorithm, seed, best)| {
        let settings = algorithm.settings.cut_at(best.generation, best.extra);
        Some((algorithm, best, algorithm.run(problem, settings, seed, monitor)?))
    });
    let Some((algorithm, best, run)) = bred else { return Ok(None) };
    if RunRow::of(&run).best() != best {
        return Err(NotRepeatable::of(&run).into());
    }
    let source = match &algorithm.own {
        Some(own) => format!("{}, seed {}", own.name, run.seed),
        None => evolve_command(problem, &algorithm.settings, run.seed).to_string(),
    };
    Ok(Some(BestGameFigure {
        name: problem.name().to_owned(),
        gif: gif(&run.game, &Look { size: 360, ..*look })?,
        caption: match algorithm.has_generations() {
            true => format!("{} Found in generation {}.", verdict(&run.game), run.generation),
            false => format!("{} Found by evaluation {}.", verdict(&run.game), grouped(best.extra)),
        },
        source,
    }))
}
