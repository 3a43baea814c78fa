//! A summary as tables of plain text, for the terminal, Markdown, LaTeX and HTML alike.

use std::fmt;

use crate::experiment::group::{Group, Quartiles};
use crate::experiment::pair::Pair;
use crate::experiment::summary::Summary;
use crate::rules::Objective;
use crate::sorting::sort_by_key;
use crate::words::{grouped, p_value, rounded};

const NOTHING: &str = "–";

/// A figure or a name, and any interval that goes with it.
pub struct Cell {
    pub main: String,
    pub aside: Option<String>,
}

impl Cell {
    fn new(main: impl Into<String>) -> Self {
        Self { main: main.into(), aside: None }
    }

    fn with(main: impl Into<String>, aside: impl Into<String>) -> Self {
        Self { main: main.into(), aside: Some(aside.into()) }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.main)?;
        self.aside.iter().try_for_each(|aside| write!(f, " ({aside})"))
    }
}

pub struct Table {
    pub header: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
    /// How many of the first columns name their row.
    pub names: usize,
}

impl Table {
    /// The header, and then the rows.
    pub fn lines(&self) -> impl Iterator<Item = &[Cell]> {
        [&self.header].into_iter().chain(&self.rows).map(Vec::as_slice)
    }
}

/// A row for each group, ranked.
pub fn group_table(summary: &Summary) -> Table {
    let has_generations = summary.has_generations();
    let objectives = || summary.groups.iter().map(|group| group.objective);
    let columns = Columns {
        has_generations,
        has_one_peg: has_generations
            && objectives().any(|one| matches!(one, None | Some(Objective::Goal(_)))),
        has_sweep: objectives().any(|one| matches!(one, Some(Objective::LongestSweep { .. }))),
    };
    let names = [
        Some(if has_generations { "Generations to goal" } else { "Evaluations to goal" }),
        columns.has_one_peg.then_some("To one peg"),
        columns.has_sweep.then_some("Sweep"),
        Some("Pegs left"),
        Some("Best seed"),
    ];
    let mut header = Vec::from(["Board", "Settings"].map(Cell::new));
    header.extend(["Won", "ERT"].map(|name| Cell::with(name, "95% interval")));
    header.extend(names.into_iter().flatten().map(Cell::new));
    let rows = summary.ranked().map(|group| group_row(group, columns)).collect();
    let mut table = Table { header, rows, names: 2 };
    if summary.groups.iter().all(|group| group.variant.is_empty()) {
        table.rows.iter_mut().chain([&mut table.header]).for_each(|row| drop(row.remove(1)));
        table.names = 1;
    }
    table
}

#[derive(Clone, Copy)]
struct Columns {
    has_generations: bool,
    has_one_peg: bool,
    has_sweep: bool,
}

fn group_row(group: &Group, columns: Columns) -> Vec<Cell> {
    let pegs = match (group.pegs_left.keys().next(), group.pegs_left.keys().next_back()) {
        (Some(least), Some(most)) if least < most => format!("{least}–{most}"),
        (least, _) => least.map_or(NOTHING.to_owned(), u8::to_string),
    };
    let [won, ert, goal] = match group.exclusion {
        Some(exclusion) => [exclusion, NOTHING, NOTHING].map(Cell::new),
        None if columns.has_generations => {
            [wins(group), ert(group), spread(group.to_goal, group.budget_generations)]
        }
        None => {
            let whole = group.evaluations_to_goal.map(|quartile| quartile.map(f64::round));
            [wins(group), ert(group), spread(Some(whole), group.budget_evaluations)]
        }
    };
    let allows_one_peg = group.exclusion.is_none()
        || group.pegs_left.contains_key(&1)
        || group
            .impossible
            .as_ref()
            .is_some_and(|proof| proof.objective.near_miss() == Some(proof.score));
    let one_peg = columns
        .has_one_peg
        .then(|| spread(group.to_one_peg.filter(|_| allows_one_peg), group.budget_generations));
    // Without a win or a score, no run is better than the next.
    let has_best = group.solved > 0 || !group.pegs_left.is_empty();
    let seed = if has_best { group.best_seed.to_string() } else { NOTHING.to_owned() };
    let [board, variant, seed] = [&group.board, &group.variant, &seed].map(Cell::new);
    [board, variant, won, ert, goal]
        .into_iter()
        .chain(one_peg)
        .chain(columns.has_sweep.then(|| sweeps(group)))
        .chain([Cell::new(pegs), seed])
        .collect()
}

