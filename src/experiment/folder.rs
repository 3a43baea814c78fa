//! A comparison on disk: claiming a folder, and resuming it.

use std::fs;
use std::path::{Path, PathBuf};

use super::repeats::drop_stale;
use super::summary::Analysis;
use super::{Algorithm, ExperimentError, Plan, Results, ioh, journal};
use crate::files::{self, Draft, FileError, FileSet, Lock};
use crate::notation::{MAX_BYTES, write_problem};
use crate::render::Look;
use crate::solver::Monitor;

pub const PLAN: &str = "experiment.json";
pub const RUNS: &str = "runs.csv";
pub const SUMMARY: &str = "summary.json";
/// A report keeps its outside files here, so that it can be rebuilt without them.
pub const KEPT: &str = "outside-runs.json";
/// Until its report is written, a comparison notes here whose code it runs, so that it can carry on.
const CODE: &str = ".code.peglab";
/// The files of every report.
const REPORT: [&str; 8] = [
    "report.html",
    SUMMARY,
    "summary.md",
    "summary.tex",
    "solved.svg",
    "generations.svg",
    "convergence.svg",
    "stages.svg",
];

/// What the user asks of a folder.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReportOptions {
    /// Whether the runs are to be exported for IOHprofiler.
    pub ioh: bool,
    /// Whether the solver is to show where each board's games are lost.
    pub analyze: bool,
    /// Whether another experiment, and files that peglab did not write, may be replaced.
    pub force: bool,
    /// How the plots and the games are drawn, but for their size.
    pub look: Look,
}

/// A folder that no other process writes to while this lives.
pub struct Folder {
    /// Every file but the plan and the runs, which are known by their content.
    set: FileSet,
    lock: Lock,
    pub(super) options: ReportOptions,
}

impl Folder {
    /// Takes a folder that is new or holds this plan, and where no file to come is someone else's.
    pub fn claim(
        path: &Path,
        plan: &Plan,
        options: ReportOptions,
    ) -> Result<Self, ExperimentError> {
        let (set, force) = (file_set(path, options.force), options.force);
        let check = || -> Result<(), ExperimentError> {
            if !force {
                check_vacant(path, plan)?;
            }
            let kept = path.join(KEPT).exists().then(|| KEPT.to_owned());
            Ok(set.check(file_names(plan, options).chain(kept))?)
        };
        check()?;
        let lock = Lock::take(path)?.map_err(ExperimentError::Busy)?;
        // Another process may have come between the first look and the lock.
        check()?;
        Ok(Self { set, lock, options })
    }

    pub fn path(&self) -> &Path {
        &self.set.folder
    }

    /// The runs that the folder has already, and that need not be made again.
    pub fn resume(&self, plan: &Plan, monitor: &Monitor) -> Result<Results, ExperimentError> {
        let mut results = self.saved_runs(plan)?;
        let noted = fs::read_to_string(self.path().join(CODE)).unwrap_or_default();
        for ((_, algorithm), rows) in plan.groups().zip(&mut results.rows) {
            let is_noted = code_line(algorithm).is_some_and(|line| noted.contains(&line));
            if algorithm.has_code() && !is_noted {
                rows.clear();
            }
        }
        drop_stale(&mut results, monitor).map(|()| results)
    }

    /// Notes whose code the runs to come are made with. Call it once the stale runs have left the disk.
    pub(super) fn note_code(&self, algorithms: &[Algorithm]) -> Result<(), FileError> {
        let (path, lines) =
            (self.path().join(CODE), String::from_iter(algorithms.iter().filter_map(code_line)));
        if !lines.is_empty() {
            files::write_durably(&path, |file| file.write_all(lines.as_bytes()))
        } else if path.exists() {
            fs::remove_file(&path).map_err(FileError::on("remove", &path))
        } else {
            Ok(())
        }
    }

    pub fn saved_runs(&self, plan: &Plan) -> Result<Results, ExperimentError> {
        let mut results = Results::new(plan.clone());
        match holds(self.path(), plan).then(|| journal::read(&self.runs_file(), &mut results)) {
            Some(Err(ExperimentError::Damaged { .. })) if self.set.force => {
                Ok(Results::new(plan.clone()))
            }
            Some(Err(ExperimentError::Damaged { path, cause })) => {
                Err(ExperimentError::DamagedRuns { path, cause })
            }
            Some(Err(error)) => Err(error),
            Some(Ok(())) | None => Ok(results),
        }
    }

    /// A folder that has an analysis keeps it, or gets a new one if some runs are new.
    pub(super) fn analysis(&self, plan: &Plan) -> Analysis {
        let kept = || {
            let bytes = files::read_at_most(&self.path().join(SUMMARY), usize::MAX).ok()?;
            let mut summary: serde_json::Value = serde_json::from_slice(&bytes).ok()?;
            serde_json::from_value(summary["difficulty"].take()).ok()
        };
        match self.set.owns(SUMMARY).then(kept).flatten() {
            Some(kept) if !plan.algorithms.iter().any(Algorithm::has_code) => Analysis::Kept(kept),
            None if !self.options.analyze => Analysis::None,
            _ => Analysis::Solver,
        }
    }

