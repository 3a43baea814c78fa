//! The four operators of one `textbook` run: the user's own, or else those that its settings name.
//!
//! The toolbox also notes how each child came about, which only the pictures and the trace need.

use std::mem::take;

use super::birth::{Birth, WalkId};
use super::{
    Fitness, Individual, Mutations, Operators, Population, Selection, Settings, Task, Variation,
    Walk, operators,
};

pub(super) struct Toolbox {
    settings: Settings,
    own: Operators,
    /// Those of the child that is being bred.
    parents: [Option<WalkId>; 2],
    mutations: Mutations,
}

impl Toolbox {
    pub fn new(settings: Settings, own: Option<&Operators>) -> Self {
        Self {
            settings,
            own: own.cloned().unwrap_or_else(|| Operators::named("")),
            parents: [None, None],
            mutations: Mutations::default(),
        }
    }

    pub fn select<'a>(&mut self, population: &'a Population, task: &mut Task) -> &'a Walk {
        let parent = match (&self.own.selection, self.settings.selection) {
            (Some(select), _) => select(population, task.dice()),
            (None, Selection::Top) => operators::top(population, task.dice()),
            (None, Selection::Tournament) => operators::tournament(population, task.dice()),
            (None, Selection::Roulette) => operators::roulette(population, task.dice()),
        };
        let is_mate = self.parents[0].is_some();
        self.parents[usize::from(is_mate)] = Some(parent.birth.id);
        &parent.walk
    }

    /// Whether the selection is sure to pass over all but the survivors.
    pub fn selects_only_survivors(&self) -> bool {
        self.own.selection.is_none() && self.settings.selection == Selection::Top
    }

    pub fn cross(&self, parent: &Walk, mate: &Walk, task: &mut Task) -> Walk {
        match &self.own.crossover {
            Some(cross) => {
                let child = cross(parent, mate, task.dice());
                task.completed(child)
            }
            None => operators::cross(parent, mate, task.dice()),
        }
    }

    pub fn mutate(&mut self, parent: &Walk, task: &mut Task) -> Walk {
        let child = match (&self.own.mutation, self.settings.variation) {
            (Some(mutate), _) => {
                let child = mutate(parent, task.dice());
                task.completed(child)
            }
            (None, Variation::Repair) => operators::mutate(parent, task.dice()),
            (None, Variation::Regrow) => operators::regrow(parent, task.dice()),
        };
        if self.settings.mutations > 1 {
            self.mutations.add(parent.jumps(), child.jumps(), self.settings.variation);
        }
        child
    }

    /// Gives a child its fitness and its score, and goes on to the next child.
    pub fn evaluate(&mut self, id: WalkId, walk: Walk, task: &mut Task) -> Individual {
        let fitness = match (&self.own.fitness, self.settings.fitness) {
            (Some(fitness), _) => finite(fitness(&walk)),
            (None, Fitness::Pegs) => operators::pegs(&walk),
            (None, Fitness::Distance) => operators::distance(&walk),
        };
        let (score, birth) = (task.score(&walk), Birth::new(id, take(&mut self.parents)));
        Individual { walk, fitness, score, birth, mutations: take(&mut self.mutations) }
    }
}

/// NaN becomes the worst fitness. Adding 0 turns -0 into 0, which would otherwise sort apart.
fn finite(fitness: f64) -> f64 {
    if fitness.is_nan() { f64::MAX } else { fitness.clamp(f64::MIN, f64::MAX) + 0.0 }
}
