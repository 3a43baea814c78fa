//! One generation of the `textbook` strategy, as a selection sees it.

use std::sync::Arc;

use super::birth::{Birth, BredWalk};
use super::{Mutations, Walk};

/// A finished walk and its fitness.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Individual {
    /// The walk, which is finished.
    pub walk: Walk,
    /// What selection ranks by. Lower is better, and it is always a finite number.
    pub fitness: f64,
    pub(super) score: u8,
    pub(super) birth: Birth,
    pub(super) mutations: Mutations,
}

impl Individual {
    pub(super) fn bred(&self) -> BredWalk {
        BredWalk {
            birth: self.birth,
            jumps: self.walk.jumps().to_vec(),
            mutations: self.mutations.clone(),
        }
    }
}

/// A generation: its children, and the survivors of the one before. It is never empty.
///
/// Its clones share their walks.
#[derive(Clone, Debug)]
pub struct Population {
    individuals: Arc<Vec<Individual>>,
    survivors: usize,
}

impl Population {
    pub(super) fn new(mut survivors: Vec<Individual>, others: Vec<Individual>) -> Self {
        let count = survivors.len();
        survivors.extend(others);
        Self { individuals: Arc::new(survivors), survivors: count }
    }

    /// What comes before generation 0. No selection ever sees it.
    pub(super) fn empty() -> Self {
        Self::new(Vec::new(), Vec::new())
    }

    /// Those that go on into the next generation, best first.
    pub fn survivors(&self) -> &[Individual] {
        &self.individuals[..self.survivors]
    }

    /// The survivors, and then the others, best first.
    pub fn all(&self) -> &[Individual] {
        &self.individuals
    }

    /// Ends the generation.
    pub(super) fn into_survivors(self) -> Vec<Individual> {
        let mut survivors = Arc::try_unwrap(self.individuals)
            .unwrap_or_else(|shared| shared[..self.survivors].to_vec());
        survivors.truncate(self.survivors);
        survivors
    }
}
