//! What a game is played for: what counts as a win, what a walk scores, and the words for both.
//!
//! Every strategy, the solver, the statistics and the pictures ask these questions here. To add an
//! objective, add a variant: the compiler then points to each answer that it needs.

use super::{Aim, Board, Game, Jump, MarkedPegs, Position, Problem, Rating, Target};
use crate::words::counted;

/// How the games of one problem are judged. A user asks for one with a goal and an [`Aim`].
///
/// An aim that does not say what is enough `wants_all` the jumps in its sweep, or all the pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    /// The score is the pegs left or, for a pattern, the wrong holes.
    Goal(Target),
    /// A win scores the jumps by which its last move falls short of `wanted`. Any other game scores
    /// `wanted` more than it does for the goal alone.
    LongestSweep { target: Target, wanted: usize, wants_all: bool },
    /// The score is the pegs by which a stuck game falls short of `wanted`.
    MostPegs { wanted: usize, wants_all: bool },
    /// The score is the wrong holes, and a hole with the wrong peg is one of them.
    Marked { target: Target, pegs: MarkedPegs },
}

/// All that an objective may ask of a game.
#[derive(Clone, Copy)]
pub(crate) struct Played<'a> {
    pub board: &'a Board,
    pub jumps: &'a [Jump],
    /// The position after them.
    pub position: Position,
}

impl Played<'_> {
    /// The jumps of the last move.
    pub fn sweep(self) -> usize {
        Game::moves_of(self.jumps).next_back().map_or(0, <[_]>::len)
    }

    fn is_stuck(self) -> bool {
        self.board.legal_jumps(self.position).next().is_none()
    }
}

/// The rules.
impl Objective {
    /// No evolution has come near this sweep, and it leaves room in a byte for the lost games.
    const LONGEST_WANTED: usize = 100;

    pub fn of(problem: &Problem) -> Self {
        let target = problem.target();
        match problem.aim() {
            Aim::Goal => Self::Goal(target),
            Aim::LongestSweep { at_least } => {
                let wanted = at_least.unwrap_or(problem.most_jumps().min(Self::LONGEST_WANTED));
                Self::LongestSweep { target, wanted, wants_all: wanted == problem.most_jumps() }
            }
            Aim::MostPegs { at_least } => {
                let wanted = at_least.unwrap_or(problem.start().pegs());
                Self::MostPegs { wanted, wants_all: wanted == problem.start().pegs() }
            }
            Aim::Marked(pegs) => Self::Marked { target, pegs },
        }
    }

    /// Whether a game is of the kind that is asked for. Another may still be better.
    pub fn is_won(self, played: Played) -> bool {
        match self {
            Self::Goal(target) | Self::LongestSweep { target, .. } => {
                target.is_met(played.position)
            }
            Self::MostPegs { .. } => played.is_stuck(),
            Self::Marked { .. } => self.score(played) == 0,
        }
    }

    /// What a won game has of the thing that is to be as large as possible, if there is one.
    pub fn measure(self, played: Played) -> Option<usize> {
        match self {
            Self::LongestSweep { .. } => self.is_won(played).then(|| played.sweep()),
            Self::MostPegs { .. } => self.is_won(played).then(|| played.position.pegs()),
            Self::Goal(_) | Self::Marked { .. } => None,
        }
    }

    /// From 0, for a game that has all that is wanted, to 255.
    pub fn score(self, played: Played) -> usize {
        let position = played.position;
        let score = match self {
            Self::Goal(target) => target.score(position),
            Self::LongestSweep { target, wanted, .. } => match self.measure(played) {
                Some(sweep) => wanted.saturating_sub(sweep),
                None => wanted + target.score(position),
            },
            Self::MostPegs { wanted, .. } => {
                wanted.saturating_sub(self.measure(played).unwrap_or(0))
            }
            Self::Marked { target, pegs } => {
                let pegs = pegs.after(played.jumps).iter();
                let usurped = pegs.filter(|peg| !peg.is_home() && position.contains(peg.end));
                (position ^ target.holes()).pegs() + usurped.count()
            }
        };
        score.min(255)
    }

    /// No walk scores more than this, from a start of so many pegs.
    pub fn worst_score(self, pegs: usize) -> usize {
        match self {
            Self::Goal(target) => pegs + target.pattern().pegs(),
            Self::LongestSweep { target, wanted, .. } => {
                wanted + Self::Goal(target).worst_score(pegs)
            }
            Self::MostPegs { wanted, .. } => wanted,
            Self::Marked { target, .. } => pegs + target.last_pegs(),
        }
    }

    /// The traditional verdict on a game that is over, if tradition has one.
    pub fn rating(self, played: Played) -> Option<Rating> {
        match self {
            Self::MostPegs { .. } => None,
            _ if self.is_won(played) => Some(Rating::Genius),
            Self::Marked { .. } => None,
            Self::Goal(target) | Self::LongestSweep { target, .. } => {
                target.pattern().is_empty().then(|| Rating::of_miss(played.position.pegs()))
            }
        }
    }

