//! The best game on each board, for the report to show.

use crate::evolution::NotRepeatable;
use crate::experiment::cohort::{Cohort, Pace};
use crate::experiment::sample::Sample;
use crate::record::evolve_command;
use crate::render::{Look, RenderError, gif, verdict};
use crate::rules::Problem;
use crate::words::to_type;

pub struct Exhibit {
    pub name: String,
    pub gif: Vec<u8>,
    pub caption: String,
    /// The command that finds it, or else its strategy and seed.
    pub source: String,
}

/// A problem's best run, bred again from its seed, of those whose operators are at hand.
pub fn exhibit(
    problem: &Problem,
    cohorts: &[Cohort],
    look: &Look,
) -> Result<Option<Exhibit>, RenderError> {
    let on_board = cohorts.iter().filter(|cohort| cohort.board == problem.name());
    let mut bests: Vec<_> = on_board
        .filter_map(|cohort| {
            let (contender, best) = (cohort.contender()?, cohort.best());
            Some((contender, best.seed, *best.improvements.last()?))
        })
        .collect();
    bests.sort_by_key(|&(contender, _, best)| {
        (best.score, Pace::of(&contender.settings).cost(best))
    });
    let bred = bests.into_iter().find_map(|(contender, seed, best)| {
        Some((contender, best, contender.evolution(problem, best.generation, seed)?.run_to_end()))
    });
    let Some((contender, best, run)) = bred else { return Ok(None) };
    if Sample::of(&run).best() != best {
        return Err(NotRepeatable::of(&run).into());
    }
    let source = match &contender.own {
        Some(own) => format!("{}, seed {}", own.name, run.seed),
        None => to_type(&evolve_command(problem, &contender.settings, run.seed)),
    };
    Ok(Some(Exhibit {
        name: problem.name().to_owned(),
        gif: gif(&run.game, &Look { size: 360, ..*look })?,
        caption: format!("{} Found in generation {}.", verdict(&run.game), run.generation),
        source,
    }))
}
