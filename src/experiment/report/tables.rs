//! A summary as rows of plain text, for the terminal, Markdown and HTML alike.

use std::fmt;

use crate::experiment::Plan;
use crate::experiment::statistics::RESAMPLES;
use crate::experiment::summary::{Group, Impossible, Pair, Summary};
use crate::words::{aligned, counted, grouped, wrapped};

/// More pairs than this are left to the report.
const MOST_PAIRS_SHOWN: usize = 10;

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&overview(self, |rows| aligned(rows).join("\n")))
    }
}

/// The tables and notes as text, each table laid out by `table`.
pub fn overview(summary: &Summary, table: fn(&[Vec<String>]) -> String) -> String {
    let key = "Generations: median (quartiles) over all runs. ERT: evaluations spent per win.";
    let mut blocks = vec![table(&group_rows(summary)), key.to_owned()];
    blocks.extend(impossible_notes(summary).iter().map(|note| wrapped(note)));
    match summary.pairs.len() {
        0 => {}
        1..=MOST_PAIRS_SHOWN => blocks.push(table(&comparison_rows(summary))),
        pairs => {
            let differing = summary.differing_pairs();
            blocks.push(format!(
                "A difference is shown in {differing} of {}; the report has each test.",
                counted(pairs, "pair")
            ));
        }
    }
    blocks.join("\n\n")
}

/// The header, and then a row for each group.
pub(super) fn group_rows(summary: &Summary) -> Vec<Vec<String>> {
    let header = [
        "Board",
        "Settings",
        "Won (95% interval)",
        "Generations to goal",
        "To one peg",
        "ERT (95% interval)",
        "Pegs left",
        "Best seed",
    ];
    let row = |group: &Group| {
        let pegs = group.pegs_left.keys().copied();
        let pegs = match (pegs.clone().min(), pegs.max()) {
            (Some(least), Some(most)) if least < most => format!("{least}–{most}"),
            (least, _) => least.unwrap_or(0).to_string(),
        };
        let one_peg = spread(group.median_one_peg_generations, group.quartile_one_peg_generations);
        let [won, goal, one_peg, ert] = match &group.impossible {
            Some(Impossible { fewest_pegs: 1, .. }) => {
                ["impossible".into(), "–".into(), one_peg, "–".into()]
            }
            Some(_) => ["impossible", "–", "–", "–"].map(str::to_owned),
            None => [
                wins(group),
                spread(group.median_generations, group.quartile_generations),
                one_peg,
                ert(group),
            ],
        };
        vec![
            group.board.clone(),
            group.contender_label.clone(),
            won,
            goal,
            one_peg,
            ert,
            pegs,
            group.best_seed.to_string(),
        ]
    };
    let mut rows = vec![header.map(str::to_owned).to_vec()];
    rows.extend(summary.groups.iter().map(row));
    if summary.groups.iter().all(|group| group.contender_label.is_empty()) {
        rows.iter_mut().for_each(|row| drop(row.remove(1)));
    }
    rows
}

fn wins(group: &Group) -> String {
    let [low, high] = group.success_interval.unwrap_or([0.0, 1.0]);
    // Rounded outward, so that a failure is never hidden behind 100%.
    let (low, high) = ((1000.0 * low).floor() / 10.0, (1000.0 * high).ceil() / 10.0);
    format!("{}/{} ({low}–{high}%)", grouped(group.solved), grouped(group.runs))
}

fn spread(median: Option<f64>, [low, high]: [Option<f64>; 2]) -> String {
    let number = |value: Option<f64>| {
        value.map_or("> budget".to_owned(), |value| {
            grouped(value as u64) + value.fract().to_string().trim_start_matches('0')
        })
    };
    match (low, high) {
        (None, _) => number(None),
        (_, None) => format!("{} ({} to > budget)", number(median), number(low)),
        _ => format!("{} ({}–{})", number(median), number(low), number(high)),
    }
}

