//! Beam search: level by level, keeping only the most promising positions of each.
//!
//! A pass that never had to drop a position is exhaustive, so its failure is a proof.

use super::heuristic::Heuristic;
use super::limits::{Budget, Lease, Stop, Tuning};
use super::pruner::Pruner;
use super::table::{AHEAD, Table};
use crate::machinery::bits::Bits;
use crate::machinery::cpu::Cpu;
use crate::machinery::graph::PositionGraph;
use crate::machinery::ids::LineId;
use crate::machinery::lines::with_width;
use crate::machinery::symmetry::Symmetry;
use crate::rules::{Board, Position, Target};

const CHUNK: usize = 256;

/// What one pass found.
pub(super) struct Pass {
    /// The index of the start that the game is from.
    pub start: usize,
    /// A game that ends on a target, or else one of those that come closest.
    pub lines: Vec<LineId>,
    pub has_arrived: bool,
    pub is_exhaustive: bool,
}

/// A canonical position, and its parent's index in the level above.
#[derive(Clone, Copy, Default)]
struct Node<const H: usize> {
    pegs: Bits<H>,
    parent: u32,
    cost: i32,
}

/// A beam search on a board of any size.
pub(super) trait Beam {
    /// The most positions that the next pass keeps in a level.
    fn width(&self) -> usize;

    /// Searches once, and widens the beam for the next pass.
    fn pass(&mut self, budget: &Budget) -> Result<Pass, Stop>;
}

/// A search for a win from any of some starts, of which there is at least one, and all with as many
/// pegs. It passes over positions that cannot get there.
pub(super) fn toward(
    board: &Board,
    starts: &[Position],
    target: Target,
    tuning: Tuning,
) -> Box<dyn Beam> {
    pruned_to(target.positions(), board, starts, target, tuning)
}

/// A search for the best score.
pub(super) fn unpruned(
    board: &Board,
    start: Position,
    target: Target,
    tuning: Tuning,
) -> Box<dyn Beam> {
    pruned_to(Vec::new(), board, &[start], target, tuning)
}

fn pruned_to(
    targets: Vec<Position>,
    board: &Board,
    starts: &[Position],
    target: Target,
    tuning: Tuning,
) -> Box<dyn Beam> {
    let pruner = Pruner::new(board, targets, tuning);
    with_width!(board, Box::new(BitBeam::<H, L>::new(board, starts, target, pruner, tuning)))
}

struct BitBeam<const H: usize, const L: usize> {
    width: usize,
    graph: PositionGraph<H, L>,
    heuristic: Heuristic<H>,
    pruner: Pruner,
    starts: Vec<Bits<H>>,
    /// So many pegs, all in these holes, are a target. No search goes on from that many.
    target_pegs: u32,
    target_holes: Bits<H>,
}

impl<const H: usize, const L: usize> Beam for BitBeam<H, L> {
    fn width(&self) -> usize {
        self.width
    }

    fn pass(&mut self, budget: &Budget) -> Result<Pass, Stop> {
        let mut roots = self.roots(budget)?;
        let mut is_exhaustive = roots.len() <= self.width;
        if !is_exhaustive {
            keep_cheapest(&mut roots, self.width, budget)?;
        }
        let lease = budget.lease::<Node<H>>(roots.capacity())?;
        let mut levels = vec![(roots, lease)];
        let depth = self.starts[0].len().saturating_sub(self.target_pegs) as usize;
        let arrival = loop {
            let level = &levels[levels.len() - 1].0;
            let arrival = level.iter().position(|node| self.is_target(node.pegs));
            if arrival.is_some() || levels.len() > depth {
                break arrival;
            }
            let pick =
                |count| level.iter().step_by(level.len() / count).map(|node| node.pegs).collect();
            self.pruner.learn(&self.graph, level.len(), budget, pick)?;
            let (mut next, leases) = Cpu::detect().run(
                #[inline(always)]
                |_| self.expand(level, budget),
            )?;
            if next.is_empty() {
                break None;
            }
            if next.len() > self.width {
                is_exhaustive = false;
                keep_cheapest(&mut next, self.width, budget)?;
            }
            next.shrink_to_fit();
            drop(leases);
            let lease = budget.lease::<Node<H>>(next.len())?;
            levels.push((next, lease));
        };
        self.width = self.width.saturating_mul(if self.width < 4096 { 2 } else { 4 });
        let (depth, index) =
            arrival.map_or_else(|| self.closest(&levels), |index| (levels.len() - 1, index));
        let (start, lines) = self.retrace(&levels[..=depth], index);
        Ok(Pass { start, lines, has_arrived: arrival.is_some(), is_exhaustive })
    }
}

impl<const H: usize, const L: usize> BitBeam<H, L> {
    fn new(
        board: &Board,
        starts: &[Position],
        target: Target,
        pruner: Pruner,
        tuning: Tuning,
    ) -> Self {
        let holes = target.holes();
        let graph = PositionGraph::new(board, Symmetry::fixing(board, &[holes]));
        let heuristic = Heuristic::new(board, target);
        Self {
            width: tuning.first_width,
            graph,
            heuristic,
            pruner,
            starts: starts.iter().map(|&start| start.into()).collect(),
            target_pegs: target.last_pegs() as u32,
            target_holes: holes.into(),
        }
    }

