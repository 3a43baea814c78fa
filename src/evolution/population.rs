//! One generation of the `textbook` strategy, as a selection sees it.

use super::birth::{Birth, BredWalk};
use super::{Mutations, Walk};

/// A finished walk and its fitness.
#[derive(Debug)]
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
#[derive(Debug)]
pub struct Population {
    individuals: Vec<Individual>,
    survivors: usize,
}

impl Population {
    pub(super) fn new(mut survivors: Vec<Individual>, others: Vec<Individual>) -> Self {
        let count = survivors.len();
        survivors.extend(others);
        Self { individuals: survivors, survivors: count }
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
    pub(super) fn into_survivors(mut self) -> Vec<Individual> {
        self.individuals.truncate(self.survivors);
        self.individuals
    }
}
