//! Finds the files of outside runs: those that are named, and those that a report has kept.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Outside, table};
use crate::experiment::error::ExperimentError;
use crate::experiment::plan::Plan;
use crate::experiment::sweep::MAX_GROUPS;
use crate::files::read_at_most;
use crate::notation::{FORMAT, check_format, text};
use crate::words::printable;

/// A report keeps the text of its outside files here, so that it can be rebuilt without them.
pub const KEPT: &str = "outside-runs.json";
const MAX_MIB: usize = 64;

#[derive(Serialize, Deserialize)]
struct Kept<'a> {
    format: u64,
    #[serde(default)]
    files: Vec<KeptFile<'a>>,
}

#[derive(Serialize, Deserialize)]
struct KeptFile<'a> {
    name: Cow<'a, str>,
    place: Cow<'a, str>,
    text: Cow<'a, str>,
}

/// The files that some folders have kept, and then those at `paths`, which replace any from the
/// same place. The same text is taken once, so that no run counts twice.
pub fn gather(
    plan: &Plan,
    folders: &[PathBuf],
    paths: &[PathBuf],
) -> Result<Vec<Outside>, ExperimentError> {
    let (mut files, names) = (Vec::<Outside>::new(), names(paths));
    let is_replaced = |kept: &Outside| paths.iter().any(|path| tail(path, 2) == kept.place);
    for folder in folders {
        files.extend(kept_in(folder)?.into_iter().filter(|kept| !is_replaced(kept)));
    }
    for (path, name) in paths.iter().zip(names) {
        let bytes = read_at_most(path, (MAX_MIB << 20) + 1)?;
        if bytes.len() > MAX_MIB << 20 {
            return Err(damaged(
                path,
                format!("it is larger than {MAX_MIB} MiB, the limit for a file of runs"),
            ));
        }
        let text = text::decode_any_size(&bytes).map_err(|error| damaged(path, error))?;
        files.push(parsed([name, tail(path, 2)], text, path)?);
    }
    let mut gathered: Vec<Outside> = Vec::new();
    for mut file in files {
        if gathered.iter().all(|earlier| earlier.text != file.text) {
            // An earlier report may have kept another file of this name.
            while gathered.iter().any(|earlier| earlier.name == file.name) {
                file.name = if file.name.starts_with(&file.place) {
                    file.name + "+"
                } else {
                    file.place.clone()
                };
            }
            gathered.push(file);
        }
    }
    match plan.groups().len() + gathered.iter().map(|file| file.groups.len()).sum::<usize>() {
        ..=MAX_GROUPS => Ok(gathered),
        groups => Err(ExperimentError::BadPlan(format!(
            "with the outside runs there are {groups} groups, but the limit is {MAX_GROUPS}"
        ))),
    }
}

pub fn kept_in(folder: &Path) -> Result<Vec<Outside>, ExperimentError> {
    let path = folder.join(KEPT);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let bytes = read_at_most(&path, usize::MAX)?;
    let kept: Kept = serde_json::from_slice(&bytes).map_err(|error| damaged(&path, error))?;
    check_format(kept.format).map_err(|error| damaged(&path, error))?;
    kept.files
        .into_iter()
        .map(|file| {
            let read =
                |text| parsed([&file.name, &file.place].map(|text| printable(text)), text, &path);
            // A stored file may have a stray quotation mark, which its owner can no longer mend.
            read(file.text.to_string()).or_else(|_| read(file.text.replace('"', "")))
        })
        .collect()
}

pub fn to_json(files: &[Outside]) -> String {
    let files = files.iter().map(|file| KeptFile {
        name: (&file.name).into(),
        place: (&file.place).into(),
        text: (&file.text).into(),
    });
    let kept = Kept { format: FORMAT, files: files.collect() };
    serde_json::to_string_pretty(&kept).expect("it has only text for keys") + "\n"
}

fn parsed(
    [name, place]: [String; 2],
    text: String,
    path: &Path,
) -> Result<Outside, ExperimentError> {
    let groups = table::parse(&text).map_err(|cause| damaged(path, cause))?;
    Ok(Outside { name, place, text, groups })
}

fn damaged(path: &Path, cause: impl ToString) -> ExperimentError {
    ExperimentError::Damaged { path: path.to_owned(), cause: cause.to_string() }
}

/// The names for some files: their own, or with their folder's where that says too little.
fn names(paths: &[PathBuf]) -> Vec<String> {
    let name = |path: &Path| {
        let others = paths.iter().filter(|&other| other != path);
        let is_telling = |&parts: &usize| {
            let name = tail(path, parts);
            name != "runs.csv" && others.clone().all(|other| tail(other, parts) != name)
        };
        let most = path.iter().count();
        tail(path, (1..most).find(is_telling).unwrap_or(most))
    };
    paths.iter().map(|path| name(path)).collect()
}

/// The last parts of a path.
fn tail(path: &Path, parts: usize) -> String {
    let all = path.components().filter(|part| matches!(part, Component::Normal(_)));
    let all: Vec<_> = all.map(|part| part.as_os_str().to_string_lossy()).collect();
    printable(&all[all.len().saturating_sub(parts)..].join("/"))
}
