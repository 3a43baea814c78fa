//! Splits a CSV file into named cells, however a program or a spreadsheet saved it.

use crate::experiment::journal::line_of_row;

pub const REQUIRED: [&str; 5] = ["board", "strategy", "seed", "outcome", "evaluations"];
pub const OUTCOMES: [&str; 3] = ["solved", "unknown", "impossible"];
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const MOST_ABOVE_HEADER: usize = 20;
pub const COMMENT_MARKS: [char; 2] = ['#', '%'];

pub struct Table<'a> {
    text: &'a str,
    pub separator: char,
    /// The header's names, in lower case.
    pub columns: Vec<String>,
    above_header: usize,
}

/// A row's cells, and the byte at which it starts.
pub struct Cells {
    pub all: Vec<String>,
    pub start: u64,
}

impl<'a> Table<'a> {
    /// The header is the first row that has the most of the required names, by any separator,
    /// since a title may stand above it.
    pub fn open(text: &'a str) -> Result<Self, String> {
        let candidates = |separator| {
            let rows = split(text, separator).take(MOST_ABOVE_HEADER + 1).enumerate();
            rows.map(move |(above_header, row)| Self {
                text,
                separator,
                columns: names(&row),
                above_header,
            })
        };
        let tables = SEPARATORS.into_iter().flat_map(candidates);
        let mut table = tables.min_by_key(|table| table.lacking().len()).ok_or("it is empty")?;
        if !table.lacking().is_empty() {
            let (all, lacking) = (REQUIRED.join(","), table.lacking().join(","));
            return Err(format!("it needs a header with the columns {all}, but lacks {lacking}"));
        }
        if let Some(name) = REQUIRED.iter().find(|name| table.count(name) > 1) {
            return Err(format!("its header has the column {name} twice"));
        }
        // A quote that is never closed takes in this further line too.
        let last =
            split(&format!("{text}\nend"), table.separator).last().filter(|row| row.all != ["end"]);
        if let Some(row) = split(text, table.separator).find(|row| table.hides_a_run(row)).or(last)
        {
            return Err(format!(
                "line {}: a quotation mark is not closed, and takes in the runs after it; close it or remove it",
                table.line(row.start)
            ));
        }
        // R numbers its rows in a first column that has no name.
        let is_numbered = |row: Cells| {
            row.all.len() == table.columns.len() + 1 && row.all[0].parse::<u64>().is_ok()
        };
        let has_outcome_after_its_column = |row: Cells| {
            let place = table.columns.iter().position(|name| name == "outcome");
            place.and_then(|place| row.all.get(place + 1)).is_some_and(|cell| is_outcome(cell))
        };
        if table.rows().all(is_numbered) && table.rows().all(has_outcome_after_its_column) {
            table.columns.insert(0, String::new());
        }
        Ok(table)
    }

    /// The rows under the header, less blank ones, comments, and the header of a further file.
    pub fn rows(&self) -> impl Iterator<Item = Cells> {
        split(self.text, self.separator).skip(self.above_header + 1).filter(|row| {
            let is_comment = row.all[0].starts_with(COMMENT_MARKS)
                && !row.all.iter().any(|cell| is_outcome(cell));
            !is_comment && row.all.iter().any(|cell| !cell.is_empty()) && names(row) != self.columns
        })
    }

    pub fn line(&self, start: u64) -> u64 {
        line_of_row(self.text.as_bytes(), start).unwrap_or_default()
    }

    fn count(&self, name: &str) -> usize {
        self.columns.iter().filter(|column| *column == name).count()
    }

    fn lacking(&self) -> Vec<&'static str> {
        REQUIRED.into_iter().filter(|name| self.count(name) == 0).collect()
    }

    /// Whether a cell of several lines has one that reads as a run.
    fn hides_a_run(&self, row: &Cells) -> bool {
        row.all.iter().flat_map(|cell| cell.lines().skip(1)).any(|line| {
            let mut cells = line.split(self.separator).map(|cell| cell.trim_matches([' ', '"']));
            let count = cells.clone().count();
            count == self.columns.len() || count >= REQUIRED.len() && cells.any(is_outcome)
        })
    }
}

fn split(text: &str, separator: char) -> impl Iterator<Item = Cells> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).flexible(true).trim(csv::Trim::All);
    // The reader leaves the quotes on a cell that has a space before them.
    let unquoted = |cell: &str| {
        cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell).to_owned()
    };
    builder.from_reader(text.as_bytes()).into_records().map(move |record| {
        let record = record.expect("rows of any length can be read from a string");
        Cells {
            all: record.iter().map(unquoted).collect(),
            start: record.position().map_or(0, csv::Position::byte),
        }
    })
}

/// NumPy writes its header as a comment.
fn names(row: &Cells) -> Vec<String> {
    row.all
        .iter()
        .map(|cell| cell.trim_start_matches(COMMENT_MARKS).trim().to_lowercase())
        .collect()
}

fn is_outcome(cell: &str) -> bool {
    OUTCOMES.iter().any(|outcome| cell.eq_ignore_ascii_case(outcome))
}
