//! The two lines that say what is happening, in words for someone who knows no genetic algorithm.

use crate::chronicle::{Chronicle, Descent, Member, Snapshot};
use crate::evolution::{Fitness, Kind, Selection, Strategy};
use crate::rules::{Aim, Outcome};
use crate::solver::Fate;
use crate::words::{counted, grouped};

pub(super) struct Narration {
    pub lead: String,
    pub detail: String,
    pub is_good_news: bool,
}

fn plain(lead: impl Into<String>, detail: impl Into<String>) -> Narration {
    Narration { lead: lead.into(), detail: detail.into(), is_good_news: false }
}

pub(super) fn first_walks(chronicle: &Chronicle) -> Narration {
    let (settings, shown) = (chronicle.run.settings, chronicle.first_walks.len());
    let how = match settings.strategy {
        Strategy::Guided => "by rules of thumb",
        _ => "at random",
    };
    let which =
        if shown < settings.population { format!(" Here are {shown}.") } else { String::new() };
    let aim = chronicle.run.game.problem().objective().aim();
    plain(
        format!("{} walks are played {how}.{which}", grouped(settings.population)),
        format!("A walk is a game played to its end. The aim: {aim}."),
    )
}

pub(super) fn selection(chronicle: &Chronicle) -> Narration {
    let run = &chronicle.run;
    let (aim, unit) = (run.game.problem().aim(), run.game.problem().objective().unit());
    let measure = match (run.settings.strategy, run.settings.fitness) {
        _ if run.has_own(Kind::Fitness) => "It has its own measure of a walk.".to_owned(),
        _ if matches!(aim, Aim::LongestSweep { .. }) => {
            "Wins with a long last move are best.".to_owned()
        }
        _ if matches!(aim, Aim::MostPegs { .. }) => {
            "Short walks with few choices are best.".to_owned()
        }
        _ if matches!(aim, Aim::Marked(_)) => "Few pegs, and colors near their rings.".to_owned(),
        (Strategy::Guided, _) => format!("Few {unit}s, well placed, are best."),
        (_, Fitness::Distance) => format!("Few {unit}s, near the goal, are best."),
        (_, Fitness::Pegs) => format!("The fewer {unit}s, the better."),
    };
    let variety = if run.settings.distinct { " No two survivors may end alike." } else { "" };
    let lead = format!("Selection: {}.", survival(chronicle.snapshots[0].survivor_count));
    plain(lead, format!("{measure}{variety}"))
}

pub(super) fn birth(chronicle: &Chronicle, child: &Descent) -> Narration {
    let lead = match child.parents.len() {
        1 => "Mutation: a child is a good walk, slightly changed.",
        _ => "Crossover: a child is a mix of two good walks.",
    };
    let parents = match chronicle.run.settings.selection {
        _ if chronicle.run.has_own(Kind::Selection) => "It picks parents in its own way.",
        Selection::Top => "Parents are drawn from the survivors.",
        Selection::Tournament => "A parent is the best of any three walks.",
        Selection::Roulette => "Any walk can breed, a good one more often.",
    };
    plain(lead, format!("A box is one jump. {parents}"))
}

pub(super) fn generation(chronicle: &Chronicle, snapshot: &Snapshot) -> Narration {
    let (best, shown, all) = (&snapshot.best, snapshot.survivors.len(), snapshot.survivor_count);
    if snapshot.generation.number == 0 {
        let lead = match all {
            1 => "This is the survivor.".to_owned(),
            _ if shown < all => {
                format!("These are the best {shown} of the {} survivors.", grouped(all))
            }
            _ => "These are the survivors, best first.".to_owned(),
        };
        return plain(lead, "The strip under a board is the jumps that led to it.");
    }
    let (record, rule) = (feat(chronicle, &best.walk), rule(chronicle, snapshot));
    if snapshot.is_gain() {
        let who = if best.parents.is_empty() { "A fresh walk" } else { "A child" };
        let has_card = snapshot.survivors.iter().any(|step| step.walk.id == best.walk.id);
        let detail = if has_card {
            &rule
        } else {
            "Selection ranks others higher, so it is not among these."
        };
        return Narration {
            is_good_news: true,
            ..plain(format!("{who} does better: {record}!"), detail)
        };
    }
    let lead =
        format!("The record is still {record}, from generation {}.", grouped(best.walk.born));
    let loss = lost_by(chronicle, snapshot)
        .map(|jump| format!("Each of these walks was already lost by jump {jump}."));
    plain(lead, loss.unwrap_or(rule))
}

/// For a strategy that has no generations, at or after one of its records.
pub(super) fn record(chronicle: &Chronicle, walk: &Member, is_new: bool) -> Narration {
    let (run, feat) = (&chronicle.run, feat(chronicle, walk));
    let method = match run.settings.strategy {
        Strategy::Climb => "Hill climbing: one walk is mutated, and never for the worse.",
        Strategy::Anneal => "Annealing: one walk is mutated, now and then for the worse.",
        Strategy::Mcts => "Tree search: it learns good openings, and plays on at random.",
        Strategy::Nrpa => "NRPA: it learns to prefer the jumps of its best walks.",
        _ => "A walk is a game played to its end.",
    };
    match is_new {
        true if walk.id == chronicle.lineage[0].walk.id => {
            let aim = run.game.problem().objective().aim();
            plain(
                "The first walk is played.",
                format!("A walk is a game played to its end. The aim: {aim}."),
            )
        }
        true => Narration {
            is_good_news: true,
            ..plain(format!("A walk does better: {feat}!"), method)
        },
        false => plain(format!("The record is still {feat}."), method),
    }
}

