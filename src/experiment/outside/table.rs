//! Reads a table of runs, however a program or a spreadsheet saved it.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::experiment::cohort::Trial;
use crate::experiment::contender::Value;
use crate::experiment::journal::{line_of_row, parse_improvements};
use crate::experiment::sample::Improvement;
use crate::experiment::statistics::FAILED;
use crate::experiment::sweep::MAX_GROUPS;
use crate::rules::Problem;
use crate::words::{from_spreadsheet, grouped, is_name, listed};

const REQUIRED: [&str; 5] = ["board", "strategy", "seed", "outcome", "evaluations"];
/// Rows that differ in one of these columns are in different groups.
const SETTINGS: [&str; 10] = [
    "population",
    "survivors",
    "variation",
    "ties",
    "distinct",
    "budget",
    "selection",
    "crossover",
    "mutations",
    "fitness",
];
const MOST_ABOVE_HEADER: usize = 20;
/// Every whole number up to this has an exact `f64`.
const MOST_EVALUATIONS: u64 = 1_000_000_000_000_000;

/// What the rows of one group have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub board: String,
    pub strategy: String,
    pub settings: Vec<Value>,
}

/// By seed.
pub type Runs = Vec<Trial<'static>>;

/// The groups in a file's text, in the order of their first rows. An error names its line.
pub fn parse(text: &str) -> Result<Vec<(Key, Runs)>, String> {
    let (mut reader, columns) = open(text)?;
    let line = |start| line_of_row(text.as_bytes(), start).unwrap_or_default();
    let (mut groups, mut indices, mut starts) = (Vec::new(), HashMap::new(), HashMap::new());
    for record in reader.records() {
        let record = record.map_err(|error| error.to_string())?;
        if record.iter().all(str::is_empty) {
            continue;
        }
        let start = record.position().map_or(0, csv::Position::byte);
        let at_line = |cause| format!("line {}: {cause}", line(start));
        let (mut key, trial) = Row { record: &record, columns: &columns }.run().map_err(at_line)?;
        // A board is spelled as it first was.
        let mut boards = groups.iter().map(|(key, _): &(Key, Runs)| &key.board);
        if let Some(board) = boards.find(|board| board.eq_ignore_ascii_case(&key.board)) {
            key.board.clone_from(board);
        }
        let group = *indices.entry(key).or_insert_with_key(|key: &Key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        if groups.len() > MAX_GROUPS {
            return Err(at_line(format!("this makes more than {MAX_GROUPS} groups")));
        }
        if let Some(earlier) = starts.insert((group, trial.seed), start) {
            return Err(at_line(format!(
                "line {} has the same board, strategy and seed; remove one, or give each variant its own strategy name",
                line(earlier)
            )));
        }
        groups[group].1.push(trial);
    }
    if groups.is_empty() {
        return Err("it has a header, but no runs".to_owned());
    }
    groups.iter_mut().for_each(|(_, trials)| trials.sort_unstable_by_key(|trial| trial.seed));
    Ok(groups)
}

/// A reader that has read the header, and that header's names. The header is the first row that
/// has the most of the required names, by any separator, since a title may stand above it.
fn open(text: &str) -> Result<(csv::Reader<&[u8]>, Vec<String>), String> {
    let reader = |delimiter: u8| {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        builder.from_reader(text.as_bytes())
    };
    let rows = |delimiter: u8| {
        let rows =
            reader(delimiter).into_records().map_while(Result::ok).take(MOST_ABOVE_HEADER + 1);
        rows.enumerate().map(move |(above, row)| {
            (delimiter, above, row.iter().map(str::to_lowercase).collect())
        })
    };
    let count =
        |columns: &Vec<String>, name: &str| columns.iter().filter(|column| *column == name).count();
    let missing = |columns: &Vec<String>| -> Vec<_> {
        REQUIRED.into_iter().filter(|name| count(columns, name) == 0).collect()
    };
    let header =
        [b',', b';', b'\t'].into_iter().flat_map(rows).min_by_key(|row| missing(&row.2).len());
    let (delimiter, above, columns) = header.ok_or("it is empty")?;
    if !missing(&columns).is_empty() {
        let (all, lacking) = (REQUIRED.join(","), missing(&columns).join(","));
        return Err(format!("it needs a header with the columns {all}, but lacks {lacking}"));
    }
    if let Some(name) = REQUIRED.iter().find(|name| count(&columns, name) > 1) {
        return Err(format!("its header has the column {name} twice"));
    }
    let mut reader = reader(delimiter);
    reader.records().nth(above);
    Ok((reader, columns))
}

struct Row<'a> {
    record: &'a csv::StringRecord,
    columns: &'a [String],
}

