//! `report.html`: one page that needs no other file. The templates escape all but `PreEscaped`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::best_game::BestGameFigure;
use super::plots::Plot;
use super::prose::{self, BY_PROGRAM, PAIRS_KEY, TERMS};
use super::tables::{Cell, Table, group_table, pair_table, ranked_pairs};
use crate::experiment::pair::Pair;
use crate::experiment::plan::Plan;
use crate::experiment::summary::Summary;
use crate::notation::write_problem;
use crate::render::theme::Theme;
use crate::words::counted;

/// A longer table of pairs starts folded.
const MOST_PAIRS_OPEN: usize = 30;

/// The plots come drawn for a wide screen and for a narrow one.
pub fn page(
    plan: &Plan,
    summary: &Summary,
    [wide, narrow]: [&[Plot]; 2],
    theme: Theme,
    best_games: &[BestGameFigure],
) -> String {
    let runs: usize = summary.groups.iter().map(|group| group.runs).sum();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (prose::title(summary)) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { main .white-plots[matches!(theme, Theme::Usual(_))] {
                h1 { (prose::title(summary)) }
                p.small { (counted(runs, "run")) " on peg solitaire, in " (counted(summary.groups.len(), "group")) "." }
                div #findings { @for finding in &summary.findings { p { (finding) } } }
                p.small { (TERMS) }
                (table(&group_table(summary)))
                p.small { (prose::groups_key(summary)) }
                @for note in prose::problem_notes(summary) { p { (note) } }
                @for (wide, narrow) in wide.iter().zip(narrow) { (plot(wide, narrow, theme)) }
                @if !summary.pairs.is_empty() { (comparisons(summary)) }
                @if !best_games.is_empty() {
                    section {
                        h2 { "The best game on each board" }
                        div.games { @for best_game in best_games { (figure(best_game)) } }
                    }
                }
                h2 { "Method" }
                @for paragraph in prose::method(plan, summary) { p { (paragraph) } }
                (repeat(plan, summary))
            } }
        }
    };
    page.into_string() + "\n"
}

/// On a narrow screen each row is a card, whose cells show their `data-label`.
fn table(table: &Table) -> Markup {
    let content = |cell: &Cell| html! { span { (cell.main) } @if let Some(aside) = &cell.aside { " " small.range[!aside.contains(' ')] { (aside) } } };
    html! {
        table {
            thead { tr { @for cell in &table.header { th scope="col" { (content(cell)) } } } }
            tbody { @for row in &table.rows { tr {
                @for cell in &row[..table.names] { th scope="row" { (content(cell)) } }
                @for (cell, head) in row.iter().zip(&table.header).skip(table.names) {
                    td data-label=(head.main) { (content(cell)) }
                }
            } } }
        }
    }
}

fn plot(wide: &Plot, narrow: &Plot, theme: Theme) -> Markup {
    // A figure has escaped its own text.
    let [for_wide, for_narrow] = [wide, narrow].map(|plot| {
        PreEscaped(plot.panels.iter().map(|panel| panel.svg(theme)).collect::<String>())
    });
    html! {
        section {
            h2 { (wide.title) }
            p { (wide.caption) }
            @if for_wide.0 == for_narrow.0 {
                div.panels { (for_wide) }
            } @else {
                div.panels.wide { (for_wide) }
                div.panels.narrow { (for_narrow) }
            }
        }
    }
}

fn comparisons(summary: &Summary) -> Markup {
    let part = |pairs: &[&Pair], what: &str| {
        let differing = pairs.iter().filter(|pair| pair.differs()).count();
        html! {
            @if !pairs.is_empty() {
                details open[pairs.len() <= MOST_PAIRS_OPEN] {
                    summary {
                        "Groups that differ in " (what) ": a difference is shown in " (differing) " of "
                        (counted(pairs.len(), "pair")) "."
                    }
                    (table(&pair_table(summary, pairs)))
                }
            }
        }
    };
    let [close, distant] = ranked_pairs(summary);
    html! {
        h2 { "Comparisons" }
        (part(&close, "one thing"))
        (part(&distant, "more than one"))
        p.small { (PAIRS_KEY) }
    }
}

fn figure(best_game: &BestGameFigure) -> Markup {
    html! {
        figure {
            img alt={ "The best game on " (best_game.name) } width="360" height="360"
                src={ "data:image/gif;base64," (BASE64_STANDARD.encode(&best_game.gif)) };
            figcaption { b { (best_game.name) } br; (best_game.caption) br; code { (unbroken(&best_game.source)) } }
        }
    }
}

/// A command whose flags a narrow screen will not break at their dashes.
fn unbroken(command: &str) -> Markup {
    html! { @for word in command.split_inclusive(' ') { span.word { (word) } } }
}

fn repeat(plan: &Plan, summary: &Summary) -> Markup {
    html! {
        @if let Some(commands) = prose::commands(summary) {
            p {
                "To repeat peglab’s runs, in the folder of this report:"
                @if plan.seeds.len() > 1 { " Merge their folders with " code { "peglab report" } "." }
            }
            pre { @for line in commands.lines() { (unbroken(line)) "\n" } }
        } @else {
            p { (BY_PROGRAM) }
        }
        @for (index, problem) in plan.problems.iter().enumerate() {
            @if let Some(file) = plan.board_file(index) {
                details { summary { (file) } pre { (write_problem(problem)) } }
            }
        }
    }
}