    /// The score of one peg on the wrong hole, if that is the best of the misses. Players count it
    /// as a success of its own, so runs report it and hints fall back on it.
    pub fn near_miss(self) -> Option<usize> {
        matches!(self, Self::Goal(Target::OnePeg { .. })).then_some(1)
    }

    /// Whether a walk with this score can have left so many pegs.
    pub fn can_leave(self, pegs: usize, score: usize) -> bool {
        match self {
            Self::Goal(Target::OnePeg { .. }) => pegs == score.max(1),
            Self::Goal(target) | Self::Marked { target, .. } => {
                pegs.abs_diff(target.last_pegs()) <= score
            }
            Self::LongestSweep { target, wanted, .. } => {
                score == 255 || Self::Goal(target).can_leave(pegs, score.saturating_sub(wanted))
            }
            // An algorithm that gives no walk is left with the start, which is not stuck.
            Self::MostPegs { wanted, .. } => {
                score == wanted.saturating_sub(pegs) || score == wanted
            }
        }
    }
}

/// The words for it.
impl Objective {
    /// What a score counts, in the singular. Some count only in a game that is lost.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Goal(Target::OnePeg { .. }) | Self::MostPegs { .. } => "peg",
            Self::Goal(Target::Pattern(_)) | Self::Marked { .. } => "wrong hole",
            Self::LongestSweep { target, .. } => Self::Goal(target).unit(),
        }
    }

    /// What a score is, as an axis or a caption says it.
    pub fn score_meaning(self) -> String {
        match self {
            Self::Goal(Target::OnePeg { .. }) => "pegs left, or 0 for a win".to_owned(),
            Self::Goal(Target::Pattern(_)) => "holes that differ from the pattern".to_owned(),
            Self::LongestSweep { wants_all: true, .. } => {
                "jumps before the sweep; more if lost".to_owned()
            }
            Self::MostPegs { wants_all: true, .. } => "pegs taken".to_owned(),
            Self::LongestSweep { wanted, .. } => format!("jumps short of {wanted}; more if lost"),
            Self::MostPegs { wanted, .. } => format!("pegs short of {wanted}"),
            Self::Marked { .. } => "holes without the right peg".to_owned(),
        }
    }

    /// What a walk does that scores 0, unless that is just to meet the goal.
    pub fn win_meaning(self) -> Option<String> {
        Some(match self {
            Self::Goal(_) => return None,
            Self::LongestSweep { wanted, .. } => {
                format!("meets the goal with a last move of at least {}", counted(wanted, "jump"))
            }
            Self::MostPegs { wanted, .. } => {
                format!("is stuck with at least {}", counted(wanted, "peg"))
            }
            Self::Marked { .. } => "meets the goal with each marked peg in its hole".to_owned(),
        })
    }

    /// What is wanted, in a picture that rings the target.
    pub fn aim(self) -> &'static str {
        match self {
            Self::Goal(target) if target.only_position().is_none() => "one peg left",
            Self::Goal(Target::OnePeg { .. }) => "one peg left, in the ring",
            Self::Goal(Target::Pattern(_)) => "pegs in just the rings",
            Self::LongestSweep { .. } => "a long last move",
            Self::MostPegs { .. } => "get stuck soon",
            Self::Marked { .. } => "each color in its ring",
        }
    }

    /// A measure, such as `a sweep of 8` or `26 pegs`.
    pub fn describe_measure(self, measure: usize) -> String {
        match self {
            Self::LongestSweep { .. } => format!("a sweep of {measure}"),
            _ => counted(measure, "peg"),
        }
    }

    /// What a walk has that scores above 0, such as `3 pegs` or `1 peg in the wrong hole`.
    pub fn describe(self, score: usize) -> String {
        match self {
            Self::LongestSweep { target, wanted, .. } if score > wanted => {
                Self::Goal(target).describe(score - wanted)
            }
            Self::LongestSweep { wanted, .. } | Self::MostPegs { wanted, .. } => {
                self.describe_measure(wanted - score)
            }
            _ if self.near_miss() == Some(score) => "1 peg in the wrong hole".to_owned(),
            Self::Goal(_) | Self::Marked { .. } => counted(score, self.unit()),
        }
    }

    /// The same in two words.
    pub fn describe_briefly(self, score: usize) -> String {
        match self {
            Self::Goal(Target::OnePeg { .. }) => counted(score, "peg"),
            Self::Goal(Target::Pattern(_)) | Self::Marked { .. } => format!("{score} wrong"),
            Self::LongestSweep { target, wanted, .. } if score > wanted => {
                Self::Goal(target).describe_briefly(score - wanted)
            }
            Self::LongestSweep { wanted, .. } => format!("sweep {}", wanted - score),
            Self::MostPegs { .. } => self.describe(score),
        }
    }
}