    /// The starts up to symmetry. The parent of each is its index among them.
    fn roots(&self, budget: &Budget) -> Result<Vec<Node<H>>, Stop> {
        let mut seen = Table::new(self.starts.len(), budget)?;
        let root = |(parent, &start)| {
            let pegs = self.graph.canonical(start);
            seen.insert(pegs).then(|| Node { pegs, parent, cost: self.cost(pegs) })
        };
        Ok((0..).zip(&self.starts).filter_map(root).collect())
    }

    #[inline(always)]
    fn cost(&self, pegs: Bits<H>) -> i32 {
        if self.is_target(pegs) { i32::MIN } else { self.heuristic.cost(pegs) }
    }

    #[inline(always)]
    fn is_target(&self, pegs: Bits<H>) -> bool {
        (pegs & !self.target_holes).is_empty() && pegs.len() == self.target_pegs
    }

    /// The level and the index of a node with the best score. For one peg, any of the deepest has
    /// it. For a pattern, a walk that is stuck early may be closer than all that go on.
    fn closest(&self, levels: &[(Vec<Node<H>>, Lease)]) -> (usize, usize) {
        let deepest = levels.len() - 1;
        let mut best = (u32::MAX, (deepest, 0));
        for (depth, (level, _)) in levels.iter().enumerate().filter(|_| self.target_pegs > 1) {
            for (index, Node { pegs, .. }) in level.iter().enumerate() {
                let score = (*pegs ^ self.target_holes).len();
                if score < best.0
                    && (depth == deepest || self.graph.lines.view(*pegs).legal().is_empty())
                {
                    best = (score, (depth, index));
                }
            }
        }
        best.1
    }

    /// The distinct positions one jump on, with their costs if some must be dropped.
    #[inline(always)]
    fn expand(
        &self,
        level: &[Node<H>],
        budget: &Budget,
    ) -> Result<(Vec<Node<H>>, Vec<Lease>), Stop> {
        let mut seen = Table::new(level.len() * 3, budget)?;
        let (mut next, mut leases) = (Vec::new(), Vec::new());
        let (mut children, mut parents) = (Vec::new(), Vec::new());
        for (first, nodes) in (0..).step_by(CHUNK).zip(level.chunks(CHUNK)) {
            budget.spend(nodes.len())?;
            children.clear();
            parents.clear();
            for (parent, node) in (first..).zip(nodes) {
                self.graph.children(node.pegs, Bits::EMPTY, &self.pruner.pruning, &mut children);
                parents.resize(children.len(), parent);
            }
            seen.reserve(children.len(), budget)?;
            let mut kept = next.len();
            if u32::try_from(kept + children.len()).is_err() {
                return Err(Stop::Memory);
            }
            next.resize(kept + children.len(), Node::default());
            let known = kept;
            for (index, (&pegs, &parent)) in children.iter().zip(&parents).enumerate() {
                seen.prefetch(children[(index + AHEAD).min(children.len() - 1)]);
                next[kept] = Node { pegs, parent, cost: 0 };
                kept += usize::from(seen.insert(pegs));
            }
            next.truncate(kept);
            leases.push(budget.lease::<Node<H>>(kept - known)?);
        }
        if next.len() > self.width {
            for nodes in next.chunks_mut(1 << 16) {
                budget.spend(0)?;
                for node in nodes {
                    node.cost = self.cost(node.pegs);
                }
            }
        }
        Ok((next, leases))
    }

    /// The index of a start, and the game from there to an image of a node in the last level.
    fn retrace(&self, levels: &[(Vec<Node<H>>, Lease)], mut index: usize) -> (usize, Vec<LineId>) {
        let mut path = Vec::new();
        for (level, _) in levels[1..].iter().rev() {
            path.push(level[index].pegs);
            index = level[index].parent as usize;
        }
        let start = levels[0].0[index].parent as usize;
        let (mut pegs, mut game) = (self.starts[start], Vec::new());
        for &wanted in path.iter().rev() {
            let leads_there = |&line: &LineId| {
                self.graph.canonical(pegs ^ self.graph.lines.flips(line)) == wanted
            };
            let line = self.graph.lines.view(pegs).legal().iter().find(leads_there);
            let line = line.expect("a node is a jump from every image of its parent");
            game.push(line);
            pegs ^= self.graph.lines.flips(line);
        }
        (start, game)
    }
}

/// Keeps `count` nodes, fewer than there are, in the order that they have.
///
/// That order picks the game that a search finds. A selection in place would leave it to the
/// standard library's version, so the selection works on a copy of the keys.
fn keep_cheapest<const H: usize>(
    nodes: &mut Vec<Node<H>>,
    count: usize,
    budget: &Budget,
) -> Result<(), Stop> {
    let _lease = budget.lease::<(i32, Bits<H>)>(nodes.len())?;
    let mut keys: Vec<_> = nodes.iter().map(|node| (node.cost, node.pegs)).collect();
    budget.spend(0)?;
    let (_, &mut first_dropped, _) = keys.select_nth_unstable(count);
    budget.spend(0)?;
    nodes.retain(|node| (node.cost, node.pegs) < first_dropped);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Limits;

    #[test]
    fn the_cheapest_nodes_keep_their_order() {
        let node =
            |id: u32| Node { pegs: Bits([id.into()]), parent: id, cost: (id * 37 % 50) as i32 };
        let mut nodes: Vec<Node<1>> = (0..500).map(node).collect();
        keep_cheapest(&mut nodes, 103, &Budget::new(&Limits::default())).unwrap();
        let is_kept = |&id: &u32| node(id).cost < 10 || node(id).cost == 10 && id < 150;
        assert!(nodes.iter().map(|node| node.parent).eq((0..500).filter(is_kept)));
    }
}
