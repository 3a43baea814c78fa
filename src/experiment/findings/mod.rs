//! The sentences that open a report. Each says no more than the figures and the tests show.

mod analysis;
mod brief;
mod ranking;
mod reasons;
mod wording;

use self::ranking::{Question, Ranking};
use super::difficulty::Difficulty;
use super::group::Group;
use super::pair::Pair;
use super::sweep::without_repeats;
use crate::words::{counted, grouped, listed, rounded};

/// With more groups than this, two boards share one paragraph.
const MOST_GROUPS_IN_FULL: usize = 12;

pub(super) fn findings(
    groups: &[Group],
    ranking: &[usize],
    pairs: &[Pair],
    difficulty: &[Difficulty],
) -> Vec<String> {
    let ranked = ranking.iter().map(|&index| &groups[index]);
    let (excluded, open): (Vec<_>, Vec<_>) = ranked.clone().partition(|g| g.exclusion.is_some());
    let [hardest, best] = [Question::HardestBoard, Question::BestSettings]
        .map(|question| Ranking::all(question, groups, ranking, pairs));
    // Where settings are compared, they are the main question.
    let most = if groups.len() > MOST_GROUPS_IN_FULL { 1 } else { 2 };
    let mut findings = answer(&best, most);
    let mut leaders: Vec<_> = best.iter().map(|ranking| ranking.group(0)).collect();
    if best.is_empty() && hardest.is_empty() {
        leaders = open.iter().take(3).copied().collect();
        findings.extend(leaders.iter().map(|group| alone(group)));
    }
    findings.extend(reasons::without_selection(leaders.into_iter()));
    findings.extend(reasons::reasons(&best, most));
    findings.extend(answer(&hardest, 1));
    if best.is_empty() {
        findings.extend(reasons::reasons(&hardest, 1));
    }
    let title = |board: &str| {
        groups.iter().find(|group| group.board == board).map_or("", |group| &group.problem)
    };
    let analyses = Difficulty::ranked(difficulty, ranked).into_iter();
    findings.extend(analysis::why(&Vec::from_iter(analyses.map(|one| (one, title(&one.board))))));

    let [boards, unproved] = [true, false].map(|is_proved| {
        let alike = excluded.iter().filter(|group| group.impossible.is_some() == is_proved);
        without_repeats(alike.map(|group| group.problem.as_str()))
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
    for group in open.iter().filter(|group| boards.contains(&group.problem.as_str())) {
        let Group { variant, board, .. } = group;
        findings.push(format!(
            "Yet “{variant}” reports wins on {board}, so it may have played another problem."
        ));
    }
    findings.extend(verification(groups));
    findings
}

/// The sentences on some rankings of one question.
/// Up to `most` of them get a paragraph each.
fn answer(rankings: &[Ranking], most: usize) -> Vec<String> {
    if rankings.len() <= most {
        rankings.iter().map(Ranking::in_full).collect()
    } else {
        vec![brief::in_brief(rankings)]
    }
}

/// How far the wins of other programs are known to be true.
fn verification(groups: &[Group]) -> Option<String> {
    let outside = groups.iter().filter_map(|group| Some((group.verified?, group.solved)));
    let (verified, wins) =
        outside.fold((0, 0), |sums, (verified, wins)| (sums.0 + verified, sums.1 + wins));
    let rest = match verified {
        0 => "They are",
        _ if verified < wins => "The others, and all counts of evaluations, are",
        _ => "Counts of evaluations are",
    };
    (wins > 0).then(|| {
        format!(
            "Outside wins verified by replaying their games: {} of {}. {rest} taken as reported.",
            grouped(verified),
            grouped(wins)
        )
    })
}

/// For a group with nothing to be set against.
fn alone(group: &Group) -> String {
    let (Group { problem, solved, runs, .. }, who) = (group, group.who());
    let won = format!("On {problem}, “{who}” won {} of {}.", grouped(solved), counted(runs, "run"));
    let cost = match (group.ert_evaluations, group.ert_confidence_interval) {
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
    };
    let stage = reasons::longest(group)
        .map(|stage| format!(" Of their evaluations, the runs spend {stage}."));
    cost + &stage.unwrap_or_default()
}
