//! Crosses winning walks wherever they share a position or are one jump apart.
//!
//! It pools the positions that the walks pass through, and finds the shortest game that never
//! leaves the pool. Any number of walks can give a part of that game.

use rustc_hash::FxHashMap;

use crate::machinery::bits::Bits;
use crate::machinery::graph::PositionGraph;
use crate::machinery::ids::JumpId;
use crate::rules::{Game, Hole, Jump};

/// The pool starts afresh at this many positions, which keeps a run well under 64 MB.
const MOST_POSITIONS: usize = 400_000;
/// The positions that may be searched for each generation bred, which keeps crossing to a part
/// of the time.
const POSITIONS_PER_GENERATION: usize = 12;

/// A position after some jumps, and the node before it.
#[derive(Clone, Copy)]
struct Node<const H: usize> {
    pegs: Bits<H>,
    jump: JumpId,
    before: u32,
}

pub(super) struct Splicer<const H: usize, const L: usize> {
    graph: PositionGraph<H, L>,
    start: Bits<H>,
    /// Whether the complement of a winning position wins too.
    is_reversible: bool,
    /// Canonical positions, each with the number of the last search that reached it.
    pool: FxHashMap<Bits<H>, u32>,
    searches: u32,
    credit: usize,
}

impl<const H: usize, const L: usize> Splicer<H, L> {
    /// For walks that end as well as this game.
    pub fn new(game: &Game) -> Self {
        Self {
            graph: PositionGraph::of(game.problem()),
            start: game.problem().start().into(),
            is_reversible: game.is_won() && game.problem().is_its_own_reverse(),
            pool: FxHashMap::default(),
            searches: 0,
            credit: 0,
        }
    }

    /// Pools a walk's positions, and says whether any was new.
    #[inline(always)]
    pub fn add(&mut self, walk: &[JumpId]) -> bool {
        let (mut pegs, known) = (self.start, self.pool.len());
        for &jump in walk {
            pegs ^= self.graph.lines.flips(jump.line());
            let before = self.pool.len();
            self.pool.entry(self.graph.canonical(pegs)).or_default();
            if self.is_reversible && self.pool.len() > before {
                self.pool.entry(self.graph.canonical(pegs ^ self.graph.full)).or_default();
            }
        }
        self.pool.len() > known
    }

    pub fn is_full(&self) -> bool {
        self.pool.len() >= MOST_POSITIONS
    }

    /// Called once a generation. From time to time it looks for a game shorter than the record.
    pub fn cross(
        &mut self,
        record: &[JumpId],
        moves: u8,
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<Vec<JumpId>> {
        self.credit += POSITIONS_PER_GENERATION;
        if self.credit < self.pool.len() && !self.is_full() {
            return None;
        }
        let cross = self.shortest(record.len(), moves, is_stopped);
        self.credit = 0;
        if self.is_full() {
            self.pool.clear();
            self.add(record);
        }
        cross
    }

    /// A breadth-first search by moves.
    fn shortest(
        &mut self,
        length: usize,
        moves: u8,
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<Vec<JumpId>> {
        self.searches += 1;
        let (mut nodes, mut ends) =
            (vec![Node { pegs: self.start, jump: JumpId::default(), before: 0 }], vec![0]);
        for _ in 1..moves {
            for end in std::mem::take(&mut ends) {
                // What is found is for the next generation, which a stopped run never breeds.
                if is_stopped() {
                    return None;
                }
                self.follow(&mut nodes, end, None, &mut ends);
            }
            let has_arrived =
                |&&end: &&usize| (self.start.len() - nodes[end].pegs.len()) as usize == length;
            if let Some(&end) = ends.iter().find(has_arrived) {
                let backward = std::iter::successors(Some(nodes[end]), |node| {
                    Some(nodes[node.before as usize])
                });
                let mut game: Vec<_> = backward.take(length).map(|node| node.jump).collect();
                game.reverse();
                return Some(game);
            }
        }
        None
    }

    /// Follows every move from a node, or the rest of one whose peg has `landed` in a hole, and
    /// notes the nodes that are the first to reach their positions.
    fn follow(
        &mut self,
        nodes: &mut Vec<Node<H>>,
        from: usize,
        landed: Option<Hole>,
        ends: &mut Vec<usize>,
    ) {
        let (pegs, images) = (nodes[from].pegs, self.graph.images(nodes[from].pegs));
        for line in self.graph.lines.view(pegs).legal().iter() {
            let jump = self.graph.lines.jump(line, pegs);
            let Jump { from: leaves, to, .. } = jump.on(&self.graph.board);
            if landed.is_some_and(|hole| hole != leaves) {
                continue;
            }
            let Some(search) = self.pool.get_mut(&self.graph.flipped(&images, line)) else {
                continue;
            };
            let (node, known) = (nodes.len(), ends.len());
            let pegs = pegs ^ self.graph.lines.flips(line);
            nodes.push(Node { pegs, jump, before: from as u32 });
            if *search != self.searches {
                *search = self.searches;
                ends.push(node);
            }
            self.follow(nodes, node, Some(to), ends);
            // A node that led to nothing new is on no shortest game.
            if ends.len() == known {
                nodes.truncate(node);
            }
        }
    }
}
