//! One walk of a run, with its place in the family.

use crate::evolution::{Merit, Mutations, WalkId};
use crate::rules::{Jump, Position};

pub(crate) struct Member {
    pub id: WalkId,
    /// The generation that bred it.
    pub born: u32,
    /// How many jumps it has in common with its first parent, before they part. A cut is measured
    /// from the two walks, since users' operators do not report theirs.
    pub cut: usize,
    pub parents: [Option<WalkId>; 2],
    /// Whether it has parts of many walks, of which its one parent is only the best.
    pub is_spliced: bool,
    pub jumps: Vec<Jump>,
    pub mutations: Mutations,
    pub ending: Position,
    pub merit: Merit,
}
