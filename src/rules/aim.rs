//! What a user asks of a game beyond its goal.

use super::{Game, Hole, Jump, ProblemError};

/// What a [`Problem`](super::Problem) is played for.
///
/// ```
/// use peglab::rules::Aim;
/// use peglab::solver::{Limits, solve};
///
/// let triangle = peglab::notation::built_in("triangle")?;
/// let answer = solve(&triangle.with_aim(Aim::MostPegs { at_least: None })?, &Limits::default());
/// assert_eq!((answer.game.position().pegs(), answer.proven), (8, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Any game that meets the goal.
    #[default]
    Goal,
    /// The game that meets the goal with the most jumps in its last move.
    LongestSweep {
        /// The jumps with which an evolution is content. The solver always looks for the most.
        at_least: Option<usize>,
    },
    /// Fool's solitaire: the game that ends, with no jump left, on the most pegs. It has no goal.
    MostPegs {
        /// The pegs with which an evolution is content. The solver always looks for the most.
        at_least: Option<usize>,
    },
    /// A game that meets the goal with each of these pegs in its own hole.
    Marked(MarkedPegs),
}

/// Something was asked of a problem that does not go with its aim.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} cannot be combined with {aim}")]
pub struct UnsupportedAim {
    what: String,
    aim: &'static str,
}

impl Aim {
    /// Refuses what works only for the goal alone, unless that is the aim.
    pub(crate) fn only_goal(self, what: &str) -> Result<(), UnsupportedAim> {
        let aim = match self {
            Self::Goal => return Ok(()),
            Self::LongestSweep { .. } => "the objective longest-sweep",
            Self::MostPegs { .. } => "the objective most-pegs",
            Self::Marked(_) => "marked pegs",
        };
        Err(UnsupportedAim { what: what.to_owned(), aim })
    }

    /// Refuses what works only where all wins are equally good, unless they are.
    pub(crate) fn only_equal_wins(self, what: &str) -> Result<(), UnsupportedAim> {
        self.measure().map_or(Ok(()), |_| self.only_goal(what))
    }

    /// The name that flags and files have for a thing to make as large as possible.
    pub(crate) fn measure(self) -> Option<&'static str> {
        match self {
            Self::LongestSweep { .. } => Some("longest-sweep"),
            Self::MostPegs { .. } => Some("most-pegs"),
            Self::Goal | Self::Marked(_) => None,
        }
    }

    pub(crate) fn at_least(self) -> Option<usize> {
        match self {
            Self::LongestSweep { at_least } | Self::MostPegs { at_least } => at_least,
            Self::Goal | Self::Marked(_) => None,
        }
    }

    /// The same, but content with so much.
    pub(crate) fn content_with(self, at_least: Option<usize>) -> Self {
        match self {
            Self::LongestSweep { .. } => Self::LongestSweep { at_least },
            Self::MostPegs { .. } => Self::MostPegs { at_least },
            Self::Goal | Self::Marked(_) => self,
        }
    }

    /// The last move of some jumps if that is what counts, and otherwise nothing.
    pub(crate) fn sweep_of(self, jumps: &[Jump]) -> &[Jump] {
        let last = Game::moves_of(jumps).next_back();
        last.filter(|_| matches!(self, Self::LongestSweep { .. })).unwrap_or_default()
    }

    pub(crate) fn marked(self) -> MarkedPegs {
        if let Self::Marked(pegs) = self { pegs } else { MarkedPegs::default() }
    }
}

/// Pegs that must never be jumped, each with the hole that it must end in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MarkedPegs {
    pegs: [Option<MarkedPeg>; Self::MAX],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MarkedPeg {
    /// Where it stands, unless it has been jumped.
    pub at: Option<Hole>,
    pub end: Hole,
}

impl MarkedPegs {
    /// The most pegs that can be marked.
    pub const MAX: usize = 16;

    /// From each peg's hole at the start, and its hole at the end.
    pub fn new(pairs: &[(Hole, Hole)]) -> Result<Self, ProblemError> {
        if !(1..=Self::MAX).contains(&pairs.len()) {
            return Err(ProblemError::MarkedCount(pairs.len()));
        }
        let peg = |index| pairs.get(index).map(|&(at, end)| MarkedPeg { at: Some(at), end });
        Ok(Self { pegs: std::array::from_fn(peg) })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = MarkedPeg> + Clone + use<> {
        self.pegs.into_iter().map_while(|peg| peg)
    }

    /// Where they stand after some jumps.
    pub(crate) fn after(mut self, jumps: &[Jump]) -> Self {
        for peg in self.pegs.iter_mut().flatten() {
            for jump in jumps {
                if peg.at == Some(jump.from) {
                    peg.at = Some(jump.to);
                } else if peg.at == Some(jump.over) {
                    peg.at = None;
                }
            }
        }
        self
    }

    /// The number, from 0, of the one that stands in a hole.
    pub(crate) fn number_in(&self, hole: Hole) -> Option<usize> {
        self.iter().position(|peg| peg.at == Some(hole))
    }
}

impl MarkedPeg {
    pub fn is_home(self) -> bool {
        self.at == Some(self.end)
    }
}
