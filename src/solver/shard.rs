//! How a level's children are gathered on every core, in an order that no thread can change.
//!
//! Their hashes divide them into shards. Equal children meet in one shard, which is small enough to be
//! compacted within the processor's cache, and by one thread.

use crate::machinery::cpu::{Cpu, scale_word};
use crate::parallel;
use crate::solver::limits::{Budget, Lease, Stop};

/// The parents that one thread takes at a time.
pub(super) const BATCH: usize = 512;
/// The batches whose children are dealt together.
pub(super) const ROUND: usize = 64;
const MOST_SHARDS: usize = 256;

pub(super) trait Node: Copy + Default + Send + Sync {
    /// The same for nodes that [are alike](Self::is_like).
    fn hash(&self) -> u64;
    /// Whether only the cheaper of the two needs to be kept.
    fn is_like(&self, other: &Self) -> bool;
    fn cost(&self) -> i32;
}

/// How many shards suit a level of about so many nodes.
pub(super) fn shards_for(nodes: usize) -> usize {
    (nodes / 1024).clamp(1, MOST_SHARDS)
}

pub(super) struct Shard<T> {
    pub nodes: Vec<T>,
    /// The most that it keeps.
    quota: usize,
    /// The cost of the cheapest node that was dropped for lack of room.
    pub cutoff: i32,
    lease: Option<Lease>,
}

impl<T: Node> Shard<T> {
    pub fn new(quota: usize) -> Self {
        Self { nodes: Vec::new(), quota, cutoff: i32::MAX, lease: None }
    }

    #[inline(always)]
    pub fn push(&mut self, node: T, budget: &Budget) -> Result<(), Stop> {
        if self.nodes.len() == self.nodes.capacity() {
            self.compact();
            let room = self.nodes.capacity().max(2 * self.nodes.len()).max(4);
            // The allocator keeps the rooms that it has outgrown, which add up to as much again.
            self.resize(room, 2 * room, budget)?;
        }
        self.nodes.push(node);
        Ok(())
    }

    /// Compacts it for good, and gives back the spare room.
    pub fn close(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.compact();
        self.resize(self.nodes.len(), self.nodes.len(), budget)
    }

    fn resize(&mut self, room: usize, leased: usize, budget: &Budget) -> Result<(), Stop> {
        self.lease = None;
        self.lease = Some(budget.lease::<T>(leased)?);
        self.nodes.shrink_to(room);
        self.nodes.try_reserve_exact(room - self.nodes.len()).map_err(|_| Stop::Memory)
    }

    /// Leaves the cheapest of like nodes, and of those the cheapest that fit, in their order.
    fn compact(&mut self) {
        let nodes = &mut self.nodes[..];
        let mut places = vec![u32::MAX; 3 * nodes.len()];
        let mut kept = 0;
        for index in 0..nodes.len() {
            let node = nodes[index];
            // The hash's highest bits chose the shard.
            let mut slot = scale_word(node.hash() << 12, places.len());
            while nodes.get(places[slot] as usize).is_some_and(|other| !other.is_like(&node)) {
                slot = if slot + 1 == places.len() { 0 } else { slot + 1 };
            }
            match nodes.get_mut(places[slot] as usize) {
                Some(other) if node.cost() < other.cost() => *other = node,
                Some(_) => {}
                None => (places[slot], nodes[kept], kept) = (kept as u32, node, kept + 1),
            }
        }
        self.nodes.truncate(kept);
        if kept > self.quota {
            let mut costs: Vec<_> = self.nodes.iter().map(T::cost).collect();
            let cutoff = *costs.select_nth_unstable(self.quota).1;
            let mut ties = costs[..self.quota].iter().filter(|&&cost| cost == cutoff).count();
            self.nodes.retain(|node| {
                let is_tie = node.cost() == cutoff && ties > 0;
                ties -= usize::from(is_tie);
                node.cost() < cutoff || is_tie
            });
            self.cutoff = cutoff;
        }
    }
}

/// Has `produce` append the children of each batch, in tuned code, and then gives each shard its
/// share of them through `take`, in the order of the batches.
#[inline(always)]
pub(super) fn distribute<B: Sync, T: Node, S: Send>(
    batches: &[B],
    shards: &mut [S],
    budget: &Budget,
    produce: impl Fn(&B, &mut Vec<T>) -> Result<(), Stop> + Sync,
    take: impl Fn(&mut S, T) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let count = shards.len();
    let sorted = parallel::try_map(batches, |batch| {
        let mut children = Vec::new();
        Cpu::detect().run(
            #[inline(always)]
            |_| produce(batch, &mut children),
        )?;
        SortedBatch::new(&children, count, budget)
    })?;
    parallel::try_map(shards.iter_mut().enumerate(), |(index, shard)| {
        budget.spend(0)?;
        sorted.iter().flat_map(|batch| batch.share(index)).try_for_each(|&child| take(shard, child))
    })?;
    Ok(())
}

/// A batch's children, by their shards.
struct SortedBatch<T> {
    children: Vec<T>,
    /// Where each shard's share begins, and where the last one ends.
    starts: Vec<usize>,
    _lease: Lease,
}

impl<T: Node> SortedBatch<T> {
    fn new(unsorted: &[T], shards: usize, budget: &Budget) -> Result<Self, Stop> {
        let shard = |child: &T| scale_word(child.hash(), shards);
        let mut starts = vec![0; shards + 1];
        for child in unsorted {
            starts[shard(child)] += 1;
        }
        for index in 0..shards {
            starts[index + 1] += starts[index];
        }
        let (mut children, _lease) = budget.vector(unsorted.len())?;
        for child in unsorted.iter().rev() {
            let place = &mut starts[shard(child)];
            *place -= 1;
            children[*place] = *child;
        }
        Ok(Self { children, starts, _lease })
    }

    fn share(&self, shard: usize) -> &[T] {
        &self.children[self.starts[shard]..self.starts[shard + 1]]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::collection::vec;
    use proptest::sample::select;

    use super::*;
    use crate::rules::arbitrary::check;
    use crate::solver::Limits;

    /// A name and a cost.
    impl Node for (u64, i32) {
        fn hash(&self) -> u64 {
            self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15)
        }

        fn is_like(&self, other: &Self) -> bool {
            self.0 == other.0
        }

        fn cost(&self) -> i32 {
            self.1
        }
    }

    #[test]
    fn a_shard_keeps_the_cheapest_of_each_name_and_the_cheapest_names() {
        let budget = Budget::new(&Limits::default());
        let cases = (select(&[1, 7, 100, usize::MAX]), vec((0..500_u64, 0..60), 0..2000));
        check(40, cases, |(quota, nodes)| {
            let (mut shard, mut plain) = (Shard::new(quota), BTreeMap::new());
            for (name, cost) in nodes {
                shard.push((name, cost), &budget).unwrap();
                plain.entry(name).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
            }
            shard.close(&budget).unwrap();
            assert!(shard.nodes.iter().all(|(name, cost)| plain[name] == *cost));
            let mut costs =
                [plain.into_values().collect(), Vec::from_iter(shard.nodes.iter().map(Node::cost))];
            costs.iter_mut().for_each(|costs| costs.sort());
            costs[0].truncate(quota);
            assert_eq!(costs[0], costs[1]);
        });
    }
}
