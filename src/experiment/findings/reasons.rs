//! Why one group costs more than another, as far as the runs themselves show.

use super::ranking::{Evidence, Question, Ranking};
use crate::experiment::group::Group;
use crate::experiment::stages::Stage;
use crate::sorting::sort_by_key;
use crate::words::{grouped, listed, rounded};

/// A leader is said to have won without selection if this share of its runs did.
const MANY_AT_ONCE: f64 = 0.2;

/// The reasons for some rankings of a question. Up to `most` get one each. Of more, only the first
/// whose leader is shown to differ from any other does.
pub fn reasons(rankings: &[Ranking], most: usize) -> Vec<String> {
    if rankings.len() <= most {
        return rankings.iter().map(|ranking| reason(ranking, true)).collect();
    }
    let clear = rankings.iter().find(|ranking| !ranking.places_with(Evidence::Shown).is_empty());
    vec![reason(clear.unwrap_or(&rankings[0]), false)]
}

/// Sets the leader against the nearest group that is shown to differ, or else the runner-up.
fn reason(ranking: &Ranking, is_introduced: bool) -> String {
    let other = ranking.places_with(Evidence::Shown).first().copied().unwrap_or(1);
    let [dear, cheap] = match ranking.question {
        Question::HardestBoard => [0, other],
        Question::BestSettings => [other, 0],
    };
    let runs_of = |place| match ranking.question {
        Question::HardestBoard if is_introduced => format!("runs on {}", ranking.short_name(place)),
        Question::HardestBoard => format!("runs on {}", ranking.name(place)),
        Question::BestSettings => format!("runs of {}", ranking.short_name(place)),
    };
    let venue = match ranking.question {
        Question::HardestBoard if ranking.group(0).variant.is_empty() => String::new(),
        Question::HardestBoard => format!(" under {}", ranking.venue()),
        Question::BestSettings if is_introduced => format!(" on {}", ranking.group(0).board),
        Question::BestSettings => format!(" on {}", ranking.venue()),
    };
    let [Some(slow), Some(quick)] = [dear, cheap].map(|place| longest(ranking.group(place))) else {
        return format!(
            "The data shows no reason for the gap between {} and {}, since not all of those runs list their improvements.",
            ranking.short_name(0),
            ranking.short_name(other)
        );
    };
    let conclusion = match ranking.evidence(other) {
        _ if ranking.group(cheap).solved == 0 => {
            "Neither won, so there is no gap to explain.".to_owned()
        }
        Evidence::Shown => cause(ranking.group(dear), ranking.group(cheap)),
        _ => "Since the gap is not established, the data shows no reason for it.".to_owned(),
    };
    format!(
        "Where the evaluations go{venue}: {} spend {slow}, and {} {quick}. {conclusion}",
        runs_of(dear),
        runs_of(cheap)
    )
}

/// Such as `84% at 2 pegs`.
pub fn longest(group: &Group) -> Option<String> {
    let stage = group.stages.iter().max_by(|a, b| a.share.total_cmp(&b.share))?;
    Some(format!("{:.0}% {}", 100.0 * stage.share, group.stage_name(stage)))
}

/// The stages' costs for each win add up to the ERT, so their differences add up to the gap.
fn cause(dear: &Group, cheap: &Group) -> String {
    if dear.solved == 0 {
        return "None of the former won, so they were stuck at that score.".to_owned();
    }
    let costs = |stage: &Stage| {
        let name = dear.stage_name(stage);
        let same = cheap.stages.iter().find(|other| cheap.stage_name(other) == name);
        (*stage, stage.share * dear.cost(), same.map_or(0.0, |same| same.share * cheap.cost()))
    };
    let mut stages: Vec<_> = dear.stages.iter().map(costs).collect();
    sort_by_key(&mut stages, |(_, more, less)| less - more);
    let (stage, more, less) = &stages[0];
    let extent = match (more - less) / (dear.cost() - cheap.cost()) {
        1.0.. => "the whole gap",
        0.5.. => "most of the gap",
        _ => {
            return "No one score accounts for most of the gap, so the data shows no single reason."
                .to_owned();
        }
    };
    if stage.score.is_none() {
        return format!(
            "Generation 0 accounts for {extent}, since it is paid for in full however early in it a walk wins."
        );
    }
    let name = dear.stage_name(stage);
    format!(
        "The time {name} accounts for {extent}: {} evaluations a win, against {}.",
        rounded(*more),
        rounded(*less)
    )
}

/// Says which of some groups often won before the genetic algorithm had done anything.
pub fn without_selection<'a>(groups: impl Iterator<Item = &'a Group>) -> Option<String> {
    let at_once = |group: &'a Group| Some((group, group.solved_in_generation_0?));
    let is_many =
        |(group, wins): &(&Group, usize)| *wins as f64 >= MANY_AT_ONCE * group.runs as f64;
    let cases: Vec<_> = groups.filter_map(at_once).filter(is_many).collect();
    let (first, _) = cases.first()?;
    let case = |(group, wins): &(&Group, usize)| {
        let who = if group.who() == first.who() {
            String::new()
        } else {
            format!(" of “{}”", group.who())
        };
        format!("{} of {} runs{who} on {}", grouped(wins), grouped(group.runs), group.board)
    };
    Some(format!(
        "“{}” won in generation 0, before any selection, in {}. Those wins come from how the first walks are played, and not from evolution.",
        first.who(),
        listed(&Vec::from_iter(cases.iter().map(case)), "and")
    ))
}
