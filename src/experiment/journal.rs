//! `runs.csv`: a row for each run, added as it finishes and sorted at the end.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::run_row::{GenerationSizes, Improvement, Results, RunRow};
use super::{ExperimentError, Plan};
use crate::evolution::{Settings, Strategy};
use crate::files::{self, FileError};
use crate::words::spreadsheet;

/// The columns of every comparison. A row ends with settings and a problem, which must be those of
/// the plan, so one that was cut short never looks whole.
const COLUMNS: [&str; 17] = [
    "board",
    "strategy",
    "seed",
    "outcome",
    "generations",
    "evaluations",
    "pegs_left",
    "first_one_peg_generation",
    "moves",
    "improvements",
    "group",
    "budget",
    "population",
    "survivors",
    "variation",
    "ties",
    "distinct",
];

/// The further columns of a comparison, for the settings that only some strategies have.
fn further_columns(plan: &Plan) -> Vec<&'static str> {
    let is_used = |name: &&str| plan.algorithms.iter().any(|one| one.settings.strategy.has(name));
    let names = Settings::NAMES.into_iter().filter(is_used);
    // The budget of a strategy that has no generations needs a name of its own.
    let column = |name| match name {
        "evaluations" => Some(MAX_EVALUATIONS),
        _ => Strategy::owner_of(name).map(|_| name),
    };
    names.filter_map(column).collect()
}

pub(super) const MAX_EVALUATIONS: &str = "max_evaluations";

fn header(plan: &Plan) -> Vec<&'static str> {
    [&COLUMNS, &further_columns(plan)[..], &["problem_id"]].concat()
}

fn fields(plan: &Plan, group: usize, row: &RunRow) -> Vec<String> {
    let (problem, algorithm) = plan.group(group);
    let (settings, values) = (algorithm.settings, algorithm.values().collect::<Vec<_>>());
    let has_generations = algorithm.has_generations();
    // What the strategy does not have is left empty.
    let setting = |&name: &&str| {
        let name = if name == MAX_EVALUATIONS && !has_generations { "evaluations" } else { name };
        values.iter().find(|value| value.0 == name).map_or(String::new(), |value| value.1.clone())
    };
    let generation = |number: Option<u32>| {
        number.filter(|_| has_generations).map_or(String::new(), |number| number.to_string())
    };
    let lost = if row.is_impossible { "impossible" } else { "unknown" };
    // The letter keeps a spreadsheet from taking a lone pair for a time of day.
    let improvements = row.improvements.iter().map(|improvement| match improvement {
        Improvement { score, extra, .. } if !has_generations => format!("e{extra}:{score}"),
        Improvement { generation, score, extra: 0 } => format!("g{generation}:{score}"),
        Improvement { generation, score, extra } => format!("g{generation}:{score}+{extra}"),
    });
    let mut fields = vec![
        spreadsheet(problem.name()),
        spreadsheet(&algorithm.name()),
        row.seed.to_string(),
        if row.is_won() { "solved" } else { lost }.to_owned(),
        generation(Some(row.generations)),
        row.evaluations.to_string(),
        row.pegs_left.to_string(),
        generation(row.first_with_one_peg(problem.objective())),
        row.moves.to_string(),
        improvements.collect::<Vec<_>>().join(" "),
        group.to_string(),
        generation(Some(settings.generations)),
    ];
    fields.extend(COLUMNS[fields.len()..].iter().chain(&further_columns(plan)).map(setting));
    fields.push(plan.problem_ids[group / plan.algorithms.len()].clone());
    fields
}

/// The run in a row, if the row is exactly what that run would be written as, in so many columns.
fn parse(plan: &Plan, record: &csv::ByteRecord, width: usize) -> Option<(usize, RunRow)> {
    let field =
        |name| str::from_utf8(record.get(COLUMNS.iter().position(|&column| column == name)?)?).ok();
    let row = RunRow {
        seed: field("seed")?.parse().ok().filter(|&seed| plan.has_seed(seed))?,
        generations: field("generations")?.parse().unwrap_or(0),
        evaluations: field("evaluations")?.parse().ok()?,
        moves: field("moves")?.parse().ok()?,
        pegs_left: field("pegs_left")?.parse().ok()?,
        is_impossible: field("outcome")? == "impossible",
        improvements: parse_improvements(field("improvements")?)?,
    };
    let group = field("group")?.parse().ok().filter(|&group| group < plan.groups().len())?;
    let (problem, algorithm) = plan.group(group);
    let extra = row
        .evaluations
        .checked_sub(GenerationSizes::of(&algorithm.settings).evaluations(row.generations))?;
    let is_sound = (row.best().generation..=algorithm.settings.generations)
        .contains(&row.generations)
        && row.best().extra <= extra
        && match algorithm.has_generations() {
            true => extra == 0 || algorithm.own.is_some(),
            false => extra <= algorithm.settings.evaluations,
        }
        && row.fits(problem.objective());
    (is_sound && *record == fields(plan, group, &row)[..width]).then_some((group, row))
}

