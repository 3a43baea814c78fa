//! The runs in the layout of IOHprofiler: a folder for each algorithm, and a function for each board.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::json;

use super::sample::{Results, Sample};
use crate::evolution::Settings;
use crate::files::{self, FileError};
use crate::rules::Problem;
use crate::words::slug;

pub fn write_ioh(folder: &Path, results: &Results) -> Result<(), FileError> {
    let plan = &results.plan;
    for (group, ((problem, settings), samples)) in plan.groups().zip(&results.samples).enumerate() {
        let (function, algorithm) =
            (group / plan.settings.len() + 1, group % plan.settings.len() + 1);
        let label = Some(plan.settings_label(settings)).filter(|label| !label.is_empty());
        let label = label.unwrap_or(settings.strategy.to_string());
        let folder = folder.join(format!("{algorithm}-{}", slug(&label)));
        let (stem, dimension) =
            (format!("f{function}_{}", slug(problem.name())), problem.board().holes().len());
        let data = format!("data_{stem}/IOHprofiler_f{function}_DIM{dimension}.dat");
        files::prepare(&folder.join(format!("data_{stem}")))?;
        files::write_with(&folder.join(&data), |file| {
            samples.iter().try_for_each(|sample| write_run(file, problem, settings, sample))
        })?;

        let info = settings.values().map(|(name, value)| format!("{name} {value}")).join(", ");
        let runs = samples.iter().map(|sample| RunJson::new(settings, sample)).collect();
        let index = IndexJson {
            header: json!({
                "version": "0.3.18",
                "suite": "peglab",
                "function_id": function,
                "function_name": problem.name(),
                "maximization": false,
                "algorithm": {"name": label, "info": info},
                "attributes": ["evaluations", "raw_y"],
            }),
            scenarios: [ScenarioJson { dimension, path: data, runs }],
        };
        let path = folder.join(format!("IOHprofiler_{stem}.json"));
        files::write_with(&path, |file| Ok(serde_json::to_writer(file, &index)?))?;
    }
    Ok(())
}

fn write_run(
    file: &mut dyn Write,
    problem: &Problem,
    settings: &Settings,
    sample: &Sample,
) -> io::Result<()> {
    // Readers find the start of a run by its evaluation 1. No walk scores above the start's pegs.
    writeln!(file, "evaluations raw_y\n1 {}", problem.start().pegs())?;
    let (score, found) = sample.best();
    let end = (found < sample.generations).then_some((sample.generations, score));
    let mut rows = sample.improvements.iter().copied().chain(end);
    rows.try_for_each(|(generation, score)| {
        writeln!(file, "{} {score}", settings.evaluations(generation))
    })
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
    fn new(settings: &Settings, sample: &Sample) -> Self {
        let (y, found) = sample.best();
        let best = BestJson { evals: settings.evaluations(found), y, x: [] };
        Self { instance: 1, evals: settings.evaluations(sample.generations), best }
    }
}
