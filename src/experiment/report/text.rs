//! A summary as text: for the terminal, and in Markdown.

use std::fmt;

use super::prose::{self, BY_PROGRAM, PAIRS_KEY, TERMS};
use super::tables::{Table, group_table, pair_table, ranked_pairs};
use crate::experiment::plan::Plan;
use crate::experiment::summary::Summary;
use crate::words::{aligned, counted, markdown, markdown_table, wrapped};

/// More pairs than this are left to the report.
const MOST_PAIRS_SHOWN: usize = 10;

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&overview(self, |rows| aligned(rows).join("\n")))
    }
}

/// The findings, tables and notes, each table laid out by `layout`.
pub fn overview(summary: &Summary, layout: fn(&[Vec<String>]) -> String) -> String {
    let table = |table: Table| layout(&rows(&table, str::to_owned));
    let mut blocks: Vec<_> = summary.findings.iter().map(|finding| wrapped(finding)).collect();
    blocks.extend([
        wrapped(TERMS),
        table(group_table(summary)),
        wrapped(&prose::groups_key(summary)),
    ]);
    blocks.extend(prose::problem_notes(summary).iter().map(|note| wrapped(note)));
    let [close, distant] = ranked_pairs(summary);
    let choices = [[close.clone(), distant].concat(), close];
    let shown =
        choices.into_iter().find(|pairs| pairs.len() <= MOST_PAIRS_SHOWN).unwrap_or_default();
    if !shown.is_empty() {
        blocks.push(table(pair_table(summary, &shown)));
    }
    if shown.len() < summary.pairs.len() {
        let differing = summary.pairs.iter().filter(|pair| pair.differs()).count();
        let pairs = counted(summary.pairs.len(), "pair");
        blocks.push(format!(
            "A difference is shown in {differing} of all {pairs}; the report has each test."
        ));
    }
    blocks.join("\n\n")
}

pub fn markdown_page(plan: &Plan, summary: &Summary) -> String {
    let table = |table: Table| markdown_table(&rows(&table, markdown));
    // A board's name at the start of a line could begin a list.
    let paragraph = |lead: &str, text: &str| format!("{lead}{}\n", markdown(text));
    let mut blocks = vec![format!("# {}\n", prose::title(summary))];
    blocks.extend(summary.findings.iter().map(|finding| paragraph("**Finding:** ", finding)));
    blocks.push(paragraph("", TERMS));
    blocks.extend([table(group_table(summary)), paragraph("", &prose::groups_key(summary))]);
    blocks.extend(prose::problem_notes(summary).iter().map(|note| paragraph("Note: ", note)));
    if !summary.pairs.is_empty() {
        let pairs = table(pair_table(summary, &ranked_pairs(summary).concat()));
        blocks.extend(["## Comparisons\n".to_owned(), pairs, paragraph("", PAIRS_KEY)]);
    }
    blocks.push("## Method\n".to_owned());
    blocks.extend(prose::method(plan, summary).iter().map(|text| paragraph("", text)));
    blocks.push(match prose::commands(summary) {
        Some(commands) => {
            format!("To repeat it, in the folder of this report:\n\n```sh\n{commands}\n```\n")
        }
        None => paragraph("", BY_PROGRAM),
    });
    blocks.join("\n")
}

fn rows(table: &Table, escape: fn(&str) -> String) -> Vec<Vec<String>> {
    table.lines().map(|row| row.iter().map(|cell| escape(&cell.to_string())).collect()).collect()
}
