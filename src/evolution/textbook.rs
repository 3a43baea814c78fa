//! The genetic algorithm, written to be read. Start here, and go on to `operators`.
//!
//! `run` calls [`Textbook::next_generation`] until a walk wins or the budget is spent.

use rustc_hash::FxHashSet;

use super::breeder::{Batches, Breeder, Summary};
use super::toolbox::Toolbox;
use super::{Dice, Individual, Operators, Population, Settings, Ties, Walk};
use crate::machinery::ids::{LineId, lines_of};
use crate::rules::{Position, Problem};

pub(super) struct Textbook {
    settings: Settings,
    toolbox: Toolbox,
    dice: Dice,
    /// The walk with no jumps.
    start: Walk,
    population: Population,
}

impl Textbook {
    /// Breeds a child for each birth, and ranks the children with the survivors they came from.
    fn next_generation(&mut self, births: impl Iterator) {
        let mut children = Vec::new();
        for _ in births {
            let walk = self.child();
            let fitness = (self.toolbox.fitness)(&walk);
            children.push(Individual { walk, fitness });
        }
        let survivors = self.population.take_survivors();
        self.population = self.ranked(children, survivors);
    }

    /// A random walk in generation 0. After that, a cross of two parents or a mutant of one.
    fn child(&mut self) -> Walk {
        let Self { settings, toolbox, dice, start, population } = self;
        if population.all().is_empty() {
            return start.clone().played_out(dice);
        }
        let parent = &(toolbox.select)(population, dice).walk;
        if dice.chance(settings.crossover) {
            let mate = &(toolbox.select)(population, dice).walk;
            return (toolbox.cross)(parent, mate, dice);
        }
        let mut child = parent.clone();
        for _ in 0..settings.mutations {
            child = (toolbox.mutate)(&child, dice);
        }
        child
    }

    /// Sorts by fitness, and marks the best as the next survivors.
    fn ranked(&self, children: Vec<Individual>, survivors: Vec<Individual>) -> Population {
        // The sort is stable, so whoever comes first wins a tie.
        let mut everyone: Vec<_> = match self.settings.ties {
            Ties::Newer => children.into_iter().chain(survivors).collect(),
            Ties::Older => survivors.into_iter().chain(children).collect(),
        };
        everyone.sort_by(|a, b| a.fitness.total_cmp(&b.fitness));

        let (mut survivors, mut others) = (Vec::new(), Vec::new());
        let mut endings = FxHashSet::default();
        for individual in everyone {
            let has_room = survivors.len() < self.settings.survivors;
            if has_room && (endings.insert(individual.walk.position()) || !self.settings.distinct) {
                survivors.push(individual);
            } else {
                others.push(individual);
            }
        }
        Population::new(survivors, others)
    }

    pub fn new(problem: &Problem, settings: Settings, own: Option<&Operators>, dice: Dice) -> Self {
        let start = Walk::new(problem);
        let toolbox = Toolbox::new(&settings, own, &start);
        Self { settings, toolbox, dice, start, population: Population::new(vec![], vec![]) }
    }

    fn walks(&self) -> impl Iterator<Item = &Walk> {
        self.population.all().iter().map(|individual| &individual.walk)
    }
}

impl Breeder for Textbook {
    fn advance(&mut self, batches: &mut Batches) -> Summary {
        self.next_generation(batches.births());
        Summary::of(self.walks().map(|walk| walk.score() as u8))
    }

    /// A fitness may rank the walk with the best score anywhere, so all are looked at.
    fn best(&self) -> Vec<LineId> {
        let best = self.walks().min_by_key(|walk| walk.score()).expect("a generation has walks");
        lines_of(best.problem().board(), best.jumps())
    }

    fn survivors(&self) -> Vec<Position> {
        self.population.survivors().iter().map(|survivor| survivor.walk.position()).collect()
    }
}
