//! `report.html`: one page that needs no other file.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::plots::Plot;
use super::tables::{BY_PROGRAM, comparison_rows, group_rows, impossible_notes, method};
use crate::experiment::{Plan, Summary};
use crate::notation::write_problem;
use crate::words::{counted, markup};

/// A problem's best game.
pub(super) struct Exhibit {
    pub name: String,
    pub gif: Vec<u8>,
    pub caption: String,
    /// The command that finds it, or else its strategy and seed.
    pub source: String,
}

pub(super) fn page(plan: &Plan, summary: &Summary, plots: &[Plot], exhibits: &[Exhibit]) -> String {
    let lead = format!(
        "{} of a genetic algorithm on peg solitaire: {}, {} each.",
        counted(plan.runs(), "run"),
        counted(summary.groups.len(), "group"),
        counted(summary.groups[0].runs, "seed"),
    );
    let body = [
        format!("<h1>Generations to solution</h1>\n<p class=\"lead\">{lead}</p>\n"),
        table(&group_rows(summary)),
        "<p class=\"small\">Generations are medians, with quartiles in brackets. ERT is the evaluations spent per win.</p>\n".to_owned(),
        paragraphs(&impossible_notes(summary)),
        plots.iter().map(plot).collect(),
        comparisons(summary),
        gallery(exhibits),
        format!("<h2>Method</h2>\n{}", paragraphs(&method(plan, str::to_owned))),
        repeat(plan),
    ];
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>Generations to solution</title>\n<style>\n{}</style>\n</head>\n<body>\n<main>\n{}</main>\n</body>\n</html>\n",
        include_str!("report.css"),
        body.concat()
    )
}

fn paragraphs(texts: &[String]) -> String {
    texts.iter().map(|text| format!("<p>{}</p>\n", markup(text))).collect()
}

fn table(rows: &[Vec<String>]) -> String {
    let row = |cells: &Vec<String>, tag: &str| {
        format!(
            "<tr>{}</tr>\n",
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", markup(cell))).collect::<String>()
        )
    };
    let body: String = rows[1..].iter().map(|cells| row(cells, "td")).collect();
    format!(
        "<div class=\"scroll\" tabindex=\"0\"><table>\n<thead>{}</thead>\n<tbody>\n{body}</tbody>\n</table></div>\n",
        row(&rows[0], "th")
    )
}

fn plot(plot: &Plot) -> String {
    let panels: String = plot.panels.iter().map(|panel| panel.svg()).collect();
    let layout = if plot.panels.len() > 1 { "panels" } else { "scroll" };
    format!(
        "<h2>{}</h2>\n<p>{}</p>\n<div class=\"{layout}\">\n{panels}</div>\n",
        plot.title, plot.caption
    )
}

fn comparisons(summary: &Summary) -> String {
    let pairs = summary.pairs.len();
    let differing = summary.differing_pairs();
    let open = if pairs <= 30 { " open" } else { "" };
    match pairs {
        0 => String::new(),
        _ => format!(
            "<h2>Comparisons</h2>\n<details{open}><summary>A difference is shown in {differing} of {}.</summary>\n{}</details>\n",
            counted(pairs, "pair"),
            table(&comparison_rows(summary))
        ),
    }
}

fn gallery(exhibits: &[Exhibit]) -> String {
    if exhibits.is_empty() {
        return String::new();
    }
    let figures: String = exhibits.iter().map(exhibit).collect();
    format!("<h2>The best game on each board</h2>\n<div class=\"games\">\n{figures}</div>\n")
}

fn exhibit(exhibit: &Exhibit) -> String {
    let [name, caption, source] =
        [&exhibit.name, &exhibit.caption, &exhibit.source].map(|text| markup(text));
    format!(
        "<figure><img alt=\"The best game on {name}\" width=\"360\" height=\"360\" src=\"data:image/gif;base64,{}\">\n\
         <figcaption><b>{name}</b><br>{caption}<br><code>{source}</code></figcaption></figure>\n",
        BASE64_STANDARD.encode(&exhibit.gif)
    )
}

fn repeat(plan: &Plan) -> String {
    let board = |(index, problem)| {
        let (file, text) = (markup(&plan.board_file(index)?), markup(&write_problem(problem)));
        Some(format!("<details><summary>{file}</summary><pre>{text}</pre></details>\n"))
    };
    let merge = if plan.seeds.len() > 1 {
        " Merge their folders with <code>peglab report</code>."
    } else {
        ""
    };
    let how = match plan.commands_to_type().as_deref().map(markup) {
        Some(commands) => format!(
            "<p>To repeat it, in the folder of this report:{merge}</p>\n<pre>{commands}</pre>\n"
        ),
        None => format!("<p>{BY_PROGRAM}</p>\n"),
    };
    how + &plan.problems.iter().enumerate().filter_map(board).collect::<String>()
}
