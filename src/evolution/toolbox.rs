//! The four operators of one `textbook` run: the user's own, or else those that its settings name.

use std::sync::Arc;

use super::own::{CrossoverFn, FitnessFn, MutationFn, SelectionFn};
use super::{Dice, Fitness, Operators, Selection, Settings, Variation, Walk, operators};

pub(super) struct Toolbox {
    pub select: Arc<SelectionFn>,
    pub cross: Arc<CrossoverFn>,
    pub mutate: Arc<MutationFn>,
    pub fitness: Arc<FitnessFn>,
    /// Whether `select` is sure to pass over the rest of the population.
    pub selects_survivors: bool,
}

impl Toolbox {
    pub fn new(settings: &Settings, own: Option<&Operators>, start: &Walk) -> Self {
        let stock = Self::stock(settings);
        match own {
            Some(own) => stock.replaced_by(own.clone(), start),
            None => stock,
        }
    }

    fn stock(settings: &Settings) -> Self {
        Self {
            select: match settings.selection {
                Selection::Top => Arc::new(operators::top),
                Selection::Tournament => Arc::new(operators::tournament),
                Selection::Roulette => Arc::new(operators::roulette),
            },
            cross: Arc::new(operators::cross),
            mutate: match settings.variation {
                Variation::Repair => Arc::new(operators::mutate),
                Variation::Regrow => Arc::new(operators::regrow),
            },
            fitness: match settings.fitness {
                Fitness::Pegs => Arc::new(operators::pegs),
                Fitness::Distance => Arc::new(operators::distance),
            },
            selects_survivors: settings.selection == Selection::Top,
        }
    }

    /// What the user's operators return is made sound here, so that the loop can trust it.
    fn replaced_by(mut self, own: Operators, start: &Walk) -> Self {
        if let Some(select) = own.selection {
            (self.select, self.selects_survivors) = (select, false);
        }
        if let Some(cross) = own.crossover {
            let start = start.clone();
            self.cross = Arc::new(move |a, b, dice| finished(cross(a, b, dice), &start, dice));
        }
        if let Some(mutate) = own.mutation {
            let start = start.clone();
            self.mutate =
                Arc::new(move |parent, dice| finished(mutate(parent, dice), &start, dice));
        }
        if let Some(fitness) = own.fitness {
            self.fitness = Arc::new(move |walk| finite(fitness(walk)));
        }
        self
    }
}

/// A finished walk of this run's problem, from whatever walk an operator returned.
fn finished(walk: Walk, start: &Walk, dice: &mut Dice) -> Walk {
    if walk.is_kin_of(start) {
        walk.played_out(dice)
    } else {
        operators::repair(start.clone(), walk.jumps(), dice)
    }
}

/// NaN becomes the worst fitness. Adding 0 turns -0 into 0, which would otherwise sort apart.
fn finite(fitness: f64) -> f64 {
    if fitness.is_nan() { f64::MAX } else { fitness.clamp(f64::MIN, f64::MAX) + 0.0 }
}
