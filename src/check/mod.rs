//! Checks work that someone hands in: does it hold when it is replayed and run again?

mod comparison;
mod record;

use std::fmt;
use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use crate::clock::Instant;
use crate::evolution::{Run, Settings, run_unless};
use crate::experiment::{PLAN, RUNS};
use crate::notation::built_in;
use crate::record::RECORD;
use crate::render::svg::figure::shortened;
use crate::rules::Problem;
use crate::solver::Limits;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Holds,
    CannotBeRerun,
    Fails,
}

pub(crate) struct Finding {
    pub verdict: Verdict,
    pub reason: String,
}

/// What was confirmed, or else the finding that ended the check.
type Checked = Result<String, Finding>;

fn fails(reason: impl fmt::Display) -> Finding {
    Finding { verdict: Verdict::Fails, reason: reason.to_string() }
}

fn cannot(reason: impl fmt::Display) -> Finding {
    Finding { verdict: Verdict::CannotBeRerun, reason: reason.to_string() }
}

/// Checks a game record, a game's folder or a comparison's folder. With `is_thorough`, every run of
/// a comparison is run again.
pub(crate) fn check(path: &Path, is_thorough: bool, limits: &Limits) -> Finding {
    let is_part = !path.is_dir() && [PLAN, RUNS].iter().any(|name| path.ends_with(name));
    let folder = if is_part { path.with_file_name(".") } else { path.to_owned() };
    let mut results = Vec::new();
    if folder.join(PLAN).exists() {
        results.push(comparison::check(&folder, is_thorough, limits));
    }
    if !path.is_dir() && results.is_empty() {
        results.push(record::check(path, limits));
    } else if path.join(RECORD).exists() {
        results.push(record::check(&path.join(RECORD), limits));
    }
    let finding = |checked: Checked| {
        checked.map_or_else(|finding| finding, |reason| Finding { verdict: Verdict::Holds, reason })
    };
    let worst = results.into_iter().map(finding).max_by_key(|finding| finding.verdict);
    worst.unwrap_or_else(|| fails(format!("the folder has no {RECORD} and no {PLAN}")))
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Holds => "holds",
            Self::CannotBeRerun => "cannot be rerun",
            Self::Fails => "fails",
        })
    }
}

/// The first of some fields in which a file differs from what it should hold. A file from an
/// earlier release may lack any of them.
fn difference(stored: &Value, true_one: &Value, fields: &[&str]) -> Option<String> {
    fields.iter().find_map(|&name| {
        let (said, truth) = (stored.get(name)?, &true_one[name]);
        // Some programs write 71.0 as 71.
        let is_same =
            said == truth || said.as_f64().is_some_and(|said| Some(said) == truth.as_f64());
        (!is_same).then(|| format!("{name} {truth}, not {}", shortened(&said.to_string(), 40)))
    })
}

/// A problem's title. Work on an easier board must not pass for work on the one that it is named after.
fn title(problem: &Problem) -> String {
    let is_namesake = built_in(problem.name()).is_ok_and(|usual| usual.board() != problem.board());
    problem.title()
        + if is_namesake { ", which is not the built-in board of that name" } else { "" }
}

/// A run of checked settings, unless the time is up first.
fn rerun(
    problem: &Problem,
    settings: Settings,
    seed: u64,
    began: Instant,
    limits: &Limits,
) -> Result<Run, Finding> {
    let time = limits.time;
    let run = run_unless(problem, settings, None, seed, move || began.elapsed() > time);
    if run.interrupted { Err(cannot("the time limit was reached")) } else { Ok(run) }
}
