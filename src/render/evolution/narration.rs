//! The two lines that say what is happening, in words for someone who knows no genetic algorithm.

use crate::chronicle::{Chronicle, Member, Snapshot, Step};
use crate::evolution::{Fitness, Run, Strategy};
use crate::rules::Outcome;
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
        Strategy::Guided => "by rules of thumb and by chance",
        Strategy::Classic | Strategy::Random | Strategy::Textbook => "at random",
    };
    let which = if shown < settings.population {
        format!("{shown} of them end")
    } else {
        "each ends".to_owned()
    };
    let aim =
        if chronicle.run.game.problem().goal().hole().is_some() { ", in the ring" } else { "" };
    plain(
        format!("{} games are played {how}.", grouped(settings.population)),
        format!("This is how {which}. The aim: one peg left{aim}."),
    )
}

pub(super) fn selection(chronicle: &Chronicle) -> Narration {
    let Run { settings, operators, .. } = &chronicle.run;
    let rule = match (settings.strategy, settings.fitness) {
        _ if operators.as_ref().is_some_and(|own| own.has_fitness()) => {
            "This strategy has its own measure of what is best."
        }
        (Strategy::Guided, _) => "A good game leaves few pegs, in promising places.",
        (_, Fitness::Distance) => "A good game leaves few pegs, and near the goal.",
        (_, Fitness::Pegs) => "The fewer pegs a game leaves, the better it is.",
    };
    plain(format!("Selection: {}.", survival(chronicle.snapshots[0].survivor_count)), rule)
}

pub(super) fn birth(chronicle: &Chronicle, child: &Step) -> Narration {
    let lead = match child.parents.len() {
        1 => "Mutation: a child is a good game, slightly changed.",
        _ => "Crossover: a child is a mix of two good games.",
    };
    let children = children(chronicle.run.settings.children());
    plain(lead, format!("Each box is one jump. A generation has {children}."))
}

pub(super) fn generation(chronicle: &Chronicle, snapshot: &Snapshot) -> Narration {
    let (best, shown, all) = (&snapshot.best, snapshot.survivors.len(), snapshot.survivor_count);
    if snapshot.generation.number == 0 {
        let lead = match all {
            1 => "This is the survivor.".to_owned(),
            _ if shown < all => {
                format!("These are the best {shown} of the {} survivors.", grouped(all))
            }
            _ => "These are the survivors.".to_owned(),
        };
        return plain(lead, "The strip under a board is the jumps that led to it.");
    }
    let rule = rule(chronicle, snapshot);
    if snapshot.is_gain() {
        let who = if best.parents.is_empty() { "A fresh game" } else { "A child" };
        let lead = format!("{who} does better: {}!", feat(&best.walk));
        return Narration { is_good_news: true, ..plain(lead, rule) };
    }
    let detail = lost_by(chronicle, snapshot)
        .map(|jump| format!("Each of these games was already lost by jump {jump}."));
    plain(format!("Nothing better yet than {}.", feat(&best.walk)), detail.unwrap_or(rule))
}

pub(super) fn ending(chronicle: &Chronicle) -> Narration {
    let (run, best) = (&chronicle.run, chronicle.best());
    let games = counted(run.evaluations, "game");
    let spent = counted(run.settings.evaluations(best.walk.born), "game");
    let how = match (best.depth, best.walk.born) {
        (0, 0) => "It was among the first games, before any child was bred.".to_owned(),
        (0, _) => format!("It was a fresh game, one of {spent} that were tried."),
        _ => format!("Selection and small changes found it, in {spent}."),
    };
    match run.outcome {
        Outcome::Solved if run.settings.fewest_moves => Narration {
            is_good_news: true,
            ..plain(format!("Solved in {}.", feat(&best.walk)), how)
        },
        Outcome::Solved => Narration { is_good_news: true, ..plain("Solved!", how) },
        Outcome::Impossible(_) => plain(
            "This goal is impossible to reach.",
            format!("The best game found: {}.", feat(&best.walk)),
        ),
        Outcome::Unknown => plain(
            format!("Not solved, after {games}."),
            format!("The best game found: {}.", feat(&best.walk)),
        ),
    }
}

/// What happens in every generation.
fn rule(chronicle: &Chronicle, snapshot: &Snapshot) -> String {
    let (settings, best) = (chronicle.run.settings, &snapshot.best.walk);
    if best.merit.moves.is_some() {
        return "From now on, the fewer moves a game takes, the better.".to_owned();
    }
    let born = match settings.strategy {
        Strategy::Random => counted(settings.children(), "fresh game"),
        Strategy::Classic | Strategy::Guided | Strategy::Textbook => children(settings.children()),
    };
    format!("Each generation adds {born}, and {}.", survival(settings.survivors))
}

/// The jump by which all the survivors that are shown had been lost, if an analysis says so.
fn lost_by(chronicle: &Chronicle, snapshot: &Snapshot) -> Option<usize> {
    let latest = |step: &Step| match chronicle.fate(&step.walk)? {
        Fate::LostAt(latest) | Fate::Undecided { latest, .. } => Some(latest),
        Fate::Won | Fate::LostFromStart => None,
    };
    snapshot.survivors.iter().try_fold(0, |most, step| Some(latest(step)?.max(most)))
}

fn feat(walk: &Member) -> String {
    match (walk.merit.moves, walk.merit.score) {
        (Some(moves), _) => counted(moves, "move"),
        (None, 0) => "it wins".to_owned(),
        (None, 1) => "1 peg in the wrong hole".to_owned(),
        (None, pegs) => format!("{pegs} pegs left"),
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