fn ert(group: &Group) -> String {
    let number =
        |value: Option<f64>| value.map_or("∞".to_owned(), |value| grouped(value.round() as u128));
    group.ert_interval.map_or("no win".to_owned(), |[low, high]| {
        format!("{} ({}–{})", number(group.ert_evaluations), number(low), number(high))
    })
}

/// The header, and then a row for each pair of groups that was tested.
pub(super) fn comparison_rows(summary: &Summary) -> Vec<Vec<String>> {
    let chance = |p: f64| if p < 0.0001 { "< 0.0001".to_owned() } else { format!("{p:.4}") };
    let row = |pair: &Pair| {
        let reading = match (pair.differs(), pair.a12 < 0.5) {
            (false, _) => "no difference shown",
            (true, true) => "A needs fewer evaluations",
            (true, false) => "B needs fewer evaluations",
        };
        let is_cut_short = [pair.a, pair.b].iter().any(|&group| {
            let settings = summary.groups[group].settings;
            settings.evaluations(settings.generations) > pair.horizon
        });
        let within = if is_cut_short {
            format!(" (up to {} evaluations)", grouped(pair.horizon))
        } else {
            String::new()
        };
        let [a, b] = [pair.a, pair.b].map(|group| summary.groups[group].label.clone());
        vec![
            a,
            b,
            chance(pair.p_value),
            chance(pair.p_holm),
            format!("{:.2}", pair.a12),
            format!("{reading}{within}"),
        ]
    };
    let header = ["A", "B", "p", "p (Holm)", "A12", "Reading"].map(str::to_owned).to_vec();
    [header].into_iter().chain(summary.pairs.iter().map(row)).collect()
}

/// A paragraph for each problem that is proved impossible.
pub(super) fn impossible_notes(summary: &Summary) -> Vec<String> {
    let note = |group: &Group| {
        let Impossible { reason, fewest_pegs, fewest_pegs_proven } = group.impossible.as_ref()?;
        let best =
            if *fewest_pegs_proven { "The best possible game" } else { "The best game found" };
        Some(format!(
            "{} is impossible. {best} leaves {}. Proof by {reason}",
            group.board,
            counted(fewest_pegs, "peg")
        ))
    };
    let mut notes: Vec<_> = summary.groups.iter().filter_map(note).collect();
    notes.dedup();
    notes
}

/// What a report says in place of a command, if there is none.
pub(super) const BY_PROGRAM: &str =
    "A program made this comparison with the peglab library. To repeat it, run that program again.";

/// The paragraphs on the method. `escape` is applied to whatever may hold a user's text.
pub(super) fn method(plan: &Plan, escape: fn(&str) -> String) -> [String; 4] {
    let list = |(name, values): (&str, Vec<String>)| format!("{name} {}", values.join(" or "));
    let settings: Vec<_> = plan.value_lists().into_iter().map(list).collect();
    let mut own: Vec<_> = plan.contenders.iter().filter_map(|c| c.own.as_ref()).collect();
    own.dedup();
    let own: String = own.iter().map(|own| escape(&format!(" {own}."))).collect();
    [
        format!(
            "Every group runs seeds {} with {}. A run ends at the goal or after its budget of generations. \
             The first walks are generation 0, and survivors are not scored again.{own}",
            plan.seed_ranges(),
            escape(&settings.join(", "))
        ),
        "Wins have a Wilson interval. Generations are the median and quartiles over all runs, with those that \
         spent their budget ranked last; a figure that falls among them reads “> budget”."
            .to_owned(),
        format!(
            "ERT, the expected running time, is all evaluations spent divided by the wins. Its interval is a \
             seeded percentile bootstrap of {} resamples.",
            grouped(RESAMPLES)
        ),
        "Groups with the same budget are compared by a two-sided Mann-Whitney test on evaluations (asymptotic, \
         corrected for ties and continuity), with Holm’s correction over all pairs, at the 5% level. Failures tie \
         last, as do wins that cost more than the other group could spend. A12 is the chance that a run of A \
         needs more evaluations than one of B, ties counting half. A large p-value does not show that two groups \
         are alike."
            .to_owned(),
    ]
}
