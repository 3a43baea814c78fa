//! The report's paragraphs: keys, proofs and the method.

use crate::experiment::Algorithm;
use crate::experiment::difficulty::{MOST_EVALUATIONS, MOST_SLOW_RUNS, SAMPLE};
use crate::experiment::group::{Group, Impossible};
use crate::experiment::plan::Plan;
use crate::experiment::summary::Summary;
use crate::experiment::sweep::without_repeats;
use crate::words::{grouped, listed};

pub fn title(summary: &Summary) -> &'static str {
    if summary.has_generations() { "Generations to solution" } else { "Evaluations to solution" }
}

/// What a report says in place of a command, if there is none.
pub const BY_PROGRAM: &str =
    "A program made this comparison with the peglab library. To repeat it, run that program again.";

/// The three terms that the findings and the tables rest on.
pub const TERMS: &str = "An evaluation is one walk: a game that is played to its end and scored. ERT, the expected \
    running time, is the cost of a win: all the evaluations that a group of runs spent, divided by its wins. The \
    p-value is how often chance alone would give so large a gap between two groups that do not really differ. A \
    difference counts as shown if p is below 0.05.";

pub const PAIRS_KEY: &str = "The reading rests on p (Holm), which allows for the number of pairs that are tested. \
    A12 is the chance that a run of the first named needs more evaluations than one of the second.";

pub fn groups_key(summary: &Summary) -> String {
    let groups = &summary.groups;
    let boards = groups.iter().any(|group| group.board != groups[0].board);
    let variants = groups.iter().any(|group| group.variant != groups[0].variant);
    let order = match (boards, variants) {
        (true, true) => {
            "The board that is hardest on average comes first, and on each the best settings. "
        }
        (true, false) => "The hardest board comes first. ",
        (false, true) => "The best settings come first. ",
        (false, false) => "",
    };
    let times = if summary.has_generations() { "Generations" } else { "Evaluations to goal" };
    format!("{order}{times} are the median of all runs, with the quartiles beside it.")
}

/// A paragraph for each problem whose win needs explaining, and for each that is proved impossible.
pub fn problem_notes(summary: &Summary) -> Vec<String> {
    let win = |group: &Group| {
        let win = group.objective?.win_meaning().filter(|_| group.impossible.is_none())?;
        let describe =
            |measure| group.objective.map(|objective| objective.describe_measure(measure));
        let best = match group.best_possible {
            Some((found, bound)) if found == bound => {
                format!(" The best possible is {}.", describe(found)?)
            }
            Some((found, bound)) => format!(
                " The best possible is unknown: the solver finds {}, and rules out more than {bound}.",
                describe(found)?
            ),
            None => String::new(),
        };
        Some(format!("On {}, a run counts as a win once a walk {win}.{best}", group.board))
    };
    let note = |group: &Group| {
        let Impossible { reason, objective, score, is_proven } = group.impossible.as_ref()?;
        let left = objective.describe(*score);
        let best = if *is_proven { "The best possible game" } else { "The best game found" };
        Some(format!("{} is impossible. {best} leaves {left}. Proof by {reason}", group.board))
    };
    without_repeats(summary.groups.iter().filter_map(|group| note(group).or_else(|| win(group))))
}

/// The commands that repeat the comparison as people type them, one a line, if there are any.
pub fn commands(summary: &Summary) -> Option<String> {
    let lines: Vec<_> = summary.commands.iter().map(ToString::to_string).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

pub fn method(plan: &Plan, summary: &Summary) -> Vec<String> {
    let list = |(name, values): (&str, Vec<String>)| format!("{name} {}", values.join(" or "));
    let settings: Vec<_> = plan.value_lists().into_iter().map(list).collect();
    let own = without_repeats(plan.algorithms.iter().filter_map(Algorithm::meaning));
    let own: String = own.iter().map(|sentence| format!(" {sentence}")).collect();
    let sources = without_repeats(summary.groups.iter().filter_map(|group| group.source.as_ref()));
    let ending =
        match (summary.has_generations(), plan.algorithms.iter().any(Algorithm::has_generations)) {
            (true, _) => GENERATIONS.to_owned(),
            (false, true) => format!(
                "{GENERATIONS} A strategy that has no generations stops at its last evaluation."
            ),
            (false, false) => "A run ends when it wins, or at its last evaluation.".to_owned(),
        };
    let paragraphs = [
        Some(format!(
            "peglab runs seeds {} with {}. {ending}{own}",
            plan.seed_ranges(),
            settings.join(", ")
        )),
        (!sources.is_empty()).then(|| format!(
            "The runs from {} are taken as reported, and their boards by name, but each game that came with a win is replayed. Where some failed, the most \
             that any spent counts as their budget.",
            listed(&sources, "and")
        )),
        Some(ESTIMATES.to_owned()),
        (!summary.pairs.is_empty()).then(|| TESTS.to_owned()),
        (!summary.difficulty.is_empty()).then(|| format!(
            "The exact solver follows all winning play where that is quick, and otherwise judges {SAMPLE} seeded \
             random walks. It also judges up to {MOST_SLOW_RUNS} runs from the slowest quarter of a board's groups, \
             each by its best survivor or walk midway through the run, or after {} evaluations if that is sooner. Its work is \
             limited in positions, not in time, so the figures repeat; what it could not settle is shown as undecided.",
            grouped(MOST_EVALUATIONS)
        )),
    ];
    paragraphs.into_iter().flatten().collect()
}

const GENERATIONS: &str = "A run ends when it wins, or with the last generation within its budget. The first walks \
    are generation 0, and survivors are not scored again.";

const ESTIMATES: &str = "Wins have a Wilson interval. Times to the goal are the median and quartiles over all runs, \
    with those that spent their budget ranked last; a figure that falls among them reads “> budget”. The \
    interval of an ERT takes that figure to have \
    a gamma distribution, and allows for one more run like the longest, since a sample often lacks the long ones.";

const TESTS: &str = "Groups with the same budget are compared by the evaluations that their runs needed. On one \
    board peglab's groups share their seeds, so their runs are paired and get Wilcoxon's signed-rank test. All \
    others get the Mann-Whitney test. Both are two-sided, and exact or by permutation for few runs. Failures tie \
    last, as do wins that cost more than the other group could spend. Each p-value gets \
    Holm's correction over all pairs, and the findings quote the corrected one. A large p-value does not \
    show that two groups are alike.";
