//! Text in lines and in tables.

use textwrap::{Options, WordSplitter};

/// Text in lines that fit a terminal.
pub(crate) fn wrapped(text: &str) -> String {
    lines_of(text, 88).join("\n")
}

/// Text in lines of at most `width` characters, unless a word is longer.
pub(crate) fn lines_of(text: &str, width: usize) -> Vec<String> {
    // A move such as `d2-d4` must stay on one line.
    let options = Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// Rows as lines of plain text, with their cells in columns.
pub(crate) fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A Markdown table whose first row is its header. The cells are escaped already.
pub(crate) fn markdown_table(rows: &[Vec<String>]) -> String {
    let mut lines: Vec<_> = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    lines.insert(1, format!("|{}\n", "---|".repeat(rows[0].len())));
    lines.concat()
}