impl Row<'_> {
    fn run(&self) -> Result<(Key, Trial<'static>), String> {
        if self.record.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "it has more cells than the header's {}; put a cell that holds the separator in quotes",
                self.columns.len()
            ));
        }
        if let Some(name) = REQUIRED.iter().find(|name| self.cell(name).is_none()) {
            return Err(format!("it has no {name}"));
        }
        let mut settings = Vec::new();
        for column in SETTINGS {
            // A spreadsheet may have written 0.5 as 0,5.
            let value = self.name(column)?.map(|value| value.replace(',', "."));
            // Another program's `fitness` is more likely a run's result than a setting.
            let value = value.filter(|value| column != "fitness" || value.parse::<f64>().is_err());
            settings.extend(value.map(|value| (column, value)));
        }
        let [board, strategy] =
            [self.name("board")?, self.name("strategy")?].map(Option::unwrap_or_default);
        Ok((Key { board, strategy, settings }, self.trial()?))
    }

    fn trial(&self) -> Result<Trial<'static>, String> {
        const OUTCOMES: [&str; 3] = ["solved", "unknown", "impossible"];
        let outcome = self.cell("outcome").unwrap_or_default().to_lowercase();
        if !OUTCOMES.contains(&outcome.as_str()) {
            return Err(self.wrong("outcome", &listed(&OUTCOMES, "or")));
        }
        let generation = |column| self.number(column, 0, u32::MAX.into());
        let (generations, is_won) =
            (generation("generations")?.map(|g| g as u32), outcome == "solved");
        let improvements = self.cell("improvements").map(|text| {
            let fits = |list: &[Improvement]| {
                list.last().is_some_and(|last| {
                    Some(last.generation) <= generations && (last.score == 0) == is_won
                })
            };
            let list = parse_improvements(text).filter(|list| fits(list));
            list.ok_or_else(|| {
                self.wrong(
                    "improvements",
                    "a list such as `g0:5 g3:4` that fits the generations and the outcome",
                )
            })
        });
        // Here alone an empty cell has a meaning: that one peg was never reached. Beside a win,
        // it says that the goal is a pattern.
        let one_peg = "first_one_peg_generation";
        let has_column = self.columns.iter().any(|column| column == one_peg);
        let never = (has_column && !is_won).then_some(FAILED);
        Ok(Trial {
            seed: self.number("seed", 0, u64::MAX)?.unwrap_or_default(),
            is_won,
            is_impossible: outcome == "impossible",
            evaluations: self.number("evaluations", 1, MOST_EVALUATIONS)?.unwrap_or_default(),
            generations,
            pegs_left: self.number("pegs_left", 1, u8::MAX.into())?.map(|pegs| pegs as u8),
            one_peg_generation: generation(one_peg)?.or(never),
            improvements: Cow::Owned(improvements.transpose()?.unwrap_or_default().into()),
        })
    }

    /// Nothing for a column that is missing, or a cell that is empty as R writes that too.
    fn cell(&self, column: &str) -> Option<&str> {
        let index = self.columns.iter().position(|name| name == column)?;
        self.record
            .get(index)
            .filter(|&cell| !cell.is_empty() && (cell != "NA" || REQUIRED.contains(&column)))
    }

    fn name(&self, column: &str) -> Result<Option<String>, String> {
        match self.cell(column).map(from_spreadsheet) {
            Some(name) if !is_name(name, Problem::MAX_NAME) => Err(self
                .wrong(column, &format!("one line of at most {} characters", Problem::MAX_NAME))),
            name => Ok(name.map(str::to_owned)),
        }
    }

    fn number(&self, column: &str, least: u64, most: u64) -> Result<Option<u64>, String> {
        let checked = |text| {
            let number = whole_number(text).filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| {
                self.wrong(
                    column,
                    &format!("a whole number from {least} to {}, in plain digits", grouped(most)),
                )
            })
        };
        self.cell(column).map(checked).transpose()
    }

    fn wrong(&self, column: &str, wanted: &str) -> String {
        let cell: String = self.cell(column).unwrap_or_default().chars().take(40).collect();
        format!("{column} is {cell:?}, but must be {wanted}")
    }
}

/// Also as pandas, R and spreadsheets write one: `640.0`, `640,00` or `1e+05`. But `12.000` is
/// twelve in one country and twelve thousand in the next, so it is not read.
fn whole_number(text: &str) -> Option<u64> {
    let text = text.replace(',', ".");
    if text.contains(['e', 'E']) {
        let number: f64 = text.parse().ok()?;
        let is_exact = number.fract() == 0.0 && (0.0..=MOST_EVALUATIONS as f64).contains(&number);
        return is_exact.then_some(number as u64);
    }
    [".0", ".00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(&text).parse().ok()
}
