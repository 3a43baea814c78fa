//! The sentences that open a report. Each says no more than the figures and the tests show.

mod ranking;
mod reasons;
mod wording;

use self::ranking::{Question, Ranking};
use super::difficulty::Difficulty;
use super::group::Group;
use super::pair::Pair;
use super::sweep::without_repeats;
use crate::words::{counted, grouped, listed, rounded};

pub(super) fn findings(
    groups: &[Group],
    ranking: &[usize],
    pairs: &[Pair],
    difficulty: &[Difficulty],
) -> Vec<String> {
    let ranked = ranking.iter().map(|&index| &groups[index]);
    let (excluded, open): (Vec<_>, Vec<_>) = ranked.clone().partition(|g| g.exclusion.is_some());
    let mut findings = Vec::new();
    for question in [Question::HardestBoard, Question::BestSettings] {
        findings.extend(wording::answer(&Ranking::all(question, groups, ranking, pairs)));
    }
    if findings.is_empty() {
        findings.extend(open.iter().take(3).map(|group| alone(group)));
    }
    findings.extend(reasons::why(&Difficulty::ranked(difficulty, ranked)));

    let [boards, unproved] = [true, false].map(|is_proved| {
        let alike = excluded.iter().filter(|group| group.impossible.is_some() == is_proved);
        without_repeats(alike.map(|group| group.board.as_str()))
    });
    if !unproved.is_empty() {
        findings.push(format!(
            "Outside runs report {} as impossible. That is not checked here.",
            listed(&unproved, "and")
        ));
    }
    if !boards.is_empty() {
        findings.push(format!(
            "No game can win {}: the goal is proved impossible.",
            listed(&boards, "or")
        ));
    }
    for group in open.iter().filter(|group| boards.contains(&group.board.as_str())) {
        let Group { variant, board, .. } = group;
        findings.push(format!(
            "Yet “{variant}” reports wins on {board}, so it may have played another problem."
        ));
    }
    findings
}

/// For a group with nothing to be set against.
fn alone(group: &Group) -> String {
    let Group { board, solved, runs, .. } = group;
    let who = if group.variant.is_empty() { &group.strategy } else { &group.variant };
    let won = format!("On {board}, “{who}” won {} of {}.", grouped(solved), counted(runs, "run"));
    match (group.ert_evaluations, group.ert_confidence_interval) {
        (Some(ert), Some((low, Some(high)))) => format!(
            "{won} A win costs {} evaluations (95% interval {} to {}).",
            rounded(ert),
            rounded(low),
            rounded(high)
        ),
        (Some(ert), _) => format!(
            "{won} A win cost {} evaluations, but that is too few wins to say what the next will.",
            rounded(ert)
        ),
        (None, _) => format!("{won} That does not show it impossible: a larger budget may win."),
    }
}
