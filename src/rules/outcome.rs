//! What a search can say about a goal.

use std::fmt;

use serde::Serialize;

/// Whether a goal was reached, proved out of reach, or neither.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A game meets the goal.
    Solved,
    /// No game can meet the goal.
    Impossible(Proof),
    /// The search ended without a game or a proof.
    Unknown,
}

impl Outcome {
    /// `solved`, `impossible` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Impossible(_) => "impossible",
            Self::Unknown => "unknown",
        }
    }

    /// The proof, if the goal is impossible.
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Impossible(proof) => Some(proof),
            Self::Solved | Self::Unknown => None,
        }
    }
}

/// The kind of argument that rules a goal out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum ProofKind {
    /// A parity that no jump changes differs between the start and the goal.
    #[serde(rename = "position class")]
    PositionClass,
    /// A weighted sum that no jump can raise is lower at the start than at the goal.
    #[serde(rename = "pagoda")]
    Pagoda,
    /// Every position that could lead to the goal was visited.
    #[serde(rename = "exhaustive search")]
    ExhaustiveSearch,
}

impl fmt::Display for ProofKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Why a goal cannot be met. It displays as its kind and then its explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The kind of argument.
    pub kind: ProofKind,
    /// The argument in plain words.
    pub explanation: String,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.explanation)
    }
}
