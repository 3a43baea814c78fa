//! `runs.csv`: a row for each run, added as it finishes and sorted at the end.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::sample::{Results, Sample};
use super::{ExperimentError, Plan};
use crate::files::{self, FileError};
use crate::words::spreadsheet;

/// The last column has fixed words, so a row that was cut short never looks whole.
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

fn fields(plan: &Plan, group: usize, sample: &Sample) -> [String; 17] {
    let (problem, settings) = plan.group(group);
    let [strategy, population, survivors, variation, ties, distinct, budget] =
        settings.values().map(|(_, value)| value);
    let lost = if sample.is_impossible { "impossible" } else { "unknown" };
    // The letter keeps a spreadsheet from taking a lone pair for a time of day.
    let improvements =
        sample.improvements.iter().map(|(generation, score)| format!("g{generation}:{score}"));
    [
        spreadsheet(problem.name()),
        strategy,
        sample.seed.to_string(),
        if sample.is_won() { "solved" } else { lost }.to_owned(),
        sample.generations.to_string(),
        settings.evaluations(sample.generations).to_string(),
        sample.pegs_left().to_string(),
        sample.first_with(1).map_or(String::new(), |generation| generation.to_string()),
        sample.moves.to_string(),
        improvements.collect::<Vec<_>>().join(" "),
        group.to_string(),
        budget,
        population,
        survivors,
        variation,
        ties,
        distinct,
    ]
}

/// The run in a row, if the row is exactly what that run would be written as.
fn parse(plan: &Plan, row: &csv::ByteRecord) -> Option<(usize, Sample)> {
    let field =
        |name| str::from_utf8(row.get(COLUMNS.iter().position(|&column| column == name)?)?).ok();
    let improvement = |text: &str| {
        let (generation, score) = text.strip_prefix('g')?.split_once(':')?;
        Some((generation.parse().ok()?, score.parse().ok()?))
    };
    let sample = Sample {
        seed: field("seed")?.parse().ok().filter(|&seed| plan.has_seed(seed))?,
        generations: field("generations")?.parse().ok()?,
        moves: field("moves")?.parse().ok()?,
        is_impossible: field("outcome")? == "impossible",
        improvements: field("improvements")?.split(' ').map(improvement).collect::<Option<_>>()?,
    };
    let group = field("group")?.parse().ok().filter(|&group| group < plan.groups().len())?;
    let is_sound = sample.improvements[0].0 == 0
        && sample.improvements.is_sorted_by(|a, b| a.0 < b.0 && a.1 > b.1)
        && (sample.best().1..=plan.group(group).1.generations).contains(&sample.generations);
    (is_sound && *row == fields(plan, group, &sample)[..]).then_some((group, sample))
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
    if !reader.byte_headers().is_ok_and(|header| *header == COLUMNS[..]) {
        return Err(damaged(format!(
            "line 1 must be `{}`; the file seems to come from another program",
            COLUMNS.join(",")
        )));
    }
    let mut rows = reader.byte_records().peekable();
    while let Some(row) = rows.next() {
        let row = row.map_err(|error| unreadable(error.into()))?;
        match parse(&results.plan, &row) {
            Some((group, sample)) => results.samples[group].push(sample),
            None if row.iter().all(|field| field.trim_ascii().is_empty()) => {}
            None if last != *b"\n" && rows.peek().is_none() => {}
            None => {
                let start = row.position().map_or(0, csv::Position::byte);
                let line = line_of_row(path, start).map_err(&unreadable)?;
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
fn line_of_row(path: &Path, start: u64) -> io::Result<u64> {
    let (mut line, mut before) = (1, 0);
    for (at, byte) in (0..).zip(BufReader::new(File::open(path)?).bytes()) {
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
        writer.write_record(COLUMNS)?;
        for (group, samples) in results.samples.iter().enumerate() {
            samples
                .iter()
                .try_for_each(|sample| writer.write_record(fields(&results.plan, group, sample)))?;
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

    pub fn add(&mut self, plan: &Plan, group: usize, sample: &Sample) -> Result<(), FileError> {
        let mut attempt = || {
            let mut row = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
            row.write_record(fields(plan, group, sample))?;
            row.flush()?;
            self.file.write_all(row.get_ref())
        };
        attempt().map_err(FileError::on("write", &self.path))
    }
}
