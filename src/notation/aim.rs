//! What a problem is played for, as flags, board files and JSON all state it.

use serde::{Deserialize, Serialize};

use super::ReadError;
use super::error::quoted;
use super::options::read_hole;
use super::text::regex;
use crate::rules::{Aim, Board, MarkedPegs, Problem};

/// An [`Aim`] before it is read. It states nothing if the goal is all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct AimText {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marked: Option<String>,
}

impl AimText {
    pub fn of(problem: &Problem) -> Self {
        let objective = problem.aim().measure().map(str::to_owned);
        Self { objective, at_least: problem.aim().at_least(), marked: problem.marked_name() }
    }

    /// Its lines in a board file.
    pub fn lines(&self) -> String {
        let at_least = self.at_least.map_or(String::new(), |least| format!(", at least {least}"));
        let objective = self.objective.iter().map(|name| format!("objective: {name}{at_least}\n"));
        objective.chain(self.marked.iter().map(|pairs| format!("marked: {pairs}\n"))).collect()
    }

    pub fn read(&self, board: &Board) -> Result<Aim, ReadError> {
        let (at_least, name) = (self.at_least, self.objective.as_deref().map(str::trim));
        let aim = match name.map(|name| name.to_lowercase().replace([' ', '_'], "-")).as_deref() {
            None => Aim::Goal,
            Some("longest-sweep") => Aim::LongestSweep { at_least },
            Some("most-pegs") => Aim::MostPegs { at_least },
            Some(_) => {
                return Err(ReadError::new(format!(
                    "the objective is {}, but must be `longest-sweep` or `most-pegs`",
                    quoted(name.unwrap_or_default())
                )));
            }
        };
        match (&self.marked, aim.measure()) {
            (None, _) => Ok(aim),
            (Some(pairs), None) => read_marked(board, pairs).map(Aim::Marked),
            (Some(_), Some(name)) => Err(ReadError::new(format!(
                "marked pegs cannot be combined with {name}; choose one of the two"
            ))),
        }
    }
}

fn read_marked(board: &Board, text: &str) -> Result<MarkedPegs, ReadError> {
    let misread = |text: &str| {
        ReadError::new(format!(
            "a marked peg is written as its first and last holes, as in `a4:g4`, not as {}",
            quoted(text)
        ))
    };
    let pair = |text: &str| {
        let (first, last) = text.split_once(':').ok_or_else(|| misread(text))?;
        Ok((read_hole(board, first)?, read_hole(board, last)?))
    };
    let tight = regex!(r"\s*:\s*").replace_all(text, ":");
    let pairs = tight.split([',', ';', ' ', '\t']).filter(|pair| !pair.is_empty()).map(pair);
    MarkedPegs::new(&pairs.collect::<Result<Vec<_>, ReadError>>()?).map_err(ReadError::new)
}
