//! `summary.tex`: the main table, which needs no package.

use super::prose;
use super::tables::{Cell, group_table};
use crate::experiment::summary::Summary;
use crate::words::{LATEX_UNICODE, latex, lines_of};

/// The lines of rows that fit a page under a header, in 12-point type. LaTeX cannot break a table,
/// so more go into another.
const MOST_LINES: usize = 30;
/// Cells have short lines, so that a table fits the width of a page.
const HEADER_WIDTH: usize = 8;
const CELL_WIDTH: usize = 15;

pub fn tables(summary: &Summary) -> String {
    let table = group_table(summary);
    let sides = "l".repeat(table.names) + &"r".repeat(table.header.len() - table.names);
    let mut parts: Vec<(String, usize)> = Vec::new();
    for (text, height) in table.rows.iter().map(|cells| row(cells, &sides, CELL_WIDTH)) {
        match parts.last_mut().filter(|(_, lines)| lines + height <= MOST_LINES) {
            Some((part, lines)) => (*part, *lines) = (format!("{part}\n{text}"), *lines + height),
            None => parts.push((text, height)),
        }
    }
    let (header, _) = row(&table.header, &sides, HEADER_WIDTH);
    let tabular = |(rows, _): &(String, usize)| {
        format!(
            "\\fitted{{\\begin{{tabular}}{{{sides}}} \\hline\n{header}\\hline\n{rows}\n\\end{{tabular}}}}%"
        )
    };
    let lines = [
        &format!("% {}", prose::groups_key(summary)),
        r"{\small\setlength{\tabcolsep}{4pt}%",
        LATEX_UNICODE,
        r"\def\lines#1#2{\begin{tabular}[t]{@{}#1@{}}#2\end{tabular}}%",
        r"% With graphicx, a table that is too wide is scaled to the line.",
        r"\def\fitted#1{\sbox0{#1}\ifdefined\resizebox\ifdim\wd0>\linewidth",
        r"\sbox2{\usebox0}\sbox0{\resizebox{\linewidth}{!}{\usebox2}}\fi\fi\noindent\usebox0}%",
        &parts.iter().map(tabular).collect::<Vec<_>>().join("\n\\par\\bigskip\n"),
        "}\n",
    ];
    lines.join("\n")
}

/// A row, and the lines of its tallest cell.
fn row(cells: &[Cell], sides: &str, width: usize) -> (String, usize) {
    let cell = |(Cell { main, aside }, side): (&Cell, char)| {
        let mut lines: Vec<_> = lines_of(main, width).iter().map(|line| latex(line)).collect();
        let asides = aside.iter().flat_map(|aside| lines_of(aside, CELL_WIDTH + 1));
        lines.extend(asides.map(|line| format!(r"\scriptsize {}", latex(&line))));
        match &lines[..] {
            [only] => (only.clone(), 1),
            _ => (format!(r"\lines{{{side}}}{{{}}}", lines.join(r" \\ ")), lines.len()),
        }
    };
    let (texts, heights): (Vec<_>, Vec<_>) = cells.iter().zip(sides.chars()).map(cell).unzip();
    (texts.join(" & ") + r" \\ \hline", heights.into_iter().max().unwrap_or(1))
}