    /// Likewise, an export stays, and follows the runs.
    pub(super) fn wants_export(&self, plan: &Plan) -> bool {
        self.options.ioh || ioh::file_names(plan).any(|name| self.set.includes(&name))
    }

    pub(super) fn runs_file(&self) -> PathBuf {
        self.path().join(RUNS)
    }

    pub(super) fn draft(&self) -> Result<Draft<'_>, FileError> {
        Draft::new(&self.set, &self.lock)
    }

    /// Writes the plan, the boards that are not built in, and the runs in order.
    pub fn save(&self, results: &Results) -> Result<(), ExperimentError> {
        let (plan, plan_file) = (&results.plan, self.path().join(PLAN));
        let (is_held, mut draft) = (holds(self.path(), plan), self.draft()?);
        boards(plan).try_for_each(|(name, text)| draft.write(&name, text))?;
        draft.publish(&|name| is_held || name == KEPT)?;

        let write_runs = || journal::write(&self.runs_file(), results);
        let write_plan =
            || files::write_durably(&plan_file, |file| file.write_all(plan.to_json().as_bytes()));
        // After a kill, the new plan must not stand beside old runs, nor the new runs alone.
        Ok(match (is_held, self.runs_file().exists()) {
            (true, _) => write_runs(),
            (false, true) => write_runs().and_then(|()| write_plan()),
            (false, false) => write_plan().and_then(|()| write_runs()),
        }?)
    }
}

fn code_line(algorithm: &Algorithm) -> Option<String> {
    let fingerprint = algorithm.operators.as_ref()?.fingerprint.as_ref()?;
    Some(format!("{fingerprint} {}\n", algorithm.name()))
}

fn file_set(folder: &Path, force: bool) -> FileSet {
    FileSet {
        folder: folder.to_owned(),
        ledger: ".report.peglab",
        records: &[KEPT, SUMMARY],
        force,
    }
}

/// A file of a folder's report that has been edited since it was written, if any has.
pub fn edited_report_file(folder: &Path) -> Option<&'static str> {
    REPORT.into_iter().find(|name| file_set(folder, false).has_edited(name))
}

/// Whether a folder has a report whose edits would not show.
pub fn has_unlisted_report(folder: &Path) -> bool {
    !file_set(folder, false).has_ledger() && REPORT.iter().any(|name| folder.join(name).exists())
}

/// Whether a folder has been given to this plan.
fn holds(folder: &Path, plan: &Plan) -> bool {
    read_plan(folder).is_ok_and(|held| held.as_ref() == Some(plan))
}

/// The file and the text of each board that is not built in.
fn boards(plan: &Plan) -> impl Iterator<Item = (String, String)> {
    let board = |(index, problem)| Some((plan.board_file(index)?, write_problem(problem)));
    plan.problems.iter().enumerate().filter_map(board)
}

/// The files that may be written, so that one in the way is found before any run.
fn file_names(plan: &Plan, options: ReportOptions) -> impl Iterator<Item = String> {
    let plots = [
        ("sweep.svg", plan.algorithms.len() > 1),
        ("winnable.svg", options.analyze),
        ("losses.svg", options.analyze),
    ];
    let plots = plots.into_iter().filter(|&(_, is_due)| is_due).map(|(name, _)| name);
    let exports = ioh::file_names(plan).filter(move |_| options.ioh);
    let boards = boards(plan).map(|(name, _)| name);
    REPORT.into_iter().chain(plots).map(str::to_owned).chain(boards).chain(exports)
}

pub(super) fn read_plan(folder: &Path) -> Result<Option<Plan>, ExperimentError> {
    let path = folder.join(PLAN);
    if !path.exists() {
        return Ok(None);
    }
    let bytes = files::read_at_most(&path, MAX_BYTES + 1)?;
    let plan = Plan::from_json(&bytes)
        .map_err(|error| ExperimentError::Damaged { path, cause: error.to_string() });
    plan.map(Some)
}

fn check_vacant(folder: &Path, plan: &Plan) -> Result<(), ExperimentError> {
    let difference = match read_plan(folder) {
        Ok(Some(held)) => plan.group_difference(&held).or_else(|| {
            (held.seeds != plan.seeds).then(|| {
                format!("its seeds are {}, not {}", held.seed_ranges(), plan.seed_ranges())
            })
        }),
        Ok(None) => folder.join(RUNS).exists().then(|| format!("it has a {RUNS} but no {PLAN}")),
        Err(unreadable) => Some(unreadable.to_string()),
    };
    difference.map_or(Ok(()), |difference| {
        Err(ExperimentError::Occupied { folder: folder.to_owned(), difference })
    })
}