/// Such as `g0:5 g3:4`, or `g3:4+80` with extra evaluations: from generation 0, each later and better
/// than the last. A strategy that has no generations gives evaluations, as in `e1:8 e14:5`.
pub(super) fn parse_improvements(text: &str) -> Option<Box<[Improvement]>> {
    let has_generations = text.starts_with('g');
    let improvement = |text: &str| {
        let (when, rest) =
            text.strip_prefix(if has_generations { 'g' } else { 'e' })?.split_once(':')?;
        let (generation, (score, extra)) = match has_generations {
            true => (when, rest.split_once('+').unwrap_or((rest, "0"))),
            false => ("0", (rest, when)),
        };
        Some(Improvement {
            generation: generation.parse().ok()?,
            score: score.parse().ok()?,
            extra: extra.parse().ok()?,
        })
    };
    let all: Box<[_]> = text.split(' ').map(improvement).collect::<Option<_>>()?;
    let is_followed_by = |a: &Improvement, b: &Improvement| {
        let is_later =
            if has_generations { a.generation < b.generation } else { a.extra < b.extra };
        is_later && a.score > b.score && a.extra <= b.extra
    };
    (all[0].generation == 0 && all.is_sorted_by(is_followed_by)).then_some(all)
}

/// Adds a file's runs to the results. A last row that was cut short is passed over.
pub(super) fn read(path: &Path, results: &mut Results) -> Result<(), ExperimentError> {
    let unreadable = FileError::on("read", path);
    let damaged = |cause| ExperimentError::Damaged { path: path.to_owned(), cause };
    let mut file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        file => file.map_err(&unreadable)?,
    };
    let mut last = *b"\n";
    if file.seek(SeekFrom::End(-1)).is_ok() {
        file.read_exact(&mut last).and_then(|()| file.rewind()).map_err(&unreadable)?;
    }
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(file);
    let columns = header(&results.plan);
    // A stored file may lack the last column.
    let is_header =
        |&width: &usize| reader.byte_headers().is_ok_and(|header| *header == columns[..width]);
    let Some(width) = [columns.len(), columns.len() - 1].into_iter().find(is_header) else {
        return Err(damaged(format!(
            "line 1 must be `{}`; the file seems to come from another program",
            columns.join(",")
        )));
    };
    let mut records = reader.byte_records().peekable();
    while let Some(record) = records.next() {
        let record = record.map_err(|error| unreadable(error.into()))?;
        match parse(&results.plan, &record, width) {
            Some((group, row)) => results.rows[group].push(row),
            None if record.iter().all(|field| field.trim_ascii().is_empty()) => {}
            None if last != *b"\n" && records.peek().is_none() => {}
            None => {
                let start = record.position().map_or(0, csv::Position::byte);
                let line = File::open(path).and_then(|file| line_of_row(file, start));
                let line = line.map_err(&unreadable)?;
                return Err(damaged(format!(
                    "line {line} is not a run of this experiment; remove it, and `peglab compare` runs it again"
                )));
            }
        }
    }
    results.settle().map_err(damaged)
}

/// The line of the first row from a byte on, as an editor counts it. The reader's own count is
/// taken before the line ends that it passes over: blank lines, and the second half of a CRLF.
pub(super) fn line_of_row(file: impl Read, start: u64) -> io::Result<u64> {
    let (mut line, mut before) = (1, 0);
    for (at, byte) in (0..).zip(BufReader::new(file).bytes()) {
        let byte = byte?;
        match (before, byte) {
            (b'\r', b'\n') => {}
            (_, b'\r' | b'\n') => line += 1,
            _ if at >= start => break,
            _ => {}
        }
        before = byte;
    }
    Ok(line)
}

pub(super) fn write(path: &Path, results: &Results) -> Result<(), FileError> {
    files::write_durably(path, |file| {
        let mut writer = csv::Writer::from_writer(file);
        writer.write_record(header(&results.plan))?;
        for (group, rows) in results.rows.iter().enumerate() {
            rows.iter()
                .try_for_each(|row| writer.write_record(fields(&results.plan, group, row)))?;
        }
        writer.flush()
    })
}

/// The file, open for more rows.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let file =
            fs::OpenOptions::new().append(true).open(path).map_err(FileError::on("write", path))?;
        Ok(Self { path: path.to_owned(), file })
    }

    pub fn add(&mut self, plan: &Plan, group: usize, row: &RunRow) -> Result<(), FileError> {
        let mut attempt = || {
            let mut record = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
            record.write_record(fields(plan, group, row))?;
            record.flush()?;
            self.file.write_all(record.get_ref())
        };
        attempt().map_err(FileError::on("write", &self.path))
    }
}
