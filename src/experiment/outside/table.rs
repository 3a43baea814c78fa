//! Reads the runs in a table.

use std::borrow::Cow;
use std::collections::HashMap;

use super::cells::{COMMENT_MARKS, Cells, OUTCOMES, REQUIRED, Table};
use crate::experiment::algorithm::Value;
use crate::experiment::group_runs::{ClaimedGame, RunFigures};
use crate::experiment::journal::{MAX_EVALUATIONS, parse_improvements};
use crate::experiment::run_row::Improvement;
use crate::experiment::statistics::FAILED;
use crate::experiment::sweep::MAX_GROUPS;
use crate::rules::Problem;
use crate::sorting::sort_by_key;
use crate::words::{from_spreadsheet, grouped, is_name, listed};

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
/// These count too in peglab's own rows. In another program's, `iterations` may be a run's result.
const RIVAL_SETTINGS: [&str; 6] =
    ["patience", "temperature", "exploration", "level", "iterations", MAX_EVALUATIONS];
/// Every whole number up to this has an exact `f64`.
const MOST_EVALUATIONS: u64 = 1_000_000_000_000_000;

/// What the rows of one group have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub board: String,
    /// Which problem that is, where more than its name is known.
    pub problem_id: Option<String>,
    pub strategy: String,
    pub settings: Vec<Value>,
}

/// By seed.
pub type Runs = Vec<RunFigures<'static>>;

/// The groups in a file's text, in the order of their first rows. An error names its line.
///
/// Text that a report has stored can no longer be mended, so every run in it is taken.
pub fn parse(text: &str, is_stored: bool) -> Result<Vec<(Key, Runs)>, String> {
    let table = Table::open(text)?;
    let line = |start| table.line(start);
    let (mut groups, mut indices, mut starts) = (Vec::new(), HashMap::new(), HashMap::new());
    for Cells { all, start } in table.rows() {
        let at_line = |cause| format!("line {}: {cause}", line(start));
        let (mut key, run) =
            Row { cells: &all, start, table: &table, is_stored }.run().map_err(at_line)?;
        let is_marked = all[0]
            .strip_prefix(COMMENT_MARKS)
            .is_some_and(|rest| !rest.starts_with(char::is_numeric));
        if is_marked && key.problem_id.is_none() && !is_stored {
            return Err(at_line(
                "this run is marked as a comment; remove the line, or the mark".into(),
            ));
        }
        // A board is spelled as it first was.
        let mut boards = groups.iter().map(|(key, _): &(Key, Runs)| &key.board);
        if let Some(board) = boards.find(|board| board.eq_ignore_ascii_case(&key.board)) {
            key.board.clone_from(board);
        }
        let is_taken = |key: &Key| {
            indices.get(key).is_some_and(|&group| starts.contains_key(&(group, run.seed)))
        };
        while is_stored && is_taken(&key) {
            key.settings.push(("spelled", "otherwise".to_owned()));
        }
        let group = *indices.entry(key).or_insert_with_key(|key: &Key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        if groups.len() > MAX_GROUPS {
            return Err(at_line(format!("this makes more than {MAX_GROUPS} groups")));
        }
        if let Some(earlier) = starts.insert((group, run.seed), start) {
            return Err(at_line(format!(
                "line {} has the same board, strategy and seed; remove one, or give each variant its own strategy name",
                line(earlier)
            )));
        }
        groups[group].1.push(run);
    }
    if groups.is_empty() {
        return Err("it has a header, but no runs".to_owned());
    }
    groups.iter_mut().for_each(|(_, runs)| sort_by_key(runs, |run| run.seed));
    Ok(groups)
}

struct Row<'a> {
    cells: &'a [String],
    start: u64,
    table: &'a Table<'a>,
    is_stored: bool,
}

