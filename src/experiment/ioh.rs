//! The runs in the layout of IOHprofiler: a folder for each algorithm, and a function for each board.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::Plan;
use super::run_row::{GenerationSizes, Results, RunRow};
use crate::evolution::Settings;
use crate::files::{Draft, FileError};
use crate::rules::Problem;
use crate::words::slug;

/// Where one group is kept, and under what names.
struct Entry {
    function: usize,
    label: String,
    folder: String,
    /// From that folder.
    data: String,
    index: String,
}

impl Entry {
    fn new(plan: &Plan, group: usize) -> Self {
        let (problem, algorithm) = plan.group(group);
        let (function, number) =
            (group / plan.algorithms.len() + 1, group % plan.algorithms.len() + 1);
        let label = Some(plan.algorithm_label(algorithm)).filter(|label| !label.is_empty());
        let label = label.unwrap_or(algorithm.name());
        let (stem, dimension) =
            (format!("f{function}_{}", slug(problem.name())), problem.board().holes().len());
        Self {
            function,
            folder: format!("ioh/{number}-{}", slug(&label)),
            label,
            data: format!("data_{stem}/IOHprofiler_f{function}_DIM{dimension}.dat"),
            index: format!("IOHprofiler_{stem}.json"),
        }
    }

    fn file_names(&self) -> [String; 2] {
        [&self.data, &self.index].map(|name| format!("{}/{name}", self.folder))
    }
}

pub(super) fn file_names(plan: &Plan) -> impl Iterator<Item = String> {
    (0..plan.groups().len()).flat_map(|group| Entry::new(plan, group).file_names())
}

pub(super) fn write_ioh(draft: &mut Draft, results: &Results) -> Result<(), FileError> {
    let plan = &results.plan;
    for (group, ((problem, algorithm), rows)) in plan.groups().zip(&results.rows).enumerate() {
        let settings = &algorithm.settings;
        let entry = Entry::new(plan, group);
        let [data_file, index_file] = entry.file_names();
        let Entry { function, label, data, .. } = entry;
        let dimension = problem.board().holes().len();
        draft.write_with(&data_file, |file| {
            rows.iter().try_for_each(|row| write_run(file, problem, settings, row))
        })?;

        let info: Vec<_> =
            algorithm.values().map(|(name, value)| format!("{name} {value}")).collect();
        let runs = rows.iter().map(|row| RunJson::new(settings, row)).collect();
        let index = IndexJson {
            header: json!({
                "version": "0.3.18",
                "suite": "peglab",
                "function_id": function,
                "function_name": problem.name(),
                "maximization": false,
                "algorithm": {"name": label, "info": info.join(", ")},
                "attributes": ["evaluations", "raw_y"],
            }),
            scenarios: [ScenarioJson { dimension, path: data, runs }],
        };
        draft.write_with(&index_file, |file| Ok(serde_json::to_writer(file, &index)?))?;
    }
    Ok(())
}

fn write_run(
    file: &mut dyn Write,
    problem: &Problem,
    settings: &Settings,
    row: &RunRow,
) -> io::Result<()> {
    // Readers find the start of a run by its evaluation 1.
    let worst = problem.objective().worst_score(problem.start().pegs());
    let (best, sizes) = (row.best(), GenerationSizes::of(settings));
    writeln!(file, "evaluations raw_y")?;
    if sizes.cost(row.improvements[0]) > 1 {
        writeln!(file, "1 {worst}")?;
    }
    let end = (sizes.cost(best) < row.evaluations).then_some((row.evaluations, best.score));
    let mut rows = row.improvements.iter().map(|&one| (sizes.cost(one), one.score)).chain(end);
    rows.try_for_each(|(evaluations, score)| writeln!(file, "{evaluations} {score}"))
}

#[derive(Serialize)]
struct IndexJson {
    #[serde(flatten)]
    header: serde_json::Value,
    scenarios: [ScenarioJson; 1],
}

#[derive(Serialize)]
struct ScenarioJson {
    dimension: usize,
    path: String,
    runs: Vec<RunJson>,
}

#[derive(Serialize)]
struct RunJson {
    instance: u8,
    evals: u64,
    best: BestJson,
}

#[derive(Serialize)]
struct BestJson {
    evals: u64,
    y: u8,
    x: [u8; 0],
}

impl RunJson {
    fn new(settings: &Settings, row: &RunRow) -> Self {
        let best = BestJson {
            evals: GenerationSizes::of(settings).cost(row.best()),
            y: row.best().score,
            x: [],
        };
        Self { instance: 1, evals: row.evaluations, best }
    }
}
