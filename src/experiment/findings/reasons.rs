//! Why one group costs more than another, as far as the runs themselves show.

use super::ranking::{Evidence, Question, Ranking};
use crate::experiment::group::Group;
use crate::experiment::stages::Stage;
use crate::sorting::sort_by_key;
use crate::words::{grouped, listed, rounded};

/// A leader is said to have won without selection if this share of its runs did.
const MANY_AT_ONCE: f64 = 0.2;

/// The reason for one of some rankings of a question: the first whose lead is shown, if any is.
pub fn reason(rankings: &[Ranking]) -> Option<String> {
    let is_shown = |ranking: &&Ranking| ranking.evidence(1) == Evidence::Shown;
    let ranking = rankings.iter().find(is_shown).or(rankings.first())?;
    let [dear, cheap] = match ranking.question {
        Question::HardestBoard => [0, 1],
        Question::BestSettings => [1, 0],
    };
    let runs_of = |place| match ranking.question {
        // A brief answer has not named them all.
        Question::HardestBoard if rankings.len() > 1 => format!("runs on {}", ranking.name(place)),
        Question::HardestBoard => format!("runs on {}", ranking.short_name(place)),
        Question::BestSettings => format!("runs of {}", ranking.short_name(place)),
    };
    let venue = match ranking.question {
        Question::HardestBoard if ranking.group(0).variant.is_empty() => String::new(),
        Question::HardestBoard => format!(" under {}", ranking.venue()),
        Question::BestSettings => format!(" on {}", ranking.venue()),
    };
    let [Some(slow), Some(quick)] = [dear, cheap].map(|place| longest(ranking.group(place))) else {
        return Some(format!(
            "The data shows no reason for the gap between {} and {}, since not all of those runs list their improvements.",
            ranking.short_name(0),
            ranking.short_name(1)
        ));
    };
    let conclusion = match ranking.evidence(1) {
        Evidence::Shown => cause(ranking.group(dear), ranking.group(cheap)),
        _ => "Since the gap is not established, the data shows no reason for it.".to_owned(),
    };
    Some(format!(
        "Where the evaluations go{venue}: {} spend {slow}, and {} {quick}. {conclusion}",
        runs_of(dear),
        runs_of(cheap),
    ))
}

/// Such as `84% at 2 pegs`.
pub fn longest(group: &Group) -> Option<String> {
    let stage = group.stages.iter().max_by(|a, b| a.share.total_cmp(&b.share))?;
    Some(format!("{:.0}% {}", 100.0 * stage.share, group.stage_name(stage)))
}

/// The stages' costs for each win add up to the ERT, so their differences add up to the gap.
fn cause(dear: &Group, cheap: &Group) -> String {
    if dear.solved == 0 {
        return "The former never win, so that is where they are stuck.".to_owned();
    }
    let costs = |stage: &Stage| {
        let name = dear.stage_name(stage);
        let same = cheap.stages.iter().find(|other| cheap.stage_name(other) == name);
        (name, stage.share * dear.cost(), same.map_or(0.0, |same| same.share * cheap.cost()))
    };
    let mut stages: Vec<_> = dear.stages.iter().map(costs).collect();
    sort_by_key(&mut stages, |(_, more, less)| less - more);
    let (name, more, less) = &stages[0];
    let extent = match (more - less) / (dear.cost() - cheap.cost()) {
        1.0.. => "the whole gap",
        0.5.. => "most of the gap",
        _ => {
            return "No one score accounts for most of the gap, so the data shows no single reason."
                .to_owned();
        }
    };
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