impl Row<'_> {
    fn run(&self) -> Result<(Key, RunFigures<'static>), String> {
        if self.cells.iter().skip(self.table.columns.len()).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "it has more cells than the header's {}; put a cell that holds the separator in quotes",
                self.table.columns.len()
            ));
        }
        if let Some(name) = REQUIRED.iter().find(|name| self.cell(name).is_none()) {
            return Err(format!("it has no {name}"));
        }
        let [board, strategy] =
            [self.name("board")?, self.name("strategy")?].map(Option::unwrap_or_default);
        // Another program's column of that name means something else.
        let problem_id = self.cell("problem_id").filter(|id| id.len() == 9 && id.starts_with('p'));
        let mut settings = Vec::new();
        for column in
            SETTINGS.into_iter().chain(RIVAL_SETTINGS.into_iter().filter(|_| problem_id.is_some()))
        {
            settings.extend(self.setting(column)?.map(|value| (column, value)));
        }
        let key = Key { board, problem_id: problem_id.map(str::to_owned), strategy, settings };
        Ok((key, self.figures()?))
    }

    /// One spelling of each value, so that `100` and `100.0` make one group.
    fn setting(&self, column: &str) -> Result<Option<String>, String> {
        let Some(text) = self.name(column)? else { return Ok(None) };
        let whole = whole_number(&text, self.table.separator).map(|whole| whole as f64);
        // A spreadsheet may have written 0.5 as 0,5.
        Ok(match whole.or_else(|| text.replace(',', ".").parse().ok()) {
            // Another program's `fitness` is more likely a run's result than a setting.
            Some(_) if column == "fitness" => None,
            Some(number)
                if whole.is_none()
                    && number.fract() == 0.0
                    && !["crossover", "temperature", "exploration"].contains(&column)
                    && !self.is_stored =>
            {
                return Err(self.wrong(column, "in plain digits, since that has two readings"));
            }
            Some(number) => Some(number.to_string()),
            None if text.eq_ignore_ascii_case("true") => Some("yes".to_owned()),
            None if text.eq_ignore_ascii_case("false") => Some("no".to_owned()),
            None => Some(text.to_lowercase()),
        })
    }

    fn figures(&self) -> Result<RunFigures<'static>, String> {
        let outcome = self.cell("outcome").unwrap_or_default().to_lowercase();
        if !OUTCOMES.contains(&outcome.as_str()) {
            return Err(self.wrong("outcome", &listed(&OUTCOMES, "or")));
        }
        let generation = |column| self.number(column, 0, u32::MAX.into());
        let (generations, is_won) =
            (generation("generations")?.map(|g| g as u32), outcome == "solved");
        let evaluations = self.number("evaluations", 1, MOST_EVALUATIONS)?.unwrap_or_default();
        let is_by_evaluations = self.cell("improvements").is_some_and(|text| text.starts_with('e'));
        let improvements = self.cell("improvements").map(|text| {
            let fits = |list: &[Improvement]| {
                list.last().is_some_and(|last| {
                    let is_in_time = match is_by_evaluations {
                        true => generations.is_none() && last.extra <= evaluations,
                        false => Some(last.generation) <= generations,
                    };
                    is_in_time && (last.score == 0) == is_won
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
        let has_column = self.table.columns.iter().any(|column| column == one_peg);
        let never = (has_column && !is_won && !is_by_evaluations).then_some(FAILED);
        Ok(RunFigures {
            seed: self.number("seed", 0, u64::MAX)?.unwrap_or_default(),
            is_won,
            is_impossible: outcome == "impossible",
            evaluations,
            generations,
            pegs_left: self.number("pegs_left", 1, u8::MAX.into())?.map(|pegs| pegs as u8),
            one_peg_generation: generation(one_peg)?.or(never),
            improvements: Cow::Owned(improvements.transpose()?.unwrap_or_default().into()),
            game: self.cell("game").filter(|_| is_won).map(|text| ClaimedGame {
                text: text.to_owned(),
                start: self.start,
                is_verified: false,
            }),
        })
    }

    /// Nothing for a column that is missing, or a cell that is empty as R writes that too.
    fn cell(&self, column: &str) -> Option<&str> {
        let index = self.table.columns.iter().position(|name| name == column)?;
        self.cells
            .get(index)
            .map(String::as_str)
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
            let number = whole_number(text, self.table.separator)
                .filter(|number| (least..=most).contains(number));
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

/// Also as programs and spreadsheets write one: `640.000000`, `640,00`, `1e+05` or `1 200`. But
/// `12.000` is twelve in one country and twelve thousand in the next, so it is not read. Nor is
/// `12,000`, unless commas part the cells too, and so are no decimal mark.
fn whole_number(text: &str, separator: char) -> Option<u64> {
    let text = text.strip_prefix('+').unwrap_or(text);
    if text.contains(['e', 'E']) {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        let is_exact = number.fract() == 0.0 && (0.0..=MOST_EVALUATIONS as f64).contains(&number);
        return is_exact.then_some(number as u64);
    }
    let is_digits = |part: &&str| part.chars().all(|c| c.is_ascii_digit());
    let mut parts: Vec<_> =
        text.split(|c: char| ".,'’_".contains(c) || c.is_whitespace()).collect();
    let mut marks: Vec<_> = text.chars().filter(|c| !c.is_ascii_digit()).collect();
    let is_grouped = |parts: &[&str], marks: &[char]| {
        (1..=3).contains(&parts[0].len())
            && !parts[0].starts_with('0')
            && parts[1..].iter().all(|part| part.len() == 3)
            && marks.iter().all(|&mark| mark == marks[0])
    };
    if let Some(&last) = marks.last().filter(|&&mark| ".,".contains(mark)) {
        if !is_grouped(&parts, &marks) {
            parts.pop().filter(|decimals| decimals.chars().all(|c| c == '0'))?;
            marks.pop();
        } else if marks.len() == 1 && last != separator {
            return None;
        }
    }
    let is_whole = !parts.is_empty()
        && parts.iter().all(is_digits)
        && (marks.is_empty() || is_grouped(&parts, &marks));
    is_whole.then(|| parts.concat().parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_only_where_it_has_one_meaning() {
        let plain = ["1200", "1200.", "1200.000", "1200.000000", "1200,00", "1.2e3", "1,2E+03"];
        for text in plain.into_iter().chain(["1 200", "1'200", "1,200.00", "1.200,00"]) {
            assert_eq!([',', ';'].map(|mark| whole_number(text, mark)), [Some(1200); 2], "{text}");
        }
        assert_eq!([',', ';'].map(|mark| whole_number("1,200", mark)), [Some(1200), None]);
        assert_eq!(whole_number("1.200.000", ';'), Some(1_200_000));
        assert_eq!(whole_number("0.000", ','), Some(0));
        for text in [
            "12.000",
            "1.200",
            "1200.5",
            "0,500",
            "12,34,567",
            "1,200.000.000",
            "-1",
            "x.0",
            ".",
            "",
        ] {
            assert_eq!(whole_number(text, ','), None, "{text}");
        }
    }
}
