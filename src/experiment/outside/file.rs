//! One file of outside runs, as it is given and as a report keeps it.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::origin::repeats_on;
use super::table::{self, Key, Runs};
use crate::experiment::error::ExperimentError;
use crate::experiment::folder::KEPT;
use crate::experiment::plan::{Plan, problem_id};
use crate::files::read_at_most;
use crate::notation::{FORMAT, built_in, check_format_up_to, json_text, text};
use crate::words::{counted, printable};

const MAX_MIB: usize = 64;

#[derive(Serialize, Deserialize)]
struct Kept<Files> {
    format: u64,
    files: Files,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Outside {
    /// The name that the report shows.
    pub(super) name: String,
    /// A checksum of where the file was, by which its next version is known. It may be empty.
    pub(super) place: String,
    pub(super) text: String,
    /// The problem that a board's name stood for, where its rows do not say.
    #[serde(default)]
    problem_ids: BTreeMap<String, String>,
    #[serde(skip)]
    pub(super) groups: Vec<(Key, Runs)>,
}

impl Outside {
    pub(super) fn read(path: &Path) -> Result<Self, ExperimentError> {
        let bytes = read_at_most(path, (MAX_MIB << 20) + 1)?;
        if bytes.len() > MAX_MIB << 20 {
            let cause = format!("it is larger than {MAX_MIB} MiB, the limit for a file of runs");
            return Err(damaged(path, cause));
        }
        let text = text::decode_any_size(&bytes).map_err(|error| damaged(path, error))?;
        let groups = table::parse(&text, false).map_err(|cause| damaged(path, cause))?;
        Ok(Self { text, groups, ..Self::default() })
    }

    pub(super) fn kept_in(folder: &Path) -> Result<Vec<Self>, ExperimentError> {
        let path = folder.join(KEPT);
        if !path.exists() {
            return Ok(Vec::new());
        }
        let kept: Kept<serde_json::Value> =
            serde_json::from_slice(&read_at_most(&path, usize::MAX)?)
                .map_err(|error| damaged(&path, error))?;
        check_format_up_to(FORMAT, kept.format).map_err(|error| damaged(&path, error))?;
        let mut files: Vec<Self> =
            serde_json::from_value(kept.files).map_err(|error| damaged(&path, error))?;
        for file in &mut files {
            // A stored text may have a stray quotation mark, which its owner can no longer mend.
            let groups = table::parse(&file.text, true)
                .or_else(|_| table::parse(&file.text.replace('"', ""), true));
            file.name = printable(&file.name);
            file.groups =
                groups.map_err(|cause| damaged(&path, format!("{}: {cause}", file.name)))?;
        }
        Ok(files)
    }

    pub fn to_json(files: &[Self]) -> String {
        json_text(&Kept { format: FORMAT, files })
    }

    /// Settles which problem each board is, where only its name is known. That is then kept, so that
    /// the runs never pass for another problem's.
    pub(super) fn identify_boards(&mut self, plan: &Plan) {
        for index in 0..self.groups.len() {
            let Key { board, problem_id: None, .. } = self.groups[index].0.clone() else {
                continue;
            };
            let id =
                self.problem_ids.get(&board).cloned().or_else(|| self.id_by_name(&board, plan));
            self.problem_ids.extend(id.clone().map(|id| (board, id)));
            self.groups[index].0.problem_id = id;
        }
    }

    /// The plan's problem of that name or else the built-in one, unless the runs are of another.
    fn id_by_name(&self, board: &str, plan: &Plan) -> Option<String> {
        let namesakes =
            plan.problems.iter().filter(|problem| problem.name().eq_ignore_ascii_case(board));
        let planned = namesakes.min_by_key(|problem| problem.name() != board);
        let problem = planned.cloned().or_else(|| built_in(board).ok())?;
        let mut groups = self.groups.iter().filter(|(key, _)| key.board == board);
        Some(match groups.find_map(|group| repeats_on(&problem, group)) {
            Some(false) => format!("{board} in {:08x}", crc32fast::hash(self.text.as_bytes())),
            Some(true) | None => problem_id(&problem),
        })
    }

    /// Whether two files come from one place, and have some run's board, strategy and seed in common.
    pub(super) fn is_version_of(&self, other: &Self) -> bool {
        !self.place.is_empty()
            && self.place == other.place
            && !self.run_names().is_disjoint(&other.run_names())
    }

    /// How many of another file's runs this one has no row for, with any result.
    pub(super) fn lacks_of(&self, other: &Self) -> usize {
        other.run_names().difference(&self.run_names()).count()
    }

    fn run_names(&self) -> HashSet<(String, &str, u64)> {
        let groups =
            self.groups.iter().flat_map(|(key, runs)| runs.iter().map(move |run| (key, run.seed)));
        groups.map(|(key, seed)| (key.board.to_lowercase(), key.strategy.as_str(), seed)).collect()
    }

    pub(super) fn has_every_run_of(&self, other: &Self) -> bool {
        other.groups.iter().all(|(key, theirs)| {
            let Some((_, ours)) = self.groups.iter().find(|group| group.0 == *key) else {
                return false;
            };
            let find = |seed| ours.binary_search_by_key(&seed, |run| run.seed).ok();
            theirs.iter().all(|run| find(run.seed).is_some_and(|index| ours[index] == *run))
        })
    }
}

/// Such as `ann.csv: 30 runs in 1 group`.
impl fmt::Display for Outside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs: usize = self.groups.iter().map(|(_, runs)| runs.len()).sum();
        write!(
            f,
            "{}: {} in {}",
            self.name,
            counted(runs, "run"),
            counted(self.groups.len(), "group")
        )
    }
}

pub(super) fn damaged(path: &Path, cause: impl ToString) -> ExperimentError {
    ExperimentError::Damaged { path: path.to_owned(), cause: cause.to_string() }
}