/// From the worst run's sweep to the best one's. A run that missed the goal has 0, and one that won
/// has at least what was wanted.
fn sweeps(group: &Group) -> Cell {
    let (Some(Objective::LongestSweep { wanted, .. }), Some((best, worst))) =
        (group.objective, group.scores)
    else {
        return Cell::new(NOTHING);
    };
    let [least, most] = [worst, best].map(|score| wanted.saturating_sub(score.into()));
    let may_be_more = best == 0 && group.best_possible.is_none_or(|(_, bound)| bound > wanted);
    let range = if least < most { format!("{least}–{most}") } else { most.to_string() };
    Cell::new(range + if may_be_more { " or more" } else { "" })
}

fn wins(group: &Group) -> Cell {
    let [low, high] = group.success_interval.unwrap_or([0.0, 1.0]);
    // Rounded outward, so that a failure is never hidden behind 100%.
    let (low, high) = ((1000.0 * low).floor() / 10.0, (1000.0 * high).ceil() / 10.0);
    Cell::with(
        format!("{}/{}", grouped(group.solved), grouped(group.runs)),
        format!("{low}–{high}%"),
    )
}

fn spread(quartiles: Option<Quartiles>, budget: Option<u64>) -> Cell {
    let beyond = format!("> budget of {}", grouped(budget.unwrap_or_default()));
    let number =
        |value: f64| grouped(value as u64) + value.fract().to_string().trim_start_matches('0');
    match quartiles.map(|all| all.map(|value| value.map(number))) {
        None => Cell::new(NOTHING),
        Some([Some(low), Some(median), Some(high)]) => Cell::with(median, format!("{low}–{high}")),
        Some([Some(low), Some(median), None]) => Cell::with(median, format!("{low} to {beyond}")),
        Some([Some(low), None, _]) => Cell::with(beyond, format!("a quarter by {low}")),
        Some([None, ..]) => Cell::new(beyond),
    }
}

fn ert(group: &Group) -> Cell {
    match group.ert_evaluations.zip(group.ert_confidence_interval) {
        Some((ert, (low, high))) => Cell::with(
            rounded(ert),
            format!("{}–{}", rounded(low), high.map_or("∞".to_owned(), rounded)),
        ),
        None => Cell::new("no win"),
    }
}

/// The pairs that differ in one thing, and the rest, each in the order of their groups' ranks.
pub fn ranked_pairs(summary: &Summary) -> [Vec<&Pair>; 2] {
    let rank = |group: usize| summary.ranking.iter().position(|&other| other == group);
    let mut pairs: Vec<_> = summary.pairs.iter().collect();
    sort_by_key(&mut pairs, |pair| {
        (rank(pair.a).min(rank(pair.b)), rank(pair.a).max(rank(pair.b)))
    });
    pairs.into_iter().partition::<Vec<_>, _>(|pair| pair.differences <= 1).into()
}

/// A row for each of some pairs.
pub fn pair_table(summary: &Summary, pairs: &[&Pair]) -> Table {
    let row = |pair: &&Pair| {
        let is_swapped = pair.faster().map_or(pair.a12 > 0.5, |faster| faster == pair.b);
        let (order, a12) = if is_swapped {
            ([pair.b, pair.a], 1.0 - pair.a12)
        } else {
            ([pair.a, pair.b], pair.a12)
        };
        let [first, second] = order.map(|group| name(&summary.groups[group]));
        let reading = match (pair.differs(), pair.test.too_few_runs) {
            (true, _) => format!("{first} needs fewer evaluations than {second}"),
            (false, true) => format!("{first} and {second}: too few runs to tell"),
            (false, false) => format!("{first} and {second}: no difference shown"),
        };
        let within =
            (pair.late_share > 0.0).then(|| format!("up to {} evaluations", grouped(pair.horizon)));
        let figures = [
            p_value(pair.test.p_value),
            p_value(pair.test.p_holm),
            format!("{a12:.2}"),
            pair.test.method.to_string(),
        ];
        [Cell { main: reading, aside: within }].into_iter().chain(figures.map(Cell::new)).collect()
    };
    let header = ["Reading", "p", "p (Holm)", "A12", "Test"].map(Cell::new).into();
    Table { header, rows: pairs.iter().map(row).collect(), names: 1 }
}

/// Settings are quoted within a sentence, since they have commas of their own.
fn name(group: &Group) -> String {
    if group.variant.is_empty() { group.label.clone() } else { format!("“{}”", group.label) }
}