pub(super) fn ending(chronicle: &Chronicle) -> Narration {
    let (run, best) = (&chronicle.run, chronicle.best());
    let walks = counted(run.evaluations, "walk");
    let spent = chronicle.history.evaluations_by(best.walk.born).unwrap_or(run.evaluations);
    let spent = counted(spent, "walk");
    let how = match (best.depth, best.walk.born) {
        _ if !chronicle.has_generations() => format!("It took {walks}."),
        (0, 0) => "It was among the first walks, before any child was bred.".to_owned(),
        (0, _) => format!("It was a fresh walk, one of {spent} that were tried."),
        _ => format!("Selection and small changes found it, in {spent}."),
    };
    match run.outcome {
        Outcome::Solved if run.settings.fewest_moves => Narration {
            is_good_news: true,
            ..plain(format!("Solved in {}.", feat(chronicle, &best.walk)), how)
        },
        Outcome::Solved => {
            let best = run
                .game
                .measure()
                .map(|best| run.game.problem().objective().describe_measure(best));
            let lead = best
                .map_or("Solved!".to_owned(), |best| format!("The best walk ends with {best}."));
            Narration { is_good_news: run.game.score() == 0, ..plain(lead, how) }
        }
        Outcome::Impossible(_) => plain(
            "This goal is impossible to reach.",
            format!("The best walk leaves {}.", feat(chronicle, &best.walk)),
        ),
        Outcome::Unknown => plain(
            format!("Not solved, after {walks}."),
            format!("The best walk leaves {}.", feat(chronicle, &best.walk)),
        ),
    }
}

/// What is going on in this stage of the run.
fn rule(chronicle: &Chronicle, snapshot: &Snapshot) -> String {
    let settings = chronicle.run.settings;
    if snapshot.best.walk.merit.moves.is_some() {
        return "Now it seeks fewer moves. A move is a run of jumps by one peg.".to_owned();
    }
    let born = match (settings.strategy, snapshot.survivors[0].founded) {
        (Strategy::Random, _) => counted(settings.children(), "fresh walk"),
        (_, 0) => children(settings.children()),
        (_, restart) => {
            return format!("It was stuck, and began afresh in generation {}.", grouped(restart));
        }
    };
    format!("Each generation adds {born}, and {}.", survival(settings.survivors))
}

/// The jump by which all the survivors that are shown had been lost, if an analysis has found it
/// to be before any of them ended.
fn lost_by(chronicle: &Chronicle, snapshot: &Snapshot) -> Option<usize> {
    let latest = |step: &Descent| match chronicle.fate(&step.walk)? {
        Fate::LostAt(latest) | Fate::Undecided { latest, .. } => {
            (latest < step.walk.jumps.len()).then_some(latest)
        }
        Fate::Won | Fate::LostFromStart => None,
    };
    snapshot.survivors.iter().try_fold(0, |most, step| Some(latest(step)?.max(most)))
}

fn feat(chronicle: &Chronicle, walk: &Member) -> String {
    let objective = chronicle.run.game.problem().objective();
    match (walk.merit.moves, usize::from(walk.merit.score)) {
        (Some(moves), 0) => counted(moves, "move"),
        (Some(moves), score) => {
            format!("{} in {}", counted(score, objective.unit()), counted(moves, "move"))
        }
        (None, 0) if chronicle.run.game.measure().is_none() => "it wins".to_owned(),
        (None, 0) => objective.describe_measure(chronicle.run.game.measure().unwrap_or(0)),
        (None, score) => objective.describe(score),
    }
}

fn survival(survivors: usize) -> String {
    match survivors {
        1 => "only the best survives".to_owned(),
        _ => format!("the best {} survive", grouped(survivors)),
    }
}

fn children(count: usize) -> String {
    if count == 1 { "1 child".to_owned() } else { format!("{} children", grouped(count)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evolution::{Settings, evolve};
    use crate::notation::built_in;

    fn said(board: &str, settings: Settings, seed: u64) -> String {
        let chronicle = Chronicle::of(&evolve(&built_in(board).unwrap(), settings, seed).unwrap());
        let details =
            chronicle.snapshots.iter().map(|snapshot| generation(&chronicle, snapshot).detail);
        details.collect()
    }

    #[test]
    fn it_explains_a_record_without_a_card_and_a_restart_only_where_they_happen() {
        let usual = Settings { generations: 60, ..Settings::default() };
        let by_distance =
            Settings { strategy: Strategy::Textbook, fitness: Fitness::Distance, ..usual };
        let starved = Settings { strategy: Strategy::Guided, population: 2, survivors: 1, ..usual };
        assert!(said("english", by_distance, 2).contains("not among these"));
        assert!(said("wiegleb", starved, 1).contains("began afresh"));
        let plain = said("english", usual, 2);
        assert!(!plain.contains("not among these") && !plain.contains("began afresh"));
    }
}
