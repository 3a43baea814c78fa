//! Text in lines and in tables.

use textwrap::{Options, WordSplitter};

/// The columns of a terminal that text may fill.
pub(crate) const LINE_WIDTH: usize = 88;

/// Text in lines that fit a terminal.
pub(crate) fn wrapped(text: &str) -> String {
    lines_of(text, LINE_WIDTH).join("\n")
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

/// Blocks of equally many lines, in rows of as many as fit a terminal.
pub(crate) fn side_by_side(blocks: &[String]) -> String {
    let widest = blocks.iter().flat_map(|block| block.lines()).map(|line| line.chars().count());
    let width = widest.max().unwrap_or(0) + 4;
    let mut lines = Vec::new();
    for row in blocks.chunks((LINE_WIDTH / width).max(1)) {
        let columns: Vec<Vec<_>> = row.iter().map(|block| block.lines().collect()).collect();
        for at in 0..columns[0].len() {
            let line: String =
                columns.iter().map(|lines| format!("{:width$}", lines[at])).collect();
            lines.push(line.trim_end().to_owned());
        }
        lines.push(String::new());
    }
    lines.join("\n").trim_end().to_owned()
}

/// A Markdown table whose first row is its header. The cells are escaped already.
pub(crate) fn markdown_table(rows: &[Vec<String>]) -> String {
    let mut lines: Vec<_> = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    lines.insert(1, format!("|{}\n", "---|".repeat(rows[0].len())));
    lines.concat()
}
