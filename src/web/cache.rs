//! All that is kept from one request to the next. No game is: each request carries its own.

use super::advice::Adviser;
use super::recent::Recent;
use crate::chronicle::Family;
use crate::evolution::{Evolution, Run, Settings};
use crate::experiment::{LiveComparison, Plan};
use crate::notation::{built_in, built_in_names};
use crate::rules::Problem;

/// The problem, settings and seed of a run.
pub(super) type RunKey = (Problem, Settings, u64);

pub(super) struct Cache {
    /// The built-in problems, and then the one that was given unless it is among them.
    pub problems: Vec<Problem>,
    pub given: Option<usize>,
    pub adviser: Adviser,
    /// Each with its latest generation.
    pub evolutions: Recent<RunKey, (Evolution, Family)>,
    /// Each as far as it has been run.
    pub rivals: Recent<RunKey, Run>,
    pub comparisons: Recent<Plan, LiveComparison>,
}

impl Cache {
    /// `given` is a problem to open with, beside the built-in ones.
    pub fn new(given: Option<Problem>) -> Self {
        let mut problems: Vec<_> = built_in_names().flat_map(built_in).collect();
        problems.extend(given.clone().filter(|given| !problems.contains(given)));
        Self {
            given: problems.iter().position(|problem| Some(problem) == given.as_ref()),
            adviser: Adviser::new(&problems),
            problems,
            evolutions: Recent::new(),
            rivals: Recent::new(),
            comparisons: Recent::new(),
        }
    }
}
