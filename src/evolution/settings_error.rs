//! Why settings cannot be run.

use super::Strategy;
use crate::rules::UnsupportedAim;

/// Why settings cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// A setting is outside its limits.
    #[error("{name} is {value}, but must be from {least} to {most}")]
    #[allow(missing_docs)]
    OutOfRange { name: &'static str, value: usize, least: usize, most: usize },
    /// There is no room for children.
    #[error(
        "survivors ({survivors}) must be fewer than the population ({population}), to leave room for children"
    )]
    #[allow(missing_docs)]
    NoChildren { survivors: usize, population: usize },
    /// The crossover rate is not a share.
    #[error("crossover is {value}, but must be a share from 0 to 1, such as 0.5")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    NotAShare { value: String },
    /// A setting was given a value of the wrong kind.
    #[error("{name} is {value}, but must be {wanted}")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    BadValue { name: String, value: String, wanted: String },
    /// A setting was changed for a strategy that does not have it.
    #[error("the {strategy} strategy has no {name} to set; {}", who_has(name))]
    #[non_exhaustive]
    #[allow(missing_docs)]
    Unused { name: &'static str, strategy: Strategy },
    /// Your own operators do not fit the settings, or their name is not allowed.
    #[error("the strategy {name:?} cannot run: {cause}")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    Operators { name: String, cause: String },
    /// The settings do not go with the problem's aim.
    #[error(transparent)]
    Aim(#[from] UnsupportedAim),
    /// A budget in evaluations does not cover generation 0.
    #[error(
        "evaluations ({evaluations}) must be at least the population ({population}), to pay for generation 0"
    )]
    #[non_exhaustive]
    #[allow(missing_docs)]
    NoGeneration { evaluations: u64, population: usize },
}

impl SettingsError {
    pub(super) fn bad_value(name: &str, value: impl ToString, wanted: &str) -> Self {
        Self::BadValue {
            name: name.to_owned(),
            value: value.to_string(),
            wanted: wanted.to_owned(),
        }
    }
}

fn who_has(setting: &str) -> String {
    match (Strategy::owner_of(setting), setting) {
        (Some(owner), _) => format!("only {owner} has"),
        (None, "evaluations") => "its budget is in generations".to_owned(),
        (None, "generations") => "its budget is in evaluations".to_owned(),
        (None, _) => "only the genetic algorithm has".to_owned(),
    }
}
