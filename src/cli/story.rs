//! A finished run in a few sentences.

use crate::chronicle::Chronicle;
use crate::rules::Outcome;
use crate::solver::Fate;
use crate::words::{counted, grouped, wrapped};

/// What happened in which generation.
pub fn story(chronicle: &Chronicle) -> String {
    let run = &chronicle.run;
    let when =
        |what: &str, generation: u32| format!("{what} in generation {}.", grouped(generation));
    let mut sentences = Vec::new();
    if let Some(generation) = run.first_one_peg_generation {
        sentences.push(when("One peg first", generation));
    }
    if let Some(generation) = run.goal_generation {
        sentences.push(when("Goal reached", generation));
    }
    if run.goal_generation != Some(run.generation) {
        sentences.push(when("Best game found", run.generation));
    }
    sentences.push(format!("{} in all.", counted(run.evaluations, "evaluation")));
    let last = grouped(run.last_generation);
    if run.interrupted {
        sentences.push(format!("Interrupted after generation {last}."));
    } else if run.outcome == Outcome::Unknown {
        sentences.push(format!(
            "The budget ended with generation {last}, so it is unknown whether the goal can be reached. \
             Try more --generations, --strategy guided, or `peglab solve`."
        ));
    }
    sentences.extend(findings(chronicle));
    wrapped(&sentences.join(" "))
}

/// What an analysis found of the best game, and what it left open.
fn findings(chronicle: &Chronicle) -> Vec<String> {
    let mut sentences = Vec::new();
    match chronicle.fate(&chronicle.best().walk) {
        Some(Fate::LostAt(jump)) => {
            sentences.push(format!("The best game was lost at jump {jump}."))
        }
        Some(Fate::Undecided { latest, .. }) => {
            sentences.push(format!(
                "The best game was lost by jump {latest}; where exactly is undecided."
            ));
        }
        Some(Fate::LostFromStart) => {
            sentences.push("Every game was lost from the start.".to_owned())
        }
        Some(Fate::Won) | None => {}
    }
    let is_undecided = |walk| matches!(chronicle.fate(walk), Some(Fate::Undecided { .. }));
    if chronicle.drawn().any(is_undecided) {
        sentences.push(
            "Some walks are marked undecided; a longer --time-limit may settle them.".to_owned(),
        );
    }
    sentences
}
